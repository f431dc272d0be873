package promise

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/snippet"
)

const noThrowMethod = "The iterator does not provide a 'throw' method."

// iteratorRecord is the specification's Iterator Record.
type iteratorRecord struct {
	system *System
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
	a.promises.touches.ReadSymbol(object, goja.SymAsyncIterator)
	method := object.GetSymbol(goja.SymAsyncIterator)
	if js.IsNullish(method) {
		a.promises.touches.ReadSymbol(object, goja.SymIterator)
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
	a.promises.touches.Trust(object.Get("next"))
	a.promises.touches.Trust(object.Get("close"))
	return object
}

func (s *System) openIterator(iterable goja.Value, method js.Native, symbolName string) iteratorRecord {
	object, ok := js.Invoke(method, iterable).(*goja.Object)
	if !ok {
		s.ThrowTypeError("Result of the %s method is not an object", symbolName)
	}
	return iteratorRecord{s, object, s.get(object, "next")}
}

func (s *System) iteratorResult(v goja.Value) *goja.Object {
	s.touches.ReadOwn(v)
	object, ok := v.(*goja.Object)
	if !ok {
		s.ThrowTypeError("Iterator result %s is not an object", js.Describe(v))
	}
	return object
}

func createIteratorResult(realm *js.Realm, value goja.Value, done bool) *goja.Object {
	result := realm.NewObject()
	js.Put(result, "value", value)
	js.Put(result, "done", realm.ToValue(done))
	return result
}

// callMethod calls next, throw or return. It returns nil if the iterator lacks throw or return.
func (it iteratorRecord) callMethod(kind completionKind, args ...goja.Value) goja.Value {
	method := it.next
	if kind != normal {
		if method = it.system.get(it.object, resumerNames[kind]); js.IsNullish(method) {
			return nil
		}
	}
	return it.system.Call(method, it.object, args...)
}

// closeQuietly is IteratorClose after a throw, which wins over any error from closing.
func (it iteratorRecord) closeQuietly() {
	it.system.Catch(func() { it.callMethod(abruptReturn) })
}

// call returns what to await for a request, or nil if the iterator lacks the method.
func (it *AsyncIterator) call(kind completionKind, args ...goja.Value) goja.Value {
	a := it.async
	if !it.sync {
		return it.callMethod(kind, args...)
	}
	p := a.promises.New()
	if thrown := a.Catch(func() { it.callSync(p, kind, args) }); thrown != nil {
		a.promises.Reject(p, thrown)
	}
	return p.Object
}

// callSync is the methods of %AsyncFromSyncIteratorPrototype%.
func (it *AsyncIterator) callSync(p *Promise, kind completionKind, args []goja.Value) {
	a := it.async
	closeOnRejection := kind != abruptReturn && !a.quirks.RejectionLeavesSyncIteratorOpen
	var result goja.Value
	if thrown := a.Catch(func() {
		if result = it.callMethod(kind, args...); result != nil {
			it.continueFromSync(p, a.promises.iteratorResult(result), closeOnRejection)
		}
	}); thrown != nil {
		// Unlike the specification, V8 closes the iterator after its own faults too.
		if closeOnRejection {
			it.closeQuietly()
		}
		a.promises.Reject(p, thrown)
		return
	}
	switch argument := (goja.FunctionCall{Arguments: args}).Argument(0); {
	case result != nil:
	case kind == abruptReturn:
		a.promises.Resolve(p, createIteratorResult(a.Realm, argument, true))
	case a.quirks.RejectionLeavesSyncIteratorOpen:
		a.promises.Reject(p, argument)
	default:
		closed := it.callMethod(abruptReturn)
		if _, isObject := closed.(*goja.Object); closed != nil && !isObject {
			a.ThrowTypeError("return called on non-object")
		}
		a.ThrowTypeError(noThrowMethod)
	}
}

// continueFromSync is AsyncFromSyncIteratorContinuation.
func (it *AsyncIterator) continueFromSync(p *Promise, result *goja.Object, closeOnRejection bool) {
	a := it.async
	done := js.Get(result, "done").ToBoolean()
	value := js.Get(result, "value")
	fail := func(reason goja.Value) {
		if closeOnRejection && !done {
			it.closeQuietly()
		}
		a.promises.Reject(p, reason)
	}
	var wrapper *Promise
	if thrown := a.Catch(func() { wrapper = a.Awaitable(value) }); thrown != nil {
		fail(thrown)
		return
	}
	a.promises.Watch(wrapper, "unwrap the sync iterator's value", a.scheduler.Here(), func(unwrapped goja.Value, rejected bool) {
		if rejected {
			fail(unwrapped)
		} else {
			a.promises.Resolve(p, createIteratorResult(a.Realm, unwrapped, done))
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

// Advance is the intrinsic at the head of a for await loop. The coroutine resumes with whether there is an Item.
func (it *AsyncIterator) Advance(endsIteration bool) {
	a := it.async
	if endsIteration {
		it.EndIteration()
	}
	origin, pending := a.scheduler.Here(), it.call(normal)
	a.suspend(func(co *coroutine) {
		co.await(pending, co.name+" resumes in for await", origin, func(next completion) {
			if next.kind == throw {
				co.resume(next)
				return
			}
			var hasItem bool
			if co.attempt(func() { hasItem = it.read(next.value) }) {
				co.resume(completion{normal, a.ToValue(hasItem)})
			}
		})
	})
}

// EndIteration is the intrinsic after which leaving the loop does not close the iterator.
func (it *AsyncIterator) EndIteration() { it.open = false }

func (it *AsyncIterator) read(next goja.Value) (hasItem bool) {
	result := it.system.iteratorResult(next)
	if js.Get(result, "done").ToBoolean() {
		return false
	}
	it.Item, it.open = js.Get(result, "value"), true
	return true
}

// Leave is the intrinsic at the end of a for await loop. If the body left the loop, it closes the
// iterator; when the body threw, an error from closing is dropped.
func (it *AsyncIterator) Leave(throwing bool) {
	origin, open := it.async.scheduler.Here(), it.open
	it.open = false
	it.async.suspend(func(co *coroutine) {
		if !open {
			co.resume(completion{normal, goja.Undefined()})
			return
		}
		it.close(co, origin, func(closed completion) {
			if throwing {
				closed.kind = normal
			}
			co.resume(closed)
		})
	})
}
