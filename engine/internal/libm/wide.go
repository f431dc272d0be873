package libm

import (
	"math"
	"sync"
)

// wide is a number with twice the digits of a float64. Its high part is the sum of both, rounded.
//
// Some runtimes round the true result, or nearly so. Computing that wide shows whether it is a close call.
type wide struct{ high, low float64 }

var (
	wideLn2    = wide{0x1.62e42fefa39efp-1, math.Ln2 - 0x1.62e42fefa39efp-1}
	wideHalfPi = wide{0x1.921fb54442d18p0, math.Pi/2 - 0x1.921fb54442d18p0}
)

// closeCall is the share of the last digit by which a function that nearly rounds correctly may be off before it rounds.
const closeCall = 1.0 / 32

// rounded is certain unless an error of so much of the last digit could change the result.
func (a wide) rounded(margin float64) (result float64, certain bool) {
	return a.high, margin < 0.5 && a.high+mul(a.low, 0.5/(0.5-margin)) == a.high
}

// scaled is rounded for a times a power of two. A subnormal result rounds a second time.
func (a wide) scaled(exponent int, margin float64) (result float64, certain bool) {
	result, certain = a.rounded(margin)
	scaled := math.Ldexp(result, exponent)
	if math.Abs(scaled) < 0x1p-1022 {
		lost := math.Abs(result - math.Ldexp(scaled, -exponent))
		return scaled, lost < math.Ldexp(0.25, -1074-exponent)
	}
	return scaled, certain || math.IsInf(scaled, 0)
}

func narrow(x float64) wide { return wide{x, 0} }

func sumOf(x, y float64) wide {
	sum := x + y
	part := sum - x
	return wide{sum, (x - (sum - part)) + (y - part)}
}

// joined is sumOf for an x that is the larger.
func joined(x, y float64) wide {
	sum := x + y
	return wide{sum, y - (sum - x)}
}

func (a wide) negated() wide { return wide{-a.high, -a.low} }

func (a wide) plus(b wide) wide {
	sum := sumOf(a.high, b.high)
	return joined(sum.high, sum.low+(a.low+b.low))
}

func (a wide) minus(b wide) wide { return a.plus(b.negated()) }

func (a wide) times(b wide) wide {
	product := mul(a.high, b.high)
	return joined(product, math.FMA(a.high, b.high, -product)+(mul(a.high, b.low)+mul(a.low, b.high)))
}

func (a wide) over(b wide) wide {
	quotient := a.high / b.high
	return joined(quotient, a.minus(b.times(narrow(quotient))).high/b.high)
}

// series sums a power series whose first coefficients are whole, and whose later terms are too small to need width.
// It divides by the first coefficient.
func series(x wide, whole, later []float64) wide {
	sum := narrow(polynomial(x.high, later...))
	for i := len(whole) - 1; i >= 0; i-- {
		sum = narrow(whole[i]).plus(sum.times(x))
	}
	return sum.over(narrow(whole[0]))
}

// These are Taylor's series, times 6!, 9! and 8!.
var (
	expWhole = []float64{720, 720, 360, 120, 30, 6, 1}
	expLater = []float64{
		1.0 / 7, 1.0 / 56, 1.0 / 504, 1.0 / 5040, 1.0 / 55440, 1.0 / 665280, 1.0 / 8648640, 1.0 / 121080960,
		1.0 / 1816214400, 1.0 / 29059430400, 1.0 / 494010316800,
	}
	sinWhole = []float64{362880, -60480, 3024, -72, 1}
	sinLater = []float64{-1.0 / 110, 1.0 / 17160, -1.0 / 3603600, 1.0 / 980179200, -1.0 / 335221286400, 1.0 / 140792940288000}
	cosWhole = []float64{40320, -20160, 1680, -56, 1}
	cosLater = []float64{-1.0 / 90, 1.0 / 11880, -1.0 / 2162160, 1.0 / 518918400, -1.0 / 158789030400, 1.0 / 60339831552000}
)

const stepsInOctave = 64

// steps holds the powers of two between 1 and 2.
var steps = sync.OnceValue(func() (table *[stepsInOctave]wide) {
	table = new([stepsInOctave]wide)
	for i := range table {
		half := series(wideLn2.times(narrow(float64(i)/(2*stepsInOctave))), expWhole, expLater)
		table[i] = half.times(half)
	}
	return table
})

// wideExp returns a fraction and a power of two. What is left beyond the nearest step needs few terms.
func wideExp(x wide) (fraction wide, exponent int) {
	n := math.RoundToEven(x.high * (stepsInOctave / math.Ln2))
	r := x.minus(wideLn2.times(narrow(n / stepsInOctave)))
	square := r.times(r)
	later := mul(square.high*r.high, polynomial(r.high, 1.0/6, 1.0/24, 1.0/120, 1.0/720, 1.0/5040, 1.0/40320))
	fraction = narrow(1).plus(r.plus(wide{mul(0.5, square.high), mul(0.5, square.low) + later}))
	step := int(n) & (stepsInOctave - 1)
	return fraction.times(steps()[step]), (int(n) - step) / stepsInOctave
}

// wideLog improves the narrow logarithm by a step of Newton's method.
func wideLog(x float64) wide {
	rough := logarithm(x)
	fraction, exponent := wideExp(narrow(-rough))
	return sumOf(rough, fraction.times(narrow(math.Ldexp(x, exponent))).minus(narrow(1)).high)
}

func wideSinCos(x float64) (sin, cos wide) {
	rest, quadrant := narrow(x), 0
	if math.Abs(x) > math.Pi/4 {
		rest, quadrant = quarterTurns(math.Abs(x))
		rest, quadrant = signedLike(x, rest.times(wideHalfPi), quadrant)
	}
	square := rest.times(rest)
	sin, cos = rest.times(series(square, sinWhole, sinLater)), series(square, cosWhole, cosLater)
	for range quadrant & 3 {
		sin, cos = cos, sin.negated()
	}
	return sin, cos
}

// wideAngle improves the rough angle of a point by the small angle that is left when the point is turned back by it.
func wideAngle(rough float64, y, x wide) wide {
	sin, cos := wideSinCos(rough)
	return sumOf(rough, y.times(cos).minus(x.times(sin)).high/(mul(x.high, cos.high)+mul(y.high, sin.high)))
}

// otherLeg is the square root of 1 - x².
func otherLeg(x float64) wide {
	square := sumOf(1, x).times(sumOf(1, -x))
	root := narrow(math.Sqrt(square.high))
	if root.high == 0 {
		return root
	}
	return joined(root.high, square.minus(root.times(root)).high/mul(2, root.high))
}
