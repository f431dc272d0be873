package hostnode

import (
	"fmt"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
)

const poolThreads = 4

// pool is libuv's thread pool.
type pool struct {
	// operations are in the order in which their present requests were made.
	operations []*operation
	// threads holds the last request of each thread, until the loop has taken its result.
	threads [poolThreads]*operation
}

// operation is a chain of requests, such as readFile's open, stat, read and close. The loop makes
// each request when it takes the result of the one before, so each costs a turn.
type operation struct {
	callback
	cost engine.Cost
	// ready is when the present request has its result, and more is how many follow it.
	ready engine.Instant
	more  int
}

func (t *thread) submit(label string, requests int, work time.Duration, done func()) {
	if requests > 1 {
		label = fmt.Sprintf("%s (%d pool requests)", label, requests)
	}
	t.Spend(poolSubmitCost.next(&t.uses.poolCalls))
	t.request(&operation{
		callback: callback{t.Queue("io", label, t.Here(), 0), done},
		cost:     withWork(poolRequestCost, "work in the thread pool", work/time.Duration(requests)), more: requests - 1,
	})
}

// request gives an operation's next request to an idle thread, or else to the first that will be.
func (t *thread) request(op *operation) {
	start, threads := t.Now(), &t.pool.threads
	chosen := t.pool.threadOf(nil)
	if chosen < 0 {
		chosen = 0
		for i := 1; i < poolThreads; i++ {
			if !t.finishesFirst(threads[chosen], threads[i]) {
				chosen = i
			}
		}
		start = t.Later(start, threads[chosen].ready)
	}
	op.ready, threads[chosen] = t.After(start, op.cost), op
	t.pool.operations = append(t.pool.operations, op)
}

// threadOf returns the thread whose last request is an operation's, or -1.
func (p *pool) threadOf(op *operation) int {
	for i, last := range p.threads {
		if last == op {
			return i
		}
	}
	return -1
}

func (t *thread) finishesFirst(a, b *operation) bool {
	return t.NotAfter(a.ready, b.ready, poolRace(a, b))
}

func poolRace(a, b *operation) engine.Question {
	return engine.Question{
		A: a.task, B: b.task, Yes: "the pool worked faster for {a} than for {b}", No: "the pool worked faster for {b} than for {a}",
	}
}

// poolExports is "native/pool".
func (t *thread) poolExports() goja.Value {
	number := func(v goja.Value, unset float64) float64 {
		if v == nil || goja.IsUndefined(v) {
			return unset
		}
		return v.ToFloat()
	}
	work := func(v goja.Value) time.Duration { return time.Duration(number(v, 0) * float64(ms)) }
	exports := t.Runtime().NewObject()
	t.define(exports, "submit", 2, func(c goja.FunctionCall) goja.Value {
		options, done := c.Argument(0).(*goja.Object), c.Argument(1)
		t.submit(options.Get("label").String(), int(number(options.Get("requests"), 1)), work(options.Get("workMs")), func() { t.Call(done, nil) })
		return goja.Undefined()
	})
	t.define(exports, "block", 1, func(c goja.FunctionCall) goja.Value {
		t.Spend(withWork(systemCallCost, "synchronous work", work(c.Argument(0))))
		return goja.Undefined()
	})
	return exports
}
