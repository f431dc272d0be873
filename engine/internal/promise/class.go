package promise

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/asynccontext"
	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/touches"
)

// Install replaces the realm's Promise with one whose jobs go to the scheduler.
func Install(realm *js.Realm, tracker *touches.Tracker, scheduler Scheduler, contexts *asynccontext.Contexts, quirks Quirks) *System {
	s := &System{Realm: realm, scheduler: scheduler, contexts: contexts, prototype: realm.NewObject(), slot: realm.NewSlot()}
	s.touches, s.footprint = tracker, tracker.Footprint()
	s.Async = Async{Realm: realm, promises: s, scheduler: scheduler, quirks: quirks}
	s.Async.saveResumers()
	s.Constructor = s.Class("Promise", 1, s.prototype, nil, s.construct)
	s.Method(s.prototype, "then", 2, func(c goja.FunctionCall) goja.Value {
		return s.Then(c.This, c.Argument(0), c.Argument(1))
	})
	s.builtInThen = s.prototype.Get("then")
	s.Method(s.prototype, "catch", 1, func(c goja.FunctionCall) goja.Value {
		return s.invokeThen(c.This, viaCatch, goja.Undefined(), c.Argument(0))
	})
	s.Method(s.prototype, "finally", 1, s.finally)
	s.Tag(s.prototype, "Promise")
	s.installCombinators()
	s.installStatics()
	gojax.Discard(s.Runtime, "Promise")
	js.Hide(s.GlobalObject(), "Promise", s.Constructor)
	return s
}

func (s *System) installStatics() {
	s.static("resolve", 1, func(c goja.FunctionCall) goja.Value { return s.promiseResolve(c.This, c.Argument(0)) })
	s.static("reject", 1, func(c goja.FunctionCall) goja.Value {
		result := s.newPromiseCapability(c.This)
		result.reject(c.Argument(0))
		return result.object
	})
	s.static("withResolvers", 0, func(c goja.FunctionCall) goja.Value {
		capability, result := s.newPromiseCapability(c.This), s.NewObject()
		resolve, reject := capability.functions()
		js.Put(result, "promise", capability.object)
		js.Put(result, "resolve", resolve)
		js.Put(result, "reject", reject)
		return result
	})
	s.static("try", 1, func(c goja.FunctionCall) goja.Value {
		result := s.newPromiseCapability(c.This)
		var value goja.Value
		args := c.Arguments[min(1, len(c.Arguments)):]
		if thrown := s.Catch(func() { value = s.Call(c.Argument(0), nil, args...) }); thrown != nil {
			result.reject(thrown)
		} else {
			result.resolve(value)
		}
		return result.object
	})
	species := s.Function("get [Symbol.species]", 0, func(c goja.FunctionCall) goja.Value { return c.This })
	js.Must(s.Constructor.DefineAccessorPropertySymbol(goja.SymSpecies, species, nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

func (s *System) static(name string, length int, body js.Native) {
	s.Method(s.Constructor, name, length, func(c goja.FunctionCall) goja.Value {
		if _, ok := c.This.(*goja.Object); !ok {
			operation := "Promise." + name
			if name == "resolve" || name == "reject" {
				operation = "PromiseR" + name[1:]
			}
			s.ThrowTypeError("%s called on non-object", operation)
		}
		return body(c)
	})
}

func (s *System) construct(c js.ClassCall) goja.Value {
	if s.footprint.Accounted(); c.NewTarget == nil {
		s.ThrowTypeError("Promise constructor cannot be invoked without 'new'")
	}
	executor := js.Callable(c.Argument(0))
	if executor == nil {
		s.ThrowTypeError("Promise resolver %s is not a function", js.Describe(c.Argument(0)))
	}
	resolve, reject := s.createResolvingFunctions(s.adopt(c.This))
	if thrown := s.Catch(func() { js.Invoke(executor, nil, resolve, reject) }); thrown != nil {
		s.Call(reject, nil, thrown)
	}
	return c.This
}

// Then is Promise.prototype.then.
func (s *System) Then(receiver, onFulfilled, onRejected goja.Value) goja.Value {
	via, served := s.via, s.nextDependant
	s.via, s.nextDependant = "", nil
	p := s.Of(receiver)
	if p == nil {
		s.ThrowTypeError("Method Promise.prototype.then called on incompatible receiver %s", js.Describe(receiver))
	}
	result := s.newPromiseCapability(s.speciesConstructor(p.Object))
	r := &reaction{derived: result.native}
	if r.derived == nil {
		r.custom = result
	}
	if r.dependant = served; served == nil {
		r.dependant = r.derived
	}
	r.onFulfilled, r.onRejected = s.asHandler(onFulfilled), s.asHandler(onRejected)
	r.fulfilledLabel, r.rejectedLabel = s.thenLabels(via, r, onFulfilled, onRejected)
	r.origin = s.originFor(r.derived)
	s.performThen(p, r)
	return result.object
}

// Upon is then for a library's own promises. No snippet can intercept it, and its job has the given label.
func (s *System) Upon(p *Promise, label string, onFulfilled, onRejected goja.Value) goja.Value {
	result := s.newPromiseCapability(s.Constructor)
	r := &reaction{derived: result.native, dependant: result.native, fulfilledLabel: label, rejectedLabel: label}
	r.onFulfilled, r.onRejected = s.asHandler(onFulfilled), s.asHandler(onRejected)
	r.origin = s.originFor(r.derived)
	s.performThen(p, r)
	return result.object
}

func (s *System) asHandler(fn goja.Value) handler {
	if !js.IsFunction(fn) {
		return nil
	}
	return func(v goja.Value) goja.Value { return s.Call(fn, nil, v) }
}

// invokeThen calls whatever then the receiver has. If that is the built-in one, via labels its jobs.
func (s *System) invokeThen(receiver goja.Value, via string, handlers ...goja.Value) goja.Value {
	if js.IsNullish(receiver) {
		s.ThrowTypeError("Cannot read properties of %s (reading 'then')", receiver)
	}
	then := s.get(receiver.ToObject(s.Runtime), "then")
	s.via = via
	defer func() { s.via, s.nextDependant = "", nil }()
	return s.Call(then, receiver, handlers...)
}

func (s *System) finally(c goja.FunctionCall) goja.Value {
	receiver, ok := c.This.(*goja.Object)
	if !ok {
		s.ThrowTypeError("Promise.prototype.finally called on non-object")
	}
	constructor := s.speciesConstructor(receiver)
	onFinally := js.Callable(c.Argument(0))
	if onFinally == nil {
		return s.invokeThen(receiver, viaFinally, c.Argument(0), c.Argument(0))
	}
	thenRestore := func(restore handler) goja.Value {
		return s.closure(1, func(c goja.FunctionCall) goja.Value {
			outcome, result := c.Argument(0), js.Invoke(onFinally, nil)
			if constructor == goja.Value(s.Constructor) {
				s.touches.IgnoreResult(result)
			}
			waited := s.promiseResolve(constructor, result)
			return s.invokeThen(waited, viaFinallyEnd, s.closure(0, func(goja.FunctionCall) goja.Value {
				return restore(outcome)
			}))
		})
	}
	return s.invokeThen(receiver, viaFinally,
		thenRestore(func(value goja.Value) goja.Value { return value }),
		thenRestore(func(reason goja.Value) goja.Value { panic(reason) }))
}
