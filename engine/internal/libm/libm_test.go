package libm

import (
	"math"
	"testing"
)

var libraries = []Library{Node10, Node18, Node24, Chromium, Firefox}

func call(l Library, name string, x, y float64) (float64, bool) {
	for _, f := range Functions {
		if f.Name == name && f.Unary != nil {
			return f.Unary(l, x)
		} else if f.Name == name {
			return f.Binary(l, x, y)
		}
	}
	return l.Hypot([]float64{x, y})
}

func TestExactResultsAreCertain(t *testing.T) {
	for _, c := range []struct {
		name       string
		x, y, want float64
	}{
		{"pow", 2, 10, 1024}, {"pow", -3, 3, -27}, {"pow", 9, 0.5, 3}, {"pow", 10, 15, 1e15}, {"pow", 2, 100, 0x1p100}, {"pow", 1.5, 3, 3.375},
		{"log10", 1000, 0, 3}, {"log10", 1e15, 0, 15}, {"log2", 1024, 0, 10}, {"log", 1, 0, 0}, {"exp", 0, 0, 1}, {"cbrt", -27, 0, -3},
		{"sin", 0, 0, 0}, {"cos", math.Pi, 0, -1}, {"sin", math.Pi / 2, 0, 1}, {"acos", 1, 0, 0}, {"tanh", 0, 0, 0}, {"hypot", 3, 4, 5},
	} {
		for _, l := range libraries {
			if got, certain := call(l, c.name, c.x, c.y); got != c.want || !certain {
				t.Errorf("library %d: %s(%v, %v) = %v, certain: %t", l, c.name, c.x, c.y, got, certain)
			}
		}
	}
}

// 10 to the 23rd lies halfway between two numbers, and C libraries choose either.
func TestACloseCallIsUncertain(t *testing.T) {
	for _, l := range []Library{Node24, Chromium, Firefox} {
		if _, certain := l.Pow(10, 23); certain {
			t.Errorf("library %d is certain", l)
		}
	}
}
