package libm

import "math"

var (
	sinTerms = [...]float64{
		-1.66666666666666324348e-01, 8.33333333332248946124e-03, -1.98412698298579493134e-04,
		2.75573137070700676789e-06, -2.50507602534068634195e-08, 1.58969099521155010221e-10,
	}
	cosTerms = [...]float64{
		4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
		-2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11,
	}
)

// tanMargin is as closeCall, for Chromium's tangent.
const tanMargin = 0.375

func (l Library) sin(x float64) (float64, bool) {
	if isSpecial(x) {
		return math.Sin(x), true
	}
	return l.sinAfterQuarterTurns(x, 0)
}

func (l Library) cos(x float64) (float64, bool) {
	if isSpecial(x) {
		return math.Cos(x), true
	}
	return l.sinAfterQuarterTurns(x, 1)
}

func (l Library) sinAfterQuarterTurns(x float64, turns int) (result float64, certain bool) {
	if l == Chromium {
		sin, cos := wideSinCos(x)
		return [...]wide{sin, cos}[turns].rounded(closeCall)
	}
	rest, quadrant := reduce(x)
	if quadrant += turns; quadrant&1 == 0 {
		result = l.smallSin(rest, rest.high != x)
	} else {
		result = l.smallCos(rest)
	}
	if quadrant&2 != 0 {
		return -result, true
	}
	return result, true
}

func (l Library) smallSin(angle wide, isReduced bool) float64 {
	x, y := angle.high, angle.low
	z := mul(x, x)
	cube, r := mul(z, x), polynomial(z, sinTerms[1:]...)
	if l == Firefox {
		r = polynomial(z, sinTerms[1:4]...) + mul(z*mul(z, z), polynomial(z, sinTerms[4:]...))
	}
	switch {
	case top(x) < 0x3e400000:
		return x
	case !isReduced:
		return x + mul(cube, sinTerms[0]+mul(z, r))
	}
	return x - ((mul(z, mul(0.5, y)-mul(cube, r)) - y) - mul(cube, sinTerms[0]))
}

func (l Library) smallCos(angle wide) float64 {
	x, y := angle.high, angle.low
	z := mul(x, x)
	half := mul(0.5, z)
	if l == Firefox {
		square, head := mul(z, z), 1-half
		r := mul(z, polynomial(z, cosTerms[:3]...)) + mul(square*square, polynomial(z, cosTerms[3:]...))
		return head + (((1 - head) - half) + (mul(z, r) - mul(x, y)))
	}
	// Taking this from both 1 and half keeps their difference exact.
	shared := 0.0
	if top(x) > 0x3fe90000 {
		shared = 0.28125
	} else if top(x) >= 0x3fd33333 {
		shared = fromTop(top(x) - 0x00200000)
	}
	return (1 - shared) - ((half - shared) - (mul(z, z*polynomial(z, cosTerms[:]...)) - mul(x, y)))
}

func (l Library) tan(x float64) (float64, bool) {
	switch {
	case isSpecial(x):
		return math.Tan(x), true
	case l == Chromium:
		sin, cos := wideSinCos(x)
		return sin.over(cos).rounded(tanMargin)
	}
	rest, quadrant := reduce(x)
	return smallTan(rest, quadrant&1 == 1), true
}

// smallTan gives -1/tan if inverted.
func smallTan(angle wide, inverted bool) float64 {
	x, y := angle.high, angle.low
	switch {
	case top(x) < 0x3e300000 && inverted:
		return negativeInverse(x, y)
	case top(x) < 0x3e300000:
		return x
	case top(x) < 0x3fe59428 && inverted:
		return negativeInverse(x, tanExcess(x, y))
	case top(x) < 0x3fe59428:
		return x + tanExcess(x, y)
	}
	// Near π/4, it goes by the tangent of the distance from there.
	sign, one := math.Copysign(1, x), 1.0
	if inverted {
		one = -1
	}
	x = (math.Pi/4 - mul(sign, x)) + (3.06161699786838301793e-17 - mul(sign, y))
	excess := tanExcess(x, 0)
	tan := x + excess
	return mul(sign, one-mul(2, x-(tan*tan/(tan+one)-excess)))
}

// tanExcess is tan(x + y) - x.
func tanExcess(x, y float64) float64 {
	z := mul(x, x)
	cube, w := mul(z, x), mul(z, z)
	odd := polynomial(w, 1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
		5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05)
	even := polynomial(w, 5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
		2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05)
	return (y + mul(z, mul(cube, odd+mul(z, even))+y)) + mul(3.33333333333334091986e-01, cube)
}

// negativeInverse is -1/(x + y).
func negativeInverse(x, y float64) float64 {
	head, rough := shortened(x+y), -1/(x+y)
	short := shortened(rough)
	return short + mul(rough, (1+mul(short, head))+mul(short, y-(head-x)))
}
