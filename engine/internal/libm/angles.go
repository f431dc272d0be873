package libm

import "math"

// halfPi is a float64, and halfPiLow is what that lacks.
const (
	halfPi    float64 = math.Pi / 2
	halfPiLow float64 = 6.12323399573676603587e-17
)

func (l Library) asin(x float64) (float64, bool) {
	rough := math.Copysign(arcsine(math.Abs(x)), x)
	if l != Chromium || isSpecial(rough) {
		return rough, true
	}
	return wideAngle(rough, narrow(x), otherLeg(x)).rounded(closeCall)
}

func (l Library) acos(x float64) (float64, bool) {
	rough := arccosine(x)
	if l != Chromium || isSpecial(rough) {
		return rough, true
	}
	return wideAngle(rough, otherLeg(x), narrow(x)).rounded(closeCall)
}

func (l Library) atan(x float64) (float64, bool) { return l.atan2(x, 1) }

func (l Library) atan2(y, x float64) (float64, bool) {
	if isSpecial(x) || isSpecial(y) {
		return math.Atan2(y, x), true
	}
	var angle float64
	switch gap := (top(y) - top(x)) >> 20; {
	case gap > 60:
		angle = halfPi
	case x > 0:
		angle = arctangent(math.Abs(y / x))
	case gap < -60:
		angle = math.Pi
	default:
		angle = math.Pi - (arctangent(math.Abs(y/x)) - 2*halfPiLow)
	}
	if l != Chromium || angle < 0x1p-60 {
		return math.Copysign(angle, y), true
	}
	_, scale := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return wideAngle(math.Copysign(angle, y), narrow(math.Ldexp(y, -scale)), narrow(math.Ldexp(x, -scale))).rounded(closeCall)
}

// arcsineExcess is asin(x)/x - 1, given x².
func arcsineExcess(z float64) float64 {
	return z * polynomial(z, 1.66666666666666657415e-01, -3.25565818622400915405e-01, 2.01212532134862925881e-01,
		-4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05) /
		polynomial(z, 1, -2.40339491173441421878e+00, 2.02094576023350569471e+00, -6.88283971605453293030e-01, 7.70381505559019352791e-02)
}

func arcsine(x float64) float64 {
	switch {
	case x < 0x1p-26:
		return x
	case x < 0.5:
		return x + mul(x, arcsineExcess(x*x))
	}
	z := mul(1-x, 0.5)
	root, excess := math.Sqrt(z), arcsineExcess(z)
	if top(x) >= 0x3fef3333 {
		return halfPi - (mul(2, root+mul(root, excess)) - halfPiLow)
	}
	head := shortened(root)
	tail := (z - mul(head, head)) / (root + head)
	return halfPi/2 - ((mul(2*root, excess) - (halfPiLow - mul(2, tail))) - (halfPi/2 - mul(2, head)))
}

func arccosine(x float64) float64 {
	switch {
	case x == 1:
		return 0
	case math.Abs(x) < 0.5:
		return halfPi - (x - (halfPiLow - mul(x, arcsineExcess(x*x))))
	}
	z := mul(1-math.Abs(x), 0.5)
	root, excess := math.Sqrt(z), arcsineExcess(z)
	if x < 0 {
		return math.Pi - mul(2, root+(mul(excess, root)-halfPiLow))
	}
	head := shortened(root)
	return mul(2, head+(mul(excess, root)+(z-mul(head, head))/(root+head)))
}

// arctangent goes from the nearest of 0, 1/2, 1, 3/2 and infinity.
func arctangent(x float64) float64 {
	var base wide
	switch {
	case x < 0x1p-27:
		return x
	case x < 7.0/16:
		return x - arctangentLack(x)
	case x < 11.0/16:
		x, base = (mul(2, x)-1)/(2+x), wide{4.63647609000806093515e-01, 2.26987774529616870924e-17}
	case x < 19.0/16:
		x, base = (x-1)/(x+1), wide{halfPi / 2, halfPiLow / 2}
	case x < 39.0/16:
		x, base = (x-1.5)/(1+mul(1.5, x)), wide{9.82793723247329054082e-01, 1.39033110312309984516e-17}
	default:
		x, base = -1/x, wide{halfPi, halfPiLow}
	}
	return base.high - ((arctangentLack(x) - base.low) - x)
}

// arctangentLack is x - atan(x).
func arctangentLack(x float64) float64 {
	z := mul(x, x)
	w := mul(z, z)
	odd := polynomial(w, 3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
		6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02)
	even := polynomial(w, -1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
		-5.83357013379057348645e-02, -3.65315727442169155270e-02)
	return mul(x, mul(z, odd)+mul(w, even))
}
