package promise

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/snippet"
)

const noThrowMethod = "The iterator does not provide a 'throw' method."

// iteratorRecord is the specification's Iterator Record.
type iteratorRecord struct {
	object *goja.Object
	next   goja.Value
}

// AsyncIterator is the iterator of a for await loop or a yield*, over an async or a sync iterable.
type AsyncIterator struct {
	js.Opaque
	async *Async
	iteratorRecord
	sync bool
	// open is set while the loop's body runs, when leaving the loop must close the iterator.
	open bool
	// Item is the value of the current iteration.
	Item goja.Value
}

// GetAsyncIterator is GetIterator(iterable, async). It returns nil if the value is not iterable.
func (a *Async) GetAsyncIterator(iterable goja.Value) *AsyncIterator {
	if js.IsNullish(iterable) {
		a.ThrowTypeError("Cannot read properties of %s (reading 'Symbol(Symbol.asyncIterator)')", iterable)
	}
	object, it, symbolName := iterable.ToObject(a.Runtime), &AsyncIterator{Opaque: js.NewOpaque(), async: a}, "Symbol.asyncIterator"
	method := object.GetSymbol(goja.SymAsyncIterator)
	if js.IsNullish(method) {
		method, it.sync, symbolName = object.GetSymbol(goja.SymIterator), true, "Symbol.iterator"
	}
	open := js.Callable(method)
	if open == nil {
		return nil
	}
	it.iteratorRecord = a.promises.openIterator(iterable, open, symbolName)
	return it
}

// OpenAsync is GetIterator(iterable, async) for built-in libraries. The result has next, and close,
// which returns what to await inside an array, or undefined if the iterator has no return method.
func (a *Async) OpenAsync(iterable goja.Value) goja.Value {
	it := a.GetAsyncIterator(iterable)
	if it == nil {
		a.ThrowTypeError("%s is not async iterable", js.Describe(iterable))
	}
	object := a.NewObject()
	a.Method(object, "next", 0, func(goja.FunctionCall) goja.Value { return it.call(normal) })
	a.Method(object, "close", 0, func(goja.FunctionCall) goja.Value {
		if pending := it.call(abruptReturn); pending != nil {
			return a.Array([]goja.Value{pending})
		}
		return goja.Undefined()
	})
	return object
}

func (s *System) openIterator(iterable goja.Value, method js.Native, symbolName string) iteratorRecord {
	object, ok := js.Invoke(method, iterable).(*goja.Object)
	if !ok {
		s.ThrowTypeError("Result of the %s method is not an object", symbolName)
	}
	return iteratorRecord{object, js.Get(object, "next")}
}

func (s *System) iteratorResult(v goja.Value) *goja.Object {
	object, ok := v.(*goja.Object)
	if !ok {
		s.ThrowTypeError("Iterator result %s is not an object", js.Describe(v))
	}
	return object
}

func (s *System) createIteratorResult(value goja.Value, done bool) *goja.Object {
	result := s.NewObject()
	js.Put(result, "value", value)
	js.Put(result, "done", s.ToValue(done))
	return result
}

// callMethod calls next, throw or return. It returns nil if the iterator lacks throw or return.
func (s *System) callMethod(it iteratorRecord, kind completionKind, args ...goja.Value) goja.Value {
	method := it.next
	if kind != normal {
		if method = it.object.Get(resumerNames[kind]); js.IsNullish(method) {
			return nil
		}
	}
	return s.Call(method, it.object, args...)
}

// closeQuietly is IteratorClose after a throw, which wins over any error from closing.
func (s *System) closeQuietly(it iteratorRecord) {
	s.Catch(func() { s.callMethod(it, abruptReturn) })
}

// call returns what to await for a request, or nil if the iterator lacks the method.
func (it *AsyncIterator) call(kind completionKind, args ...goja.Value) goja.Value {
	s := it.async
	if !it.sync {
		return s.promises.callMethod(it.iteratorRecord, kind, args...)
	}
	p := s.promises.New()
	if thrown := s.Catch(func() { it.callSync(p, kind, args) }); thrown != nil {
		s.promises.Reject(p, thrown)
	}
	return p.Object
}

// callSync is the methods of %AsyncFromSyncIteratorPrototype%.
func (it *AsyncIterator) callSync(p *Promise, kind completionKind, args []goja.Value) {
	s := it.async
	closeOnRejection := kind != abruptReturn && !s.promises.quirks.RejectionLeavesSyncIteratorOpen
	var result goja.Value
	if thrown := s.Catch(func() {
		if result = s.promises.callMethod(it.iteratorRecord, kind, args...); result != nil {
			it.continueFromSync(p, s.promises.iteratorResult(result), closeOnRejection)
		}
	}); thrown != nil {
		// Unlike the specification, V8 closes the iterator after its own faults too.
		if closeOnRejection {
			s.promises.closeQuietly(it.iteratorRecord)
		}
		s.promises.Reject(p, thrown)
		return
	}
	switch argument := (goja.FunctionCall{Arguments: args}).Argument(0); {
	case result != nil:
	case kind == abruptReturn:
		s.promises.Resolve(p, s.promises.createIteratorResult(argument, true))
	case s.promises.quirks.RejectionLeavesSyncIteratorOpen:
		s.promises.Reject(p, argument)
	default:
		closed := s.promises.callMethod(it.iteratorRecord, abruptReturn)
		if _, isObject := closed.(*goja.Object); closed != nil && !isObject {
			s.ThrowTypeError("return called on non-object")
		}
		s.ThrowTypeError(noThrowMethod)
	}
}

// continueFromSync is AsyncFromSyncIteratorContinuation.
func (it *AsyncIterator) continueFromSync(p *Promise, result *goja.Object, closeOnRejection bool) {
	s := it.async
	done := js.Get(result, "done").ToBoolean()
	value := js.Get(result, "value")
	fail := func(reason goja.Value) {
		if closeOnRejection && !done {
			s.promises.closeQuietly(it.iteratorRecord)
		}
		s.promises.Reject(p, reason)
	}
	var wrapper *Promise
	if thrown := s.Catch(func() { wrapper = s.awaitable(value) }); thrown != nil {
		fail(thrown)
		return
	}
	s.promises.Watch(wrapper, "unwrap the sync iterator's value", s.promises.scheduler.Here(), func(unwrapped goja.Value, rejected bool) {
		if rejected {
			fail(unwrapped)
		} else {
			s.promises.Resolve(p, s.promises.createIteratorResult(unwrapped, done))
		}
	})
}

// close is AsyncIteratorClose; then receives a throw if closing failed.
func (it *AsyncIterator) close(co *coroutine, origin snippet.Origin, then func(completion)) {
	var pending goja.Value
	if thrown := co.Catch(func() { pending = it.call(abruptReturn) }); thrown != nil {
		then(completion{throw, thrown})
		return
	}
	if pending == nil {
		then(completion{normal, goja.Undefined()})
		return
	}
	co.await(pending, co.name+" resumes after closing the iterator", origin, func(closed completion) {
		if closed.kind == normal {
			if thrown := co.Catch(func() { co.promises.iteratorResult(closed.value) }); thrown != nil {
				closed = completion{throw, thrown}
			}
		}
		then(closed)
	})
}
