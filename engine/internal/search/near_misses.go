package search

import (
	"cmp"
	"slices"
	"time"

	"evloop/engine/internal/timeline"
)

// nearMiss is a decision that only a stall above the jitter can change.
type nearMiss struct {
	run *Run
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
		solver := timeline.NewSolver(miss.run.Timeline, solverWork/nearMissesTried)
		alternative, ok := solver.Flip(miss.Decision, 1000*time.Hour)
		if !ok || found != nil && alternative.Stall >= found.Stall {
			continue
		}
		r := s.runPlan(alternative.Plan)
		s.spent += r.effort()
		known := len(s.outcomes.list)
		decision := miss.run.Timeline.Trail.Decisions[miss.Decision]
		// Only another outcome is of interest here, so a known one is spared its audit.
		if r.Result.Status.IsAnswer() && r.Supposed == "" && !s.postponed.printed[r.attributedHash()] {
			s.outcomes.add(r, &branch{parent: &branch{}, words: []string{decision.Question.Answer(alternative.Option)}, stall: alternative.Stall})
		}
		if len(s.outcomes.list) > known {
			found = s.outcomes.list[known].shown()
		}
	}
	return found
}
