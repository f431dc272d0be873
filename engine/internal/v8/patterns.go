package v8

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/syntax"
)

// CheckPatterns makes RegExp throw for the invalid patterns that goja lets pass.
func (e *Errors) CheckPatterns(class goja.Value) {
	gojax.Intercept(class, func(original gojax.Call) gojax.Call {
		return func(c goja.FunctionCall) goja.Value {
			made := original(c)
			e.checkPattern(c.Arguments)
			return made
		}
	})
	gojax.InterceptNew(class, func(original gojax.Construct) gojax.Construct {
		return func(args []goja.Value, newTarget *goja.Object) *goja.Object {
			made := original(args, newTarget)
			e.checkPattern(args)
			return made
		}
	})
}

// checkPattern comes after goja's own checks, which tell more. It converts no object to text, since that would show.
func (e *Errors) checkPattern(args []goja.Value) {
	call := js.ClassCall{Arguments: args}
	pattern, flags := call.Argument(0), ""
	if goja.IsString(call.Argument(1)) {
		flags = call.Argument(1).String()
	}
	if goja.IsString(pattern) && !syntax.IsValidPattern(pattern.String(), flags) {
		panic(e.languageError("SyntaxError", "Invalid regular expression: /"+pattern.String()+"/"+flags, unknown, frame{}))
	}
}
