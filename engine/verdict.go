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
	// Unknown: a search was cut short, or the outcome may depend on something that it does not cover, such as a made-up value.
	Unknown Certainty = "unknown"
)

// Verdict says whether a snippet can print in another order.
type Verdict struct {
	Certainty Certainty
	// Assumptions are what the runs took for granted. See Agent.Assume.
	Assumptions []string
	// Approximate is as in an Outcome, for the first run.
	Approximate []int
	// Reason says why it is Unknown.
	Reason string
	// Doubted means that the reason is one that no longer search would remove.
	Doubted bool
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
	first := e.firstOutcome(slow)
	verdict := Verdict{Certainty: Unknown, Assumptions: slow.outcomes.assumed, Approximate: first.Approximate}
	// Free code can do what measured code cannot, and a verdict must hold for every order that has been shown.
	freeCodeDiffers := e.first.config.Timing == Ideal && (slow.otherThan(first) != nil || made != nil && len(made.outcomes.list) > 1)
	if len(slow.outcomes.list) == 1 && !freeCodeDiffers {
		if verdict.Reason = slow.whyIncomplete(); verdict.Reason == "" {
			verdict.Certainty, verdict.Breach = Fixed, slow.breach()
		}
		verdict.Doubted = slow.outcomes.doubt != ""
		return verdict
	}
	if verdict.Other = slow.otherThan(first); made == nil && e.first.effort() > quickEffort {
		verdict.Reason = "the snippet does too much work for a quick search"
		return verdict
	}
	free := search(Ideal)
	if len(free.outcomes.list) > 1 {
		verdict.Certainty, verdict.Other = Race, free.otherThan(first)
	} else if verdict.Reason = free.whyIncomplete(); verdict.Reason == "" {
		verdict.Certainty, verdict.Textbook = TimingDependent, &free.outcomes.list[0].Outcome
	}
	return verdict
}

// firstOutcome is that of the first run, with its marks.
func (e *Explorer) firstOutcome(slow *search) *member {
	if e.typical != nil && e.first.config.Timing == Typical {
		first := &member{Outcome: slow.outcomes.list[0].Outcome}
		first.furthest = first
		return first
	}
	return new(outcomeSet).add(e.first.audited(), &branch{})
}

// otherThan returns nil if the search has found nothing else.
func (s *search) otherThan(first *member) *Outcome {
	for _, m := range s.outcomes.list {
		if same := *first; !same.absorbs(m) {
			return &m.Outcome
		}
	}
	return nil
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
		r := t.inSearch()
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
