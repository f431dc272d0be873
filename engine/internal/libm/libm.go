// Package libm computes the functions of Math whose last digit the standard leaves open, with the digits that each
// runtime gives on x86-64. Every result says whether its last digit is certain.
//
// Most runtimes use the algorithms and coefficients of Sun's fdlibm, whose every rounding counts. So products go
// through mul, which keeps Go from fusing them with a sum.
package libm

import "math"

// Library is the way in which a runtime computes.
type Library uint8

// The libraries. Each of Node's serves until the next.
const (
	Node10 Library = iota
	Node18
	Node24
	Chromium
	Firefox
)

// Function is one of Math's. It has Unary or Binary.
type Function struct {
	Name   string
	Unary  func(l Library, x float64) (result float64, certain bool)
	Binary func(l Library, x, y float64) (result float64, certain bool)
}

// Functions lacks only hypot, which takes any number of arguments.
var Functions = []Function{
	{Name: "sin", Unary: Library.sin}, {Name: "cos", Unary: Library.cos}, {Name: "tan", Unary: Library.tan},
	{Name: "asin", Unary: Library.asin}, {Name: "acos", Unary: Library.acos}, {Name: "atan", Unary: Library.atan},
	{Name: "sinh", Unary: Library.sinh}, {Name: "cosh", Unary: Library.cosh}, {Name: "tanh", Unary: Library.tanh},
	{Name: "asinh", Unary: Library.asinh}, {Name: "acosh", Unary: Library.acosh}, {Name: "atanh", Unary: Library.atanh},
	{Name: "exp", Unary: Library.exp}, {Name: "expm1", Unary: Library.expm1}, {Name: "cbrt", Unary: Library.cbrt},
	{Name: "log", Unary: Library.log}, {Name: "log1p", Unary: Library.log1p},
	{Name: "log2", Unary: Library.log2}, {Name: "log10", Unary: Library.log10},
	{Name: "atan2", Binary: Library.atan2}, {Name: "pow", Binary: Library.Pow},
}

// ln2High has so few bits that its product with an exponent is exact.
const (
	ln2High = 6.93147180369123816490e-01
	ln2Low  = 1.90821492927058770002e-10
)

func mul(x, y float64) float64 { return float64(x * y) }

// polynomial takes the constant term first.
func polynomial(x float64, coefficients ...float64) float64 {
	last := len(coefficients) - 1
	sum := coefficients[last]
	for i := last - 1; i >= 0; i-- {
		sum = coefficients[i] + mul(x, sum)
	}
	return sum
}

// top is the upper word of a magnitude, by which fdlibm tells its ranges apart.
func top(x float64) int { return int(math.Float64bits(x) >> 32 & 0x7fffffff) }

func fromTop(word int) float64 { return math.Float64frombits(uint64(word) << 32) }

// shortened drops the lower word, so that the product of two such numbers is exact.
func shortened(x float64) float64 { return math.Float64frombits(math.Float64bits(x) &^ math.MaxUint32) }

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// isSpecial reports whether x is a zero, an infinity or NaN, for which the standard fixes every result.
func isSpecial(x float64) bool { return x == 0 || !isFinite(x) }
