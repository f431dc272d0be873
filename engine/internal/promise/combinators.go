package promise

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/js"
)

// combination is the state of one call of Promise.all, allSettled, any or race.
type combination struct {
	*System
	result    *capability
	values    []goja.Value
	remaining int
	finish    func(*combination)
	// counter is the cell of remaining. Each value has one writer, which that orders before the reader of all.
	counter footprint.Cell
	join    Join
}

func (s *System) installCombinators() {
	fulfil := func(c *combination) { c.result.resolve(c.Array(c.values)) }
	asItIs := func(v goja.Value) goja.Value { return v }

	s.combinator("all", fulfil, func(c *combination, _, reject goja.Value) (goja.Value, goja.Value) {
		return c.newElement()(asItIs), reject
	})
	s.combinator("allSettled", fulfil, func(c *combination, _, _ goja.Value) (goja.Value, goja.Value) {
		element := c.newElement()
		return element(s.outcomeAs(Fulfilled, "value")), element(s.outcomeAs(Rejected, "reason"))
	})
	s.combinator("any", rejectWithAll, func(c *combination, resolve, _ goja.Value) (goja.Value, goja.Value) {
		return resolve, c.newElement()(asItIs)
	})
	s.combinator("race", func(*combination) {}, func(_ *combination, resolve, reject goja.Value) (goja.Value, goja.Value) {
		return resolve, reject
	})
}

// combinator defines a static method; handlers gives the two arguments of then for each input.
func (s *System) combinator(name string, finish func(*combination), handlers func(c *combination, resolve, reject goja.Value) (goja.Value, goja.Value)) {
	via := "Promise." + name
	s.static(name, 1, func(call goja.FunctionCall) goja.Value {
		constructor, inputs := call.This.(*goja.Object), call.Argument(0)
		c := &combination{System: s, result: s.newPromiseCapability(constructor), remaining: 1, finish: finish}
		if c.result.native != nil {
			c.join = s.scheduler.NewJoin()
		}
		resolve, reject := c.result.functions()
		thrown := s.Catch(func() {
			promiseResolve := js.Callable(constructor.Get("resolve"))
			if promiseResolve == nil {
				s.ThrowTypeError("Promise resolve or reject function is not callable")
			}
			s.forEach(inputs, func(input goja.Value) {
				next := js.Invoke(promiseResolve, constructor, input)
				onFulfilled, onRejected := handlers(c, resolve, reject)
				s.nextDependant = c.dependant(via)
				s.invokeThen(next, via, onFulfilled, onRejected)
			})
			c.countDown()
		})
		if thrown != nil {
			c.result.reject(thrown)
		}
		return c.result.object
	})
}

func (s *System) forEach(iterable goja.Value, visit func(goja.Value)) {
	var method js.Native
	if !js.IsNullish(iterable) {
		method = js.Callable(iterable.ToObject(s.Runtime).GetSymbol(goja.SymIterator))
	}
	if method == nil {
		s.ThrowTypeError("%s is not iterable (cannot read property Symbol(Symbol.iterator))", js.DescribeWithType(iterable))
	}
	source := s.openIterator(iterable, method, "Symbol.iterator")
	for {
		result := s.iteratorResult(s.Call(source.next, source.object))
		if js.Get(result, "done").ToBoolean() {
			return
		}
		value := js.Get(result, "value")
		if thrown := s.Catch(func() { visit(value) }); thrown != nil {
			source.closeQuietly()
			panic(thrown)
		}
	}
}

// newElement reserves the next place in the result. It returns a maker of functions that fill it, once.
func (c *combination) newElement() func(convert handler) goja.Value {
	var alreadyCalled latch
	index := len(c.values)
	c.values = append(c.values, goja.Undefined())
	c.remaining++
	c.footprint.Write(&c.counter)
	return func(convert handler) goja.Value {
		return c.closure(1, func(call goja.FunctionCall) goja.Value {
			if alreadyCalled.close(c.footprint) {
				c.values[index] = convert(call.Argument(0))
				c.countDown()
			}
			return goja.Undefined()
		})
	}
}

func (c *combination) countDown() {
	c.remaining--
	c.footprint.Add(&c.counter, -1)
	// Other events can come before one that is postponed, as they cannot in a real run. That is not worth it for a few.
	const many = 4
	if c.join != nil && len(c.values) >= many && c.join.Arrive() {
		if c.remaining == 0 {
			c.join.Postpone(func() { c.finish(c) })
		}
	} else if c.footprint.Test(&c.counter, uint64(min(c.remaining, 1))); c.remaining == 0 {
		c.finish(c)
	}
}

func (s *System) outcomeAs(state State, key string) handler {
	return func(v goja.Value) goja.Value {
		outcome := s.NewObject()
		js.Put(outcome, "status", s.ToValue(string(state)))
		js.Put(outcome, key, v)
		return outcome
	}
}

func rejectWithAll(c *combination) {
	c.result.reject(c.Construct(c.ErrorClass("AggregateError"), c.Array(c.values), c.ToValue("All promises were rejected")))
}
