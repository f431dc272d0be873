package promise

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// capability is a PromiseCapability Record. For the built-in constructor it holds the promise itself,
// and makes resolving functions only if a script is going to see them.
type capability struct {
	system                          *System
	object                          *goja.Object
	native                          *Promise
	resolveFunction, rejectFunction goja.Value
}

func (s *System) newPromiseCapability(constructor goja.Value) *capability {
	if constructor == goja.Value(s.Constructor) {
		p := s.New()
		return &capability{system: s, object: p.Object, native: p}
	}
	if _, ok := goja.AssertConstructor(constructor); !ok {
		s.ThrowTypeError("%s is not a constructor", js.Describe(constructor))
	}
	s.touches.ReadOwn(constructor)
	c := &capability{system: s, resolveFunction: goja.Undefined(), rejectFunction: goja.Undefined()}
	c.object = s.Construct(constructor, s.closure(2, func(call goja.FunctionCall) goja.Value {
		if !goja.IsUndefined(c.resolveFunction) || !goja.IsUndefined(c.rejectFunction) {
			s.ThrowTypeError("Promise executor has already been invoked with non-undefined arguments")
		}
		c.resolveFunction, c.rejectFunction = call.Argument(0), call.Argument(1)
		return goja.Undefined()
	}))
	if js.Callable(c.resolveFunction) == nil || js.Callable(c.rejectFunction) == nil {
		s.ThrowTypeError("Promise resolve or reject function is not callable")
	}
	return c
}

func (c *capability) functions() (resolve, reject goja.Value) {
	if c.resolveFunction == nil {
		c.resolveFunction, c.rejectFunction = c.system.createResolvingFunctions(c.native)
	}
	return c.resolveFunction, c.rejectFunction
}

func (c *capability) resolve(value goja.Value) {
	if c.resolveFunction == nil {
		c.system.Resolve(c.native, value)
		return
	}
	c.system.Call(c.resolveFunction, nil, value)
}

func (c *capability) reject(reason goja.Value) {
	if c.rejectFunction == nil {
		c.system.Reject(c.native, reason)
		return
	}
	c.system.Call(c.rejectFunction, nil, reason)
}

func (s *System) promiseResolve(constructor, value goja.Value) *goja.Object {
	if p := s.Of(value); p != nil && s.get(p.Object, "constructor").SameAs(constructor) {
		return p.Object
	}
	c := s.newPromiseCapability(constructor)
	c.resolve(value)
	return c.object
}

func (s *System) speciesConstructor(object *goja.Object) goja.Value {
	constructor := s.get(object, "constructor")
	if goja.IsUndefined(constructor) {
		return s.Constructor
	}
	holder, ok := constructor.(*goja.Object)
	if !ok {
		s.ThrowTypeError("The .constructor property is not an object")
	}
	s.touches.ReadOwn(holder)
	species := holder.GetSymbol(goja.SymSpecies)
	if js.IsNullish(species) {
		return s.Constructor
	}
	if _, ok := goja.AssertConstructor(species); !ok {
		s.ThrowTypeError("object.constructor[Symbol.species] is not a constructor")
	}
	return species
}
