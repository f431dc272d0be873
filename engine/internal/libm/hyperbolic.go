package libm

import "math"

// Chromium has its own expm1 and log1p, so there most results of these are uncertain.

// halfExp is exp(x)/2 for a large x, for which exp alone may overflow.
func (l Library) halfExp(x float64) (float64, bool) {
	if top(x) < 0x40862e42 {
		whole, certain := l.exp(x)
		return mul(0.5, whole), certain
	}
	root, _ := l.exp(0.5 * x)
	return mul(0.5*root, root), x > 711 || l < Chromium && x > largestExponent
}

func (l Library) sinh(x float64) (float64, bool) {
	size := math.Abs(x)
	switch {
	case !isFinite(x), size < 0x1p-28:
		return x, true
	case size >= 22:
		result, certain := l.halfExp(size)
		return math.Copysign(result, x), certain
	}
	half, t := math.Copysign(0.5, x), expMinusOne(size)
	if size < 1 {
		return mul(half, mul(2, t)-t*t/(t+1)), l != Chromium
	}
	return mul(half, t+t/(t+1)), l != Chromium
}

func (l Library) cosh(x float64) (float64, bool) {
	switch x = math.Abs(x); {
	case isSpecial(x), x < 0x1p-55:
		return math.Cosh(x), true
	case top(x) < 0x3fd62e43:
		t := expMinusOne(x)
		return 1 + t*t/((1+t)+(1+t)), l != Chromium
	case x < 22:
		t, certain := l.exp(x)
		return mul(0.5, t) + 0.5/t, certain
	}
	return l.halfExp(x)
}

func (l Library) tanh(x float64) (float64, bool) {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x), size < 0x1p-28:
		return x, l != Chromium || isSpecial(x)
	case size >= 22:
		return math.Copysign(1, x), true
	case size >= 1:
		return math.Copysign(1-2/(expMinusOne(2*size)+2), x), l != Chromium
	}
	t := expMinusOne(-2 * size)
	return math.Copysign(t/(t+2), x), l != Chromium
}

func (l Library) asinh(x float64) (float64, bool) {
	var result float64
	switch size, square := math.Abs(x), mul(x, x); {
	case !isFinite(x), size < 0x1p-28:
		return x, true
	case top(x) > 0x41b00000:
		result = logarithm(size) + math.Ln2
	case top(x) > 0x40000000:
		result = logarithm(mul(2, size) + 1/(math.Sqrt(square+1)+size))
	default:
		result = logOfOnePlus(size + square/(1+math.Sqrt(1+square)))
	}
	return math.Copysign(result, x), l != Chromium
}

func (l Library) acosh(x float64) (float64, bool) {
	switch {
	case !isFinite(x), x <= 1:
		return math.Acosh(x), true
	case x >= 0x1p28:
		return logarithm(x) + math.Ln2, l != Chromium
	case top(x) > 0x40000000:
		return logarithm(mul(2, x) - 1/(x+math.Sqrt(mul(x, x)-1))), l != Chromium
	}
	t := x - 1
	return logOfOnePlus(t + math.Sqrt(mul(2, t)+mul(t, t))), l != Chromium
}

func (l Library) atanh(x float64) (float64, bool) {
	size := math.Abs(x)
	if math.IsNaN(x) || size >= 1 || size < 0x1p-28 {
		return math.Atanh(x), true
	}
	twice := size + size
	excess := twice / (1 - size)
	if size < 0.5 {
		excess = twice + twice*size/(1-size)
	}
	return math.Copysign(mul(0.5, logOfOnePlus(excess)), x), l != Chromium
}
