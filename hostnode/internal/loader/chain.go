package loader

import (
	"path"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/hostnode/internal/profile"
	"evloop/hostnode/internal/resolve"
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
	esm    *esModules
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
		c.esm.agent.QueueMicrotask(label, c.origin, func() {
			c.esm.agent.Footprint.TouchAll()
			run()
		})
	}
}

// when runs next in a microtask once f has settled.
func (c *chain) when(f *future, next func()) {
	f.onSettled(func() { c.microtask(c.label, next) })
}

// attempt rejects result with what body throws.
func (c *chain) attempt(result *future, body func()) {
	if thrown := c.esm.agent.Try(body); thrown != nil {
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
		return c.esm.agent.Function("", 1, func(call goja.FunctionCall) goja.Value {
			decide(call.Argument(0))
			return goja.Undefined()
		})
	}
	follow, reject := once(func(next goja.Value) { c.resolve(result, next) }), once(result.settle)
	c.microtask("import() calls the exported then", func() {
		if thrown := c.esm.agent.Try(func() { c.esm.agent.Call(then, value, function(follow), function(reject)) }); thrown != nil {
			reject(thrown)
		}
	})
}

// Before Node 24, a graph is loaded by asynchronous functions, whose awaits the futures here stand for.

// requestsPerRead is what fs.promises.readFile asks of the pool: open, fstat, read and close.
const requestsPerRead = 4

// findJob resolves a specifier, and a microtask later stores its job, new or cached, in found.
func (c *chain) findJob(specifier, attribute string, parent resolve.Location, found **job) *future {
	return c.async(func(result *future) {
		where := c.esm.resolver.FindImported(specifier, parent)
		c.await(result, fulfilled(), func() {
			key := jobKey{where.URL, attribute}
			if c.esm.jobs[key] == nil {
				j := &job{Location: where}
				j.made = c.make(j, attribute)
				c.esm.jobs[key], j.found = j, c.findDependencies(j)
			}
			*found = c.esm.jobs[key]
			result.fulfil()
		})
	})
}

// make starts to make a job's module.
func (c *chain) make(j *job, attribute string) *future {
	if !c.esm.profile.Pipeline.UsesPool() {
		c.esm.loadAtOnce(j, attribute)
		return fulfilled()
	}
	return c.async(func(result *future) {
		if c.esm.profile.Pipeline == profile.PooledAndTranslated {
			c.await(result, c.awaiting(c.checkThenRead(j, attribute)), func() { c.translateLater(result, j) })
			return
		}
		c.await(result, c.returning(c.readThenCheck(j, attribute)), func() {
			c.esm.translate(j)
			result.fulfil()
		})
	})
}

// checkThenRead is the loading of Node 18.
func (c *chain) checkThenRead(j *job, attribute string) *future {
	return c.async(func(result *future) {
		c.esm.resolver.CheckScheme(j.Location)
		load := func() {
			if j.IsData() && j.Format == resolve.Unknown {
				c.readText(result, j, func() { c.esm.resolver.CheckFormat(j.Location, attribute) })
				return
			}
			c.esm.resolver.CheckFormat(j.Location, attribute)
			c.readText(result, j, result.fulfil)
		}
		// The resolver leaves the format of these for the loader to await.
		if j.IsData() || j.SpelledAsURL {
			c.await(result, fulfilled(), load)
		} else {
			load()
		}
	})
}

// readThenCheck is the loading of Node 20.
func (c *chain) readThenCheck(j *job, attribute string) *future {
	return c.async(func(result *future) {
		c.esm.resolver.CheckScheme(j.Location)
		check := func() {
			c.esm.resolver.CheckFormat(j.Location, attribute)
			result.fulfil()
		}
		if j.IsData() {
			c.readText(result, j, func() { c.await(result, fulfilled(), check) })
		} else {
			c.readText(result, j, check)
		}
	})
}

// readText reads a job's text and then runs rest. CommonJS is left for require to read.
func (c *chain) readText(result *future, j *job, rest func()) {
	finish := func() {
		c.esm.readSource(j)
		rest()
	}
	switch {
	case j.Format == resolve.Builtin, j.Format == resolve.CommonJS:
		finish()
	case j.IsData():
		c.await(result, fulfilled(), finish)
	default:
		c.await(result, c.background("reads "+path.Base(j.File), requestsPerRead), finish)
	}
}

func (c *chain) background(what string, requests int) *future {
	if c.unseen != nil {
		return fulfilled()
	}
	done := &future{}
	c.esm.pool.Submit("import() "+what, requests, 0, func() {
		c.esm.agent.Footprint.TouchAll()
		done.fulfil()
	})
	return done
}

// translateLater resolves result with the work of an asynchronous translator; only JSON's is a plain function.
func (c *chain) translateLater(result *future, j *job) {
	if j.Format == resolve.JSON {
		c.esm.translate(j)
		result.fulfil()
		return
	}
	c.adopt(result, c.async(func(translated *future) {
		translate := func() {
			c.esm.translate(j)
			translated.fulfil()
		}
		if j.Format != resolve.CommonJS || c.esm.lexerReady {
			translate()
			return
		}
		c.await(translated, c.background("loads Node's CommonJS lexer", 1), func() {
			c.esm.lexerReady = true
			translate()
		})
	}))
}

// findDependencies settles once the module of each dependency is made.
func (c *chain) findDependencies(j *job) *future {
	return c.async(func(result *future) {
		c.await(result, j.made, func() {
			requests := j.module.Requests()
			dependencies := make([]*job, len(requests))
			made := make([]*future, len(requests))
			for i, request := range requests {
				made[i] = &future{}
				found := c.findJob(request.Specifier, request.Type, j.Location, &dependencies[i])
				c.await(made[i], found, func() { c.adopt(made[i], dependencies[i].made) })
			}
			c.await(result, c.all(len(made), func(i int) *future { return made[i] }), func() {
				j.dependencies = dependencies
				j.provide()
				if c.esm.profile.Pipeline == profile.PooledAndTranslated {
					c.adopt(result, c.all(len(made), func(int) *future { return fulfilled() }))
				} else {
					result.fulfil()
				}
			})
		})
	})
}

// reload reads a job's text again, with no word from the resolver about its format.
func (c *chain) reload(j *job) *future {
	again := &job{Location: j.Location}
	if c.esm.profile.Pipeline == profile.PooledAndTranslated {
		return c.awaiting(c.async(func(result *future) {
			c.await(result, fulfilled(), func() { c.readText(result, again, result.fulfil) })
		}))
	}
	if again.Format == resolve.CommonJS {
		again.Format = resolve.Undecided
	}
	return c.returning(c.readThenCheck(again, ""))
}
