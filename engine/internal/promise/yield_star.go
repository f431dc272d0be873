package promise

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/snippet"
)

// delegation is one evaluation of yield* in an async generator.
type delegation struct {
	*coroutine
	inner  *AsyncIterator
	origin snippet.Origin
}

// YieldStar is the intrinsic behind yield* in an async generator.
func (a *Async) YieldStar(inner *AsyncIterator) {
	origin := a.scheduler.Here()
	a.suspend(func(co *coroutine) {
		d := &delegation{co, inner, origin}
		d.forward(completion{normal, goja.Undefined()})
	})
}

// forward passes a request on to the inner iterator.
func (d *delegation) forward(received completion) {
	var pending goja.Value
	if !d.attempt(func() { pending = d.inner.call(received.kind, received.value) }) {
		return
	}
	switch {
	case pending != nil:
		d.await(pending, d.name+" gets a result in yield*", d.origin, func(result completion) { d.take(received.kind, result) })
	case received.kind == abruptReturn:
		d.returnWith(received.value)
	default:
		d.inner.close(d.coroutine, d.origin, func(closed completion) {
			if closed.kind != throw {
				closed = completion{throw, d.NewError("TypeError", noThrowMethod)}
			}
			d.resume(closed)
		})
	}
}

func (d *delegation) take(request completionKind, result completion) {
	if result.kind == throw {
		d.resume(result)
		return
	}
	var done bool
	var value goja.Value
	if !d.attempt(func() {
		object := d.promises.iteratorResult(result.value)
		done = js.Get(object, "done").ToBoolean()
		value = js.Get(object, "value")
	}) {
		return
	}
	switch {
	case done && request == abruptReturn:
		d.resume(completion{abruptReturn, value})
	case done:
		d.resume(completion{normal, value})
	case d.quirks.YieldStarAwaitsValues:
		d.await(value, d.name+" yields", d.origin, func(awaited completion) {
			if awaited.kind == throw {
				d.forward(awaited)
			} else {
				d.generator.yield(awaited.value, d.receive)
			}
		})
	default:
		d.generator.yield(value, d.receive)
	}
}

func (d *delegation) receive(received completion) {
	if received.kind != abruptReturn {
		d.forward(received)
		return
	}
	d.generator.awaitReturnValue(received.value, d.origin, func(awaited completion) {
		if awaited.kind == throw && d.quirks.YieldStarResumesAfterRejectedReturn {
			awaited.kind = normal
		}
		d.forward(awaited)
	})
}

// returnWith ends the generator when the inner iterator has no return method.
func (d *delegation) returnWith(value goja.Value) {
	if d.quirks.YieldStarReturnsAtOnce {
		d.resume(completion{abruptReturn, value})
		return
	}
	d.generator.awaitReturnValue(value, d.origin, d.resume)
}
