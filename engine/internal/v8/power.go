package v8

import (
	"math"
	"math/big"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// MathPow returns Math.pow. Go's rounds at every squaring, which shows in the last digits of 1.05 ** 10.
func MathPow(realm *js.Realm) js.Native {
	return func(c goja.FunctionCall) goja.Value {
		base := c.Argument(0).ToFloat()
		return realm.ToValue(Pow(base, c.Argument(1).ToFloat()))
	}
}

// Power is the ** operator.
func Power(realm *js.Realm, base, exponent goja.Value) goja.Value {
	if goja.IsNumber(base) && goja.IsNumber(exponent) {
		return realm.ToValue(Pow(base.ToFloat(), exponent.ToFloat()))
	}
	return realm.Call(realm.Intrinsic("power"), nil, base, exponent)
}

// Pow is the ** operator on numbers.
func Pow(base, exponent float64) float64 {
	if math.IsNaN(exponent) || math.Abs(base) == 1 && math.IsInf(exponent, 0) {
		return math.NaN()
	}
	rough := math.Pow(base, exponent)
	isExact := exponent == 2 || base == math.Trunc(base) && exponent >= 0 && math.Abs(rough) < 1<<53
	if isExact || rough == 0 || math.IsInf(rough, 0) || math.IsNaN(rough) || exponent != math.Trunc(exponent) ||
		exponent == 0 || math.Abs(exponent) > math.MaxInt32 {
		return rough
	}
	const precision = 192
	one := big.NewFloat(1).SetPrec(precision)
	product, square := new(big.Float).Copy(one), big.NewFloat(base).SetPrec(precision)
	for bits := int(math.Abs(exponent)); bits > 0; bits >>= 1 {
		if bits&1 == 1 {
			product.Mul(product, square)
		}
		square.Mul(square, square)
	}
	if exponent < 0 {
		product.Quo(one, product)
	}
	result, _ := product.Float64()
	return result
}
