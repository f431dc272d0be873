package engine

import (
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/syntax"
	"evloop/engine/internal/v8"
	"evloop/engine/internal/work"
)

// dynamicCode is the state of eval and the Function constructors, whose code is lowered like any other.
type dynamicCode struct {
	// scope and getThis are those of the direct eval that is starting.
	scope   js.Scope
	getThis goja.Value
	// compiled spares a loop that evaluates the same text a new script each time.
	compiled map[dynamicText]*script
}

type dynamicText struct {
	compilation
	caller v8.Caller
}

func (a *agent) installDynamicCode() {
	prototype := a.realm.Intrinsic("Function").Get("prototype").(*goja.Object)
	function := a.realm.Class("Function", 1, prototype, nil, func(c js.ClassCall) goja.Value {
		made := a.dynamicFunction("function", c.Arguments).(*goja.Object)
		if c.This != nil {
			js.Must(made.SetPrototype(c.This.Prototype()))
		}
		return made
	})
	a.realm.SetIntrinsic("Function", function)
	js.Hide(a.realm.GlobalObject(), "Function", function)
}

// installEval replaces goja's eval. goja then makes a plain call even of the name eval, so the call's site tells.
func (a *agent) installEval() {
	global := a.realm.GlobalObject()
	js.Must(a.realm.Set(lower.GojaEval, global.Get("eval")))
	a.realm.Method(global, "eval", 1, func(c goja.FunctionCall) goja.Value {
		if !goja.IsString(c.Argument(0)) {
			return c.Argument(0)
		}
		call := a.errors.Caller().Eval
		if call.Direct {
			a.dynamic.scope = a.realm.CallersScope()
		}
		source := Source{Path: "eval", Text: js.SourceText(c.Argument(0))}
		return a.evaluate(a.compileDynamic(compilation{source: source, goal: syntax.Eval, options: lower.Options{EvalCall: call}}))
	})
}

// RunText runs a string as a classic script, as a browser does with the handler of a timer. It throws on any fault.
func (a *agent) RunText(code goja.Value) {
	a.evaluate(a.compileDynamic(compilation{source: Source{Path: "string", Text: js.SourceText(code)}, goal: syntax.Script}))
}

// compileDynamic takes the kind of code in place of a path. It throws if the code has a fault.
func (a *agent) compileDynamic(c compilation) *script {
	a.Work(work.Throw, 1)
	a.Work(work.JSON, len(c.source.Text))
	key := dynamicText{c, a.errors.Caller()}
	if known := a.dynamic.compiled[key]; known != nil {
		return known
	}
	c.source.Path = fmt.Sprintf("%s [%s %d]", a.here().File, c.source.Path, len(a.scripts))
	compiled, err := a.compile(c)
	if err != nil {
		panic(a.errors.SyntaxError(syntaxMessage(err)))
	}
	if a.dynamic.compiled == nil {
		a.dynamic.compiled = map[dynamicText]*script{}
	}
	a.dynamic.compiled[key] = compiled
	a.errors.NoteEval(c.source.Path, key.caller)
	return compiled
}

func (a *agent) dynamicFunction(keyword string, args []goja.Value) goja.Value {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.ToString().String()
	}
	body := ""
	if last := len(texts) - 1; last >= 0 {
		body, texts = texts[last], texts[:last]
	}
	source := Source{Path: "Function", Text: fmt.Sprintf("(%s anonymous(%s\n) {\n%s\n})", keyword, strings.Join(texts, ","), body)}
	function := a.evaluate(a.compileDynamic(compilation{source: source, goal: syntax.Script}))
	if js.Callable(function) == nil {
		panic(a.errors.SyntaxError("Unexpected token '}'"))
	}
	return function
}

// needsCallersClass reports whether a fault is about super or a private name, which a direct eval could inherit.
func needsCallersClass(fault string) bool {
	return strings.Contains(fault, "super") || strings.Contains(strings.ToLower(fault), "private")
}
