package disposal

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/js"
	"evloop/engine/internal/promise"
)

// stackClass is DisposableStack or AsyncDisposableStack.
type stackClass struct {
	*System
	name      string
	awaits    bool
	prototype *goja.Object
}

// stack is the internal slots of an instance.
type stack struct {
	js.Opaque
	class *stackClass
	// resources is nil once the stack has been disposed of or moved.
	resources *Resources
	cell      footprint.Cell
}

// NewStackClass makes DisposableStack, or AsyncDisposableStack if that awaits.
func (s *System) NewStackClass(awaits bool) *goja.Object {
	k := &stackClass{System: s, name: "DisposableStack", awaits: awaits, prototype: s.NewObject()}
	disposeName, dispose, symbol := "dispose", k.dispose, Symbol
	if awaits {
		k.name, disposeName, dispose, symbol = "AsyncDisposableStack", "disposeAsync", k.disposeAsync, AsyncSymbol
	}
	class := s.Class(k.name, 0, k.prototype, nil, k.construct)
	js.Hide(k.prototype, disposeName, s.function(disposeName, 0, dispose))
	k.defineAdding("use", 1, func(r *Resources, c goja.FunctionCall) goja.Value {
		r.Use(c.Argument(0), awaits, "a resource")
		return c.Argument(0)
	})
	k.defineAdding("adopt", 2, func(r *Resources, c goja.FunctionCall) goja.Value {
		r.add(s.bound(c.Argument(1), c.Argument(1), nil, c.Argument(0)), awaits, "an adopted value")
		return c.Argument(0)
	})
	k.defineAdding("defer", 1, func(r *Resources, c goja.FunctionCall) goja.Value {
		r.add(s.bound(c.Argument(0), c.Argument(0), nil), awaits, "what was deferred")
		return goja.Undefined()
	})
	k.defineAdding("move", 0, func(r *Resources, c goja.FunctionCall) goja.Value {
		k.stackOf(c.This).resources = nil
		return k.instantiate(s.CreateObject(k.prototype), r)
	})
	disposed := s.function("get disposed", 0, func(c goja.FunctionCall) goja.Value {
		state := k.receiver(c.This, "get ", "disposed")
		s.Touches.Footprint().Read(&state.cell)
		return s.ToValue(state.resources == nil)
	})
	js.Must(k.prototype.DefineAccessorProperty("disposed", disposed, nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
	hideSymbol(k.prototype, symbol, k.prototype.Get(disposeName))
	s.Tag(k.prototype, k.name)
	return class
}

// function makes a built-in that notes what it touches.
func (s *System) function(name string, length int, body js.Native) *goja.Object {
	function := s.Function(name, length, body)
	s.Touches.Trust(function)
	return function
}

func hideSymbol(holder *goja.Object, symbol *goja.Symbol, value goja.Value) {
	js.Must(holder.DefineDataPropertySymbol(symbol, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

func (k *stackClass) construct(c js.ClassCall) goja.Value {
	if c.NewTarget == nil {
		k.ThrowTypeError("Constructor %s requires 'new'", k.name)
	}
	k.Touches.Footprint().Accounted()
	if plain := k.prototype.Prototype(); c.This.Prototype() == plain && k.OwnValue(c.NewTarget, k.ToValue("prototype")) != goja.Value(plain) {
		js.Must(c.This.SetPrototype(k.prototype)) // new.target has no prototype to give.
	}
	return k.instantiate(c.This, k.NewResources())
}

func (k *stackClass) instantiate(object *goja.Object, resources *Resources) *goja.Object {
	k.State.Add(object, &stack{Opaque: js.NewOpaque(), class: k, resources: resources})
	return object
}

// stackOf returns nil for what is no instance.
func (k *stackClass) stackOf(value goja.Value) *stack {
	if state, ok := k.State.Of(value).(*stack); ok && state.class == k {
		return state
	}
	return nil
}

func (k *stackClass) receiver(this goja.Value, prefix, member string) *stack {
	state := k.stackOf(this)
	if state == nil {
		k.ThrowTypeError("Method %s%s.prototype.%s called on incompatible receiver %s", prefix, k.name, member, js.Describe(this))
	}
	return state
}

// defineAdding defines a method that needs a stack which is still in use.
func (k *stackClass) defineAdding(name string, length int, body func(*Resources, goja.FunctionCall) goja.Value) {
	js.Hide(k.prototype, name, k.function(name, length, func(c goja.FunctionCall) goja.Value {
		state := k.receiver(c.This, "", name)
		if k.Touches.Footprint().Write(&state.cell); state.resources == nil {
			panic(k.NewError("ReferenceError", "Cannot call "+k.name+".prototype."+name+" on an already-disposed DisposableStack"))
		}
		return body(state.resources, c)
	}))
}

// take leaves the stack disposed of. Only the first call gets any resources.
func (s *stack) take() (resources *Resources) {
	s.class.Touches.Footprint().Write(&s.cell)
	if resources, s.resources = s.resources, nil; resources == nil {
		return s.class.NewResources()
	}
	return resources
}

func (k *stackClass) dispose(c goja.FunctionCall) goja.Value {
	k.receiver(c.This, "", "dispose").take().Dispose()
	return goja.Undefined()
}

func (k *stackClass) disposeAsync(c goja.FunctionCall) goja.Value {
	done := k.Promises.New()
	if state := k.stackOf(c.This); state == nil {
		k.Promises.Reject(done, k.NewError("TypeError", "Receiver is not an AsyncDisposableStack"))
	} else {
		k.continueDisposal(state.take(), done)
	}
	return done.Object
}

func (k *stackClass) continueDisposal(r *Resources, done *promise.Promise) {
	var awaited *promise.Promise
	for awaited == nil {
		var mustWait bool
		if thrown := k.Catch(func() { mustWait = r.Dispose() }); thrown != nil {
			k.Promises.Reject(done, thrown)
			return
		}
		if !mustWait {
			k.Promises.Resolve(done, goja.Undefined())
			return
		}
		if thrown := k.Catch(func() { awaited = k.Promises.Async.Awaitable(r.pending.value) }); thrown != nil {
			r.Fail(thrown)
		}
	}
	k.Promises.Watch(awaited, "disposeAsync() resumes after "+r.pending.what, r.pending.origin, func(result goja.Value, rejected bool) {
		if rejected {
			r.Fail(result)
		}
		k.continueDisposal(r, done)
	})
}
