package hostnode

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

// schedulingAPI is the state behind setTimeout and its kin.
type schedulingAPI struct {
	exports                              *goja.Object
	timeoutPrototype, immediatePrototype *goja.Object
	// label, if set, names the next thing that is scheduled.
	label string
	// ids counts handles, and byID holds the timers whose id the snippet has asked for.
	ids                       int32
	byID                      map[string]*timer
	warnedNegative, warnedNaN bool
}

type call = goja.FunctionCall

// scheduling returns the functions that put a snippet's callbacks in the queues.
func (t *thread) scheduling() *goja.Object {
	if t.api.exports != nil {
		return t.api.exports
	}
	exports := t.Runtime().NewObject()
	t.api.exports = exports
	lazily := func(name string, length int, body func(call) goja.Value) {
		t.Values.DefineLazily(exports, name, true, func() goja.Value { return t.Function(name, length, body) })
	}
	action := func(name string, body func(call)) {
		lazily(name, 1, func(c call) goja.Value {
			body(c)
			return goja.Undefined()
		})
	}
	lazily("setTimeout", 2, func(c call) goja.Value { return t.setTimer("setTimeout", c) })
	lazily("setInterval", 2, func(c call) goja.Value { return t.setTimer("setInterval", c) })
	lazily("setImmediate", 1, t.setImmediate)
	action("clearTimeout", func(c call) { t.clearTimeout(c.Argument(0)) })
	action("clearInterval", func(c call) { t.clearTimeout(c.Argument(0)) })
	action("clearImmediate", func(c call) {
		if i, ok := stateOf[*immediate](c.Argument(0)); ok {
			t.clearImmediate(i)
		}
	})
	action("nextTick", func(c call) {
		function, args := t.callbackOf(c), argumentsFrom(c, 1)
		kept := function
		t.nextTick(t.labelOr(engine.Callback("nextTick", function)), func() { t.Call(kept, nil, args...) })
	})
	action("queueMicrotask", func(c call) {
		function := t.callbackOf(c)
		kept := function
		t.QueueMicrotask(t.labelOr(engine.Callback("queueMicrotask", function)), t.Here(), func() { t.Call(kept, nil) })
	})
	lazily("labelled", 2, func(c call) goja.Value {
		t.api.label = c.Argument(0).String()
		defer func() { t.api.label = "" }()
		return t.Call(c.Argument(1), nil)
	})
	lazily("activeResources", 0, func(call) goja.Value { return t.activeResources() })
	return exports
}

func (t *thread) define(object *goja.Object, name string, length int, body func(call) goja.Value) {
	_ = object.DefineDataProperty(name, t.Function(name, length, body), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE) // The object is new.
}

func (t *thread) labelOr(label string) string {
	label, t.api.label = cmp.Or(t.api.label, label), ""
	return label
}

func (t *thread) callbackOf(c call) goja.Value {
	function := c.Argument(0)
	if _, ok := goja.AssertFunction(function); !ok {
		t.Call(t.Require("internal/timer-objects").(*goja.Object).Get("rejectCallback"), nil, function)
	}
	return function
}

func argumentsFrom(c call, first int) []goja.Value {
	if len(c.Arguments) <= first {
		return nil
	}
	return slices.Clone(c.Arguments[first:])
}

func (t *thread) newHandleID() int32 {
	t.api.ids++
	return t.api.ids + 1 // The main script has taken 1.
}

func (t *thread) setTimer(name string, c call) goja.Value {
	timer := &timer{repeats: name == "setInterval"}
	timer.handle = handle{thread: t, function: t.callbackOf(c), args: argumentsFrom(c, 2), referenced: true, origin: t.Here(), id: t.newHandleID()}
	name = t.labelOr(name)
	asked := 0.0
	if delay := c.Argument(1); !goja.IsUndefined(delay) {
		asked = delay.ToNumber().ToFloat()
	}
	timer.delay = t.validDelay(asked)
	t.ActsOn(timer.delay)
	if used := t.listDelay(timer).Seconds() * 1000; math.Abs(used-asked) < 1e-6 {
		timer.label = fmt.Sprintf("%s %s ms", name, t.Runtime().ToValue(asked))
	} else {
		timer.label = fmt.Sprintf("%s %s (%.0f ms)", name, t.Runtime().ToValue(asked), used)
	}
	timer.object = t.newHandleObject(timer, t.timeoutPrototype())
	t.startTimer(timer)
	return timer.object
}

func (t *thread) startTimer(timer *timer) {
	t.Spend(setTimerCost.next(&t.uses.timers))
	t.arm(timer, t.readLoopTime())
}

func (t *thread) validDelay(delay float64) float64 {
	warn := func(fault, kind string) {
		t.warn(fmt.Sprintf("%s %s.\nTimeout duration was set to 1.", t.Runtime().ToValue(delay), fault), kind, "")
	}
	switch {
	case delay >= 1 && delay <= math.MaxInt32:
		return delay
	case delay > math.MaxInt32:
		warn("does not fit into a 32-bit signed integer", "TimeoutOverflowWarning")
	case t.profile.quietOnOddDelays:
	case delay < 0 && !t.api.warnedNegative:
		t.api.warnedNegative = true
		warn("is a negative number", "TimeoutNegativeWarning")
	case math.IsNaN(delay) && !t.api.warnedNaN:
		t.api.warnedNaN = true
		warn("is not a number", "TimeoutNaNWarning")
	}
	return 1
}

func (t *thread) clearTimeout(which goja.Value) {
	timer, ok := stateOf[*timer](which)
	if goja.IsNumber(which) || goja.IsString(which) {
		timer = t.api.byID[which.String()]
		ok = timer != nil && timer.active
	}
	if ok {
		t.clearTimer(timer)
	}
}

func (t *thread) setImmediate(c call) goja.Value {
	function := t.callbackOf(c)
	i := t.queueImmediate(t.labelOr(engine.Callback("setImmediate", function)), t.Here(), nil)
	i.function, i.args, i.id, i.body = function, argumentsFrom(c, 1), t.newHandleID(), i.call
	i.object = t.newHandleObject(i, t.immediatePrototype())
	return i.object
}

func (t *thread) activeResources() goja.Value {
	if t.network.connected || len(t.network.unsent) > 0 {
		t.Refuse("listing the active resources after a fetch")
	}
	if t.uses.prints > 0 || len(t.pool.operations) > 0 || t.mail.has(isReferenced) || t.hasDeferredCallbacks() {
		t.Doubt("getActiveResourcesInfo also lists handles and requests, such as that of stdout, which evloop does not name")
	}
	names := slices.Concat(
		slices.Repeat([]any{"FSReqCallback"}, len(t.pool.operations)),
		slices.Repeat([]any{"Timeout"}, t.timers.referenced),
		slices.Repeat([]any{"Immediate"}, t.immediates.referenced),
	)
	return t.Runtime().NewArray(names...)
}
