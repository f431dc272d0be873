package timeline

import (
	"slices"
	"time"
)

// system is a trail as difference constraints, in which floors must be whole milliseconds.
// A pick is a choice between constraints, and is branched on only if a solution gets it wrong.
type system struct {
	trail *Trail
	work  *budget
	edges []edge
	// outgoing lists, for each point, the edges that it bounds others by.
	outgoing [][]int32
	// fixed is how many edges come from the trail, and before how many of them precede each decision.
	fixed  int
	before []int

	// The state of one solve.
	points, active int
	jitter         time.Duration
	times          []time.Duration
	propagation
	stalls []stall
}

// edge says that to is at most from + weight.
type edge struct {
	from, to int32
	weight   time.Duration
	// stallable marks the upper end of a span, which a stall moves.
	stallable bool
	stalled   time.Duration
	// branch is the depth, from 1, of the pick whose branch this is, or 0.
	branch int
}

func newSystem(trail *Trail, work *budget) *system {
	s := &system{trail: trail, work: work, outgoing: make([][]int32, len(trail.points))}
	next := 0
	for _, decision := range trail.Decisions {
		for ; next < decision.points; next++ {
			s.define(int32(next))
		}
		s.before = append(s.before, len(s.edges))
		if !decision.free && !decision.IsProbe {
			s.require(decision.wanted().opposite(), 0)
		}
	}
	s.fixed = len(s.edges)
	return s
}

func (s *system) define(index int32) {
	p, self := &s.trail.points[index], s.trail.instant(index)
	switch p.kind {
	case span:
		s.require(comparison{p.from.Add(p.bounds.Min), self}, 0)
		s.require(comparison{self, p.from.Add(p.bounds.Max)}, 0).stallable = !p.bounds.IsGiven
	case floor:
		s.require(comparison{self, p.from}, 0)
		s.require(comparison{p.from, self.Add(time.Millisecond - 1)}, 0)
	case later:
		s.require(comparison{p.from, self}, 0)
		s.require(comparison{p.otherwise, self}, 0)
	case earlier:
		s.require(comparison{self, p.from}, 0)
		s.require(comparison{self, p.otherwise}, 0)
	case either:
		s.require(comparison{p.from, self}, 0)
		s.require(comparison{self, p.otherwise}, 0)
	case origin:
	}
}

func (s *system) require(c comparison, branch int) *edge {
	s.outgoing[c.b.point] = append(s.outgoing[c.b.point], int32(len(s.edges)))
	s.edges = append(s.edges, edge{from: c.b.point, to: c.a.point, weight: s.trail.offset(c.b) - s.trail.offset(c.a), branch: branch})
	return &s.edges[len(s.edges)-1]
}

// retract drops the newest edges and stalls, down to the given counts.
func (s *system) retract(edges, stalls int) {
	for _, dropped := range s.stalls[stalls:] {
		s.edges[dropped.edge].stalled -= dropped.added
	}
	for _, dropped := range s.edges[edges:] {
		s.outgoing[dropped.from] = s.outgoing[dropped.from][:len(s.outgoing[dropped.from])-1]
	}
	s.edges, s.stalls = s.edges[:edges], s.stalls[:stalls]
}

// solve returns the time of each point before decision n, counted from a millisecond boundary, such that
// the earlier decisions stay and that one changes. The times are valid until the next call.
func (s *system) solve(n int, jitter time.Duration) (times []time.Duration, ok bool) {
	decision := &s.trail.Decisions[n]
	s.points, s.active, s.jitter = decision.points, s.before[n], jitter
	s.require(decision.wanted(), 0)
	s.restart()
	ok, _ = s.branch(1)
	s.retract(s.fixed, 0)
	return s.times, ok
}

// blame lists the depths of the branches on which a contradiction rests.
type blame []int

func (s *system) branch(depth int) (ok bool, why blame) {
	if ok, why = s.settle(); !ok {
		return false, why
	}
	wrong := s.wrongPick()
	if wrong == 0 {
		return true, nil
	}
	edges, stalls := len(s.edges), len(s.stalls)
	for _, conditions := range s.branchesOf(wrong) {
		for _, condition := range conditions {
			s.require(condition, depth)
			s.enqueue(condition.b.point)
		}
		solved, failure := s.branch(depth + 1)
		if solved {
			return true, nil
		}
		s.retract(edges, stalls)
		if !slices.Contains(failure, depth) {
			return false, failure
		}
		why = append(why, slices.DeleteFunc(failure, func(d int) bool { return d == depth })...)
		s.restart()
	}
	slices.Sort(why)
	return false, slices.Compact(why)
}

func (s *system) at(i Instant) time.Duration { return s.times[i.point] + s.trail.offset(i) }

// wrongPick returns the newest pick that the present times do not honour, or 0.
// Those nearest the decision come first, since a contradiction is most likely there.
func (s *system) wrongPick() int32 {
	for i := s.points - 1; i > 0; i-- {
		p := &s.trail.points[i]
		if !p.isPick() {
			continue
		}
		picked := p.otherwise
		if s.at(p.test.a) <= s.at(p.test.b) {
			picked = p.from
		}
		if s.times[i] != s.at(picked) {
			s.work.spend((s.points - i) / 8)
			return int32(i)
		}
	}
	return 0
}

// branchesOf returns the two ways in which a pick can hold, the one nearer to the present times first.
func (s *system) branchesOf(index int32) [2][]comparison {
	p, self := &s.trail.points[index], s.trail.instant(index)
	yes, no := []comparison{{self, p.from}}, []comparison{{self, p.otherwise}}
	switch p.kind {
	case earlier:
		yes, no = []comparison{{p.from, self}}, []comparison{{p.otherwise, self}}
	case either:
		yes, no = append(yes, p.test), []comparison{{p.otherwise, self}, p.test.opposite()}
	}
	if s.at(p.test.a) <= s.at(p.test.b) {
		return [2][]comparison{yes, no}
	}
	return [2][]comparison{no, yes}
}
