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

const backgroundDrainDoubt = "how soon Node resumes ticks after a handled exception depends on V8's background tasks"

// runStartUpTasks stands for the tasks that V8 posts while Node starts. They run in the first poll phase, and each ends
// with a drain, which shows only if a throw has left ticks waiting.
func (t *thread) runStartUpTasks() {
	if t.ranStartUpTasks {
		return
	}
	t.ranStartUpTasks = true
	for n := 0; n < t.profile.startUpTasks && t.drainOwed(); n++ {
		if n > 0 {
			t.Doubt(backgroundDrainDoubt)
		}
		t.EnterPhase("poll")
		t.drain()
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
