package engine

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/regex"
	"evloop/engine/internal/work"
)

// meterBuiltIn makes a function or a class of the language's charge for its work.
func (a *Agent) meterBuiltIn(b builtIn, function goja.Value) {
	if meter := work.Of(b.owner, b.Name); meter != nil {
		a.meter(function, meter)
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

func (a *Agent) meter(function goja.Value, meter work.Meter) {
	gojax.Intercept(function, func(original gojax.Call) gojax.Call {
		return func(c goja.FunctionCall) goja.Value {
			result := original(c)
			a.Work(meter(c, result))
			return result
		}
	})
}

func (a *Agent) meterSearch(search regex.Search) {
	if a.loadingLibraries == 0 {
		const mostSteps = 1 << 60
		steps, matches := a.regExps.Steps(search)
		a.Work(work.Step, int(min(steps, mostSteps)))
		a.Work(work.Piece, max(matches-1, 0))
	}
}
