package madeup

import (
	"math"
	"slices"
	"sort"
	"time"

	"evloop/engine/internal/timeline"
)

// Unknown is one made-up number, of which only the range is a fact.
type Unknown struct {
	Kind        Kind
	Least, Most float64
	// Draw is set for a random number, which can have any value in that range.
	Draw *Draw
	// isRounding marks what the rounding of a clock reading has added.
	isRounding bool
}

// term is a multiple of an Unknown or, without one, of an instant in milliseconds.
type term struct {
	unknown *Unknown
	instant *timeline.Instant
	factor  float64
}

// Quantity says how a number derives from made-up ones. It is shape(sum), where the sum is of terms and an offset.
type Quantity struct {
	terms  []term
	offset float64
	// shape only rises or only falls. It repeats the snippet's own arithmetic, and so rounds alike. Nil changes nothing.
	shape func(float64) float64
	// linear, if set, is the same quantity without a shape.
	linear *Quantity
}

const mostTerms = 6

// Quantity is the unknown itself.
func (u *Unknown) Quantity() *Quantity { return &Quantity{terms: []term{{unknown: u, factor: 1}}} }

// Reading is an instant in milliseconds, on a clock that began at an unknown origin.
func Reading(at timeline.Instant, origin *Unknown) *Quantity {
	return &Quantity{terms: []term{{instant: &at, factor: 1}, {unknown: origin, factor: 1}}}
}

func (q *Quantity) at(sum float64) float64 {
	if q.shape == nil {
		return sum
	}
	return q.shape(sum)
}

func (q *Quantity) asLinear() *Quantity {
	if q.shape == nil {
		return q
	}
	return q.linear
}

// Through applies a function that only rises or only falls.
func (q *Quantity) Through(f func(float64) float64) *Quantity {
	return &Quantity{terms: q.terms, offset: q.offset, shape: func(sum float64) float64 { return f(q.at(sum)) }}
}

// Scaled is Through for a function that multiplies by factor and adds offset.
func (q *Quantity) Scaled(f func(float64) float64, factor, offset float64) *Quantity {
	scaled := q.Through(f)
	if linear := q.asLinear(); linear != nil {
		scaled.linear = (&Quantity{offset: offset}).plus(linear, factor)
	}
	return scaled
}

// Plus adds a multiple of another quantity. Where their terms cannot be kept, their ranges are.
func (q *Quantity) Plus(other *Quantity, factor float64) *Quantity {
	if a, b := q.asLinear(), other.asLinear(); a != nil && b != nil && len(a.terms)+len(b.terms) <= mostTerms {
		return a.plus(b, factor)
	}
	return q.blurred().plus(other.blurred(), factor)
}

func (q *Quantity) plus(other *Quantity, factor float64) *Quantity {
	sum := &Quantity{terms: slices.Clone(q.terms), offset: q.offset + factor*other.offset}
	for _, t := range other.terms {
		t.factor *= factor
		same := slices.IndexFunc(sum.terms, func(s term) bool { return s.unknown == t.unknown && s.instant == t.instant })
		if same < 0 {
			sum.terms = append(sum.terms, t)
		} else {
			sum.terms[same].factor += t.factor
		}
	}
	sum.terms = slices.DeleteFunc(sum.terms, func(t term) bool { return t.factor == 0 })
	return sum
}

func (q *Quantity) blurred() *Quantity {
	least, most := q.bounds()
	return (&Unknown{Kind: Chance, Least: least, Most: most}).Quantity()
}

// bounds gives NaN where it knows nothing.
func (q *Quantity) bounds() (least, most float64) {
	least, most = q.offset, q.offset
	for _, t := range q.terms {
		low, high := 0.0, math.Inf(1)
		if t.unknown != nil {
			low, high = t.unknown.Least, t.unknown.Most
		}
		least, most = least+min(t.factor*low, t.factor*high), most+max(t.factor*low, t.factor*high)
	}
	least, most = q.at(least), q.at(most)
	return min(least, most), max(least, most)
}

// IsDuration reports whether the quantity follows from the time between two instants, and from nothing else.
func (q *Quantity) IsDuration() bool {
	return len(q.terms) == 2 && q.terms[0].unknown == nil && q.terms[1].unknown == nil && q.terms[0].factor == -q.terms[1].factor
}

