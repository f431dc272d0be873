package timeline

import (
	"slices"
	"time"
)

// propagation is Bellman-Ford's state. Times start as the run's own and only fall, so a solution stays near the run.
type propagation struct {
	queue  []int32
	queued []bool
	// cause is the last lowering of each point, or -1.
	cause     []int32
	lowerings []lowering
}

// lowering is one use of an edge, on the strength of an earlier lowering or, if that is -1, of a starting time.
type lowering struct{ edge, after int32 }

// stall is a widening of one span, made to resolve one cycle of constraints.
type stall struct {
	edge  int32
	added time.Duration
	// The cycle needs this much on its spans in all, and rests on these branches.
	needed time.Duration
	spans  []int32
	rests  blame
}

func (s *system) restart() {
	if all := len(s.trail.points); s.times == nil {
		s.times, s.queued, s.cause = make([]time.Duration, all), make([]bool, all), make([]int32, all)
	}
	var shift time.Duration
	if s.trail.phase != nil {
		shift = s.trail.phase.shift
	}
	s.queue, s.lowerings = s.queue[:0], s.lowerings[:0]
	for i := s.points - 1; i >= 0; i-- {
		s.times[i], s.cause[i], s.queued[i] = s.trail.points[i].at+shift, -1, false
		s.enqueue(int32(i))
	}
}

func (s *system) enqueue(point int32) {
	if !s.queued[point] {
		s.queued[point], s.queue = true, append(s.queue, point)
	}
}

// settle lowers times until every edge holds, and adds the stalls that this takes.
func (s *system) settle() (ok bool, why blame) {
	for {
		cycle := s.propagate()
		if cycle == nil {
			return s.work.left >= 0, nil
		}
		if ok, why = s.stallFor(cycle); !ok {
			return false, why
		}
		s.restart()
	}
}

// propagate returns a cycle of edges that no times can satisfy, or nil.
func (s *system) propagate() (cycle []int32) {
	for len(s.queue) > 0 && s.work.spend(1) {
		from := s.queue[0]
		s.queue, s.queued[from] = s.queue[1:], false
		for _, index := range s.outgoing[from] {
			if int(index) >= s.active && int(index) < s.fixed {
				continue
			}
			e := &s.edges[index]
			bound := s.follow(e, s.times[from])
			if s.times[e.to] <= bound {
				continue
			}
			loweredBefore := s.cause[e.to] >= 0
			s.lowerings = append(s.lowerings, lowering{index, s.cause[from]})
			s.times[e.to], s.cause[e.to] = bound, int32(len(s.lowerings)-1)
			s.enqueue(e.to)
			if loweredBefore {
				if cycle = s.cycleThrough(e.to); cycle != nil {
					return cycle
				}
			}
		}
	}
	return nil
}

func (s *system) follow(e *edge, from time.Duration) time.Duration {
	bound := from + e.weight + e.stalled
	if s.trail.points[e.to].kind == floor {
		return bound - fraction(bound)
	}
	return bound
}

// cycleThrough returns the edges by which a point has lowered itself, if that would go on for ever.
// It would for a floor. For another point, a floor on the way may have rounded it down once and for all.
func (s *system) cycleThrough(point int32) (cycle []int32) {
	isFloor := func(point int32) bool { return s.trail.points[point].kind == floor }
	for at := s.cause[point]; at >= 0 && s.work.spend(1); at = s.lowerings[at].after {
		from := s.edges[s.lowerings[at].edge].from
		if from == point {
			for walked := s.cause[point]; walked != s.lowerings[at].after; walked = s.lowerings[walked].after {
				cycle = append(cycle, s.lowerings[walked].edge)
			}
			slices.Reverse(cycle)
			return cycle
		}
		if isFloor(from) && !isFloor(point) {
			break
		}
	}
	return nil
}

// shortfall is by how many whole milliseconds a cycle cannot close.
func (s *system) shortfall(cycle []int32) time.Duration {
	var at time.Duration
	for _, index := range cycle {
		at = s.follow(&s.edges[index], at)
	}
	return roundUp(-at)
}

// stallFor widens a span of the cycle. It gives up only when the jitter provably cannot do: cycles that
// share no span need their stalls added up. So it may now and then spend more than the jitter, but never misses a way.
func (s *system) stallFor(cycle []int32) (ok bool, why blame) {
	shortfall := s.shortfall(cycle)
	made := stall{edge: -1, added: shortfall, needed: shortfall}
	for _, index := range cycle {
		e := &s.edges[index]
		if e.branch > 0 {
			made.rests = append(made.rests, e.branch)
		}
		if e.stallable {
			made.spans, made.needed = append(made.spans, index), made.needed+e.stalled
			if made.edge < 0 || s.likelierToStall(e, &s.edges[made.edge]) {
				made.edge = index
			}
		}
	}
	// A stall counts as often as the cycle passes its span.
	passes := mostRepeated(made.spans)
	made.added, made.needed = roundUp(made.added/passes), roundUp(made.needed/passes)
	why = slices.Clone(made.rests)
	if made.edge < 0 || made.needed > s.jitter {
		return false, why
	}
	total, counted := made.needed, slices.Clone(made.spans)
	for _, earlier := range s.stalls {
		s.work.spend(len(counted))
		if !slices.ContainsFunc(earlier.spans, func(e int32) bool { return slices.Contains(counted, e) }) {
			total, counted, why = total+earlier.needed, append(counted, earlier.spans...), append(why, earlier.rests...)
		}
	}
	if total > s.jitter {
		return false, why
	}
	s.edges[made.edge].stalled += made.added
	s.stalls = append(s.stalls, made)
	return true, nil
}

// likelierToStall prefers a span that has stalled already, and then a long one.
func (s *system) likelierToStall(a, b *edge) bool {
	if a.stalled != b.stalled {
		return a.stalled > b.stalled
	}
	return s.trail.points[a.to].bounds.Max > s.trail.points[b.to].bounds.Max
}

// mostRepeated is at least 1.
func mostRepeated(edges []int32) time.Duration {
	most, counts := 1, make(map[int32]int, len(edges))
	for _, e := range edges {
		counts[e]++
		most = max(most, counts[e])
	}
	return time.Duration(most)
}
