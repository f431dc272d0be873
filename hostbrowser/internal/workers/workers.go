// Package workers has dedicated workers: their start, their messages to and from the parent, and their end.
// https://html.spec.whatwg.org/multipage/workers.html
package workers

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/events"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/messaging"
	"evloop/hostbrowser/internal/modules"
	"evloop/hostbrowser/internal/network"
	"evloop/hostbrowser/internal/profile"
)

// Source has the tasks in which a parent gets its workers' scripts.
const Source = "worker"

// parentQueue holds what a worker gets from its parent. The other way, the queue has the worker's name.
const parentQueue = "parent"

// Family is a page's thread and all the workers under it.
type Family struct {
	// NewScope sets up the agent of a worker that starts, given the name that the snippet chose for it.
	NewScope func(agent *engine.Agent, name string) *Thread

	page *Thread
	// all holds every worker that was made, oldest first.
	all []*worker
}

// HasWorkers reports whether any has been made.
func (f *Family) HasWorkers() bool { return len(f.all) > 0 }

// HasSettled reports to the page whether all workers wait for nothing but messages and intervals.
func (f *Family) HasSettled() bool {
	page := f.page.agent
	page.Sync()
	return !slices.ContainsFunc(f.all, func(w *worker) bool {
		if w.thread == nil || w.isTerminated {
			return false
		}
		l, question := w.thread.loop, engine.Question{Yes: w.name + " was idle when the user looked", No: w.name + " was busy when the user looked"}
		return !w.hasEnded && (!w.isOpen || l.Turn.IsRunning || !l.HasSettled()) || !page.NotAfter(l.Turn.End, page.Now(), question)
	})
}

// Outlive moves the page's clock to the end of the run.
func (f *Family) Outlive() {
	for _, w := range f.all {
		if w.thread != nil {
			f.page.agent.Sleep(w.thread.loop.Turn.End)
		}
	}
}

// Thread is one agent of a family, as the parent of its workers and perhaps as a worker itself.
// A method's receiver is always the thread that is running, whichever worker it acts on.
type Thread struct {
	agent     *engine.Agent
	loop      *loop.Loop
	profile   *profile.Workers
	client    *network.Client
	modules   *modules.Map
	messenger *messaging.Messenger
	listeners *events.Listeners

	family *Family
	// self is nil for the page.
	self     *worker
	children []*worker
}

// NewThread adds an agent to the family. The first is the page's.
func (f *Family) NewThread(agent *engine.Agent, l *loop.Loop, p *profile.Workers, client *network.Client,
	mm *modules.Map, messenger *messaging.Messenger, listeners *events.Listeners) *Thread {
	t := &Thread{agent: agent, loop: l, profile: p, client: client, modules: mm, messenger: messenger, listeners: listeners, family: f}
	f.page = cmp.Or(f.page, t)
	listeners.OnAdded.Add(t.noteListener)
	l.Hooks.MayReceive.Add(func() bool {
		return t.self != nil && l.Queues.First(parentQueue) == nil || slices.ContainsFunc(t.children, (*worker).maySend)
	})
	return t
}

// worker is a dedicated worker, as both it and its parent see it.
type worker struct {
	// name is the trace's, and givenName the snippet's.
	name, givenName string
	parent          *Thread
	script          network.File
	isModule        bool
	// object is the parent's Worker, whose events emit(event, payload) fires.
	object, emit goja.Value
	// isHeard: something listens for those events. wasIgnored: before that, the parent ran ahead of them.
	isHeard, wasIgnored bool

	// launch is the parent's task for the script's arrival, which makes the agent. Once that runs, it makes the thread.
	launch *loop.Task
	first  *engine.Task
	agent  *engine.Agent
	thread *Thread

	// early holds the parent's messages until isOpen, and none is queued before opensAt.
	early   []*loop.Task
	isOpen  bool
	opensAt engine.Instant
	// reports holds what the parent has not taken yet, and heardAt is when it last began to take one.
	reports []report
	heardAt engine.Instant

	isTerminated, hasEnded bool
	// deadline is the parent's task to stop it by force.
	deadline *loop.Task

	// These keep the messages of a loose run in order.
	toWorker, toParent engine.Lane
}

// report is a message or an error on its way to the parent.
type report struct {
	web.Transit
	delivery *loop.Task
}

// printing finds the ways in which a script can come to print. The others need not wait for a worker that has none.
var printing = regexp.MustCompile(`console|import|eval|Function|\b(self|globalThis|this)\s*\[`)

func (w *worker) mayPrint() bool { return printing.MatchString(w.script.Text) }

