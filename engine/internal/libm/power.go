package libm

import "math"

// Pow is Math.pow and the ** operator.
func (l Library) Pow(x, y float64) (result float64, certain bool) {
	switch {
	case y == 2:
		return mul(x, x), true
	case math.IsNaN(y), math.Abs(x) == 1 && math.IsInf(y, 0):
		return math.NaN(), true
	case isSpecial(x), isSpecial(y), math.Abs(x) == 1, y == 1, y == 0.5 && l != Node10, x < 0 && y != math.Trunc(y):
		return math.Pow(x, y), true
	}
	if result, certain = l.positivePower(math.Abs(x), y); x < 0 && math.Abs(y) < 0x1p53 && int64(y)&1 == 1 {
		return -result, certain
	}
	return result, certain
}

func (l Library) positivePower(x, y float64) (float64, bool) {
	isWhole := y == math.Trunc(y) && math.Abs(y) < math.MaxInt32
	if isWhole && y > 0 && x == math.Trunc(x) {
		if result := bySquaring(x, int(y)); result < 0x1p53 {
			return result, true
		}
	}
	switch {
	case l == Node10 && isWhole && y > 0, l == Firefox && (y == 3 || y == 4):
		return bySquaring(x, int(y)), true
	case l == Node10:
		result, _ := roundedPower(x, y, isWhole)
		return result, y == 0.5 && math.FMA(result, result, -x) == 0
	case l == Node18 && y == -1:
		return 1 / x, true
	case l == Node18:
		return powerByLog2(x, y), true
	case l == Firefox && y == -0.5:
		return 1 / math.Sqrt(x), true
	}
	return roundedPower(x, y, isWhole)
}

func bySquaring(x float64, count int) float64 {
	product := 1.0
	for ; count > 0; count, x = count>>1, mul(x, x) {
		if count&1 == 1 {
			product = mul(product, x)
		}
	}
	return product
}

// roundedPower stands for the C library's pow, which is a little less exact the larger the result's exponent is.
func roundedPower(x, y float64, isWhole bool) (float64, bool) {
	const margin, marginPerExponent, marginPerY = closeCall / 2, 0x1p-15, 0x1p-48
	if size := math.Abs(y) * float64(1+max(top(x)>>20-1023, 1023-top(x)>>20)); isWhole && size < 512 {
		product, square := narrow(1), narrow(x)
		for count := int(math.Abs(y)); count > 0; count, square = count>>1, square.times(square) {
			if count&1 == 1 {
				product = product.times(square)
			}
		}
		if y < 0 {
			product = narrow(1).over(product)
		}
		return product.rounded(margin + mul(size, marginPerExponent))
	}
	log := wideLog(x)
	if rough := log.high * y; math.Abs(rough) > 750 {
		return math.Exp(rough), true
	}
	fraction, exponent := wideExp(log.times(narrow(y)))
	return fraction.scaled(exponent, margin+mul(math.Abs(float64(exponent)), marginPerExponent)+mul(math.Abs(y), marginPerY))
}

// powerByLog2 is fdlibm's pow: 2 to the product of y and a wide logarithm.
func powerByLog2(x, y float64) float64 {
	const ln2Short, ln2Rest = 6.93147182464599609375e-01, -1.90465429995776804525e-09
	logHigh, logLow := splitLog2(x, top(y) > 0x41e00000)
	high, low := mul(shortened(y), logHigh), mul(y-shortened(y), logHigh)+mul(y, logLow)
	sum, k := low+high, 0.0
	if math.Abs(y*logHigh) > 1100 {
		return math.Exp(y * logHigh)
	}
	if top(sum) > 0x3fe00000 {
		k = math.Round(shortened(sum))
		high -= k
	}
	head := shortened(low + high)
	r := joined(mul(head, ln2Short), mul(low-(head-high), math.Ln2)+mul(head, ln2Rest))
	c, lost := expKernel(r.high), r.low+mul(r.high, r.low)
	// V8 has what was lost inside the divisor, where fdlibm takes it from the quotient.
	return math.Ldexp(1-(r.high*c/((c-2)-lost)-r.high), int(k))
}

// splitLog2 gives a short high part. A huge exponent has a finite power only if x is next to 1.
func splitLog2(x float64, forHugeExponent bool) (high, low float64) {
	if t := x - 1; forHugeExponent && math.Abs(t) <= 0x1p-20 {
		u := mul(1.44269502162933349609e+00, t)
		v := mul(t, 1.92596299112661746887e-08) - mul(mul(t*t, 0.5-mul(t, 1.0/3-mul(t, 0.25))), math.Log2E)
		high = shortened(u + v)
		return high, v - (high - u)
	}
	x, k := math.Frexp(x)
	centre, logOfCentre := 1.0, wide{}
	if top(x) < 0x3febb67a {
		if x, k = mul(2, x), k-1; top(x) > 0x3ff3988e {
			centre, logOfCentre = 1.5, wide{5.84962487220764160156e-01, 1.35003920212974897128e-08}
		}
	}
	// With s = (x - centre)/(x + centre), the logarithm of x/centre is 2s/3 times a series that starts 3 + s².
	inverse := 1 / (x + centre)
	s := mul(x-centre, inverse)
	sHigh, sumHigh := shortened(s), fromTop((top(x)>>1|0x20000000)+0x00080000+int(2*(centre-1))<<18)
	sLow := mul(inverse, ((x-centre)-mul(sHigh, sumHigh))-mul(sHigh, x-(sumHigh-centre)))
	z := mul(s, s)
	r := mul(z*z, polynomial(z, 5.99999999999994648725e-01, 4.28571428578550184252e-01, 3.33333329818377432918e-01,
		2.72728123808534006489e-01, 2.30660745775561754067e-01, 2.06975017800338417784e-01)) + mul(sLow, sHigh+s)
	square := mul(sHigh, sHigh)
	seriesHigh := shortened(3 + square + r)
	u, v := mul(sHigh, seriesHigh), mul(sLow, seriesHigh)+mul(r-((seriesHigh-3)-square), s)
	productHigh := shortened(u + v)
	// The factor is 2/(3 ln 2), in two parts and whole.
	scaledHigh := mul(9.61796700954437255859e-01, productHigh)
	scaledLow := mul(-7.02846165095275826516e-09, productHigh) + mul(v-(productHigh-u), 9.61796693925975554329e-01) + logOfCentre.low
	high = shortened(((scaledHigh + scaledLow) + logOfCentre.high) + float64(k))
	return high, scaledLow - (((high - float64(k)) - logOfCentre.high) - scaledHigh)
}
