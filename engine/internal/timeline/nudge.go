package timeline

import "time"

// Nudge moves the choice with an index to some part of its range, whatever that turns out to be.
type Nudge struct {
	Choice int
	To     Part
	// Amount is the stall for Beyond, and any number that picks the value for Within.
	Amount int64
}

// Part is a part of a choice's range.
type Part int

// The parts. Beyond is Most for a choice that cannot stall.
const (
	Most Part = iota
	Beyond
	Least
	Within
)

func (n Nudge) value(least, most int64, stallable bool) int64 {
	switch {
	case n.To == Least:
		return least
	case n.To == Within:
		return least + n.Amount%(most-least+1)
	case n.To == Beyond && stallable:
		return most + n.Amount
	}
	return most
}

// Widths returns the size of each choice's range, by index. A free decision counts as the widest.
func (t *Timeline) Widths() []time.Duration {
	widths := make([]time.Duration, t.choices)
	for _, p := range t.Trail.points {
		if p.kind == span {
			widths[p.choice] = p.bounds.Max - p.bounds.Min
		}
	}
	for _, decision := range t.Trail.Decisions {
		if decision.free {
			widths[decision.choice] = endless
		}
	}
	if phase := t.Trail.phase; phase != nil {
		widths[phase.choice] = time.Millisecond
	}
	return widths
}

// Stall returns the whole milliseconds by which the run went beyond its costs' ranges.
func (t *Trail) Stall() time.Duration { return t.stallBefore(len(t.points)) }

func (t *Trail) stallBefore(points int) (stall time.Duration) {
	for _, p := range t.points[:points] {
		if p.kind == span {
			stall += roundUp(max(p.at-p.from.at-p.bounds.Max, 0))
		}
	}
	return stall
}
