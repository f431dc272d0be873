package promise

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// Advance is the intrinsic at the head of a for await loop. The coroutine resumes with whether there is an Item.
func (it *AsyncIterator) Advance(endsIteration bool) {
	s := it.async
	if endsIteration {
		it.EndIteration()
	}
	origin, pending := s.promises.scheduler.Here(), it.call(normal)
	s.promises.scheduler.HoldStack(true)
	s.suspension = func(co *coroutine) {
		co.await(pending, co.name+" resumes in for await", origin, func(next completion) {
			if next.kind == throw {
				co.resume(next)
				return
			}
			var hasItem bool
			if co.attempt(func() { hasItem = it.read(next.value) }) {
				co.resume(completion{normal, s.ToValue(hasItem)})
			}
		})
	}
}

// EndIteration is the intrinsic after which leaving the loop does not close the iterator.
func (it *AsyncIterator) EndIteration() { it.open = false }

func (it *AsyncIterator) read(next goja.Value) (hasItem bool) {
	result := it.async.promises.iteratorResult(next)
	if js.Get(result, "done").ToBoolean() {
		return false
	}
	it.Item, it.open = js.Get(result, "value"), true
	return true
}

// Leave is the intrinsic at the end of a for await loop. If the body left the loop, it closes the
// iterator; when the body threw, an error from closing is dropped.
func (it *AsyncIterator) Leave(throwing bool) {
	origin, open := it.async.promises.scheduler.Here(), it.open
	it.open = false
	it.async.promises.scheduler.HoldStack(true)
	it.async.suspension = func(co *coroutine) {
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
	}
}
