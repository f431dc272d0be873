package engine

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/syntax"
)

// CompileScript compiles a classic script, whose declarations become global when the returned function
// runs it. Like the other compilers, it reports a fault as a *SyntaxError.
func (a *agent) CompileScript(source Source) (run func(), err error) {
	script, err := a.compile(compilation{source: source, goal: syntax.Script})
	if err != nil {
		return nil, err
	}
	return func() { a.evaluate(script) }, nil
}

// CompileFunction compiles a file as the body of a function, as CommonJS does.
func (a *agent) CompileFunction(source Source, parameters ...string) (goja.Value, error) {
	return a.compileFunction(source, parameters, lower.Options{})
}

// CompilePrelude is CompileFunction for a prelude: calling the function makes its declarations global.
func (a *agent) CompilePrelude(source Source, parameters ...string) (goja.Value, error) {
	body, err := a.compileFunction(source, parameters, lower.Options{ExposeDeclarations: true})
	if err != nil {
		return nil, err
	}
	return a.Function("", 0, func(c goja.FunctionCall) goja.Value {
		variables, ok := a.Call(body, c.This, c.Arguments...).(*goja.Object)
		if !ok {
			a.Refuse("a prelude that returns early")
		}
		for _, name := range variables.Keys() {
			accessors := js.Items(variables.Get(name))
			js.Must(a.realm.GlobalObject().DefineAccessorProperty(name, accessors[0], accessors[1], goja.FLAG_TRUE, goja.FLAG_FALSE))
		}
		return goja.Undefined()
	}), nil
}

func (a *agent) compileFunction(source Source, parameters []string, options lower.Options) (goja.Value, error) {
	script, err := a.compile(compilation{source: source, goal: syntax.Function, parameters: strings.Join(parameters, ","), options: options})
	if err != nil {
		return nil, err
	}
	return a.evaluate(script), nil
}

func (a *agent) evaluate(script *script) goja.Value {
	if a.defineIntrinsics(script); script.hasRegExp {
		a.touchRegExp()
	}
	a.fast.add(script)
	value, err := a.realm.RunProgram(script.program)
	js.Must(err)
	return value
}