// newWorker takes an empty address for a script that the browser will not load.
func (t *Thread) newWorker(address, givenName string, isModule bool, object, emit goja.Value) *worker {
	t.agent.LimitAgents(len(t.family.all) + 1)
	t.agent.Spend(profile.NewWorkerCost)
	w := &worker{name: fmt.Sprint("worker ", len(t.family.all)+1), givenName: givenName, parent: t, isModule: isModule, object: object, emit: emit}
	w.isHeard = t.self != nil || t.listeners.Has("error") || !t.agent.Reduces()
	t.family.all, t.children = append(t.family.all, w), append(t.children, w)
	if w.script = (network.File{Address: t.client.Site.PageAddress, Arrives: t.agent.Now()}); address != "" {
		w.script = t.client.FetchScript(t.client.Site.Resolve(address, t.client.Site.PageAddress), t.agent.Now())
	}
	if t.loop.IsLoose() {
		t.launch(w, w.script.Arrives)
		return w
	}
	w.launch = t.loop.NewTask(Source, "start "+w.name, t.agent.Here(), func() { t.loop.Step(func() { t.launch(w, t.agent.Now()) }) })
	w.launch.IsSilent = func() bool { return true }
	t.loop.Expect(w.launch, Source, w.script.Arrives)
	return w
}

// launch is a task of the parent's, which is why a worker does not start while its parent is busy.
func (t *Thread) launch(w *worker, launched engine.Instant) {
	w.agent = t.agent.Spawn(engine.Child{Name: w.name, Start: launched, Silent: !w.mayPrint(), Main: func(agent *engine.Agent) {
		t.family.NewScope(agent, w.givenName).run(w, launched)
	}})
	w.first = w.agent.Queue(loop.ScriptSource, path.Base(w.script.Path), engine.StartOf(w.script.Source), 0)
}

func (t *Thread) post(w *worker, message goja.Value) {
	if w.isTerminated || w.hasEnded {
		return
	}
	data := messaging.PayloadOf(message)
	if t.loop.IsLoose() {
		t.offerToWorker(w, data)
		return
	}
	// A message to a worker that has not started waits in the sender's name.
	task := messaging.NewTask(t.agent, cmp.Or(w.thread, t).agent, "message to "+w.name, func() {
		web.CallExport(w.agent, "workers/scope", "receive", data.In(w.agent))
	})
	if task.Ready = t.agent.Now(); w.isOpen {
		w.thread.loop.Receive(task, parentQueue, t.agent.Later(task.Ready, w.opensAt))
	} else {
		w.early = append(w.early, task)
	}
	t.agent.Spend(profile.SendCost)
}

// tellParent sends an event to the Worker object: "message", "error" or "failure".
func (t *Thread) tellParent(event string, message goja.Value) {
	w, parent, data := t.self, t.self.parent, messaging.PayloadOf(message)
	if t.loop.IsLoose() {
		t.offerToParent(event, data)
		return
	}
	isIgnored := func() bool { return w.isTerminated && event == "message" }
	if isIgnored() {
		return
	}
	task := messaging.NewTask(t.agent, parent.agent, event+" from "+w.name, func() {
		w.reports[0], w.reports = report{}, w.reports[1:]
		if parent.self == nil && parent.profile.PageTakesOneAtATime {
			if w.heardAt = parent.loop.Turn.Start; len(w.reports) > 0 {
				w.reports[0].delivery.Ready = parent.agent.Later(w.reports[0].delivery.Ready, w.heardAt)
			}
		}
		parent.agent.Call(w.emit, nil, parent.agent.Runtime().ToValue(event), data.In(parent.agent))
	})
	task.IsSilent = isIgnored
	w.reports = append(w.reports, report{web.Transit{Task: task.Trace, Sent: t.agent.Now()}, task})
	parent.loop.Receive(task, w.name, t.agent.Later(t.agent.Now(), w.heardAt))
	t.agent.Spend(profile.SendCost)
}

// maySend reports whether the parent has to wait for what the worker may send. A page runs ahead of events
// that nothing listens for, so that it does not race a worker with which it speaks only through a port.
func (w *worker) maySend() bool {
	mayCome := w.agent != nil && !w.hasEnded && w.parent.loop.Queues.First(w.name) == nil
	if mayCome && !w.isHeard && w.parent.messenger.HasStartedPorts() {
		w.wasIgnored = true
		return false
	}
	return mayCome
}

// noteListener discards the events that the page ran ahead of, and that came before the task that adds the listener.
func (t *Thread) noteListener(eventType string, target goja.Value, _ bool) {
	for _, w := range t.children {
		if w.isHeard || target != w.object && eventType != "error" {
			continue
		}
		if w.isHeard = true; w.wasIgnored {
			t.agent.Sync()
			t.takeBackReports(w, func(r report) bool {
				question := engine.Question{A: r.Task, Yes: "{a} came before it had a listener", No: "{a} came once it had a listener"}
				return t.agent.NotAfter(r.Sent, t.loop.Turn.Start, question)
			})
		}
	}
}

// Exports is "native/workers". A worker is an opaque value.
func (t *Thread) Exports() web.Native {
	exports := web.Native{"create": t.newWorker, "post": t.post, "terminate": t.terminate}
	if t.self != nil {
		exports["isModule"], exports["tellParent"], exports["importScript"] = t.self.isModule, t.tellParent, t.importScript
		exports["close"] = func() {
			t.agent.Loose.GiveUpProof("a worker closes itself")
			t.loop.IsClosing = true
		}
		exports.Accounted(t.agent.Footprint, "tellParent")
	}
	return exports.Accounted(t.agent.Footprint, "post")
}
