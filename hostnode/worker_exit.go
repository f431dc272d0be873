package hostnode

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

// terminated is the exit code of a worker that was stopped while it ran.
const terminated = 1

// failWorker passes an exception that nothing handled to the parent.
func (t *thread) failWorker(thrown goja.Value) {
	w := t.worker
	parcel := t.Call(t.Require("internal/workers/errors").(*goja.Object).Get("packError"), nil, thrown).Export().(*engine.SerializedValue)
	task := t.label(w.reports, "the error of "+w.name)
	t.send(w.reports, message{task: task, action: func() {
		step := w.parent.SubTask(task, w.name+" emits 'error'", w.origins["error"].In(w.reports.context))
		w.parent.hear(w, callback{step, func() { w.tell("error", w.parent.Runtime().ToValue(parcel)) }})
	}})
}

// endWorker is the last thing that a worker's own thread does.
func (t *thread) endWorker(code int) {
	w := t.worker
	t.stopWorkers(t)
	t.closePorts(w, func(peer *inbox) { t.send(peer, message{}) })
	t.announceExit(w, code)
	t.Quit()
}

// stopWorkers stops all the workers under a thread.
func (t *thread) stopWorkers(under *thread) {
	for _, w := range under.workers {
		if !w.isProcess {
			t.Stop(w.agent)
			t.abandon(w)
		}
	}
}

// abandon clears up after a worker that was stopped.
func (t *thread) abandon(w *worker) {
	if w.thread != nil {
		t.stopWorkers(w.thread)
	}
	t.closePorts(w, func(peer *inbox) { t.sendAt(t.Now(), peer, message{}) })
}

// closePorts tells the peers of a worker's ports, except the two that a thread's exit will close.
func (t *thread) closePorts(w *worker, tell func(peer *inbox)) {
	inboxes := []*inbox{w.orders}
	if w.thread != nil {
		inboxes = w.thread.mail.inboxes()
	}
	for _, in := range inboxes {
		t.disentangle(in, func(peer *inbox) {
			if w.isProcess || peer != w.reports && peer != w.public {
				tell(peer)
			}
		})
	}
}

// announceExit keeps the exits of a thread's workers in the order in which they arrive.
func (t *thread) announceExit(w *worker, code int) {
	exits := w.exits
	m := message{from: w, sent: t.Now(), task: w.parent.Queue("message", "the exit of "+w.name, w.origins["exit"], 0)}
	m.arrival, m.action = t.After(m.sent, workerExitCost), func() { w.parent.seeExit(w, m.task, code) }
	at := len(exits.queue)
	for at > 0 && !t.NotAfter(exits.queue[at-1].arrival, m.arrival, engine.Question{
		Yes: exits.queue[at-1].from.name + " ended before " + w.name, No: w.name + " ended before " + exits.queue[at-1].from.name,
	}) {
		at--
	}
	exits.queue, w.ended = slices.Insert(exits.queue, at, m), true
	w.parent.Wake()
}

// seeExit is the parent's side.
func (t *thread) seeExit(w *worker, task *engine.Task, code int) {
	if w.exited = true; w.isProcess {
		w.exits.release()
	} else {
		t.flushMessages(w)
		t.referenceWorker(w, false)
	}
	t.makeCallback(callback{t.SubTask(task, w.name+" emits 'exit'", w.origins["exit"].In(w.context)), func() { w.tell("exit", t.Runtime().ToValue(code)) }})
}

// flushMessages takes whatever a thread has sent, its own messages before Node's.
func (t *thread) flushMessages(w *worker) {
	for _, in := range []*inbox{w.public, w.reports} {
		for len(in.queue) > 0 {
			if m := in.take(); m.action != nil {
				m.action()
			} else if m.parcel != nil {
				t.hear(w, in.onMessage(m))
			}
		}
		t.disentangle(in, func(*inbox) {})
	}
}

// terminate stops a worker, unless that has ended by now.
func (t *thread) terminate(w *worker) {
	if w.stopped {
		return
	}
	t.Spend(terminateCost)
	w.stopped = true
	stop := t.Stop(w.agent)
	code := terminated
	if w.isProcess {
		code = killed
	} else if !t.NotAfter(w.created, stop, engine.Question{Yes: w.name + " had begun when it was terminated", No: w.name + " was terminated before it had begun"}) {
		code = 0
	}
	for _, in := range t.mail.inboxes() {
		t.takeBack(w, in, stop)
	}
	if !w.ended {
		t.abandon(w)
		t.announceExit(w, code)
	}
}

// takeBack discards what a worker that had run ahead sent after it was stopped.
func (t *thread) takeBack(w *worker, in *inbox, stop engine.Instant) {
	tooLate, closes := false, false
	in.queue = slices.DeleteFunc(in.queue, func(m message) bool {
		if m.from != w {
			return false
		}
		question := engine.Question{A: m.task, Yes: w.name + " got as far as {a} before it was terminated", No: w.name + " was terminated before {a}"}
		if tooLate = tooLate || !t.NotAfter(m.sent, stop, question); tooLate {
			t.Drop(m.task)
			closes, w.ended = closes || m.closes(), w.ended && !in.takesExits
		}
		return tooLate
	})
	if closes {
		t.sendAt(stop, in, message{})
	}
}
