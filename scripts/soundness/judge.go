package main

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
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
	for _, e := range j.exclusions {
		if e.jitter == 0 {
			return "no stall explains it"
		}
	}
	for _, output := range j.program.Reruns {
		if len(j.exclusions) > 0 && !racy.Lists(j.found.Outcomes, racy.Lines(output)) {
			return "it happened again on a rerun"
		}
	}
	return ""
}
