// Package disposal is what using declarations and disposable stacks do with their resources:
// https://tc39.es/proposal-explicit-resource-management/
package disposal

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/touches"
)

// Symbol.dispose and Symbol.asyncDispose.
var (
	Symbol      = goja.NewSymbol("Symbol.dispose")
	AsyncSymbol = goja.NewSymbol("Symbol.asyncDispose")
)

// Quirks are the ways in which engines differ from Node's.
type Quirks struct {
	// SpiderMonkey has its own words for a SuppressedError, and disposes of no resource twice.
	SpiderMonkey bool
	// ReturnGetsNoArgument is for the disposal of an async iterator, which otherwise passes undefined.
	ReturnGetsNoArgument bool
}

// System serves one realm.
type System struct {
	*js.Realm
	Promises *promise.System
	Touches  *touches.Tracker
	Here     func() snippet.Origin
	Quirks   Quirks
}

type resource struct {
	// dispose is nil for an await using of null or undefined, which still waits.
	dispose func() goja.Value
	awaits  bool
	// name and origin are for the trace.
	name   string
	origin snippet.Origin
}

// wait is what a disposal must await before it goes on.
type wait struct {
	value goja.Value
	// what follows "resumes after" in the trace.
	what   string
	origin snippet.Origin
}

// Resources is the specification's DisposeCapability, with the state of its DisposeResources.
// Only its own scope or stack can reach it, so it needs no cell.
type Resources struct {
	js.Opaque
	system *System
	list   []resource
	// failure is nil until something has thrown.
	failure goja.Value
	// owed is the wait for a null resource, which any real wait makes up for.
	owed       *wait
	hasAwaited bool
	pending    wait
}

// NewResources makes an empty list.
func (s *System) NewResources() *Resources { return &Resources{Opaque: js.NewOpaque(), system: s} }

// Use is AddDisposableResource.
func (r *Resources) Use(value goja.Value, awaits bool, name string) {
	switch object, isObject := value.(*goja.Object); {
	case isObject:
		r.add(r.system.getDisposeMethod(object, awaits), awaits, name)
	case !js.IsNullish(value):
		r.system.ThrowTypeError("An object is expected with `using` declarations")
	case awaits:
		r.add(nil, awaits, name)
	}
}

func (r *Resources) add(dispose func() goja.Value, awaits bool, name string) {
	added := resource{dispose: dispose, awaits: awaits, name: name}
	if awaits {
		added.origin = r.system.Here()
	}
	r.list = append(r.list, added)
}

func (s *System) getDisposeMethod(object *goja.Object, awaits bool) func() goja.Value {
	if awaits {
		if method := s.getSymbol(object, AsyncSymbol); !js.IsNullish(method) {
			return s.bound(method, AsyncSymbol, object)
		}
	}
	dispose := s.bound(s.getSymbol(object, Symbol), Symbol, object)
	if !awaits {
		return dispose
	}
	// What a synchronous method returns is not awaited, and what it throws comes a microtask later.
	return func() goja.Value {
		p := s.Promises.New()
		if thrown := s.Catch(func() { dispose() }); thrown != nil {
			s.Promises.Reject(p, thrown)
		} else {
			s.Promises.Resolve(p, goja.Undefined())
		}
		return p.Object
	}
}

func (s *System) getSymbol(object *goja.Object, symbol *goja.Symbol) goja.Value {
	s.Touches.ReadSymbol(object, symbol)
	return object.GetSymbol(symbol)
}

// bound checks a method, which an error calls by the name shown.
func (s *System) bound(method, shown, this goja.Value, args ...goja.Value) func() goja.Value {
	if !js.IsFunction(method) {
		s.ThrowTypeError("%s is not a function", js.Describe(shown))
	}
	return func() goja.Value { return s.call(method, this, args...) }
}

func (s *System) call(function, this goja.Value, args ...goja.Value) goja.Value {
	s.Touches.Guard(function)
	return s.Call(function, this, args...)
}

// Fail notes an error, which suppresses the one before.
func (r *Resources) Fail(thrown goja.Value) {
	if s := r.system; r.failure != nil {
		message := "An error was suppressed during disposal"
		if s.Quirks.SpiderMonkey {
			message = "An error is suppressed because another error happened while disposing an object"
		}
		thrown = s.Construct(s.ErrorClass("SuppressedError"), thrown, r.failure, s.ToValue(message))
	}
	r.failure = thrown
}

// Dispose is DisposeResources up to its next Await, and reports whether it has met one. At its end it throws any failure.
func (r *Resources) Dispose() (mustWait bool) {
	// V8 takes resources off its list only as it awaits one or meets a null one. So after the wait for a null one, it
	// calls again the methods that have thrown since.
	for left := len(r.list); left > 0; {
		next := r.list[left-1]
		if !next.awaits && r.owed != nil && !r.hasAwaited {
			r.pending, r.owed = *r.owed, nil
			return true
		}
		if left--; next.dispose == nil {
			r.list, r.owed = r.list[:left], &wait{goja.Undefined(), "await using with nothing to dispose of", next.origin}
			continue
		}
		if r.system.Quirks.SpiderMonkey {
			r.list = r.list[:left]
		}
		var result goja.Value
		if thrown := r.system.Catch(func() { result = next.dispose() }); thrown != nil {
			r.Fail(thrown)
		} else if next.awaits {
			r.list, r.hasAwaited, r.pending = r.list[:left], true, wait{result, "disposing of " + next.name, next.origin}
			return true
		}
	}
	if r.list = nil; r.owed != nil && !r.hasAwaited {
		r.pending, r.hasAwaited = *r.owed, true
		return true
	}
	if r.failure != nil {
		panic(r.failure)
	}
	return false
}

// Await has the running coroutine wait for what Dispose has met.
func (r *Resources) Await() {
	r.system.Promises.Async.AwaitAfter(r.pending.value, r.pending.what, r.pending.origin)
}
