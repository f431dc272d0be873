package hostbrowser

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

// priorities are those that built-in libraries can name.
var priorities = map[string]priority{
	"background": backgroundPriority, "background continuation": backgroundContinuationPriority,
	"user-visible": normalPriority, "user-visible continuation": normalContinuationPriority,
	"user-blocking": userBlockingPriority, "user-blocking continuation": userBlockingContinuationPriority,
	"input": inputPriority,
}

// loopExports is "native/loop", which js/internal/tasks.js describes. Tasks and origins are opaque values.
func (l *loop) loopExports() goja.Value {
	exports := l.Runtime().NewObject()
	define := func(name string, body func(call) goja.Value) { must(exports.Set(name, body)) }
	action := func(name string, body func(call)) {
		define(name, func(c call) goja.Value {
			body(c)
			return goja.Undefined()
		})
	}
	function := func(value goja.Value) func() { return func() { l.Call(value, nil) } }
	taskOf := func(c call) *task { return c.Argument(0).Export().(*task) }

	define("here", func(call) goja.Value { return l.value(l.Here()) })
	define("describe", func(c call) goja.Value { return l.value(engine.Callback(c.Argument(0).String(), c.Argument(1))) })
	define("createTask", func(c call) goja.Value {
		return l.value(l.newTask(c.Argument(0).String(), c.Argument(1).String(), l.Here(), function(c.Argument(2))))
	})
	action("post", func(c call) { l.post(taskOf(c), c.Argument(1).String()) })
	action("expect", func(c call) {
		l.expect(taskOf(c), c.Argument(1).String(), l.After(l.Now(), latencies[c.Argument(2).String()]))
	})
	action("cancel", func(c call) { l.cancel(taskOf(c)) })
	action("withdraw", func(c call) { l.tasks.remove(taskOf(c)) })
	action("setPriority", func(c call) { l.tasks.setPriority(taskOf(c), priorities[c.Argument(1).String()]) })
	action("step", func(c call) { l.step(function(c.Argument(0))) })
	action("callback", func(c call) {
		l.callback(c.Argument(0).String(), c.Argument(1).Export().(engine.Origin), function(c.Argument(2)))
	})
	action("holdingCheckpoint", func(c call) { l.holdingCheckpoint(function(c.Argument(0))) })
	action("queueMicrotask", func(c call) { l.QueueMicrotask(c.Argument(0).String(), l.Here(), function(c.Argument(1))) })
	define("setTimer", func(c call) goja.Value {
		return l.value(l.setOwnTimer(c.Argument(0).String(), longDelay(c.Argument(1).ToInteger()), function(c.Argument(2))))
	})
	action("clearTimer", func(c call) { l.clearTimer(int(c.Argument(0).ToInteger())) })
	action("observeInFrame", func(c call) { l.addToFrame(&l.frames.observations, c.Argument(0).String(), function(c.Argument(1))) })
	action("report", func(c call) { l.Report(c.Argument(0).String() + "\n") })
	action("doubt", func(c call) { l.Doubt(c.Argument(0).String()) })
	action("afterLoad", func(c call) { l.afterLoad = append(l.afterLoad, function(c.Argument(0))) })
	define("isLoaded", func(call) goja.Value { return l.value(l.page.loaded) })
	return exports
}
