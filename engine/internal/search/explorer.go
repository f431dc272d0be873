package search

import (
	"cmp"
	"time"
)

// Bounds limit a search.
type Bounds struct {
	// Jitter is how much a run may stall beyond the ranges of its costs, in all. Stalls count in whole milliseconds.
	Jitter time.Duration
	// MaxSchedules is how many runs the search may make. If 0, it is as in DefaultBounds.
	MaxSchedules int
	// Progress, if set, is called now and then.
	Progress func(schedules, outcomes int)
}

// DefaultBounds returns the bounds of the explore command.
func DefaultBounds() Bounds { return Bounds{Jitter: 4 * time.Millisecond, MaxSchedules: 10_000} }

func (b Bounds) normal() Bounds {
	b.Jitter = (max(b.Jitter, 0) + time.Millisecond - 1).Truncate(time.Millisecond)
	b.MaxSchedules = cmp.Or(b.MaxSchedules, DefaultBounds().MaxSchedules)
	return b
}

// Exploration is what a search found.
type Exploration struct {
	// Outcomes begin with the typical one. That alone may have the status Refused or Limit.
	Outcomes  []Outcome
	Schedules int
	// Complete means that no other outcome is possible within the bounds. Otherwise Reason says what cut the search short.
	Complete bool
	Reason   string
	// Doubt is the first reason that a run gave to Agent.Doubt. No further search would make up for it.
	Doubt string
	// Verdict sums the search up.
	Verdict Verdict
}

// Explorer is a run, and the starting point of searches for the program's other orders.
type Explorer struct {
	program *Program
	First   *Run
	// typical is the first run, if that followed no token.
	typical *Run
}

// Start makes the first run: the one that a token names, or else the typical one. Of its spec, a token overrides IsIdeal.
func Start(program *Program, spec Spec, token string) (e *Explorer, err error) {
	if token != "" {
		named, err := program.runNamedBy(token)
		if err != nil {
			return nil, err
		}
		spec.IsIdeal, spec.Plan, spec.IsAudited = named.IsIdeal, named.Timeline.Taken, named.IsAudited
	}
	if e = (&Explorer{program: program, First: program.run(spec)}); len(spec.Plan) == 0 {
		e.typical = e.First
	}
	return e, e.First.Err
}

// Explore looks for every outcome. Under Ideal timing it looks only at runs in which code is free and nothing stalls.
func (e *Explorer) Explore(bounds Bounds) Exploration {
	s := e.search(e.First.IsIdeal, bounds, false)
	found := Exploration{Schedules: s.schedules, Reason: s.whyIncomplete(), Doubt: s.outcomes.doubt}
	found.Complete = found.Reason == ""
	for _, m := range s.outcomes.list {
		found.Outcomes = append(found.Outcomes, m.Outcome)
	}
	found.Verdict = e.judge(bounds, s)
	return found
}

// search ends at the second outcome, and within a small effort, if it is quick.
func (e *Explorer) search(isIdeal bool, bounds Bounds, quick bool) *search {
	if isIdeal {
		bounds.Jitter = 0
	}
	s := newSearch(e.program, Spec{IsIdeal: isIdeal, IsAudited: e.First.IsAudited}, bounds)
	if quick {
		s.effort = quickEffort
		s.enough = func(*Run) bool { return len(s.outcomes.list) > 1 }
	}
	if isIdeal == e.First.IsIdeal {
		s.explore(e.typical)
	} else {
		s.explore(nil)
	}
	return s
}

func (s *search) whyIncomplete() string { return cmp.Or(s.outcomes.doubt, s.shortfall) }
