package promise

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// Advance is the intrinsic at the head of a for await loop. The coroutine resumes with whether there is an Item.
func (it *AsyncIterator) Advance() {
	s := it.system
	it.open = false
	origin, pending := s.scheduler.Here(), it.call(normal)
	s.suspension = func(co *coroutine) {
		co.await(pending, co.name+" resumes in for await", origin, func(next completion) {
			if next.kind == throw {
				co.resume(next)
				return
			}
			if co.attempt(func() { it.read(next.value) }) {
				co.resume(completion{normal, s.ToValue(it.open)})
			}
		})
	}
}

func (it *AsyncIterator) read(next goja.Value) {
	result := it.system.iteratorResult(next)
	if !js.Get(result, "done").ToBoolean() {
		it.Item = js.Get(result, "value")
		it.open = true
	}
}

// Leave is the intrinsic at the end of a for await loop. If the body left the loop, it closes the
// iterator; when the body threw, an error from closing is dropped.
func (it *AsyncIterator) Leave(throwing bool) {
	origin, open := it.system.scheduler.Here(), it.open
	it.open = false
	it.system.suspension = func(co *coroutine) {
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
