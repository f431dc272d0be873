package workers

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/process"
	"evloop/hostnode/internal/uv"
)

// worker is a worker thread.
type worker struct {
	Child
	id int
	// created is when it can first be stopped with an exit code, and started is when its script begins.
	created, started engine.Instant
	// reports is the parent's end of Node's own channel, and orders is the worker's. public is the parent's end of parentPort's.
	reports, orders, public *port
	// errorOrigin is the line of the last listener for 'error', or else that of the Worker.
	errorOrigin   engine.Origin
	watchesOnline bool

	// The parent prints for it, and each stream sends nothing more until the parent has asked for more.
	streams [2]outputStream
	// requestsToCome counts the times that the parent will yet ask.
	requestsToCome int
	// output stands for the streams, and requests keeps the parent's in order, in a loose run.
	output   engine.Cell
	requests engine.Lane
}

// WorkerExports is native/workers. dir is the working folder.
func (t *Thread) WorkerExports(dir string) web.Native {
	exports := web.Native{
		"prepare": t.prepareWorker,
		"start": func(w *worker, public *port, file, code string, setup *engine.SerializedValue, carried []*port) {
			if w.setup, w.orders.carried, w.IsEval = setup, carried, file == ""; w.IsEval {
				file = path.Join(dir, "[worker eval]")
			}
			w.start(public, engine.Source{Path: file, Text: code})
		},
		"noteListener": func(w *worker, event string) {
			if event == "error" {
				w.errorOrigin = t.agent.Here()
			} else {
				w.exitOrigin = t.agent.Here()
			}
		},
		"idOf": func(w *worker) int {
			t.agent.Footprint.Accounted()
			return w.id
		},
		"setReferenced": func(w *worker, referenced bool) {
			t.agent.Loose.GiveUpProof("the process may end while a worker runs")
			w.setReferenced(referenced)
		},
		"capture":  func(w *worker, index int) { w.streams[index].captured = true },
		"threadId": 0,

		"watchOnline": (*worker).watchOnline,
		"readOutput":  (*worker).readOutput, "terminate": (*worker).stop,
	}
	if self, ok := t.Role().(*worker); ok {
		exports["threadId"], exports["setup"] = self.id, self.setup
	}
	return exports
}

// prepareWorker comes before the public channel is made, so that Node's own is the older one.
func (t *Thread) prepareWorker(emit goja.Value) *worker {
	if t.workerExits == nil {
		t.workerExits = &exits{thread: t}
		t.loop.Handles.OpenAsOldest(t.workerExits)
		t.loop.OnCheck(t.workerExits.serveAsImmediate)
	}
	t.family.lastThreadID++
	w := &worker{id: t.family.lastThreadID, errorOrigin: t.agent.Here()}
	w.reports, w.orders = t.newChannel()
	w.Child = Child{
		role: w, name: fmt.Sprint("worker ", w.id), noun: "the worker", parent: t,
		ownEnd: w.orders, exits: t.workerExits, emit: emit, exitOrigin: w.errorOrigin,
	}
	w.reports.open(t)
	w.reports.receiving, w.reports.IsFlushed = true, true
	return w
}

func (w *worker) start(public *port, source engine.Source) {
	a := w.parent.agent
	a.Spend(cost.NewWorker)
	w.public, w.flushedAtExit = public, []uv.Handle{public, w.reports}
	public.label, public.leadsToWorker = "message from "+w.name, true
	w.created = a.After(a.Now(), cost.WorkerCreation)
	w.started = a.After(w.created, cost.WorkerStart)
	w.spawn(w.started, source)
	w.setReferenced(true)
	w.askForOutput()
}

// begin puts the script where Node runs it: in the first message, in the first poll phase.
func (w *worker) begin(runScript func()) {
	t, orders := w.thread, w.orders
	t.libraries.MarkLoaded("worker_threads")
	orders.open(t)
	orders.receiving, orders.Referenced, orders.Awaited = true, true, "its parent to take its output"
	run := func() {
		orders.Referenced = false
		t.agent.Require("internal/workers/inside")
		runScript()
		t.ticks.Drain()
	}
	if t.loop.IsLoose() {
		run()
	} else {
		w.putFirst(orders, nil, t.agent.Now(), run)
	}
}

