package hostnode

import (
	"fmt"
	"slices"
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
	// passedOn is the instant up to which the loop has acted on the results in forecasts.
	passedOn engine.Instant
	// busyTurns counts the turns in a row in which the loop had more to do than to wait for the pool.
	busyTurns int
}

// operation is a chain of requests, such as readFile's open, stat, read and close. The loop makes
// each request when it takes the result of the one before, so each costs a turn.
type operation struct {
	callback
	origin engine.Origin
	cost   engine.Cost
	// ready is when the present request has its result, and more is how many follow it.
	ready engine.Instant
	more  int
	// chained says that it began with several requests.
	chained bool
	// remote marks a wait for the network. It counts as chained, since it holds no thread.
	remote bool
	// forecast, if set, is when each of the following requests will have its result, should the loop stay idle.
	// Those up to pool.passedOn have been made; ready and more then lag behind.
	forecast []engine.Instant
}

// last is when the last request that is made or forecast has its result.
func (op *operation) last() engine.Instant {
	if len(op.forecast) > 0 {
		return op.forecast[len(op.forecast)-1]
	}
	return op.ready
}

func (t *thread) submit(label string, requests int, work time.Duration, done func()) {
	if requests > 1 {
		label = fmt.Sprintf("%s (%d pool requests)", label, requests)
	}
	t.ActsOn(float64(work.Milliseconds()))
	t.Spend(poolSubmitCost.next(&t.uses.poolCalls))
	origin := t.Here()
	t.request(&operation{
		callback: callback{t.Queue("io", label, origin, 0), done}, origin: origin,
		cost: withWork(poolRequestCost, "work in the thread pool", work/time.Duration(requests)), more: requests - 1, chained: requests > 1,
	})
	t.Spend(poolReturnCost)
}

// request gives an operation's next request to an idle thread, or else to the first that will be.
func (t *thread) request(op *operation) {
	p := &t.pool
	p.operations = append(p.operations, op)
	start, chosen := t.Now(), slices.Index(p.threads[:], nil)
	switch {
	case chosen >= 0:
		op.ready, p.threads[chosen] = t.After(start, op.cost), op
	case op.chained && t.Reduces() && p.flows():
		op.ready = t.After(start, p.costWithWait(op))
	default:
		t.settleForecasts()
		before := t.firstToFinish(p.threads[:])
		op.ready, p.threads[slices.Index(p.threads[:], before)] = t.After(t.Later(start, before.ready), op.cost), op
	}
}

// flows reports whether two threads or more are left to the short requests of chains. Any chain can then
// overtake any other, so it does not matter which thread takes a request.
func (p *pool) flows() bool { return p.threadsForChains() >= 2 }

func (p *pool) threadsForChains() int {
	left := poolThreads
	for _, op := range p.operations {
		if !op.chained {
			if left--; left == 0 {
				break
			}
		}
	}
	return left
}

// costWithWait adds the longest wait for a thread to a request's cost. The pool must flow or have a thread for each operation.
func (p *pool) costWithWait(op *operation) engine.Cost {
	cost := op.cost
	if ahead := len(p.operations) - poolThreads; ahead > 0 {
		cost.Max *= time.Duration(2 + (ahead-1)/p.threadsForChains())
	}
	return cost
}

func (p *pool) freeThread(op *operation) {
	if thread := slices.Index(p.threads[:], op); thread >= 0 {
		p.threads[thread] = nil
	}
}

// firstToFinish decides nothing about the order of the others. It returns nil if there are none.
func (t *thread) firstToFinish(ops []*operation) *operation {
	if len(ops) == 0 {
		return nil
	}
	rest := make([]engine.Instant, len(ops))
	rest[len(ops)-1] = ops[len(ops)-1].last()
	for i := len(ops) - 2; i > 0; i-- {
		rest[i] = t.Earlier(ops[i].last(), rest[i+1])
	}
	for i, op := range ops[:len(ops)-1] {
		question := engine.Question{A: op.task, Yes: "the pool finished {a} before the other work", No: "other work in the pool overtook {a}"}
		if i == len(ops)-2 {
			question = poolRace(op, ops[i+1])
		} else if op.remote {
			question = arrivalRace(op.task, nil)
		}
		if t.NotAfter(op.last(), rest[i+1], question) {
			return op
		}
	}
	return ops[len(ops)-1]
}

func (t *thread) finishesFirst(a, b *operation) bool {
	return t.NotAfter(a.ready, b.ready, poolRace(a, b))
}

func poolRace(a, b *operation) engine.Question {
	if a.remote || b.remote {
		return arrivalRace(a.task, b.task)
	}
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
	t.define(exports, "work", 1, func(c goja.FunctionCall) goja.Value {
		t.Work(estimateRate, int(work(c.Argument(0))))
		return goja.Undefined()
	})
	return exports
}
