package libm

import "math"

var logTerms = [...]float64{
	6.666666666666735130e-01, 3.999999999940941908e-01, 2.857142874366239149e-01, 2.222219843214978396e-01,
	1.818357216161805012e-01, 1.531383769920937332e-01, 1.479819860511658591e-01,
}

func hasFixedLog(x float64) bool { return isSpecial(x) || x < 0 || x == 1 }

// nearOne splits x into (1 + f) times 2 to the k, with 1 + f between about √½ and √2.
func nearOne(x float64) (f, k float64) {
	fraction, exponent := math.Frexp(x)
	if top(fraction) < 0x3fe6a09c {
		fraction, exponent = mul(2, fraction), exponent-1
	}
	return fraction - 1, float64(exponent)
}

// logKernel gives the s and r for which log(1 + f) = 2s + sr.
func logKernel(f float64) (s, r float64) {
	s = f / (2 + f)
	z := mul(s, s)
	w := mul(z, z)
	return s, mul(z, polynomial(w, logTerms[0], logTerms[2], logTerms[4], logTerms[6])) + mul(w, polynomial(w, logTerms[1], logTerms[3], logTerms[5]))
}

func (l Library) log(x float64) (float64, bool) {
	switch {
	case hasFixedLog(x):
		return math.Log(x), true
	case l == Chromium:
		return wideLog(x).rounded(closeCall)
	}
	return logarithm(x), true
}

func logarithm(x float64) float64 {
	f, k := nearOne(x)
	high, low, leading := mul(k, ln2High), mul(k, ln2Low), top(1+f)&0xfffff
	if (leading+2)&0xfffff < 3 {
		return high - ((mul(f*f, 0.5-mul(1.0/3, f)) - low) - f)
	}
	s, r := logKernel(f)
	if leading < 0x6147a || leading > 0x6b851 {
		return high - ((mul(s, f-r) - low) - f)
	}
	halfSquare := mul(0.5*f, f)
	return high - ((halfSquare - (mul(s, halfSquare+r) + low)) - f)
}

// splitLog gives log(x) as high + low + k ln 2, with a short high.
func splitLog(x float64) (high, low, k float64) {
	f, k := nearOne(x)
	s, r := logKernel(f)
	halfSquare := mul(0.5*f, f)
	high = shortened(f - halfSquare)
	return high, (f - high) - halfSquare + mul(s, halfSquare+r), k
}

func (l Library) log2(x float64) (float64, bool) {
	const inverseHigh, inverseLow = 1.44269504072144627571e+00, 1.67517131648865118353e-10
	switch {
	case hasFixedLog(x):
		return math.Log(x), true
	case l == Chromium:
		return wideLog(x).over(wideLn2).rounded(closeCall)
	}
	high, low, k := splitLog(x)
	sum := joined(k, mul(high, inverseHigh))
	return (mul(low+high, inverseLow) + mul(low, inverseHigh)) + sum.low + sum.high, true
}

func (l Library) log10(x float64) (float64, bool) {
	const (
		inverseHigh, inverseLow = 4.34294481878168880939e-01, 2.50829467116452752298e-11
		ofTwoHigh, ofTwoLow     = 3.01029995663611771306e-01, 3.69423907715893078616e-13
	)
	if hasFixedLog(x) {
		return math.Log(x), true
	}
	if l == Firefox {
		high, low, k := splitLog(x)
		sum := joined(mul(k, ofTwoHigh), mul(high, inverseHigh))
		return (mul(k, ofTwoLow) + mul(low+high, inverseLow) + mul(low, inverseHigh)) + sum.low + sum.high, true
	}
	fraction, k := math.Frexp(x)
	if k > 0 {
		fraction, k = mul(2, fraction), k-1
	}
	log, certain := l.log(fraction)
	from := func(log float64) float64 {
		return (mul(float64(k), ofTwoLow) + mul(math.Log10E, log)) + mul(float64(k), ofTwoHigh)
	}
	return from(log), certain || from(math.Nextafter(log, -1)) == from(math.Nextafter(log, 1))
}

func (l Library) log1p(x float64) (float64, bool) {
	if !isFinite(x) || x <= -1 || math.Abs(x) < 0x1p-54 {
		return math.Log1p(x), true
	}
	return logOfOnePlus(x), l != Chromium
}

func logOfOnePlus(x float64) float64 {
	if math.Abs(x) < 0x1p-29 {
		return x - mul(x*x, 0.5)
	}
	f, k, lost, isNearPower := x, 0, 0.0, false
	if x > 0 && top(x) >= 0x3fda827a || x < 0 && top(x) > 0x3fd2bec4 {
		sum := x
		if x < 0x1p53 {
			if sum = 1 + x; sum >= 2 {
				lost = (1 - (sum - x)) / sum
			} else {
				lost = (x - (sum - 1)) / sum
			}
		}
		f, k = math.Frexp(sum)
		isNearPower = top(f) == 0x3fe00000 || top(f) > 0x3feffffc
		if top(f) < 0x3fe6a09e {
			f, k = mul(2, f), k-1
		}
		f--
	}
	high, low, halfSquare := mul(float64(k), ln2High), mul(float64(k), ln2Low)+lost, mul(0.5*f, f)
	if k == 0 {
		low = 0
	}
	if isNearPower {
		return high - ((mul(halfSquare, 1-mul(2.0/3, f)) - low) - f)
	}
	s := f / (2 + f)
	return high - ((halfSquare - (mul(s, halfSquare+mul(s*s, polynomial(s*s, logTerms[:]...))) + low)) - f)
}
