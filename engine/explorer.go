package engine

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

// Explorer is a run, and the starting point of searches for the snippet's other orders.
type Explorer struct {
	first *run
	// typical is the first run, if that followed no token.
	typical *run
}

// NewExplorer is Run, with record optional, and keeps what a search needs.
func NewExplorer(host Host, config Config, record func(Event)) (*Explorer, error) {
	t, err := firstTrial(host, config)
	if err != nil {
		return nil, err
	}
	if t.record, t.searching = record, true; record == nil {
		t = t.silent()
	}
	e := &Explorer{first: t.run()}
	if len(t.plan) == 0 {
		e.typical = e.first
	}
	return e, e.first.err
}

// Result returns the end of the run that NewExplorer made.
func (e *Explorer) Result() Result { return e.first.result }

// Explore looks for every outcome. Under Ideal timing it looks only at runs in which code is free and nothing stalls.
func (e *Explorer) Explore(bounds Bounds) Exploration {
	s := e.search(e.first.config.Timing, bounds, false)
	found := Exploration{Schedules: s.schedules, Reason: s.whyIncomplete(), Doubt: s.outcomes.doubt}
	found.Complete = found.Reason == ""
	for _, m := range s.outcomes.list {
		found.Outcomes = append(found.Outcomes, m.Outcome)
	}
	found.Verdict = e.judge(bounds, s)
	return found
}

// search ends at the second outcome, and within a small effort, if it is quick.
func (e *Explorer) search(timing Timing, bounds Bounds, quick bool) *search {
	base := e.first.silent()
	base.config.Timing, base.plan = timing, nil
	if timing == Ideal {
		bounds.Jitter = 0
	}
	s := newSearch(base, bounds)
	if quick {
		s.effort = quickEffort
		s.enough = func(*run) bool { return len(s.outcomes.list) > 1 }
	}
	if timing == e.first.config.Timing {
		s.explore(e.typical)
	} else {
		s.explore(nil)
	}
	return s
}

func (s *search) whyIncomplete() string { return cmp.Or(s.outcomes.doubt, s.shortfall) }
