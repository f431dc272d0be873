package hostbrowser

import (
	"fmt"
	"slices"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
)

type call = goja.FunctionCall

// schedulingFunction is a global that puts a snippet's callback in a queue, or takes it out.
type schedulingFunction struct {
	name   string
	length int
	body   func(*loop, call) goja.Value
}

func schedulingFunctions() []schedulingFunction {
	cancels := func(cancel func(*loop, int)) func(*loop, call) goja.Value {
		return func(l *loop, c call) goja.Value {
			if id := toLong(c.Argument(0)); id > 0 {
				cancel(l, id)
			}
			return goja.Undefined()
		}
	}
	return []schedulingFunction{
		{"setTimeout", 1, func(l *loop, c call) goja.Value { return l.setSnippetTimer("setTimeout", c) }},
		{"setInterval", 1, func(l *loop, c call) goja.Value { return l.setSnippetTimer("setInterval", c) }},
		{"clearTimeout", 0, cancels((*loop).clearTimer)},
		{"clearInterval", 0, cancels((*loop).clearTimer)},
		{"queueMicrotask", 1, (*loop).queueMicrotask},
		{"requestAnimationFrame", 1, (*loop).requestAnimationFrame},
		{"cancelAnimationFrame", 1, cancels((*loop).cancelAnimationFrame)},
		{"requestIdleCallback", 1, (*loop).requestSnippetIdleCallback},
		{"cancelIdleCallback", 1, cancels((*loop).cancelIdleCallback)},
	}
}

// toLong is Web IDL's conversion to a 32-bit integer.
func toLong(value goja.Value) int {
	if number := value.ToNumber(); !goja.IsInfinity(number) {
		return int(int32(number.ToInteger())) //nolint:gosec // Wrapping is the point.
	}
	return 0
}

func (l *loop) callbackOf(name string, c call) goja.Value {
	if _, ok := goja.AssertFunction(c.Argument(0)); !ok {
		l.callLibrary("host/errors", "rejectCallback", append([]goja.Value{l.value(name)}, c.Arguments...)...)
	}
	return c.Argument(0)
}

func (l *loop) setSnippetTimer(name string, c call) goja.Value {
	if len(c.Arguments) == 0 {
		l.callbackOf(name, c)
	}
	handler := l.timerHandler(c.Argument(0), c.Arguments[min(2, len(c.Arguments)):])
	delay := max(toLong(c.Argument(1)), 0)
	l.ActsOn(float64(delay))
	l.timers.ids++
	l.setTimer(&timer{
		id: l.timers.ids, source: timerSource, label: fmt.Sprintf("%s %d ms", name, delay), origin: l.Here(), handler: handler,
		delay: time.Duration(delay) * ms, repeats: name == "setInterval", level: l.timers.nesting + 1,
	})
	return l.value(l.timers.ids)
}

// timerHandler holds no more than its kind needs, since a million may wait.
func (l *loop) timerHandler(handler goja.Value, args []goja.Value) func() {
	if _, ok := goja.AssertFunction(handler); !ok {
		code := handler.ToString()
		return func() { l.step(func() { l.Compiler.RunText(code) }) }
	}
	kept := handler
	if len(args) == 0 {
		return func() { l.step(func() { l.Call(kept, l.Runtime().GlobalObject()) }) }
	}
	held := slices.Clone(args)
	return func() { l.step(func() { l.Call(kept, l.Runtime().GlobalObject(), held...) }) }
}

// setOwnTimer sets a timer for the browser's own code. Its id is negative, so that no snippet can clear it.
func (l *loop) setOwnTimer(label string, delay time.Duration, handler func()) int {
	t := l.newOwnTimer(label, delay, handler)
	l.setTimer(t)
	return t.id
}

func (l *loop) newOwnTimer(label string, delay time.Duration, handler func()) *timer {
	l.ActsOn(float64(delay))
	return &timer{id: -1 - l.timers.armed, source: timerSource, label: label, origin: l.Here(), handler: handler, delay: delay}
}

// longDelay converts milliseconds that need not fit in 32 bits. A century leaves the clock room.
func longDelay(milliseconds int64) time.Duration {
	const century = 100 * 365 * 24 * time.Hour
	return time.Duration(min(milliseconds, century.Milliseconds())) * ms
}

func (l *loop) queueMicrotask(c call) goja.Value {
	function := l.callbackOf("queueMicrotask", c)
	kept := function
	l.QueueMicrotask(engine.Callback("queueMicrotask", function), l.Here(), func() {
		if l.profile.onlyPromisesCarryPriority && l.scheduler.stateTask != l.lastTask {
			l.forgetSchedulingState()
		}
		l.Call(kept, nil)
	})
	return goja.Undefined()
}

func (l *loop) requestAnimationFrame(c call) goja.Value {
	function, f := l.callbackOf("requestAnimationFrame", c), &l.frames
	f.ids, f.wantsTimestamp = f.ids+1, f.wantsTimestamp || !l.Values.IgnoresArguments(function)
	l.addToFrame(&f.callbacks, engine.Callback("requestAnimationFrame", function), func() {
		l.step(func() { l.Call(function, nil, f.timestamp) })
	}).id = f.ids
	return l.value(f.ids)
}

func (l *loop) requestSnippetIdleCallback(c call) goja.Value {
	function, timeout := l.callbackOf("requestIdleCallback", c), -1
	if options, ok := c.Argument(1).(*goja.Object); ok {
		if given := options.Get("timeout"); given != nil && !goja.IsUndefined(given) {
			timeout = toLong(given)
		}
	}
	return l.value(l.requestIdleCallback(engine.Callback("requestIdleCallback", function), time.Duration(timeout)*ms, func(left time.Duration) {
		l.setSchedulingState(l.value("background"))
		l.Call(function, nil, l.callLibrary("internal/idle-deadline", "create", l.value(left.Seconds()*1000)))
	}))
}
