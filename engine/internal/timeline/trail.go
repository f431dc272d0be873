package timeline

import "time"

type pointKind uint8

const (
	origin pointKind = iota
	// span lies a chosen duration after from.
	span
	// floor is the millisecond boundary at or before from.
	floor
	// later, earlier and either are from if their test holds, and else otherwise.
	later
	earlier
	either
)

// point is an instant that depends on choices in a way of its own.
type point struct {
	kind            pointKind
	at              time.Duration
	from, otherwise Instant
	test            comparison

	bounds Range
	choice int
}

// comparison says that a is not after b.
type comparison struct{ a, b Instant }

func (c comparison) holds() bool      { return c.a.at <= c.b.at }
func (c comparison) isConstant() bool { return c.a.point == c.b.point }

// Question words the options of a decision. For a comparison, option 0 is that it holds.
type Question interface {
	Answer(option int) string
}

// Decision is a place where a run could have gone another way.
type Decision struct {
	Question       Question
	Options, Taken int

	// IsProbe marks a comparison that steers nothing yet. Its other way is worth a look, and later ones need not keep it.
	IsProbe bool
	// A free decision is a choice itself; any other follows from test.
	free bool
	test comparison
	// choice and points count the choices and the points that came before it.
	choice, points int
}

func optionOf(holds bool) int {
	if holds {
		return 0
	}
	return 1
}

type phaseChoice struct {
	choice  int
	reading Instant
	shift   time.Duration
}

// Trail is the record of how one run's times and decisions came about.
type Trail struct {
	Decisions []Decision
	// Full means that recording has stopped, and Truncated that a decision was lost by that.
	Full, Truncated bool

	points []point
	phase  *phaseChoice
}

// maxTrail bounds the memory of a run in a search.
const maxTrail = 100_000

// NewTrail returns an empty trail.
func NewTrail() *Trail { return &Trail{points: append(make([]point, 0, 32), point{kind: origin})} }

func (t *Trail) add(p point) int32 {
	if t.Full = t.Full || len(t.points) == maxTrail; t.Full {
		return 0
	}
	t.points = append(t.points, p)
	return int32(len(t.points) - 1)
}

func (t *Trail) decide(d Decision) {
	if t.Full = t.Full || len(t.Decisions) == maxTrail; t.Full {
		t.Truncated = true
		return
	}
	d.points = len(t.points)
	t.Decisions = append(t.Decisions, d)
}

func (t *Trail) instant(point int32) Instant { return Instant{t.points[point].at, point} }

// offset is an instant's fixed distance from its point.
func (t *Trail) offset(i Instant) time.Duration { return i.at - t.points[i.point].at }

func (p *point) isPick() bool { return p.kind >= later }

// opposite says that b is before a.
func (c comparison) opposite() comparison { return comparison{c.b.Add(1), c.a} }

// MostBetween bounds the time from one instant to another that lies only some chosen durations after it.
func (t *Trail) MostBetween(from, to Instant) (most time.Duration, isBounded bool) {
	for to.point != from.point {
		p := &t.points[to.point]
		if p.kind != span {
			return 0, false
		}
		most, to = most+t.offset(to)+p.bounds.Max, p.from
	}
	return most + to.at - from.at, true
}

// Points counts those made so far.
func (t *Trail) Points() int { return len(t.points) }

// Unrounded returns the number of the point from which a reading of the clock derives, and what has been added to it since.
func (t *Trail) Unrounded(i Instant) (point int, added time.Duration) {
	for ; t.points[i.point].kind == floor; i = t.points[i.point].from {
		added += t.offset(i)
	}
	return int(i.point), added + t.offset(i)
}
