package engine

import (
	"cmp"
	"slices"
	"time"

	"evloop/engine/internal/timeline"
)

// Certainty says whether an order is guaranteed.
type Certainty string

// The verdicts.
const (
	// Fixed: a complete search found one outcome.
	Fixed Certainty = "fixed"
	// TimingDependent: one outcome when code is free and nothing stalls, and others when it is slow.
	TimingDependent Certainty = "timing"
	// Race: several outcomes even when code is free.
	Race Certainty = "race"
	// Unknown: a search was cut short, or the outcome may depend on something that it does not cover, such as Math.random.
	Unknown Certainty = "unknown"
)

// Verdict says whether a snippet can print in another order.
type Verdict struct {
	Certainty Certainty
	// Assumptions are what the runs took for granted. See Agent.Assume.
	Assumptions []string
	// Reason says why it is Unknown.
	Reason string
	// Other is an outcome that differs from the first run's, if one is known.
	Other *Outcome
	// Textbook is the outcome of free code, where the verdict is TimingDependent.
	Textbook *Outcome
	// Breach is an outcome that only a stall above the jitter brings about, where a Fixed order rests on a gap
	// between delays. Its Stall is the margin.
	Breach *Outcome
}

// quickEffort is about a second of work, which only a heavy snippet needs.
const quickEffort = 6_000_000

// Verdict judges the snippet with no more runs than it needs. It gives up early on a heavy snippet.
func (e *Explorer) Verdict(bounds Bounds) Verdict { return e.judge(bounds, nil) }

// judge makes use of a search that has been made, if there is one.
func (e *Explorer) judge(bounds Bounds, made *search) Verdict {
	if !e.first.result.Status.answered() {
		return Verdict{Certainty: Unknown, Reason: "the run did not end"}
	}
	search := func(timing Timing) *search {
		if made != nil && made.base.config.Timing == timing {
			return made
		}
		return e.search(timing, bounds, true)
	}
	slow := search(Typical)
	if len(slow.outcomes.list) == 1 {
		if reason := slow.whyIncomplete(); reason != "" {
			return Verdict{Certainty: Unknown, Reason: reason}
		}
		return Verdict{Certainty: Fixed, Assumptions: e.first.assumed, Breach: slow.breach()}
	}
	if made == nil && e.first.effort() > quickEffort {
		return Verdict{Certainty: Unknown, Reason: "the snippet does too much work for a quick search", Other: e.otherThanFirst(slow)}
	}
	free := search(Ideal)
	switch reason := free.whyIncomplete(); {
	case len(free.outcomes.list) > 1:
		return Verdict{Certainty: Race, Other: e.otherThanFirst(free)}
	case reason != "":
		return Verdict{Certainty: Unknown, Reason: reason, Other: e.otherThanFirst(slow)}
	}
	free.outcomes.list[0].mask()
	return Verdict{Certainty: TimingDependent, Other: e.otherThanFirst(slow), Textbook: &free.outcomes.list[0].Outcome}
}

// otherThanFirst picks from a search that has several outcomes.
func (e *Explorer) otherThanFirst(s *search) *Outcome {
	first := &member{Outcome: e.first.outcome(), witness: e.first.silent(), readClock: e.first.readClock}
	first.furthest = first
	if typical := s.outcomes.list[0]; !first.absorbs(typical) {
		return &typical.Outcome
	}
	return &s.outcomes.list[1].Outcome
}

type nearMiss struct {
	run *run
	timeline.Gap
}

// nearMissesTried is how many of the closest decisions are tried for one that changes the outcome.
const nearMissesTried = 8

func (s *search) noteNearMisses(done expansion) {
	if len(s.outcomes.list) > 1 {
		s.nearMisses = nil
		return
	}
	for _, gap := range done.gaps {
		s.nearMisses = append(s.nearMisses, nearMiss{done.run, gap})
	}
	slices.SortStableFunc(s.nearMisses, func(a, b nearMiss) int { return cmp.Compare(a.Stall, b.Stall) })
	s.nearMisses = s.nearMisses[:min(len(s.nearMisses), nearMissesTried)]
}

// breach looks for the shortest stall that changes the one outcome of a complete search.
func (s *search) breach() (found *Outcome) {
	for _, miss := range s.nearMisses {
		if found != nil && miss.Stall >= found.Stall || s.spent > quickEffort {
			break
		}
		solver := timeline.NewSolver(miss.run.timeline, solverWork/nearMissesTried)
		alternative, ok := solver.Flip(miss.Decision, 1000*time.Hour)
		if !ok || found != nil && alternative.Stall >= found.Stall {
			continue
		}
		t := s.base
		t.plan = alternative.Plan
		r := t.run()
		s.spent += r.effort()
		known := len(s.outcomes.list)
		decision := miss.run.timeline.Trail.Decisions[miss.Decision]
		if r.result.Status.answered() {
			s.outcomes.add(r, &branch{parent: &branch{}, choice: decision.Question.Answer(alternative.Option), stall: alternative.Stall})
		}
		if len(s.outcomes.list) > known {
			found = &s.outcomes.list[known].Outcome
		}
	}
	return found
}
