package disposal

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/promise"
)

// ExtendIterators makes every built-in iterator a resource, whose disposal calls its return.
func (s *System) ExtendIterators(prototype *goja.Object) {
	hideSymbol(prototype, Symbol, s.function("[Symbol.dispose]", 0, func(c goja.FunctionCall) goja.Value {
		s.callReturn(c.This)
		return goja.Undefined()
	}))
	s.Promises.Async.ExtendIterators = func(prototype *goja.Object) {
		hideSymbol(prototype, AsyncSymbol, s.function("[Symbol.asyncDispose]", 0, s.disposeOfAsyncIterator))
	}
}

// callReturn gives nil if the iterator has no such method.
func (s *System) callReturn(iterator goja.Value, args ...goja.Value) goja.Value {
	object := iterator.ToObject(s.Runtime)
	s.Touches.ReadProperty(object, "return")
	if method := object.Get("return"); !js.IsNullish(method) {
		return s.call(method, iterator, args...)
	}
	return nil
}

func (s *System) disposeOfAsyncIterator(c goja.FunctionCall) goja.Value {
	args := []goja.Value{goja.Undefined()}
	if s.Quirks.ReturnGetsNoArgument {
		args = nil
	}
	done := s.Promises.New()
	var closing *promise.Promise
	thrown := s.Catch(func() {
		if result := s.callReturn(c.This, args...); result != nil {
			closing = s.Promises.Async.Awaitable(result)
		}
	})
	settle := func(reason goja.Value, rejected bool) {
		if rejected {
			s.Promises.Reject(done, reason)
		} else {
			s.Promises.Resolve(done, goja.Undefined())
		}
	}
	if closing == nil {
		settle(thrown, thrown != nil)
	} else {
		s.Promises.Watch(closing, "the disposed iterator has closed", s.Here(), settle)
	}
	return done.Object
}
