package loader

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

// future stands for one of the promises inside Node's loader. A snippet cannot see them, but can count
// their microtasks, and imports that share a module wait on the same ones.
type future struct {
	settled bool
	// failure is nil unless the future was rejected.
	failure goja.Value
	// value is set only for the result of an import.
	value   goja.Value
	waiting []func()
}

func fulfilled() *future { return &future{settled: true} }

func (f *future) fulfil() { f.settle(nil) }

func (f *future) settle(failure goja.Value) {
	if f.settled {
		return
	}
	f.settled, f.failure = true, failure
	for _, notify := range f.waiting {
		notify()
	}
	f.waiting = nil
}

func (f *future) settleLike(other *future) {
	f.value = other.value
	f.settle(other.failure)
}

// onSettled calls notify without a microtask.
func (f *future) onSettled(notify func()) {
	if f.settled {
		notify()
	} else {
		f.waiting = append(f.waiting, notify)
	}
}

// chain is the microtasks of one import.
type chain struct {
	*Loader
	origin engine.Origin
	// label is what the next microtasks are called in the trace.
	label string
	// unseen queues the microtasks while the entry loads: no code of the snippet's is there to count them.
	unseen *[]func()
}

func (c *chain) microtask(label string, run func()) {
	if c.unseen != nil {
		*c.unseen = append(*c.unseen, run)
	} else {
		c.agent.QueueMicrotask(label, c.origin, run)
	}
}

// when runs next in a microtask once f has settled.
func (c *chain) when(f *future, next func()) {
	f.onSettled(func() { c.microtask(c.label, next) })
}

// attempt rejects result with what body throws.
func (c *chain) attempt(result *future, body func()) {
	if thrown := c.agent.Try(body); thrown != nil {
		result.settle(thrown)
	}
}

// async is the call of an asynchronous function, whose body settles the result.
func (c *chain) async(body func(result *future)) *future {
	result := &future{}
	c.attempt(result, func() { body(result) })
	return result
}

// await is an await of f in the function that result belongs to, and rest is the code after it.
func (c *chain) await(result, f *future, rest func()) {
	c.when(f, func() {
		if f.failure != nil {
			result.settle(f.failure)
		} else {
			c.attempt(result, rest)
		}
	})
}

// adopt resolves result with f: one microtask to subscribe, and one to pass the outcome on.
func (c *chain) adopt(result, f *future) {
	c.microtask(c.label, func() { c.when(f, func() { result.settleLike(f) }) })
}

// returning is an asynchronous function that returns f.
func (c *chain) returning(f *future) *future {
	return c.async(func(result *future) { c.adopt(result, f) })
}

// awaiting is an asynchronous function that returns await f.
func (c *chain) awaiting(f *future) *future {
	return c.async(func(result *future) { c.when(f, func() { result.settleLike(f) }) })
}

// all starts count futures in turn, and settles as Promise.all does.
func (c *chain) all(count int, start func(index int) *future) *future {
	result, pending := &future{settled: count == 0}, count
	for i := range count {
		c.await(result, start(i), func() {
			if pending--; pending == 0 {
				result.fulfil()
			}
		})
	}
	return result
}

// resolve fulfils result with a value, or follows the value if it has a then, as a namespace may.
func (c *chain) resolve(result *future, value goja.Value) {
	var then goja.Value
	if object, ok := value.(*goja.Object); ok {
		then = object.Get("then")
	}
	if _, ok := goja.AssertFunction(then); !ok {
		result.value = value
		result.fulfil()
		return
	}
	decided := false
	once := func(decide func(goja.Value)) func(goja.Value) {
		return func(outcome goja.Value) {
			if !decided {
				decided = true
				c.attempt(result, func() { decide(outcome) })
			}
		}
	}
	function := func(decide func(goja.Value)) goja.Value {
		return c.agent.Function("", 1, func(call goja.FunctionCall) goja.Value {
			decide(call.Argument(0))
			return goja.Undefined()
		})
	}
	follow, reject := once(func(next goja.Value) { c.resolve(result, next) }), once(result.settle)
	c.microtask("import() calls the exported then", func() {
		if thrown := c.agent.Try(func() { c.agent.Call(then, value, function(follow), function(reject)) }); thrown != nil {
			reject(thrown)
		}
	})
}
