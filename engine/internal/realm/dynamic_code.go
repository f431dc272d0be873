package realm

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/script"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/syntax"
	"evloop/engine/internal/v8"
	"evloop/engine/internal/work"
)

// dynamicCode is the state of eval and the Function constructors, whose code is lowered like any other.
type dynamicCode struct {
	// scope and getThis are those of the direct eval that is starting.
	scope   gojax.Scope
	getThis goja.Value
	// compiled spares a loop that evaluates the same text a new script each time.
	compiled map[dynamicText]*script.Script
}

type dynamicText struct {
	script.Compilation
	caller v8.Caller
}

func (c *Compiler) installFunction() {
	prototype := c.realm.js.Intrinsic("Function").Get("prototype").(*goja.Object)
	function := c.realm.js.Class("Function", 1, prototype, nil, func(call js.ClassCall) goja.Value {
		made := c.dynamicFunction("function", call.Arguments).(*goja.Object)
		if call.This != nil {
			js.Must(made.SetPrototype(call.This.Prototype()))
		}
		return made
	})
	c.realm.js.SetIntrinsic("Function", function)
	js.Hide(c.realm.js.GlobalObject(), "Function", function)
}

// installEval replaces goja's eval. goja then makes a plain call even of the name eval, so the call's site tells.
func (c *Compiler) installEval() {
	global := c.realm.js.GlobalObject()
	js.Must(c.realm.js.Set(lower.GojaEval, global.Get("eval")))
	c.realm.js.Method(global, "eval", 1, func(call goja.FunctionCall) goja.Value {
		if !goja.IsString(call.Argument(0)) {
			return call.Argument(0)
		}
		site := c.realm.errors.Stacks.Caller().Eval
		if site.Direct {
			c.dynamic.scope = gojax.CallersScope(c.realm.js.Runtime)
		}
		source := snippet.Source{Path: "eval", Text: js.SourceText(call.Argument(0))}
		return c.evaluate(c.compileDynamic(script.Compilation{Source: source, Goal: syntax.Eval, Options: lower.Options{EvalCall: site}}))
	})
}

func (c *Compiler) RunText(code goja.Value) {
	c.evaluate(c.compileDynamic(script.Compilation{Source: snippet.Source{Path: "string", Text: js.SourceText(code)}, Goal: syntax.Script}))
}

func (c *Compiler) CompileText(name string, code goja.Value) (run func() goja.Value) {
	compiled := c.compileNamed(name, code, script.Compilation{Goal: syntax.Script})
	return func() goja.Value { return c.evaluate(compiled) }
}

func (c *Compiler) CompileBody(name string, code goja.Value, parameters []string) (function goja.Value) {
	return c.evaluate(c.compileNamed(name, code, script.Compilation{Goal: syntax.Function, Parameters: strings.Join(parameters, ", ")}))
}

func (c *Compiler) compileNamed(name string, text goja.Value, code script.Compilation) *script.Script {
	code.Source = snippet.Source{Path: "script " + name, Text: js.SourceText(text)}
	compiled := c.compileDynamic(code)
	c.realm.errors.Stacks.NameScript(compiled.File.Path, name)
	return compiled
}

// compileDynamic takes the kind of code in place of a path. It throws if the code has a fault.
func (c *Compiler) compileDynamic(code script.Compilation) *script.Script {
	c.realm.thread.Clock.Work(work.Throw, 1)
	c.realm.thread.Clock.Work(work.JSON, len(code.Source.Text))
	key := dynamicText{code, c.realm.errors.Stacks.Caller()}
	if known := c.dynamic.compiled[key]; known != nil {
		return known
	}
	code.Source.Path = fmt.Sprintf("%s [%s %d]", c.realm.Here().File, code.Source.Path, len(c.realm.scripts.ByName))
	compiled, err := c.compile(code)
	if err != nil {
		message := err.Error()
		if fault, ok := errors.AsType[*snippet.SyntaxError](err); ok {
			message = fault.Message
		}
		panic(c.realm.errors.SyntaxError(message))
	}
	if c.dynamic.compiled == nil {
		c.dynamic.compiled = map[dynamicText]*script.Script{}
	}
	c.dynamic.compiled[key] = compiled
	c.realm.errors.Stacks.NoteEval(code.Source.Path, key.caller)
	return compiled
}

func (c *Compiler) dynamicFunction(keyword string, args []goja.Value) goja.Value {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.ToString().String()
	}
	body := ""
	if last := len(texts) - 1; last >= 0 {
		body, texts = texts[last], texts[:last]
	}
	source := snippet.Source{Path: "Function", Text: fmt.Sprintf("(%s anonymous(%s\n) {\n%s\n})", keyword, strings.Join(texts, ","), body)}
	function := c.evaluate(c.compileDynamic(script.Compilation{Source: source, Goal: syntax.Script}))
	if js.Callable(function) == nil {
		panic(c.realm.errors.SyntaxError("Unexpected token '}'"))
	}
	return function
}

// needsCallersClass reports whether a fault is about super or a private name, which a direct eval could inherit.
func needsCallersClass(fault string) bool {
	return strings.Contains(fault, "super") || strings.Contains(strings.ToLower(fault), "private")
}
