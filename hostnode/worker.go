package hostnode

import (
	"fmt"
	"path"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

// family is what the threads of one process share.
type family struct {
	entryIsModule bool
	workers       int
	broadcasts    map[string]*broadcastGroup
}

func newFamily(entryIsModule bool) *family {
	return &family{entryIsModule: entryIsModule, broadcasts: map[string]*broadcastGroup{}}
}

// worker is a worker thread or a cluster's process, as both it and its parent see it.
type worker struct {
	id     int
	name   string
	parent *thread
	agent  *engine.Agent
	// thread is nil until it has begun.
	thread *thread
	// created is when it can first be stopped with an exit code, and started is when its script begins.
	created, started engine.Instant

	// reports is the parent's end of Node's own channel, and orders is the worker's. public is the parent's end of parentPort's.
	reports, orders, public *inbox
	// exits is the parent's inbox for the news of its end.
	exits *inbox
	// emit(event, argument) is the parent's Worker object.
	emit goja.Value
	// origins holds the line of the last listener for 'error' and for 'exit', or else that of the Worker.
	origins map[string]engine.Origin
	// origin is the line that started it.
	origin engine.Origin
	// context is that of its 'exit' event.
	context engine.Context
	setup   *engine.SerializedValue
	output  workerOutput

	// ended says that its exit is on its way, and exited that the parent has seen that.
	ended, exited                      bool
	referenced, stopped, watchesOnline bool
	isProcess                          bool
}

func (t *thread) parent() *thread {
	if t.worker == nil {
		return nil
	}
	return t.worker.parent
}

// workerExports is native/workers.
func (t *thread) workerExports() goja.Value {
	exports := t.Runtime().NewObject()
	set := func(name string, value any) { mustDefine(exports.Set(name, value)) }
	set("prepare", t.prepareWorker)
	set("start", t.startWorker)
	set("idOf", func(w *worker) int { return w.id })
	set("setReferenced", t.referenceWorker)
	set("watchOnline", t.watchOnline)
	set("noteListener", func(w *worker, event string) { w.origins[event] = t.Here() })
	set("capture", (*worker).capture)
	set("readOutput", (*worker).readOutput)
	set("terminate", t.terminate)
	if set("threadId", 0); t.isWorkerThread() {
		set("threadId", t.worker.id)
		set("setup", t.worker.setup)
	}
	return exports
}

// prepareWorker comes before the public channel is made, so that Node's own is the older one.
func (t *thread) prepareWorker(emit goja.Value) *worker {
	if t.mail.exits == nil {
		t.mail.exits = &inbox{owner: t, takesExits: true, receiving: true}
		t.mail.visited = slices.Insert(t.mail.visited, 0, t.mail.exits)
	}
	t.family.workers++
	w := &worker{id: t.family.workers, name: fmt.Sprint("worker ", t.family.workers), parent: t, emit: emit, exits: t.mail.exits}
	w.origins = map[string]engine.Origin{"error": t.Here(), "exit": t.Here()}
	w.reports, w.orders = newChannel()
	t.adopt(w.reports).receiving = true
	return w
}

// startWorker runs a file, or else code. The setup is for js/internal/workers/inside.js, and holds the carried ports.
func (t *thread) startWorker(w *worker, public *inbox, file, code string, setup *engine.SerializedValue, carried []*inbox) {
	t.Spend(newWorkerCost)
	w.public, w.setup, w.orders.carried, public.name = public, setup, carried, "message from "+w.name
	w.created = t.After(t.Now(), workerCreationCost)
	w.started = t.After(w.created, workerStartCost)
	source := engine.Source{Path: file, Text: code}
	if file == "" {
		source.Path = path.Join(t.config.Dir, "[worker eval]")
	}
	t.spawn(w, t.family, source, func(child *thread, first *engine.Task, source engine.Source) {
		child.queueWorkerScript(first, source, file == "")
	})
	t.referenceWorker(w, true)
	w.askForOutput()
}

// spawn starts a worker's agent, whose loop turns once begin has returned.
func (t *thread) spawn(w *worker, family *family, source engine.Source, begin func(*thread, *engine.Task, engine.Source)) {
	var first *engine.Task
	w.origin, w.context = t.Here(), t.NewResource()
	w.agent = t.Spawn(engine.Child{Name: w.name, Start: w.started, Silent: !w.isProcess, Main: func(agent *engine.Agent) {
		w.thread = newThread(agent, t.profile, t.config, family, w)
		begin(w.thread, first, source)
		w.thread.runUntilIdle()
		w.thread.exitNaturally()
	}})
	first = w.agent.Queue("script", path.Base(source.Path), engine.StartOf(source), 0)
	t.workers = append(t.workers, w)
}

// queueWorkerScript puts the script where Node runs it: in the first message, in the first poll phase.
func (t *thread) queueWorkerScript(first *engine.Task, source engine.Source, isEval bool) {
	t.loaded.add("worker_threads")
	orders := t.adopt(t.worker.orders)
	orders.receiving, orders.referenced, orders.awaited = true, true, "its parent to take its output"
	orders.queue = slices.Insert(orders.queue, 0, message{sender: t, arrival: t.Now(), action: func() {
		orders.referenced = false
		t.Require("internal/workers/inside")
		t.runWorkerScript(first, source, isEval)
		t.drain()
	}})
	t.ranStartUpTasks = true
}

func (t *thread) runWorkerScript(first *engine.Task, source engine.Source, isEval bool) {
	var run func()
	var isModule bool
	thrown := t.Try(func() {
		if isEval {
			run, isModule = t.loader.Eval(source)
		} else {
			run, isModule = t.loader.Main(source.Path, t.family.entryIsModule)
		}
	})
	switch {
	case thrown != nil:
		t.run(callback{first, func() { panic(thrown) }})
	case isModule:
		t.BeginTask(first)
		t.Drop(first)
		run()
	default:
		t.run(callback{first, run})
	}
}

func (t *thread) referenceWorker(w *worker, referenced bool) {
	w.referenced = referenced
	i := slices.IndexFunc(t.workers, func(w *worker) bool { return w.referenced && !w.exited })
	if t.mail.exits.referenced = i >= 0; i >= 0 {
		t.mail.exits.awaited = t.workers[i].name + " to end"
	}
}

// watchOnline puts the 'online' message in its place only now, since without a listener it does nothing.
func (t *thread) watchOnline(w *worker) {
	if w.watchesOnline || w.stopped || w.exited {
		return
	}
	w.watchesOnline = true
	question := engine.Question{Yes: w.name + " was online before the listener was added", No: w.name + " came online after the listener was added"}
	if t.NotAfter(w.started, t.mail.polledAt, question) {
		return
	}
	online := callback{t.Queue("message", w.name+" is online", t.Here().In(w.reports.context), 0), func() { w.tell("online", goja.Undefined()) }}
	w.reports.queue = slices.Insert(w.reports.queue, 0, message{
		from: w, sent: w.started, arrival: w.started, task: online.task, action: func() { t.hear(w, online) },
	})
}

func (w *worker) tell(event string, argument goja.Value) {
	w.parent.Call(w.emit, nil, w.parent.Runtime().ToValue(event), argument)
}

// hear runs a callback for one of a worker's messages. Those that its exit flushes have no drain between them.
func (t *thread) hear(w *worker, c callback) {
	if t.run(c) && !w.exited {
		t.drain()
	}
}