// putFirst puts a message of the worker's ahead of all others.
func (w *worker) putFirst(to *port, task *engine.Task, at engine.Instant, action func()) {
	envelope := uv.Envelope{Transit: web.Transit{Task: task, Sent: at, Arrival: at}, From: w.agent}
	to.Waiting = slices.Insert(to.Waiting, 0, uv.Message[portMessage]{Envelope: envelope, Body: portMessage{action: action}})
}

func (w *worker) setReferenced(referenced bool) {
	w.referenced = referenced
	siblings := w.parent.children
	i := slices.IndexFunc(siblings, func(c *Child) bool { return c.exits == w.exits && c.keepsAlive() })
	if w.exits.Referenced = i >= 0; i >= 0 {
		w.exits.Awaited = siblings[i].name + " to end"
	}
}

// watchOnline puts the 'online' message in its place only now, since without a listener it does nothing.
func (w *worker) watchOnline() {
	if w.watchesOnline || w.stopped || w.exited {
		return
	}
	w.watchesOnline = true
	a := w.parent.agent
	if a.Loose.GiveUpProof("it matters when a worker comes online"); !a.NotAfter(w.started, w.parent.loop.Handles.PolledAt, engine.Question{
		Yes: w.name + " was online before the listener was added", No: w.name + " came online after the listener was added",
	}) {
		task := a.Queue("message", w.name+" is online", a.Here().In(w.reports.Context), 0)
		w.putFirst(w.reports, task, w.started, func() { w.hear(task, func() { w.tell("online", goja.Undefined()) }) })
	}
}

// hear runs the parent's callback for one of the worker's messages. Those that its exit flushes have no drain between them.
func (w *worker) hear(task *engine.Task, body func()) {
	if w.parent.ticks.Run(task, body) && !w.exited {
		w.parent.drainAfterMessage()
	}
}

// flushingIsUnseen is the trust that it makes no difference whether a worker's exit flushes its messages.
const flushingIsUnseen engine.Site = 1

// drainAfterMessage is what a message lacks if the exit flushes it.
func (t *Thread) drainAfterMessage() {
	if !t.loop.IsDrained() {
		t.agent.Footprint.Distrust(flushingIsUnseen)
	}
	t.ticks.Drain()
}

// offerExit spares a search the flushing of each message, for as long as that cannot show.
func (w *worker) offerExit(emit func()) {
	offer := engine.Offer{Label: "the exit of " + w.name, After: cost.WorkerExit, Run: emit}
	if w.agent.Footprint.Trusts(flushingIsUnseen) {
		offer.Behind = []*engine.Lane{w.public.Lane(), w.reports.Lane()}
	}
	w.parent.loop.Offer(offer)
}

// report has the parent run an action.
func (w *worker) report(task *engine.Task, action func()) {
	w.reports.receive(w.thread, task, portMessage{action: action})
}

func (w *worker) stop() {
	w.terminate(func(stop engine.Instant) int {
		if w.parent.agent.NotAfter(w.created, stop, engine.Question{
			Yes: w.name + " had begun when it was terminated", No: w.name + " was terminated before it had begun",
		}) {
			return 1
		}
		return 0
	})
}

// clearUp takes whatever the worker has sent, its own messages before Node's.
func (w *worker) clearUp() {
	for _, p := range []*port{w.public, w.reports} {
		for p.footprint.Write(&p.Setup); len(p.Waiting) > 0; {
			if m := p.Take(); m.Body.action != nil {
				m.Body.action()
			} else if !m.Closes {
				w.hear(p.emitting(m))
			}
		}
		p.Sever(w.parent.agent, nil)
	}
	w.setReferenced(false)
}

func (*worker) Kind() process.Kind { return process.WorkerThread }

