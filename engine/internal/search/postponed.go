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
	printed, ways map[uint64]bool
}

// postpones reports whether it has taken the run.
func (s *search) postpones(r *Run) bool {
	p, printed := &s.postponed, r.attributedHash()
	if p.printed == nil {
		p.printed, p.ways = map[uint64]bool{}, map[uint64]bool{}
	}
	way, isKnown := fingerprint.Mix(printed, r.Looks.Hash), p.printed[printed]
	isLarge := s.schedules+len(s.queue) > fewSchedules && !s.bounds.Sample
	if p.printed[printed] = true; !isKnown || !isLarge || r.MadeUp == 0 || r.Doubt != "" || len(r.DelayDraws) > 0 {
		p.ways[way] = true
		return false
	}
	if s.outcomes.assume(r.Assumed); !p.ways[way] {
		p.ways[way], p.plans = true, append(p.plans, r.Timeline.Taken)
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
