// Package platform runs the tasks that V8 posts to a thread, which are those that settle the promises of
// Atomics.waitAsync. None of them keeps the loop alive.
package platform

import (
	"fmt"
	"slices"
	"time"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/ticks"
	"evloop/hostnode/internal/uv"
)

// Tasks is the handle through which they reach the loop. Its one message says that there are some.
type Tasks struct {
	uv.Inbox[Tasks, struct{}]
	agent *engine.Agent
	loop  *uv.Loop
	ticks *ticks.Queue

	pending []*wait
	// A time-out starts only once the loop has seen it, and one task settles all the waits that have been notified.
	unstarted, notified []*wait
	settling            *engine.Task
}

type wait struct {
	*engine.AsyncWait
	origin engine.Origin
	timer  *uv.OneShot
}

// New returns one that joins the loop on first use.
func New(agent *engine.Agent, loop *uv.Loop, queue *ticks.Queue) *Tasks {
	return &Tasks{agent: agent, loop: loop, ticks: queue}
}

// WaitAsync is the engine's hook.
func (t *Tasks) WaitAsync(call *engine.AsyncWait) {
	if t.agent.Loose.GiveUpProof("Atomics.waitAsync is in use"); t.Loop == nil {
		t.loop.Handles.OpenAsOldest(t)
	}
	w := &wait{AsyncWait: call, origin: t.agent.Here()}
	t.pending = append(t.pending, w)
	w.OnNotify = func(at engine.Instant, isOwn bool) {
		if t.notified = append(t.notified, w); t.settling == nil {
			t.settling = t.agent.Queue("message", "Atomics.waitAsync is notified", w.origin, 0)
		}
		t.signal(at, isOwn)
	}
	if w.HasTimeout {
		t.unstarted = append(t.unstarted, w)
		t.signal(t.agent.Now(), true)
	}
}

// signal is uv_async_send. Its caller has let the other agents catch up, so an earlier signal has arrived by now.
func (t *Tasks) signal(at engine.Instant, isOwn bool) {
	if len(t.Waiting) == 0 {
		var m uv.Message[struct{}]
		m.Sent, m.Arrival = at, at
		t.Waiting = append(t.Waiting, m)
	}
	if t.Waiting[0].Task = t.settling; isOwn {
		t.Waiting[0].From = t.agent
	}
}

// Rank implements uv.Handle.
func (*Tasks) Rank() uv.Rank { return uv.ByAge }

// MayReceive implements uv.Handle.
func (t *Tasks) MayReceive() bool { return len(t.pending) > len(t.notified) }

// Serve implements uv.Handle.
func (t *Tasks) Serve() {
	if t.loop.Handles.HasArrived(t) {
		t.flush()
	}
}

func (t *Tasks) flush() {
	unstarted, notified, settling := t.unstarted, t.notified, t.settling
	t.Waiting, t.unstarted, t.notified, t.settling = nil, nil, nil, nil
	for _, w := range unstarted {
		delay := w.Timeout.Round(time.Millisecond)
		label := fmt.Sprintf("Atomics.waitAsync times out (%d ms)", delay.Milliseconds())
		w.timer = t.loop.OneShots.Start(label, w.origin, delay, func() { t.timeOut(w) })
	}
	if settling != nil {
		dropTimeOuts(t.agent, notified)
		t.settle(settling, notified...)
	}
}

// timeOut also comes for a wait that has been notified, since nothing stops its timer.
func (t *Tasks) timeOut(w *wait) {
	if t.agent.Sync(); w.Withdraw() {
		t.settle(w.timer.About, w)
	} else {
		t.agent.Drop(w.timer.About)
	}
}

func (t *Tasks) settle(task *engine.Task, waits ...*wait) {
	t.pending = slices.DeleteFunc(t.pending, func(w *wait) bool { return slices.Contains(waits, w) })
	t.ticks.MakeCallback(task, func() {
		for _, w := range waits {
			w.Settle()
		}
	})
}

// Drain runs the tasks that are left when the loop has ended, and reports whether there were any.
func (t *Tasks) Drain() (ran bool) {
	for ; t.Loop != nil && t.loop.Handles.HasArrived(t); ran = true {
		t.flush()
	}
	return ran
}

// End comes as the thread ends. Atomics.notify counts its waits until V8 has disposed of it.
func (t *Tasks) End() {
	if t.MayReceive() && !t.agent.Alone() {
		t.agent.Spend(cost.DisposeOfThread)
		t.agent.Sync()
	}
}

// Sever implements uv.Handle.
func (t *Tasks) Sever(tasks engine.Tasks, tell func(peer uv.Handle)) {
	for _, w := range t.pending {
		w.Withdraw()
	}
	dropTimeOuts(tasks, t.pending)
	t.Inbox.Sever(tasks, tell)
}

// dropTimeOuts takes them out of the trace's queues.
func dropTimeOuts(tasks engine.Tasks, waits []*wait) {
	for _, w := range waits {
		if w.timer != nil {
			tasks.Drop(w.timer.About)
		}
	}
}
