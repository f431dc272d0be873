package hostnode

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

// A cluster's worker is a process: the main thread of another family, joined to its parent by a pipe.

// killed stands for the exit code of a process that a signal has ended.
const killed = -1

func (t *thread) isWorkerThread() bool { return t.worker != nil && !t.worker.isProcess }
func (t *thread) isForked() bool       { return t.worker != nil && t.worker.isProcess }

// forkExports is native/fork.
func (t *thread) forkExports() goja.Value {
	exports := t.Runtime().NewObject()
	set := func(name string, value any) { mustDefine(exports.Set(name, value)) }
	set("fork", t.fork)
	set("pipeOf", func(w *worker) *inbox { return w.reports })
	set("write", t.writePipe)
	set("close", t.closePipe)
	set("kill", t.kill)
	set("noteListener", func(w *worker) { w.origins["exit"] = t.Here() })
	if t.isForked() {
		set("parentPipe", t.worker.orders)
		set("setup", t.worker.setup)
	}
	return exports
}

// fork runs a file in a new process. The setup is for js/internal/cluster/child.js.
func (t *thread) fork(id int, file string, setup *engine.SerializedValue, emit goja.Value) *worker {
	t.Spend(forkCost)
	w := &worker{id: id, name: fmt.Sprint("process ", id), parent: t, isProcess: true, emit: emit, setup: setup}
	w.origins = map[string]engine.Origin{"exit": t.Here()}
	w.reports, w.orders = newChannel()
	w.reports.isPipe, w.orders.isPipe = true, true
	w.exits = t.adopt(&inbox{takesExits: true, isPipe: true, receiving: true, referenced: true, awaited: w.name + " to end"})
	w.created = t.Now()
	w.started = t.After(w.created, processStartCost)
	t.spawn(w, newFamily(t.family.entryIsModule), engine.Source{Path: file}, func(child *thread, first *engine.Task, source engine.Source) {
		child.EnterPhase("main")
		child.loaded.add("cluster", messaging)
		child.Require("internal/cluster/child")
		child.runWorkerScript(first, source, false)
		child.drain()
	})
	return w
}

// kill returns true if the signal ends the process, which it does unless that listens for it.
func (t *thread) kill(w *worker, signal string) bool {
	if t.Sync(); w.thread != nil && t.signal(w.thread, signal) {
		return false
	}
	t.terminate(w)
	return true
}

// outliveChildren lets the processes that a primary leaves behind run on. Each learns that its channel has closed.
func (t *thread) outliveChildren() {
	isRunning := func(w *worker) bool { return w.isProcess && !w.ended }
	if !slices.ContainsFunc(t.workers, isRunning) {
		return
	}
	t.stopWorkers(t)
	for _, in := range t.mail.inboxes() {
		if in.isPipe && !in.takesExits {
			t.closePipe(in)
		}
	}
	for slices.ContainsFunc(t.workers, isRunning) {
		if !t.Wait("nothing: it has exited") {
			t.Hang()
		}
	}
	for _, w := range t.workers {
		if w.isProcess && len(w.exits.queue) > 0 {
			t.Sleep(w.exits.queue[0].sent)
		}
	}
}
