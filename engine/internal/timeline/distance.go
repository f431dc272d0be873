package timeline

import "time"

// distance bounds how far one point can lie after another: with no stall, and with a stall of any length.
type distance struct{ calm, stalled time.Duration }

// endless stands for a stall of any length. It is a whole number of milliseconds.
const endless = 100_000 * time.Hour

func (d distance) add(by time.Duration) distance { return distance{d.calm + by, d.stalled + by} }

func (d distance) wholeMilliseconds() distance {
	return distance{d.calm - fraction(d.calm), d.stalled - fraction(d.stalled)}
}

// distances bounds points by the way that they derive from each other, whatever was decided.
// That rules out most alternatives at little cost, and tells how far off they are.
type distances struct {
	trail *Trail
	// whole marks the points that always lie on a millisecond boundary.
	whole []bool
	known map[[2]int32]distance
	work  *budget
}

func newDistances(trail *Trail, work *budget) *distances {
	d := &distances{trail: trail, whole: make([]bool, len(trail.points)), known: map[[2]int32]distance{}, work: work}
	isWhole := func(i Instant) bool { return d.whole[i.point] && fraction(trail.offset(i)) == 0 }
	for i, p := range trail.points {
		d.whole[i] = p.kind == floor || p.isPick() && isWhole(p.from) && isWhole(p.otherwise)
	}
	return d
}

// most bounds a - b.
func (d *distances) most(a, b Instant) distance {
	return d.betweenPoints(a.point, b.point).add(d.trail.offset(a) - d.trail.offset(b))
}

func (d *distances) betweenPoints(a, b int32) distance {
	if a == b {
		return distance{}
	}
	bound, ok := d.known[[2]int32{a, b}]
	if ok {
		return bound
	}
	if !d.work.spend(4) {
		return distance{endless, endless}
	}
	// The newer point is traced back, until the two meet.
	if a > b {
		bound = d.traceUpper(&d.trail.points[a], d.trail.instant(b))
	} else {
		bound = d.traceLower(d.trail.instant(a), &d.trail.points[b])
	}
	if d.whole[a] && d.whole[b] {
		bound = bound.wholeMilliseconds()
	}
	d.known[[2]int32{a, b}] = bound
	return bound
}

func (d *distances) traceUpper(a *point, b Instant) distance {
	switch a.kind {
	case span:
		if a.bounds.IsGiven {
			return d.most(a.from, b).add(a.bounds.Max)
		}
		calm := d.most(a.from, b).calm + a.bounds.Max
		return distance{calm, calm + endless}
	case later:
		x, y := d.most(a.from, b), d.most(a.otherwise, b)
		return distance{max(x.calm, y.calm), max(x.stalled, y.stalled)}
	case earlier:
		x, y := d.most(a.from, b), d.most(a.otherwise, b)
		return distance{min(x.calm, y.calm), min(x.stalled, y.stalled)}
	case either:
		return d.most(a.otherwise, b)
	default:
		return d.most(a.from, b)
	}
}

func (d *distances) traceLower(a Instant, b *point) distance {
	switch b.kind {
	case span:
		return d.most(a, b.from).add(-b.bounds.Min)
	case floor:
		return d.most(a, b.from).add(time.Millisecond - 1)
	case later:
		x, y := d.most(a, b.from), d.most(a, b.otherwise)
		return distance{min(x.calm, y.calm), min(x.stalled, y.stalled)}
	case earlier:
		x, y := d.most(a, b.from), d.most(a, b.otherwise)
		return distance{max(x.calm, y.calm), max(x.stalled, y.stalled)}
	default:
		return d.most(a, b.from)
	}
}
