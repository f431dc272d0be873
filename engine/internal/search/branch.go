package search

import (
	"cmp"
	"slices"
	"time"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/timeline"
)

// branch is a run that is yet to be made.
type branch struct {
	parent *branch
	plan   timeline.Plan
	// nudges make it a sample, which is only run.
	nudges []timeline.Nudge
	// The run must repeat its parent's first decisions but the last, as summed up in a hash.
	decisions int
	path      uint64
	// The last of them, which it decides otherwise.
	// It is put into words at once, since a question can hold on to its run's runtimes.
	words []string
	stall time.Duration
	// frugal denies its solver the ample work.
	frugal bool
	// isProbe means that it is only run, since it takes its parent's decisions.
	isProbe bool
}

// expansion is a branch that has been run and solved.
type expansion struct {
	run      *Run
	children []*branch
	gaps     []timeline.Gap
	work     int64
	// shortfall is why children may be missing.
	shortfall string
	panicked  any
}

const (
	// solverWork bounds the solver on one run. It gets ampleSolverWork on a run of few choices, where
	// that takes little memory, for as long as the search is young and may still be complete.
	solverWork, ampleSolverWork = 4_000_000, 40_000_000
	fewChoices, youngEffort     = 300, 5 * quickEffort
	solverStepsPerEffort        = 8
)

func (s *search) follow(b *branch) (done expansion) {
	defer func() { done.panicked = recover() }()
	if b.nudges == nil {
		return s.expand(b, s.runPlan(b.plan))
	}
	r := s.runNudged(b.nudges)
	b.words, b.stall = s.sampler.departures(r), r.Timeline.Trail.Stall()
	return expansion{run: r, work: r.effort(), shortfall: r.shortfall()}
}

func (s *search) expand(b *branch, r *Run) expansion {
	done := expansion{run: r, work: r.effort()}
	decisions := r.Timeline.Trail.Decisions
	paths := make([]uint64, len(decisions)+1)
	for i, decision := range decisions {
		if paths[i+1] = paths[i]; !decision.IsProbe {
			paths[i+1] = fingerprint.Mix(paths[i], uint64(decision.Taken))
		}
	}
	if b.isProbe {
		done.shortfall = r.shortfall()
		return done
	}
	if len(decisions) < b.decisions || paths[b.decisions] != b.path {
		done.shortfall = "what the snippet does depends on the clock in a way that the search cannot follow"
		return done
	}
	if done.shortfall = r.shortfall(); done.shortfall != "" && b.parent == nil {
		done.shortfall = r.Result.Cause
		return done
	}
	if s.bounds.Sample {
		return done
	}
	work := ampleSolverWork
	if b.frugal || r.Timeline.Choices() > fewChoices {
		work = solverWork
	}
	solver := timeline.NewSolver(r.Timeline, work)
	var alternatives []timeline.Alternative
	alternatives, done.gaps = solver.Alternatives(b.decisions, s.bounds.Jitter)
	for _, a := range alternatives {
		done.children = append(done.children, &branch{
			parent: b, plan: a.Plan, decisions: a.Decision + 1, path: fingerprint.Mix(paths[a.Decision], uint64(a.Option)),
			words: []string{decisions[a.Decision].Question.Answer(a.Option)}, stall: a.Stall, isProbe: decisions[a.Decision].IsProbe,
		})
	}
	steps, exhausted := solver.Work()
	if done.work += int64(steps / solverStepsPerEffort); exhausted || r.Timeline.Trail.Truncated {
		done.shortfall = cmp.Or(done.shortfall, "a run has too many timers and delays for all their timings to be worked out")
	}
	return done
}

// choices words the decisions by which a branch departs from the typical run.
func (b *branch) choices() (words []string) {
	for ; b.parent != nil; b = b.parent {
		words = slices.Concat(b.words, words)
	}
	return words
}
