package hostbrowser

import (
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
)

const networkSource = "networking"

// networkCosts are the waits that js/host/network.js can name.
var networkCosts = map[string]engine.Cost{
	"remote": outside("a response whose latency is not stated", 1*ms, 50*ms, 30*time.Second),
	"file":   outside("a response from the page's own server", 1*ms, 6*ms, 60*ms),
	"body":   outside("the rest of a response", 0, 800*us, 10*ms),
	"memory": outside("reading bytes in another thread", 0, 800*us, 10*ms),
}

// networkCost takes the name of a row, or a stub's latency in milliseconds.
func networkCost(wait goja.Value) engine.Cost {
	if goja.IsString(wait) {
		return networkCosts[wait.String()]
	}
	stated := time.Duration(wait.ToFloat() * float64(ms))
	return outside("a response from a stub", stated+100*us, stated+500*us, stated+2*ms)
}

// networkExports is "native/network". Instants and tasks are opaque values.
func (l *loop) networkExports() goja.Value {
	exports := l.Runtime().NewObject()
	define := func(name string, body func(call) goja.Value) { must(exports.Set(name, body)) }
	// after(wait) is the instant at which a wait that starts now ends.
	define("after", func(c call) goja.Value { return l.value(l.After(l.Now(), networkCost(c.Argument(0)))) })
	// expect(task, lane, instant) queues a task for then, or for now if that is later.
	define("expect", func(c call) goja.Value {
		l.doubtBusyPage()
		l.expect(c.Argument(0).Export().(*task), c.Argument(1).String(), l.Later(l.Now(), c.Argument(2).Export().(engine.Instant)))
		return goja.Undefined()
	})
	// cameBeforeTask(instant) decides whether it had passed when the running task began.
	define("cameBeforeTask", func(c call) goja.Value {
		return l.value(!l.NotAfter(l.turnStart, c.Argument(0).Export().(engine.Instant), engine.Question{
			Yes: "a body was still on its way when its clones were read", No: "a body had arrived before its clones were read",
		}))
	})
	define("awaitPage", func(call) goja.Value {
		l.awaitPage()
		return goja.Undefined()
	})
	define("block", func(c call) goja.Value {
		l.Spend(networkCost(c.Argument(0)))
		return goja.Undefined()
	})
	return exports
}

// doubtBusyPage is for a worker's request or read, which Firefox passes through the page's thread while the worker goes on.
func (l *loop) doubtBusyPage() {
	if l.worker == nil || !l.profile.workers.loadThroughPage {
		return
	}
	l.Sync()
	question := engine.Question{Yes: "the page was free for a request of a worker's", No: "the page was busy during a request of a worker's"}
	if page := l.family.page; page.isInTask || !l.NotAfter(page.turnEnd, l.Now().Add(networkCosts["memory"].Max), question) {
		l.Doubt("a worker's request or read waits for the busy page in Firefox, which evloop does not time")
	}
}
