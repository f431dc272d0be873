package libm

import "math"

// Beyond these, exp gives infinity and 0.
const (
	largestExponent  = 7.09782712893383973096e+02
	smallestExponent = -7.45133219101941108420e+02
)

func (l Library) exp(x float64) (float64, bool) {
	switch {
	case isSpecial(x), x > largestExponent, x < smallestExponent:
		return math.Exp(x), true
	case l == Chromium:
		fraction, exponent := wideExp(narrow(x))
		return fraction.scaled(exponent, closeCall)
	case x == 1:
		return math.E, true
	case math.Abs(x) < 0x1p-28:
		return 1 + x, true
	}
	high, low, k := withoutLn2s(x)
	r := high - low
	c := expKernel(r)
	if k == 0 {
		return 1 - (r*c/(c-2) - r), true
	}
	return math.Ldexp(1-((low-r*c/(2-c))-high), k), true
}

// withoutLn2s splits x into high - low + k ln 2.
func withoutLn2s(x float64) (high, low float64, k int) {
	if top(x) <= 0x3fd62e42 {
		return x, 0, 0
	}
	if k = int(mul(math.Log2E, x) + math.Copysign(0.5, x)); top(x) < 0x3ff0a2b2 {
		k = int(math.Copysign(1, x))
	}
	return x - mul(float64(k), ln2High), mul(float64(k), ln2Low), k
}

// expKernel is the c for which exp(r) = 1 + 2r/(2 - c).
func expKernel(r float64) float64 {
	z := mul(r, r)
	return r - mul(z, polynomial(z, 1.66666666666666019037e-01, -2.77777777770155933842e-03, 6.61375632143793436117e-05,
		-1.65339022054652515390e-06, 4.13813679705723846039e-08))
}

func (l Library) expm1(x float64) (float64, bool) {
	switch {
	case !isFinite(x), x > largestExponent, x < -56*math.Ln2, math.Abs(x) < 0x1p-54:
		return math.Expm1(x), true
	case l == Chromium:
		return expMinusOne(x), false
	}
	return expMinusOne(x), true
}

func expMinusOne(x float64) float64 {
	high, low, k := withoutLn2s(x)
	x = high - low
	lost, half := (high-x)-low, mul(0.5, x)
	halfSquare := mul(x, half)
	r := polynomial(halfSquare, 1, -3.33333333333331316428e-02, 1.58730158725481460165e-03, -7.93650757867487942473e-05,
		4.00821782732936239552e-06, -2.01099218183624371326e-07)
	t := 3 - mul(r, half)
	e := mul(halfSquare, (r-t)/(6-mul(x, t)))
	if k == 0 {
		return x - (mul(x, e) - halfSquare)
	}
	switch e = (mul(x, e-lost) - lost) - halfSquare; {
	case k == -1:
		return mul(0.5, x-e) - 0.5
	case k == 1 && x < -0.25:
		return mul(-2, e-(x+0.5))
	case k == 1:
		return 1 + mul(2, x-e)
	case k < 0 || k > 56:
		return math.Ldexp(1-(e-x), k) - 1
	case k < 20:
		return math.Ldexp((1-math.Ldexp(1, -k))-(e-x), k)
	}
	return math.Ldexp((x-(e+math.Ldexp(1, -k)))+1, k)
}
