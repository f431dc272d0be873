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
	// Sample spends all the schedules on samples, in place of a complete search. The verdict is then never Fixed.
	Sample bool
	// StopsAtFailure ends Explore at the first outcome whose exit code is not 0.
	StopsAtFailure bool
	// IgnoresPage makes one outcome of runs that differ only in a page's text.
	IgnoresPage bool
	// NamesRaces fills in the Race of outcomes.
	NamesRaces bool
	// Progress, if set, is called by Explore after each schedule, with what would stand if the search ended there.
	// Outcomes are only added, and the slice must not be changed.
	Progress func(soFar Exploration)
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
	// Sampled means that all of a sample was run, and that nothing else keeps the search from being complete.
	Sampled bool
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
		spec.IsIdeal, spec.Plan, spec.IsAudited, spec.VariesDraws = named.IsIdeal, named.Timeline.Taken, named.IsAudited, named.VariesDraws
	}
	if e = (&Explorer{program: program, First: program.run(spec)}); len(spec.Plan) == 0 {
		e.typical = e.First
	}
	return e, e.First.Err
}

// Explore looks for every outcome. Under Ideal timing it looks only at runs in which code is free and nothing stalls.
func (e *Explorer) Explore(bounds Bounds) Exploration {
	s := e.newSearch(e.First.IsIdeal, bounds)
	j := e.newJudge(bounds, s)
	races := e.newRaceNamer(bounds, func() Spec { return s.outcomes.list[0].replay })
	shown := func(m *member) Outcome {
		if m == s.outcomes.list[0] {
			return *m.shown()
		}
		return *races.shown(m)
	}
	if bounds.Progress != nil {
		soFar := Exploration{Reason: "the search has not ended", Verdict: Verdict{Certainty: Unknown}}
		s.enough = func(*Run) bool {
			for _, m := range s.outcomes.list[len(soFar.Outcomes):] {
				// Whether there is a race does not depend on how many more outcomes there are.
				if soFar.Outcomes = append(soFar.Outcomes, shown(m)); len(soFar.Outcomes) == 2 {
					soFar.Verdict = j.verdict()
				}
			}
			soFar.Schedules, soFar.Doubt, soFar.Verdict.Assumptions = s.schedules, s.outcomes.doubt, s.outcomes.assumed
			bounds.Progress(soFar)
			return false
		}
	}
	if progress := s.enough; bounds.StopsAtFailure {
		s.enough = func(r *Run) bool {
			if r.Result.Exit != 0 {
				s.shortfall = "the search stopped at the first failure"
			}
			return r.Result.Exit != 0 || progress != nil && progress(r)
		}
	}
	e.carryOut(s)
	found := Exploration{Schedules: s.schedules, Doubt: s.outcomes.doubt, Sampled: bounds.Sample && s.whyIncomplete() == ""}
	if found.Sampled {
		s.shortfall = "only a sample of the schedules was tried (--sample)"
	}
	found.Reason = s.whyIncomplete()
	for _, m := range s.outcomes.list {
		found.Outcomes = append(found.Outcomes, shown(m))
	}
	if found.Complete, found.Verdict = found.Reason == "", j.verdict(); bounds.Sample && found.Verdict.Certainty == Fixed {
		found.Verdict = Verdict{Certainty: Unknown, Reason: found.Reason, Assumptions: found.Verdict.Assumptions, Approximate: found.Verdict.Approximate}
	}
	return found
}

func (e *Explorer) newSearch(isIdeal bool, bounds Bounds) *search {
	if isIdeal {
		bounds.Jitter = 0
	}
	s := newSearch(e.program, Spec{IsIdeal: isIdeal, IsAudited: e.First.IsAudited}, bounds)
	s.mayProve = !bounds.Sample && !e.program.HasUntil
	return s
}

func (e *Explorer) carryOut(s *search) {
	if s.base.IsIdeal == e.First.IsIdeal {
		s.explore(e.typical)
	} else {
		s.explore(nil)
	}
}

func (s *search) whyIncomplete() string { return cmp.Or(s.outcomes.doubt, s.shortfall) }

// Prove makes loose runs alone, for tests that hold them to a search. Unless it is Complete, the Reason says why it was given up.
func (e *Explorer) Prove(bounds Bounds) Exploration {
	s := e.newSearch(false, bounds)
	s.base.VariesDraws = true
	typical := s.auditedTypical(e.typical)
	s.base.IsAudited = typical.IsAudited
	p := newProof(s, typical)
	for !p.isDone && p.gaveUp == "" {
		p.step()
	}
	found := Exploration{Schedules: p.runs, Complete: p.gaveUp == "", Reason: p.gaveUp}
	for _, m := range p.possible.list {
		found.Outcomes = append(found.Outcomes, *m.shown())
	}
	return found
}
