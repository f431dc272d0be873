package hostnode

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

// drain is Node's processTicksAndRejections. A tick that throws abandons it.
func (t *thread) drain() {
	for {
		for len(t.ticks) > 0 {
			tick := t.ticks[0]
			t.ticks[0] = callback{}
			if t.ticks = t.ticks[1:]; !t.run(tick) {
				return
			}
		}
		t.runMicrotasks()
		if len(t.ticks) == 0 && !t.reportRejections() {
			return
		}
	}
}

// drainOwed reports whether a throw has left ticks or rejections waiting.
func (t *thread) drainOwed() bool { return len(t.ticks) > 0 || t.rejections.waiting() }

func (t *thread) runMicrotasks() {
	t.RunMicrotasks(func(thrown goja.Value) { t.uncaught(thrown, false) })
}

func (t *thread) nextTick(label string, body func()) { t.queueTick(label, t.Here(), body) }

func (t *thread) queueTick(label string, origin engine.Origin, body func()) {
	task := t.Queue("nextTick", label, origin, 0)
	if !t.exiting {
		t.ticks = append(t.ticks, callback{task, body})
	}
}
