package hostnode

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
)

// network holds the requests of fetch. Once sent, each waits among the pool's operations, but takes no thread.
type network struct {
	// unsent requests go out when the loop next polls, so no response is there at that poll.
	unsent []*operation
	// connected says that a request has gone out before.
	connected bool
}

func (t *thread) sendRequests() {
	for _, op := range t.network.unsent {
		op.ready = t.After(t.Now(), op.cost)
		t.pool.operations = append(t.pool.operations, op)
		t.network.connected = true
	}
	t.network.unsent = nil
}

// awaitPacket calls done in a poll phase, and returns the JavaScript function that cancels it.
func (t *thread) awaitPacket(label string, cost engine.Cost, done goja.Value) goja.Value {
	op := &operation{
		callback: callback{t.Queue("io", label, t.Here(), 0), func() { t.Call(done, nil) }}, origin: t.Here(),
		cost: cost, chained: true, remote: true,
	}
	t.network.unsent = append(t.network.unsent, op)
	return t.Runtime().ToValue(func(call) goja.Value {
		// If the poll phase has taken it already, it still runs.
		op.body = func() {}
		for _, list := range []*[]*operation{&t.network.unsent, &t.pool.operations} {
			if i := slices.Index(*list, op); i >= 0 {
				*list = slices.Delete(*list, i, i+1)
				t.Drop(op.task)
			}
		}
		return goja.Undefined()
	})
}

// responseLatency takes a stub's latency in milliseconds, or undefined.
func (t *thread) responseLatency(stated goja.Value) engine.Cost {
	switch {
	case !goja.IsUndefined(stated):
		return statedResponseCost(time.Duration(stated.ToFloat() * float64(ms)))
	case !t.network.connected:
		return firstResponseCost
	}
	return responseCost
}

// bodyLags decides whether a body came apart from its headers. That shows only if something else could run between.
func (t *thread) bodyLags(headers engine.Instant, label string) bool {
	if t.Reduces() && !t.alive() && !t.drainOwed() {
		return false
	}
	soon := engine.Question{Yes: label + " was called soon after the headers came", No: label + " was called once the body had come"}
	return t.NotAfter(t.Now(), headers.Add(lateBodyCost.Max), soon) && t.Choose(2, func(int) engine.Question {
		return engine.Question{Yes: "the body for " + label + " arrived later than its headers"}
	}) == 1
}

// networkExports is "native/network", which js/host/network.js uses.
func (t *thread) networkExports() goja.Value {
	rt := t.Runtime()
	exports := rt.NewObject()
	t.define(exports, "loadLibrary", 0, func(call) goja.Value {
		t.chargeLoading("fetch", undici)
		return goja.Undefined()
	})
	t.define(exports, "send", 3, func(c call) goja.Value {
		return t.awaitPacket(c.Argument(0).String(), t.responseLatency(c.Argument(1)), c.Argument(2))
	})
	t.define(exports, "awaitBody", 2, func(c call) goja.Value {
		return t.awaitPacket(c.Argument(0).String(), lateBodyCost, c.Argument(1))
	})
	t.define(exports, "now", 0, func(call) goja.Value { return rt.ToValue(t.Now()) })
	t.define(exports, "bodyLags", 2, func(c call) goja.Value {
		return rt.ToValue(t.bodyLags(c.Argument(0).Export().(engine.Instant), c.Argument(1).String()))
	})
	return exports
}

// arrivalRace words a comparison that involves the network, of which b may be nil.
func arrivalRace(a, b *engine.Task) engine.Question {
	if b == nil {
		return engine.Question{A: a, Yes: "{a} arrived early", No: "{a} arrived late"}
	}
	return engine.Question{A: a, B: b, Yes: "{a} was ready before {b}", No: "{b} was ready before {a}"}
}
