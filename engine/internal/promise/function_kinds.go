package promise

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lazy"
)

// DynamicFunction compiles the arguments of a Function-like constructor; keyword is, say, "async function".
type DynamicFunction func(keyword string, args []goja.Value) goja.Value

// MarkAsync gives a lowered function the prototype of an async function or async generator function.
func (a *Async) MarkAsync(fn *goja.Object, generator bool, compile DynamicFunction) {
	if !generator {
		if a.asyncFunction == nil {
			a.asyncFunction = a.newFunctionKind("AsyncFunction", "async function", compile)
		}
		js.Must(fn.SetPrototype(a.asyncFunction))
		return
	}
	if a.asyncGeneratorFunction == nil {
		a.asyncGeneratorFunction = a.newFunctionKind("AsyncGeneratorFunction", "async function*", compile)
		js.HideReadOnly(a.asyncGeneratorFunction, "prototype", a.generatorPrototype())
		js.HideReadOnly(a.generatorPrototype(), "constructor", a.asyncGeneratorFunction)
	}
	js.Must(fn.SetPrototype(a.asyncGeneratorFunction))
	js.Must(fn.DefineDataProperty("prototype", a.CreateObject(a.generatorPrototype()), goja.FLAG_TRUE, goja.FLAG_FALSE, goja.FLAG_FALSE))
}

func (a *Async) newFunctionKind(name, keyword string, compile DynamicFunction) *goja.Object {
	function := a.Intrinsic("Function")
	prototype := a.CreateObject(function.Get("prototype").(*goja.Object))
	class := a.Class(name, 1, prototype, function, func(c js.ClassCall) goja.Value { return compile(keyword, c.Arguments) })
	js.HideReadOnly(prototype, "constructor", class)
	a.Tag(prototype, name)
	return prototype
}

// asyncMethod matches the source of an async method, but not of a method called async.
var asyncMethod = lazy.Regexp(`^async(?:\s*(\*)|\s+[^(\s]|[\['"])`)

// MarkAsyncMethods marks the async methods of an object literal or class that was just made.
// Their keys may be computed, so they are told by their source.
func (a *Async) MarkAsyncMethods(holder *goja.Object, compile DynamicFunction) {
	plain := a.Intrinsic("Function").Get("prototype")
	for _, key := range js.Items(a.Call(a.Intrinsic("ownKeys"), nil, holder)) {
		fn, ok := a.OwnValue(holder, key).(*goja.Object)
		if !ok || js.IsProxy(fn) || js.Callable(fn) == nil || goja.Value(fn.Prototype()) != plain {
			continue
		}
		if match := asyncMethod().FindStringSubmatch(a.Call(a.Intrinsic("functionToString"), fn).String()); match != nil {
			a.MarkAsync(fn, match[1] != "", compile)
		}
	}
}
