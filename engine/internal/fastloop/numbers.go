package fastloop

import (
	"math"
	"math/bits"
)

// mathFunction is a function of Math. It must give the bits that goja's gives.
type mathFunction struct {
	name   string
	unary  func(float64) float64
	binary func(x, y float64) float64
	// folds is set if binary extends to more arguments.
	folds bool
}

// The machine itself does pow and random.
var builtIns = []mathFunction{
	{name: "pow"}, {name: "random"},
	{name: "abs", unary: math.Abs}, {name: "sqrt", unary: math.Sqrt}, {name: "cbrt", unary: math.Cbrt},
	{name: "floor", unary: math.Floor}, {name: "ceil", unary: math.Ceil}, {name: "trunc", unary: math.Trunc},
	{name: "round", unary: round}, {name: "sign", unary: sign},
	{name: "sin", unary: math.Sin}, {name: "cos", unary: math.Cos}, {name: "tan", unary: math.Tan},
	{name: "asin", unary: math.Asin}, {name: "acos", unary: math.Acos}, {name: "atan", unary: math.Atan},
	{name: "sinh", unary: math.Sinh}, {name: "cosh", unary: math.Cosh}, {name: "tanh", unary: math.Tanh},
	{name: "exp", unary: math.Exp}, {name: "expm1", unary: math.Expm1},
	{name: "log", unary: math.Log}, {name: "log2", unary: math.Log2}, {name: "log10", unary: Log10}, {name: "log1p", unary: math.Log1p},
	{name: "fround", unary: func(x float64) float64 { return float64(float32(x)) }},
	{name: "clz32", unary: func(x float64) float64 { return float64(bits.LeadingZeros32(uint32(toInt32(x)))) }},
	{name: "atan2", binary: math.Atan2},
	{name: "imul", binary: func(x, y float64) float64 { return float64(toInt32(x) * toInt32(y)) }},
	{name: "max", binary: func(x, y float64) float64 { return max(x, y) }, folds: true},
	{name: "min", binary: func(x, y float64) float64 { return min(x, y) }, folds: true},
}

// fitsInt64 is a bound below which converting a float gives the same on every processor.
const fitsInt64 = 1 << 62

func toInt32(x float64) int32 {
	if x < fitsInt64 && x > -fitsInt64 {
		return int32(int64(x))
	}
	return hugeToInt32(x)
}

func hugeToInt32(x float64) int32 {
	if x = math.Mod(x, 1<<32); math.IsNaN(x) {
		return 0
	}
	return int32(int64(x))
}

// remainder divides integers where it can, since math.Mod is many times slower.
func remainder(x, y float64) float64 {
	if x > 0 && x < fitsInt64 && y >= 1 && y < fitsInt64 {
		if a, b := int64(x), int64(y); float64(a) == x && float64(b) == y {
			if (a|b)>>32 == 0 {
				return float64(uint32(a) % uint32(b))
			}
			return float64(a % b)
		}
	}
	return math.Mod(x, y)
}

// Log10 is exact for a power of ten, as V8's is and Go's is not. Snippets count digits with it.
func Log10(x float64) float64 {
	result := math.Log10(x)
	if nearest := math.Round(result); !math.IsInf(nearest, 0) && math.Pow10(int(nearest)) == x {
		return nearest
	}
	return result
}

func round(x float64) float64 {
	whole := math.Trunc(x)
	switch {
	case x-whole >= 0.5:
		return whole + 1
	case whole-x > 0.5:
		return whole - 1
	}
	return whole
}

func sign(x float64) float64 {
	if truthy(x) {
		return math.Copysign(1, x)
	}
	return x
}

func truthy(x float64) bool { return x < 0 || x > 0 }

func fromBool(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