// Crash passes the exception to the parent.
func (w *worker) Crash(code int, thrown goja.Value, _ string) {
	packed := web.CallExport(w.agent, "internal/workers/errors", "packError", thrown).Export()
	task := w.reports.Declare(w.thread.loop, "message", "the error of "+w.name)
	w.report(task, func() {
		w.hear(w.parent.agent.SubTask(task, w.name+" emits 'error'", w.errorOrigin.In(w.reports.Context)), func() { w.tell("error", packed) })
	})
	w.Exit(code)
}

// outputStream is a worker's stdout or stderr.
type outputStream struct {
	held    []string
	waiting bool
	// captured: the parent reads it as a stream, and asks for more only as it does.
	captured bool
	// origin is the line that wrote the first of what is held.
	origin engine.Origin
}

var outputStreams = []engine.Stream{engine.Stdout, engine.Stderr}

// askForOutput is the parent's first request, which it makes in a tick.
func (w *worker) askForOutput() {
	printed := slices.DeleteFunc([]int{0, 1}, func(index int) bool { return w.streams[index].captured })
	w.requestsToCome++
	w.parent.ticks.Add("ask for "+w.name+"'s output", w.parent.agent.Here(), func() { w.request(printed...) })
}

// readOutput is the request of a captured stream.
func (w *worker) readOutput(index int) {
	w.requestsToCome++
	w.request(index)
}

func (w *worker) request(indexes ...int) {
	answer := func() {
		w.requestsToCome--
		for _, index := range indexes {
			w.sendHeld(index)
		}
	}
	if w.parent.loop.IsLoose() {
		w.offerRequest(answer)
	} else if w.orders.Peer != nil {
		w.orders.receive(w.parent, nil, portMessage{action: answer})
	}
}

// offerRequest goes past the port, so that a request which finds nothing waiting changes nothing.
func (w *worker) offerRequest(answer func()) {
	isAwaited := func() bool {
		w.agent.Footprint.Read(&w.output)
		return w.streams[0].waiting || w.streams[1].waiting
	}
	w.agent.Loose.Offer(engine.Offer{
		Label: "a request for output", After: engine.Cost{Max: cost.Message.Max + cost.PollWake.Max + cost.Turn.First.Max}, Lane: &w.requests, Holds: isAwaited,
		OnlyIfHolds: true, Run: answer,
	})
}

func (w *worker) Write(stream engine.Stream, text string) {
	index := slices.Index(outputStreams, stream)
	s := &w.streams[index]
	if w.agent.Footprint.Write(&w.output); len(s.held) == 0 {
		s.origin = w.agent.Here()
	}
	if s.held = append(s.held, text); !s.waiting {
		w.sendHeld(index)
	}
}

func (w *worker) Flush() {
	for index := range w.streams {
		w.sendHeld(index)
	}
}

func (w *worker) sendHeld(index int) {
	parent, s := w.parent.agent, &w.streams[index]
	if s.waiting || len(s.held) > 0 {
		w.agent.Footprint.Write(&w.output)
	}
	chunks, text, origin := s.held, strings.Join(s.held, ""), s.origin
	s.held, s.waiting = nil, text != "" && !w.thread.ticks.Closed
	if label := w.name + "'s output"; text != "" && s.captured {
		task := parent.Queue("message", label, origin, 0)
		w.report(task, func() {
			w.hear(parent.SubTask(task, label, origin.In(w.reports.Context)), func() { w.tell(string(outputStreams[index]), chunks) })
		})
	} else if text != "" {
		w.requestsToCome++
		task := parent.Queue("message", "print "+label, origin, 0)
		w.report(task, func() {
			w.hear(task, func() {
				parent.Hooks.Print(outputStreams[index], text)
				w.request(index)
			})
		})
	}
	// The loop need not look out for a request that can change nothing, as it would if none is to come.
	w.orders.receiving = w.requestsToCome > 0 || w.streams[0].captured || w.streams[1].captured
	w.orders.Referenced = w.streams[0].waiting || w.streams[1].waiting
}
