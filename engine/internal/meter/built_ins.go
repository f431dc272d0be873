package meter

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/regex"
	"evloop/engine/internal/work"
)

// BuiltIn makes a function or a class of the language's charge for its work.
func (m *Meter) BuiltIn(b js.BuiltIn, function goja.Value) {
	if meter := work.Of(b.Owner, b.Name); meter != nil {
		m.meter(function, meter)
	}
	before := func(action func(goja.FunctionCall)) {
		gojax.Intercept(function, func(original gojax.Call) gojax.Call {
			return func(c goja.FunctionCall) goja.Value {
				action(c)
				return original(c)
			}
		})
	}
	switch b.Path {
	case "JSON.parse": // A text that is not valid takes as long.
		before(func(c goja.FunctionCall) {
			m.thread.Clock.Work(work.JSON, gojax.Size(c.Argument(0)))
			if _, revives := c.Argument(1).(*goja.Object); revives && goja.IsString(c.Argument(0)) {
				m.thread.Clock.Work(work.Property, strings.Count(c.Argument(0).String(), ",")+1)
			}
		})
	case "Function.prototype.apply":
		before(func(c goja.FunctionCall) { m.PushArguments(c.Argument(1)) })
	case "Reflect.apply":
		before(func(c goja.FunctionCall) { m.PushArguments(c.Argument(2)) })
	case "String.prototype.localeCompare":
		before(func(goja.FunctionCall) { m.LoadLocaleData() })
	case "JSON.stringify":
		gojax.Intercept(function, m.doubtDeepJSON)
	}
	if meter := work.OfNew(b.Name); meter != nil && b.Owner == "globalThis" {
		gojax.InterceptNew(function, func(original gojax.Construct) gojax.Construct {
			return func(args []goja.Value, newTarget *goja.Object) *goja.Object {
				made := original(args, newTarget)
				m.thread.Clock.Work(meter(goja.FunctionCall{Arguments: args}, made))
				return made
			}
		})
	}
}

func (m *Meter) meter(function goja.Value, meter work.Meter) {
	gojax.Intercept(function, func(original gojax.Call) gojax.Call {
		return func(c goja.FunctionCall) goja.Value {
			if m.rope != nil && gojax.AddressOf(c.This) == m.rope {
				m.rope = nil
				m.thread.Clock.Work(work.Byte, gojax.Size(c.This))
			}
			result := original(c)
			m.thread.Clock.Work(meter(c, result))
			return result
		}
	})
}

// Built is told of a value that an operator or a literal has made.
func (m *Meter) Built(value goja.Value) {
	if m.thread.Clock.Work(work.Built(value)); goja.IsString(value) && gojax.Size(value) > work.LongString {
		m.rope = gojax.AddressOf(value)
	}
}

// LoadLocaleData charges for the first use of a locale.
func (m *Meter) LoadLocaleData() {
	if !m.hasLocaleData {
		m.hasLocaleData = true
		m.thread.Clock.Work(work.LocaleData, 1)
	}
}

// doubtDeepJSON allows for V8 writing nested values by recursion.
func (m *Meter) doubtDeepJSON(stringify gojax.Call) gojax.Call {
	const safeDepth = 1500
	return func(c goja.FunctionCall) goja.Value {
		text := stringify(c)
		if gojax.Size(text) > 2*safeDepth && nesting(text.String()) > safeDepth {
			m.inventor.SteeredBy(madeup.StackDepth)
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

// Search charges for the backtracking of a regular expression.
func (m *Meter) Search(methods *regex.Methods, search regex.Search) {
	if m.thread.Clock.LoadingLibraries == 0 {
		const mostSteps = 1 << 60
		steps, matches := methods.Steps(search)
		m.thread.Clock.Work(work.Step, int(min(steps, mostSteps)))
		m.thread.Clock.Work(work.Piece, max(matches-1, 0))
	}
}
