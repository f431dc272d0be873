package engine

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/regex"
	"evloop/engine/internal/work"
)

// meterBuiltIn makes a function or a class of the language's charge for its work.
func (a *agent) meterBuiltIn(b builtIn, function goja.Value) {
	if meter := work.Of(b.owner, b.Name); meter != nil {
		a.meter(function, meter)
	}
	before := func(action func(goja.FunctionCall)) {
		gojax.Intercept(function, func(original gojax.Call) gojax.Call {
			return func(c goja.FunctionCall) goja.Value {
				action(c)
				return original(c)
			}
		})
	}
	switch b.path() {
	case "JSON.parse": // A text that is not valid takes as long.
		before(func(c goja.FunctionCall) {
			a.Work(work.JSON, gojax.Size(c.Argument(0)))
			if _, revives := c.Argument(1).(*goja.Object); revives && goja.IsString(c.Argument(0)) {
				a.Work(work.Property, strings.Count(c.Argument(0).String(), ",")+1)
			}
		})
	case "Function.prototype.apply":
		before(func(c goja.FunctionCall) { a.pushArguments(c.Argument(1)) })
	case "Reflect.apply":
		before(func(c goja.FunctionCall) { a.pushArguments(c.Argument(2)) })
	case "String.prototype.localeCompare":
		before(func(goja.FunctionCall) { a.loadLocaleData() })
	case "JSON.stringify":
		gojax.Intercept(function, a.doubtDeepJSON)
	}
	if meter := work.OfNew(b.Name); meter != nil && b.owner == "globalThis" {
		gojax.InterceptNew(function, func(original gojax.Construct) gojax.Construct {
			return func(args []goja.Value, newTarget *goja.Object) *goja.Object {
				made := original(args, newTarget)
				a.Work(meter(goja.FunctionCall{Arguments: args}, made))
				return made
			}
		})
	}
}

func (a *agent) meter(function goja.Value, meter work.Meter) {
	gojax.Intercept(function, func(original gojax.Call) gojax.Call {
		return func(c goja.FunctionCall) goja.Value {
			if a.rope != nil && gojax.AddressOf(c.This) == a.rope {
				a.rope = nil
				a.Work(work.Byte, gojax.Size(c.This))
			}
			result := original(c)
			a.Work(meter(c, result))
			return result
		}
	})
}

func (a *agent) meterBuilt(value goja.Value) {
	if a.Work(work.Built(value)); goja.IsString(value) && gojax.Size(value) > work.LongString {
		a.rope = gojax.AddressOf(value)
	}
}

func (a *agent) loadLocaleData() {
	if !a.hasLocaleData {
		a.hasLocaleData = true
		a.Work(work.LocaleData, 1)
	}
}

// doubtDeepJSON allows for V8 writing nested values by recursion.
func (a *agent) doubtDeepJSON(stringify gojax.Call) gojax.Call {
	const safeDepth = 1500
	return func(c goja.FunctionCall) goja.Value {
		text := stringify(c)
		if gojax.Size(text) > 2*safeDepth && nesting(text.String()) > safeDepth {
			a.SteeredBy(madeup.StackDepth)
		}
		return text
	}
}

// nesting may count brackets within strings too.
func nesting(json string) (deepest int) {
	depth := 0
	for i := range len(json) {
		switch json[i] {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth--
		}
	}
	return deepest
}

func (a *agent) meterSearch(search regex.Search) {
	if a.loadingLibraries == 0 {
		const mostSteps = 1 << 60
		steps, matches := a.regExps.Steps(search)
		a.Work(work.Step, int(min(steps, mostSteps)))
		a.Work(work.Piece, max(matches-1, 0))
	}
}
