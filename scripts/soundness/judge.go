package main

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sort"
	"time"

	"evloop/engine"
	"evloop/hostnode"
	"evloop/scripts/internal/campaign"
	"evloop/scripts/racy"
)

// judgement sets a program's real runs against its search with the default bounds.
type judgement struct {
	program *program
	found   engine.Exploration
	listed  int
	// exclusions are the other runs, if the search is complete.
	exclusions []exclusion
}

// exclusion is a real run that a complete search does not list.
type exclusion struct {
	output string
	// jitter is the least that lists it, or 0 if none does.
	jitter time.Duration
}

func judgeAll(ctx context.Context, o options, seen *observations) ([]judgement, error) {
	host, err := hostnode.New(hostnode.CommonJS, seen.Node)
	if err != nil {
		return nil, err
	}
	judgements := make([]judgement, len(seen.Programs))
	return judgements, campaign.ForEach(ctx, len(judgements), runtime.NumCPU(), func(_ context.Context, i int) (err error) {
		if judgements[i], err = judge(host, o, seen.Programs[i]); err != nil {
			return fmt.Errorf("%s: %w", seen.Programs[i].File, err)
		}
		return nil
	})
}

func judge(host engine.Host, o options, p *program) (judgement, error) {
	entry := engine.Source{Path: filepath.Join(o.Out, p.File), Text: p.Text}
	explorer, err := engine.NewExplorer(host, engine.Config{Entry: entry}, nil)
	if err != nil {
		return judgement{}, err
	}
	search, usual := searches{explorer, map[time.Duration]engine.Exploration{}}, engine.DefaultBounds().Jitter
	j := judgement{program: p, found: search.with(usual)}
	for _, output := range p.Runs {
		if search.lists(output, usual) {
			j.listed++
		} else if j.found.Complete {
			j.exclusions = append(j.exclusions, exclusion{output, search.leastJitter(output, usual, o.mostJitter)})
		}
	}
	return j, nil
}

// fault says why the exclusions are no stalls, if they are not. A stall is rare and strikes anywhere, so a program
// that keeps leaving its list is at fault, in whichever order it does so.
func (j judgement) fault() string {
	if 2*len(j.exclusions) > len(j.program.Runs) {
		return "most runs are not listed"
	}
	if slices.ContainsFunc(j.exclusions, func(e exclusion) bool { return e.jitter == 0 }) {
		return "no stall explains it"
	}
	for _, output := range j.program.Reruns {
		if len(j.exclusions) > 0 && !racy.Lists(j.found.Outcomes, racy.Lines(output)) {
			return "it happened again on a rerun"
		}
	}
	return ""
}

// searches keeps what one program's explorations found, by jitter.
type searches struct {
	explorer *engine.Explorer
	found    map[time.Duration]engine.Exploration
}

func (s searches) with(jitter time.Duration) engine.Exploration {
	if _, ok := s.found[jitter]; !ok {
		s.found[jitter] = s.explorer.Explore(engine.Bounds{Jitter: jitter})
	}
	return s.found[jitter]
}

func (s searches) lists(output string, jitter time.Duration) bool {
	return racy.Lists(s.with(jitter).Outcomes, racy.Lines(output))
}

// leastJitter is 0 if the most is too little. It doubles before it bisects, as a search with much jitter is slow.
func (s searches) leastJitter(output string, usual, most time.Duration) time.Duration {
	tooLittle, enough := usual, usual
	for !s.lists(output, enough) {
		if enough >= most {
			return 0
		}
		tooLittle, enough = enough, min(2*enough, most)
	}
	spare := sort.Search(int((enough - tooLittle).Milliseconds()), func(n int) bool {
		return !s.lists(output, enough-time.Duration(n+1)*time.Millisecond)
	})
	return enough - time.Duration(spare)*time.Millisecond
}
