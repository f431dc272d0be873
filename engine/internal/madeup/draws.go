package madeup

import "math"

// Draw is one random number of a run.
type Draw struct {
	// Index counts the run's uses of Chance up to it.
	Index int
	// Shown is its value by the seed, whatever the world.
	Shown   float64
	IsWhole bool
}

// Draws is a set of them, by their indexes.
type Draws map[int]bool

// Spread is what a number can be that follows from one draw.
type Spread struct {
	Draw               *Draw
	Least, Shown, Most float64
}

// Spread returns false unless the quantity follows from one draw alone, and its whole part can be any within its bounds.
// It accepts nil.
func (q *Quantity) Spread() (spread Spread, ok bool) {
	if q == nil || len(q.terms) != 1 || q.terms[0].unknown == nil || q.terms[0].unknown.Draw == nil {
		return spread, false
	}
	unknown, factor := q.terms[0].unknown, q.terms[0].factor
	at := func(drawn float64) float64 { return q.at(q.offset + factor*drawn) }
	low, high := unknown.Least, unknown.Most
	if !unknown.Draw.IsWhole {
		// By rounding, 10 + Math.random() * 5 can be 15 and Math.ceil can give 0, but no real run ever sees that.
		const negligible = 0x1p-36
		low, high = min(low+negligible, unknown.Draw.Shown), max(high-negligible, unknown.Draw.Shown)
	}
	if at(low) > at(high) {
		low, high = high, low
	}
	spread = Spread{unknown.Draw, at(low), at(unknown.Draw.Shown), at(high)}
	// Gaps come from scaling a rounded number, so they repeat, and the first values show them.
	const checked = 32
	for i, first := 1.0, math.Floor(spread.Least); i <= checked && first+i <= spread.Most; i++ {
		if math.Floor(at(unknown.firstWith(low, high, func(drawn float64) bool { return at(drawn) >= first+i }))) != first+i {
			return spread, false
		}
	}
	return spread, !math.IsNaN(spread.Least + spread.Most)
}

// firstWith bisects between a value that fails a test and one that passes it.
func (u *Unknown) firstWith(fails, passes float64, test func(float64) bool) float64 {
	const mostHalvings = 64
	for range mostHalvings {
		middle := (fails + passes) / 2
		if u.Draw.IsWhole {
			middle = math.Floor(middle)
		}
		switch {
		case middle == fails || middle == passes:
			return passes
		case test(middle):
			passes = middle
		default:
			fails = middle
		}
	}
	return passes
}
