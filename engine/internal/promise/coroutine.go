package promise

import (
	"container/list"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/snippet"
)

// Async runs async functions and generators, as coroutines on top of promises.
//
// The body of an async function is lowered to a generator. Before each yield it calls an intrinsic
// that leaves a suspension here, which says what the coroutine waits for.
type Async struct {
	*js.Realm
	promises  *System
	scheduler Scheduler
	quirks    Quirks

	// ExtendIterators, if set, is given the prototype of async iterators when that is made.
	ExtendIterators func(prototype *goja.Object)

	suspension suspension
	awaiting   list.List

	resumers                [3]js.Native
	asyncFunction           *goja.Object
	asyncGeneratorFunction  *goja.Object
	asyncGeneratorPrototype *goja.Object
}

// suspension is run as soon as the coroutine has yielded. It must see to it that resume is called.
type suspension func(*coroutine)

// suspend leaves a suspension for the yield that follows.
func (a *Async) suspend(then suspension) {
	a.scheduler.HoldStack(true)
	a.suspension = then
}

type completionKind int

const (
	normal completionKind = iota
	throw
	abruptReturn
)

var resumerNames = [3]string{normal: "next", throw: "throw", abruptReturn: "return"}

type completion struct {
	kind  completionKind
	value goja.Value
}

type coroutine struct {
	*Async
	name   string
	body   goja.Value
	finish func(completion)
	// An async function has a promise, and an async generator a generator.
	promise   *Promise
	generator *asyncGenerator

	resuming bool
	next     *completion
}

// Waiter is an await that has not resumed.
type Waiter struct {
	Name   string
	Origin snippet.Origin
}

// Waiters lists the awaits that have not resumed, oldest first.
func (a *Async) Waiters() (waiters []Waiter) {
	for e := a.awaiting.Front(); e != nil; e = e.Next() {
		waiters = append(waiters, e.Value.(Waiter))
	}
	return waiters
}

// saveResumers comes before those methods are guarded. A coroutine needs no cell, since only its own promises resume it.
func (a *Async) saveResumers() {
	generators := a.Intrinsic("generator").Prototype().Get("prototype").(*goja.Object)
	for kind, method := range resumerNames {
		a.resumers[kind] = js.Callable(generators.Get(method))
	}
}

func (a *Async) newCoroutine(name string, body goja.Value) *coroutine {
	return &coroutine{Async: a, name: name, body: body}
}

// resume runs the body to its next suspension. A suspension may resume it at once,
// so this loops rather than recurses.
func (co *coroutine) resume(with completion) {
	co.next = &with
	if co.resuming {
		return
	}
	co.resuming = true
	defer func() { co.resuming = false }()
	for co.next != nil {
		with, co.next = *co.next, nil
		var result *goja.Object
		thrown := co.Catch(func() { result = js.Invoke(co.resumers[with.kind], co.body, with.value).(*goja.Object) })
		switch {
		case thrown != nil:
			co.finish(completion{throw, thrown})
		case result.Get("done").ToBoolean():
			co.finish(completion{normal, result.Get("value")})
		default:
			co.suspension(co)
			co.scheduler.HoldStack(false)
		}
	}
}

// attempt runs body, and throws into the coroutine whatever body throws.
func (co *coroutine) attempt(body func()) bool {
	thrown := co.Catch(body)
	if thrown != nil {
		co.resume(completion{throw, thrown})
	}
	return thrown == nil
}

// await is the specification's Await, with the rest of the algorithm as a continuation.
func (co *coroutine) await(value goja.Value, label string, origin snippet.Origin, then func(completion)) {
	var p *Promise
	if thrown := co.Catch(func() { p = co.Awaitable(value) }); thrown != nil {
		then(completion{throw, thrown})
		return
	}
	waiter := co.awaiting.PushBack(Waiter{co.name, origin})
	co.promises.watchFor(co, p, label, origin, func(result goja.Value, rejected bool) {
		co.awaiting.Remove(waiter)
		if rejected {
			then(completion{throw, result})
		} else {
			then(completion{normal, result})
		}
	})
}

// Awaitable is the promise that an await of the value waits for.
func (a *Async) Awaitable(value goja.Value) *Promise {
	if _, isObject := value.(*goja.Object); !isObject {
		return &Promise{State: Fulfilled, Result: value} // No script can see it, so it needs no object.
	}
	if p := a.promises.Of(value); p != nil && !a.quirks.AwaitWrapsPromises && a.promises.get(p.Object, "constructor").SameAs(a.promises.Constructor) {
		return p
	}
	p := a.promises.New()
	a.promises.Resolve(p, value)
	return p
}

// Await is the intrinsic behind an await expression.
func (a *Async) Await(value goja.Value) {
	origin := a.scheduler.Here()
	a.suspend(func(co *coroutine) {
		co.await(value, co.name+" resumes after await", origin, co.resume)
	})
}

// AwaitAfter is Await for a wait that the code does not spell out. The step is labelled as coming after what.
func (a *Async) AwaitAfter(value goja.Value, what string, origin snippet.Origin) {
	a.suspend(func(co *coroutine) { co.await(value, co.name+" resumes after "+what, origin, co.resume) })
}

// Drive runs a lowered body as an async function called name, and returns its promise.
func (a *Async) Drive(name string, body goja.Value) *Promise {
	p := a.promises.New()
	co := a.newCoroutine(name, body)
	co.promise = p
	co.finish = func(c completion) { a.promises.conclude(p, c.value, c.kind == throw) }
	co.resume(completion{normal, goja.Undefined()})
	return p
}

// CallAsync is the intrinsic behind a call of an async function; start binds the parameters.
func (a *Async) CallAsync(name string, start func() goja.Value) goja.Value {
	var body goja.Value
	if thrown := a.Catch(func() { body = start() }); thrown != nil {
		p := a.promises.New()
		a.promises.Reject(p, thrown)
		return p.Object
	}
	return a.Drive(displayName(name, "async function"), body).Object
}

func displayName(name, anonymous string) string {
	if name == "" {
		return anonymous
	}
	return name + "()"
}
