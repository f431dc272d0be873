package engine

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"evloop/engine/internal/timeline"
)

// search re-runs a snippet once for each way that its decisions can go. A run is expanded only at the
// decisions after the one that made it, so no way is run twice, and fewer deviations come first.
type search struct {
	base   trial
	bounds Bounds
	// enough ends the search early.
	enough func(*run) bool
	// effort, if not 0, bounds the work of all runs together.
	effort int64

	outcomes  outcomeSet
	queue     []*branch
	schedules int
	spent     int64
	// shortfall is the first reason why outcomes may be missing.
	shortfall string
	// nearMisses are the decisions that the shortest stalls beyond the jitter might change.
	nearMisses []nearMiss
}

// branch is a run that is yet to be made.
type branch struct {
	parent *branch
	plan   timeline.Plan
	// The run must repeat its parent's first decisions but the last, as summed up in a hash.
	decisions int
	path      uint64
	// The last of them, which it decides otherwise.
	question timeline.Question
	option   int
	stall    time.Duration
}

// expansion is a branch that has been run and solved.
type expansion struct {
	run      *run
	children []*branch
	gaps     []timeline.Gap
	work     int64
	// shortfall is why children may be missing.
	shortfall string
	panicked  any
}

const (
	// solverWork bounds the solver on one run.
	solverWork = 4_000_000
	// Effort is counted in loop iterations, and these are what other things are worth in real time.
	runEffort, stepEffort = 10_000, 20
)

func newSearch(base trial, bounds Bounds) *search {
	base.searching = true
	return &search{base: base, bounds: bounds.normal(), outcomes: outcomeSet{base: base}}
}

// explore takes the typical run if that has been made already.
func (s *search) explore(typical *run) {
	root := &branch{}
	if typical == nil {
		typical = s.base.run()
	}
	if !s.accept(root, s.expand(root, typical)) {
		return
	}
	for len(s.queue) > 0 {
		// A batch's results are taken in order, so the number of cores changes nothing.
		batch := s.queue[:min(len(s.queue), s.batchSize(), max(s.bounds.MaxSchedules-s.schedules, 0))]
		if len(batch) == 0 || s.effort > 0 && s.spent > s.effort {
			s.giveUp()
			return
		}
		for i, done := range s.runAll(batch) {
			if s.effort > 0 && s.spent > s.effort {
				break
			}
			if s.queue = s.queue[1:]; !s.accept(batch[i], done) {
				return
			}
		}
		if s.bounds.Progress != nil {
			s.bounds.Progress(s.schedules, len(s.outcomes.list))
		}
	}
}

// batchSize grows, since a search that ends early should not have run far ahead.
func (s *search) batchSize() int { return runtime.GOMAXPROCS(0) * min(1+s.schedules/8, 16) }

func (s *search) giveUp() {
	reason := fmt.Sprintf("the search stopped after %d schedules (--max-schedules)", s.schedules)
	if s.schedules < s.bounds.MaxSchedules {
		reason = fmt.Sprintf("the snippet does too much work to try more than %d of its schedules here", s.schedules)
	}
	s.shortfall = cmp.Or(s.shortfall, reason)
}

func (s *search) runAll(batch []*branch) []expansion {
	results := make([]expansion, len(batch))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(batch)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(batch)); i = next.Add(1) - 1 {
				results[i] = s.follow(batch[i])
			}
		})
	}
	workers.Wait()
	return results
}

func (s *search) follow(b *branch) (done expansion) {
	defer func() { done.panicked = recover() }()
	t := s.base
	t.plan = b.plan
	return s.expand(b, t.run())
}

func (s *search) expand(b *branch, r *run) expansion {
	done := expansion{run: r, work: r.effort()}
	decisions := r.timeline.Trail.Decisions
	paths := make([]uint64, len(decisions)+1)
	for i, decision := range decisions {
		paths[i+1] = mix(paths[i], uint64(decision.Taken))
	}
	if len(decisions) < b.decisions || paths[b.decisions] != b.path {
		done.shortfall = "what the snippet does depends on the clock readings that it takes"
		return done
	}
	if !r.result.Status.answered() {
		done.shortfall = r.result.Cause
		if b.parent == nil {
			return done
		}
		done.shortfall = "on another schedule, " + done.shortfall
	}
	solver := timeline.NewSolver(r.timeline, solverWork)
	var alternatives []timeline.Alternative
	alternatives, done.gaps = solver.Alternatives(b.decisions, s.bounds.Jitter)
	for _, a := range alternatives {
		done.children = append(done.children, &branch{
			parent: b, plan: a.Plan, decisions: a.Decision + 1, path: mix(paths[a.Decision], uint64(a.Option)),
			question: decisions[a.Decision].Question, option: a.Option, stall: a.Stall,
		})
	}
	steps, exhausted := solver.Work()
	if done.work += int64(steps); exhausted || r.timeline.Trail.Truncated {
		done.shortfall = cmp.Or(done.shortfall, "a run has too many timers and delays for all their timings to be worked out")
	}
	return done
}

func (r *run) effort() int64 { return runEffort + stepEffort*int64(r.steps) + r.iterations }

// accept returns false when the search is over.
func (s *search) accept(b *branch, done expansion) bool {
	if done.panicked != nil {
		panic(done.panicked)
	}
	s.schedules++
	s.spent += done.work
	s.shortfall, b.plan = cmp.Or(s.shortfall, done.shortfall), nil
	if done.run.result.Status.answered() || b.parent == nil {
		s.outcomes.add(done.run, b)
	}
	s.noteNearMisses(done)
	// Schedules that need no stall come first, as they are the likelier ones.
	slices.SortStableFunc(done.children, func(a, b *branch) int { return cmp.Compare(a.stall, b.stall) })
	// One more than can be run is enough to know that the search is incomplete.
	room := max(s.bounds.MaxSchedules+1-s.schedules-len(s.queue), 0)
	s.queue = append(s.queue, done.children[:min(room, len(done.children))]...)
	return s.enough == nil || !s.enough(done.run)
}

// choices words the decisions by which a branch departs from the typical run.
func (b *branch) choices() (words []string) {
	for ; b.parent != nil; b = b.parent {
		words = append(words, b.question.Answer(b.option))
	}
	slices.Reverse(words)
	return words
}
