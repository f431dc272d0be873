package promise

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/js"
	"evloop/engine/internal/snippet"
)

type generatorState int

const (
	suspendedStart generatorState = iota
	suspendedYield
	executing
	completed
)

// asyncGenerator is the internal slots of an async generator object:
// https://tc39.es/ecma262/#sec-asyncgenerator-objects
type asyncGenerator struct {
	js.Opaque
	co    *coroutine
	state generatorState
	queue []generatorRequest
	// afterYield takes the request that resumes a suspended yield.
	afterYield func(completion)
	cell       footprint.Cell
}

type generatorRequest struct {
	completion
	promise *Promise
	origin  snippet.Origin
}

// CallAsyncGenerator is the intrinsic behind a call of an async generator function.
// The function itself is nil where the lowered code cannot name it.
func (a *Async) CallAsyncGenerator(name string, function *goja.Object, body goja.Value) goja.Value {
	g := &asyncGenerator{Opaque: js.NewOpaque(), co: a.newCoroutine(displayName(name, "async generator"), body)}
	g.co.generator = g
	g.co.finish = func(c completion) {
		g.completeStep(c, true)
		g.drainQueue()
	}
	prototype := a.generatorPrototype()
	if function == nil {
		prototype = a.CreateObject(prototype)
	} else if own, ok := a.promises.get(function, "prototype").(*goja.Object); ok {
		prototype = own
	}
	object := a.CreateObject(prototype)
	a.State.Add(object, g)
	return object
}

func (a *Async) generatorPrototype() *goja.Object {
	if a.asyncGeneratorPrototype != nil {
		return a.asyncGeneratorPrototype
	}
	iteratorPrototype := a.NewObject()
	self := a.Function("[Symbol.asyncIterator]", 0, func(c goja.FunctionCall) goja.Value { return c.This })
	js.Must(iteratorPrototype.DefineDataPropertySymbol(goja.SymAsyncIterator, self, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	if a.ExtendIterators != nil {
		a.ExtendIterators(iteratorPrototype)
	}

	a.asyncGeneratorPrototype = a.CreateObject(iteratorPrototype)
	for _, kind := range []completionKind{normal, abruptReturn, throw} {
		a.Method(a.asyncGeneratorPrototype, resumerNames[kind], 1, func(c goja.FunctionCall) goja.Value {
			return a.enqueueRequest(c.This, completion{kind, c.Argument(0)})
		})
		a.promises.touches.Trust(a.asyncGeneratorPrototype.Get(resumerNames[kind]))
	}
	a.promises.touches.Trust(self)
	a.Tag(a.asyncGeneratorPrototype, "AsyncGenerator")
	return a.asyncGeneratorPrototype
}

func (a *Async) enqueueRequest(receiver goja.Value, request completion) goja.Value {
	p := a.promises.New()
	g, ok := a.State.Of(receiver).(*asyncGenerator)
	if !ok {
		a.promises.Reject(p, a.NewError("TypeError", resumerNames[request.kind]+" method called on incompatible receiver "+js.Describe(receiver)))
		return p.Object
	}
	a.promises.footprint.Write(&g.cell)
	g.queue = append(g.queue, generatorRequest{request, p, a.scheduler.Here()})
	switch {
	case g.state == executing:
	case g.state == suspendedYield:
		g.state = executing
		g.afterYield(request)
	case g.state == suspendedStart && request.kind == normal:
		g.state = executing
		g.co.resume(request)
	default:
		g.drainQueue()
	}
	return p.Object
}

func (g *asyncGenerator) completeStep(c completion, done bool) {
	g.co.promises.footprint.Write(&g.cell)
	p := g.queue[0].promise
	g.queue = g.queue[1:]
	if c.kind == throw {
		g.co.promises.Reject(p, c.value)
	} else {
		g.co.promises.Resolve(p, createIteratorResult(g.co.Realm, c.value, done))
	}
}

// drainQueue answers the requests of a generator whose body will not run again.
func (g *asyncGenerator) drainQueue() {
	g.state = executing
	for len(g.queue) > 0 {
		switch request := g.queue[0]; request.kind {
		case normal:
			g.completeStep(completion{normal, goja.Undefined()}, true)
		case throw:
			g.completeStep(request.completion, true)
		case abruptReturn:
			g.co.await(request.value, g.co.name+" takes the value of return()", request.origin, g.co.finish)
			return
		}
	}
	g.state = completed
}

// yield is AsyncGeneratorYield. It goes on at once if a request is waiting.
func (g *asyncGenerator) yield(value goja.Value, then func(completion)) {
	g.completeStep(completion{normal, value}, false)
	g.afterYield = then
	if len(g.queue) == 0 {
		g.state = suspendedYield
		return
	}
	then(g.queue[0].completion)
}

// awaitReturnValue is the part of AsyncGeneratorUnwrapYieldResumption that handles return().
func (g *asyncGenerator) awaitReturnValue(value goja.Value, origin snippet.Origin, then func(completion)) {
	g.co.await(value, g.co.name+" resumes to return", origin, func(awaited completion) {
		if awaited.kind == normal {
			awaited.kind = abruptReturn
		}
		then(awaited)
	})
}

// Yield is the intrinsic behind a yield expression in an async generator.
func (a *Async) Yield(value goja.Value) {
	origin := a.scheduler.Here()
	a.suspend(func(co *coroutine) {
		co.await(value, co.name+" yields", origin, func(awaited completion) {
			if awaited.kind == throw {
				co.resume(awaited)
				return
			}
			co.generator.yield(awaited.value, func(received completion) {
				if received.kind == abruptReturn {
					co.generator.awaitReturnValue(received.value, origin, co.resume)
				} else {
					co.resume(received)
				}
			})
		})
	})
}

// AwaitReturn is the intrinsic behind the return of a value in an async generator.
func (a *Async) AwaitReturn(value goja.Value) {
	origin := a.scheduler.Here()
	a.suspend(func(co *coroutine) { co.await(value, co.name+" returns", origin, co.resume) })
}
