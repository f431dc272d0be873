package timeline

import (
	"slices"
	"time"
)

// propagation is Bellman-Ford's state. Times start as the run's own and only fall, so a solution stays near the run.
type propagation struct {
	queue  []int32
	queued []bool
	// cause is the edge that last lowered each point, or -1.
	cause []int32
	// visited is when each point was last passed in a walk along causes.
	visited []int
	walks   int
}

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
		s.times, s.queued, s.cause, s.visited = make([]time.Duration, all), make([]bool, all), make([]int32, all), make([]int, all)
	}
	var shift time.Duration
	if s.trail.phase != nil {
		shift = s.trail.phase.shift
	}
	s.queue = s.queue[:0]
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
		cycle, shortfall := s.propagate()
		if cycle == nil {
			return s.work.left >= 0, nil
		}
		if ok, why = s.stallFor(cycle, shortfall); !ok {
			return false, why
		}
		s.restart()
	}
}

// propagate returns a cycle of edges that no times can satisfy, or nil.
func (s *system) propagate() (cycle []int32, shortfall time.Duration) {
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
			s.times[e.to], s.cause[e.to] = bound, index
			s.enqueue(e.to)
			if loweredBefore {
				if cycle = s.cycleBehind(e.to); cycle != nil {
					if shortfall = s.shortfall(cycle); shortfall > 0 {
						return cycle, shortfall
					}
				}
			}
		}
	}
	return nil, 0
}

func (s *system) follow(e *edge, from time.Duration) time.Duration {
	bound := from + e.weight + e.stalled
	if s.trail.points[e.to].kind == floor {
		return bound - fraction(bound)
	}
	return bound
}

// cycleBehind walks back along causes, and returns the edges of the cycle that it runs into, in their own direction.
func (s *system) cycleBehind(point int32) (cycle []int32) {
	for s.walks++; s.visited[point] != s.walks; point = s.edges[s.cause[point]].from {
		if s.visited[point] = s.walks; s.cause[point] < 0 || !s.work.spend(1) {
			return nil
		}
	}
	for at := point; at != point || cycle == nil; at = s.edges[s.cause[at]].from {
		cycle = append(cycle, s.cause[at])
	}
	slices.Reverse(cycle)
	return cycle
}

// shortfall is by how many whole milliseconds a cycle cannot close. It is measured from a floor,
// if there is one, as rounding makes the way round depend on where in a millisecond it starts.
func (s *system) shortfall(cycle []int32) time.Duration {
	start := max(slices.IndexFunc(cycle, func(e int32) bool { return s.trail.points[s.edges[e].from].kind == floor }), 0)
	var at time.Duration
	for i := range cycle {
		at = s.follow(&s.edges[cycle[(start+i)%len(cycle)]], at)
	}
	return roundUp(-at)
}

// stallFor widens a span of the cycle. It gives up only when the jitter provably cannot do: cycles that
// share no span need their stalls added up. So it may now and then spend more than the jitter, but never misses a way.
func (s *system) stallFor(cycle []int32, shortfall time.Duration) (ok bool, why blame) {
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
