package libm

import (
	"math"
	"slices"
)

func (l Library) cbrt(x float64) (float64, bool) {
	if isSpecial(x) {
		return x, true
	}
	// A third of the upper word is a first guess. A polynomial makes that 23 bits, and a step of Newton's method all.
	t := fromTop(top(x)/3 + 715094163)
	if math.Abs(x) < 0x1p-1022 {
		t = fromTop(top(x*0x1p54)/3 + 696219795)
	}
	t = math.Copysign(t, x)
	r := mul(t*t, t/x)
	t = mul(t, polynomial(r, 1.87595182427177009643, -1.88497979543377169875, 1.621429720105354466140)+
		mul(r*r*r, polynomial(r, -0.758397934778766047437, 0.145996192886612446982)))
	t = math.Float64frombits((math.Float64bits(t) + 1<<31) &^ (1<<30 - 1))
	r = x / (t * t)
	if t += mul(t, (r-t)/((t+t)+r)); l != Chromium {
		return t, true
	}
	root, exponent := math.Frexp(t)
	lack := narrow(math.Ldexp(x, -3*exponent)).minus(narrow(root).times(narrow(root)).times(narrow(root)))
	return joined(root, lack.high/(3*root*root)).scaled(exponent, closeCall)
}

// Hypot is Math.hypot.
func (l Library) Hypot(sides []float64) (result float64, certain bool) {
	if slices.ContainsFunc(sides, func(side float64) bool { return math.IsInf(side, 0) }) {
		return math.Inf(1), true
	}
	longest := 0.0
	for _, side := range sides {
		longest = max(longest, math.Abs(side))
	}
	if isSpecial(longest) {
		return longest, true
	}
	if l == Firefox && len(sides) == 2 {
		return roundedHypot(sides[0], sides[1], longest)
	}
	// V8 scales by the longest side, and sums as Kahan does.
	var sum, lost float64
	for _, side := range sides {
		term := mul(side/longest, side/longest) - lost
		next := sum + term
		sum, lost = next, (next-sum)-term
	}
	return mul(math.Sqrt(sum), longest), l != Firefox || len(sides) == 1
}

// roundedHypot is certain only where nothing is rounded.
func roundedHypot(x, y, longest float64) (float64, bool) {
	_, exponent := math.Frexp(longest)
	a, b := narrow(math.Ldexp(x, -exponent)), narrow(math.Ldexp(y, -exponent))
	square := a.times(a).plus(b.times(b))
	root := narrow(math.Sqrt(square.high))
	return math.Ldexp(root.high, exponent), square.low == 0 && root.times(root) == square
}
