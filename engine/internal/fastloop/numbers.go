package fastloop

import (
	"math"
	"math/bits"
)

// mathFunction is a function of Math that package libm lacks. It must give the bits that goja's gives.
type mathFunction struct {
	name   string
	unary  func(float64) float64
	binary func(x, y float64) float64
	// folds is set if binary extends to more arguments.
	folds bool
}

// The machine itself does random.
var builtIns = []mathFunction{
	{name: "random"}, {name: "abs", unary: math.Abs}, {name: "sqrt", unary: math.Sqrt},
	{name: "floor", unary: math.Floor}, {name: "ceil", unary: math.Ceil}, {name: "trunc", unary: math.Trunc},
	{name: "round", unary: round}, {name: "sign", unary: sign},
	{name: "fround", unary: func(x float64) float64 { return float64(float32(x)) }},
	{name: "clz32", unary: func(x float64) float64 { return float64(bits.LeadingZeros32(uint32(toInt32(x)))) }},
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
