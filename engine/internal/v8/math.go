package v8

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/libm"
)

// Math gives the functions of Math, and the ** operator, the digits of a runtime.
type Math struct {
	Realm   *js.Realm
	Library libm.Library
	// Inexact makes the value of a result whose last digit the runtime may give otherwise.
	Inexact func(result float64) goja.Value
}

func (m Math) value(result float64, certain bool) goja.Value {
	if certain {
		return m.Realm.ToValue(result)
	}
	return m.Inexact(result)
}

// Function returns nil for a name whose results the standard fixes, so that goja's function is right.
func (m Math) Function(name string) js.Native {
	if name == "hypot" {
		return m.hypot
	}
	index := slices.IndexFunc(libm.Functions, func(f libm.Function) bool { return f.Name == name })
	if index < 0 {
		return nil
	}
	f := libm.Functions[index]
	return func(c goja.FunctionCall) goja.Value {
		x := c.Argument(0).ToFloat()
		if f.Unary != nil {
			return m.value(f.Unary(m.Library, x))
		}
		return m.value(f.Binary(m.Library, x, c.Argument(1).ToFloat()))
	}
}

func (m Math) hypot(c goja.FunctionCall) goja.Value {
	sides := make([]float64, len(c.Arguments))
	for i, side := range c.Arguments {
		sides[i] = side.ToFloat()
	}
	return m.value(m.Library.Hypot(sides))
}

// Power is the ** operator.
func (m Math) Power(base, exponent goja.Value) goja.Value {
	if base, exponent = m.numeric(base), m.numeric(exponent); goja.IsNumber(base) && goja.IsNumber(exponent) {
		return m.value(m.Library.Pow(base.ToFloat(), exponent.ToFloat()))
	}
	return m.Realm.Call(m.Realm.Intrinsic("power"), nil, base, exponent)
}

func (m Math) numeric(value goja.Value) goja.Value {
	if goja.IsNumber(value) {
		return value
	}
	return m.Realm.Call(m.Realm.Intrinsic("toNumeric"), nil, value)
}