// IsAnother reports whether two quantities are the ids of two things, and so differ whatever they are.
func (q *Quantity) IsAnother(other *Quantity) bool {
	a, b := q.plain(), other.plain()
	return a != nil && b != nil && a != b && a.Kind == b.Kind && a.Kind.Identifies()
}

// plain returns the unknown that a quantity is, as it was made up, or nil.
func (q *Quantity) plain() *Unknown {
	if q == nil || q.shape != nil || q.offset != 0 || len(q.terms) != 1 || q.terms[0].factor != 1 {
		return nil
	}
	return q.terms[0].unknown
}

// NotAfter decides whether one instant is at or before another.
type NotAfter func(a, b timeline.Instant) bool

// Holds answers a test that changes its answer at most once as the quantity grows. The answer is not known if the
// test could go either way, unless the quantity is a duration: then it is a decision.
func (q *Quantity) Holds(test func(float64) bool, decide NotAfter) (answer, known bool) {
	if low, high := q.apartFromRounding(); low != nil {
		answer, _ = low.Holds(test, decide)
		other, _ := high.Holds(test, decide)
		return answer, answer == other
	}
	if !q.IsDuration() {
		least, most := q.bounds()
		return test(least), test(least) == test(most) && !math.IsNaN(least)
	}
	const longest = math.MaxInt >> 11
	end, start := q.terms[0], q.terms[1]
	testAt := func(nanoseconds int) bool { return test(q.after(time.Duration(nanoseconds))) }
	inTheEnd := testAt(longest)
	if testAt(-longest) == inTheEnd {
		return inTheEnd, true
	}
	threshold := sort.Search(2*longest, func(i int) bool { return testAt(i-longest) == inTheEnd }) - longest
	return decide(start.instant.Add(time.Duration(threshold)), *end.instant) == inTheEnd, true
}

// apartFromRounding gives the two durations between which a difference of rounded readings lies, or nil for any other quantity.
func (q *Quantity) apartFromRounding() (low, high *Quantity) {
	duration, rounding := Quantity{shape: q.shape}, Quantity{offset: q.offset}
	for _, t := range q.terms {
		if t.unknown != nil && t.unknown.isRounding {
			rounding.terms = append(rounding.terms, t)
		} else {
			duration.terms = append(duration.terms, t)
		}
	}
	if len(rounding.terms) == 0 || !duration.IsDuration() {
		return nil, nil
	}
	low, high = new(duration), new(duration)
	low.offset, high.offset = rounding.bounds()
	return low, high
}

// after is the value of a duration whose instants lie some time apart.
func (q *Quantity) after(d time.Duration) float64 {
	return q.at(q.terms[0].factor*(float64(d)/float64(time.Millisecond)) + q.offset)
}

// settle gives the true value of a duration that is rounded so coarsely that it may be the same in every run.
// It asks whether a run can have a lower value or a higher one.
func (q *Quantity) settle(ask NotAfter) (value float64, isCoarse bool) {
	const coarse = 5 * time.Millisecond
	if !q.IsDuration() {
		return 0, false
	}
	d := q.terms[0].instant.Elapsed() - q.terms[1].instant.Elapsed()
	if value = q.after(d); q.after(d-coarse) != value && q.after(d+coarse) != value {
		return 0, false
	}
	q.Holds(func(x float64) bool { return x < value }, ask)
	q.Holds(func(x float64) bool { return x > value }, ask)
	return value, true
}

// IsAccountedFor reports whether a quantity is a constant, or a duration and so up to the search.
func (q *Quantity) IsAccountedFor() bool {
	if q == nil {
		return false
	}
	least, most := q.bounds()
	return least == most || q.IsDuration()
}

// IsPlain reports whether this is a number of that kind as it was made up. It accepts nil.
func (q *Quantity) IsPlain(kind Kind) bool { return q.plain() != nil && q.plain().Kind == kind }

// Versus returns a quantity whose sign is that of q - other.
func (q *Quantity) Versus(other *Quantity) *Quantity {
	if q == other {
		return &Quantity{}
	}
	return q.Plus(other, -1)
}
