package search

import (
	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/timeline"
)

// A run that prints a known outcome by a new way is audited only for a doubt, and that takes several runs. A large search
// puts those audits off until nothing else keeps it from being complete. A proof makes them needless, as it has its own.

// postponed holds the runs that still need theirs.
type postponed struct {
	plans []timeline.Plan
	// printed has the hash of each outcome that has been audited, and ways that of each run with its looks.
	// Where a run has a made-up value, orders has the hash of its steps too.
	printed, ways, orders map[uint64]bool
}

// postpones reports whether it has taken the run.
func (s *search) postpones(r *Run) bool {
	p, printed := &s.postponed, r.attributedHash()
	if p.printed == nil {
		p.printed, p.ways, p.orders = map[uint64]bool{}, map[uint64]bool{}, map[uint64]bool{}
	}
	way := fingerprint.Mix(printed, r.Looks.Hash)
	order := way
	if r.madeUpValues() != 0 {
		order = fingerprint.Mix(way, r.StepsHash)
	}
	// A new way is audited at once in a sample, which has no end, and where that shows whether its delays are real.
	mayWait := p.ways[way] || p.printed[printed] && !s.bounds.Sample && len(r.DelayDraws) == 0
	isLarge, isNew := s.schedules+len(s.queue) > fewSchedules, !p.orders[order]
	if p.printed[printed], p.ways[way], p.orders[order] = true, true, true; !mayWait || !isLarge || r.MadeUp == 0 || r.Doubt != "" {
		return false
	}
	if s.outcomes.assume(r.Assumed); isNew {
		p.plans = append(p.plans, r.Timeline.Taken)
	}
	return true
}

func (s *search) auditPostponed() {
	for _, plan := range s.postponed.plans {
		if s.whyIncomplete() != "" || s.program.Context.Err() != nil {
			return
		}
		if s.isSpent() {
			s.giveUp()
			return
		}
		r := s.runPlan(plan)
		if s.program.Context.Err() == nil {
			s.outcomes.add(r, &branch{})
		}
		s.spent, s.outcomes.effort = s.spent+r.effort()+s.outcomes.effort, 0
	}
}
