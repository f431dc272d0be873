package timeline

import (
	"cmp"
	"slices"
	"time"
)

// Alternative is a way for a run to go the same up to a decision, and then otherwise.
type Alternative struct {
	Decision, Option int
	Plan             Plan
	// Stall is the whole milliseconds that the plan needs beyond its costs' ranges.
	Stall time.Duration
}

// Gap is a decision that only a stall above the jitter can change.
type Gap struct {
	Decision int
	// Stall is the least that might do.
	Stall time.Duration
}

// budget bounds a solver in deterministic work.
type budget struct{ left int }

func (b *budget) spend(amount int) bool {
	b.left -= amount
	return b.left >= 0
}

// Solver finds the alternatives of one trail.
type Solver struct {
	trail     *Trail
	taken     Plan
	work      budget
	given     int
	distances *distances
	system    *system
}

// NewSolver prepares to work on a finished run's timeline. Work bounds its steps.
func NewSolver(t *Timeline, work int) *Solver {
	s := &Solver{trail: t.Trail, taken: t.Taken, work: budget{work}, given: work}
	s.distances = newDistances(s.trail, &s.work)
	return s
}

// Work returns the steps taken so far, and whether they were too many for the answers to be all there are.
func (s *Solver) Work() (steps int, exhausted bool) { return s.given - s.work.left, s.work.left < 0 }

// Alternatives lists the other ways of each decision from the one numbered first, with stalls up to the jitter.
func (s *Solver) Alternatives(first int, jitter time.Duration) (found []Alternative, gaps []Gap) {
	for n := first; n < len(s.trail.Decisions) && s.work.left >= 0; n++ {
		decision := &s.trail.Decisions[n]
		if decision.free {
			found = append(found, s.otherOptions(n)...)
			continue
		}
		wanted := decision.wanted()
		slack := s.distances.most(wanted.b, wanted.a)
		if slack.stalled < 0 {
			continue
		}
		if needed := roundUp(-slack.calm); needed > jitter {
			gaps = append(gaps, Gap{n, needed})
		} else if alternative, ok := s.Flip(n, jitter); ok {
			found = append(found, alternative)
		} else {
			gaps = append(gaps, Gap{n, jitter + time.Millisecond})
		}
	}
	return found, gaps
}

// wanted is the comparison that did not hold.
func (d *Decision) wanted() comparison {
	if d.test.holds() {
		return d.test.opposite()
	}
	return d.test
}

func roundUp(d time.Duration) time.Duration { return d + fraction(-d) }

func (s *Solver) otherOptions(n int) (found []Alternative) {
	decision := &s.trail.Decisions[n]
	before, _ := slices.BinarySearchFunc(s.taken, decision.choice, func(d Deviation, choice int) int { return cmp.Compare(d.Choice, choice) })
	stall := s.trail.stallBefore(decision.points)
	s.work.spend(decision.points)
	for option := range decision.Options {
		if option != decision.Taken {
			plan := append(slices.Clip(s.taken[:before]), Deviation{decision.choice, int64(option)})
			found = append(found, Alternative{Decision: n, Option: option, Plan: plan, Stall: stall})
		}
	}
	return found
}

// Flip looks for a plan under which a comparison has the other answer.
func (s *Solver) Flip(n int, jitter time.Duration) (Alternative, bool) {
	if s.system == nil {
		s.system = newSystem(s.trail, &s.work)
	}
	times, ok := s.system.solve(n, jitter)
	if !ok {
		return Alternative{}, false
	}
	flipped := &s.trail.Decisions[n]
	found := Alternative{Decision: n, Option: 1 - flipped.Taken}
	at := func(i Instant) time.Duration { return times[i.point] + s.trail.offset(i) }
	for i, p := range s.trail.points[:flipped.points] {
		if p.kind != span {
			continue
		}
		length := times[i] - at(p.from)
		found.Stall += roundUp(max(length-p.bounds.Max, 0))
		// A long span's typical length depends on what came before, so it is always named.
		if length != p.bounds.Typical || p.bounds.Max >= time.Millisecond {
			found.Plan = append(found.Plan, Deviation{p.choice, int64(length)})
		}
	}
	if phase := s.trail.phase; phase != nil && phase.choice < flipped.choice {
		found.Plan = append(found.Plan, Deviation{phase.choice, int64(fraction(at(phase.reading)))})
	}
	for _, made := range s.trail.Decisions[:n] {
		if made.free && made.Taken != 0 {
			found.Plan = append(found.Plan, Deviation{made.choice, int64(made.Taken)})
		}
	}
	slices.SortFunc(found.Plan, func(a, b Deviation) int { return cmp.Compare(a.Choice, b.Choice) })
	return found, true
}
