package promise

import (
	"regexp"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// DynamicFunction compiles the arguments of a Function-like constructor; keyword is, say, "async function".
type DynamicFunction func(keyword string, args []goja.Value) goja.Value

// MarkAsync gives a lowered function the prototype of an async function or async generator function.
func (s *System) MarkAsync(fn *goja.Object, generator bool, compile DynamicFunction) {
	if !generator {
		if s.asyncFunction == nil {
			s.asyncFunction = s.newFunctionKind("AsyncFunction", "async function", compile)
		}
		js.Must(fn.SetPrototype(s.asyncFunction))
		return
	}
	if s.asyncGeneratorFunction == nil {
		s.asyncGeneratorFunction = s.newFunctionKind("AsyncGeneratorFunction", "async function*", compile)
		fixed := func(target *goja.Object, name string, value goja.Value) {
			js.Must(target.DefineDataProperty(name, value, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
		}
		fixed(s.asyncGeneratorFunction, "prototype", s.generatorPrototype())
		fixed(s.generatorPrototype(), "constructor", s.asyncGeneratorFunction)
	}
	js.Must(fn.SetPrototype(s.asyncGeneratorFunction))
	js.Must(fn.DefineDataProperty("prototype", s.CreateObject(s.generatorPrototype()), goja.FLAG_TRUE, goja.FLAG_FALSE, goja.FLAG_FALSE))
}

func (s *System) newFunctionKind(name, keyword string, compile DynamicFunction) *goja.Object {
	function := s.Intrinsic("Function")
	prototype := s.CreateObject(function.Get("prototype").(*goja.Object))
	class := s.Class(name, 1, prototype, function, func(c js.ClassCall) goja.Value { return compile(keyword, c.Arguments) })
	js.Must(prototype.DefineDataProperty("constructor", class, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	s.Tag(prototype, name)
	return prototype
}

// asyncMethod matches the source of an async method, but not of a method called async.
var asyncMethod = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^async(?:\s*(\*)|\s+[^(\s]|[\['"])`) })

// MarkAsyncMethods marks the async methods of an object literal or class that was just made.
// Their keys may be computed, so they are told by their source.
func (s *System) MarkAsyncMethods(holder *goja.Object, compile DynamicFunction) {
	plain := s.Intrinsic("Function").Get("prototype")
	for _, key := range js.Items(s.Call(s.Intrinsic("ownKeys"), nil, holder)) {
		fn, ok := s.OwnValue(holder, key).(*goja.Object)
		if !ok || js.IsProxy(fn) || js.Callable(fn) == nil || goja.Value(fn.Prototype()) != plain {
			continue
		}
		if match := asyncMethod().FindStringSubmatch(s.Call(s.Intrinsic("functionToString"), fn).String()); match != nil {
			s.MarkAsync(fn, match[1] != "", compile)
		}
	}
}
