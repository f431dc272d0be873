package engine

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/syntax"
)

// Code from the Function constructors is lowered like any other. Code in eval is not, since only goja
// can give it its caller's variables; so async syntax there, which would use goja's own jobs, is refused.

const asyncInEval = "async functions or import() inside eval"

var mayBeAsync = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\basync[\s(*]|\bimport\s*\(`) })

var mayLoop = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(for|while)\s*\(`) })

func (a *Agent) installDynamicCode() {
	a.realm.SetAsyncContextTracker(nativeJobGuard{a})
	a.realm.SetPromiseRejectionTracker(func(*goja.Promise, goja.PromiseRejectionOperation) { a.Refuse(asyncInEval) })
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

func (a *Agent) checkEval(code goja.Value) {
	if !goja.IsString(code) {
		return
	}
	if mayBeAsync().MatchString(code.String()) {
		a.Refuse(asyncInEval)
	}
	if mayLoop().MatchString(code.String()) {
		a.Doubt("a loop inside eval takes no time on the virtual clock, and a long one could make callbacks late")
	}
}

func (a *Agent) dynamicFunction(keyword string, args []goja.Value) goja.Value {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.ToString().String()
	}
	body := ""
	if last := len(texts) - 1; last >= 0 {
		body, texts = texts[last], texts[:last]
	}
	source := Source{
		Path: fmt.Sprintf("%s [Function %d]", a.here().File, len(a.scripts)),
		Text: fmt.Sprintf("(%s anonymous(%s\n) {\n%s\n})", keyword, strings.Join(texts, ","), body),
	}
	script, err := a.compile(compilation{source: source, goal: syntax.Script})
	if err != nil {
		panic(a.NewError("SyntaxError", syntaxMessage(err)))
	}
	function := a.evaluate(script)
	if js.Callable(function) == nil {
		panic(a.NewError("SyntaxError", "Unexpected token '}'"))
	}
	return function
}

// nativeJobGuard is told when one of goja's own promises is used, which an indirect eval can cause.
type nativeJobGuard struct{ agent *Agent }

func (g nativeJobGuard) Grab() any {
	g.agent.Refuse(asyncInEval)
	return nil
}

func (nativeJobGuard) Resumed(any) {}
func (nativeJobGuard) Exited()     {}
