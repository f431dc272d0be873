package hostbrowser

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

const (
	// parentLane holds what a worker gets from its parent. The other way, the lane has the worker's name.
	parentLane = "parent"
	// launchSource has the tasks in which a parent gets its workers' scripts.
	launchSource = "worker"
)

// worker is a dedicated worker, as both it and its parent see it. https://html.spec.whatwg.org/multipage/workers.html
type worker struct {
	// name is the trace's, and givenName the snippet's.
	name, givenName string
	parent          *loop
	script          pageFile
	isModule        bool
	// object is the parent's Worker, whose events emit(event, payload) fires.
	object, emit goja.Value
	// isHeard: something listens for them. wasIgnored: before that, the parent ran ahead of them.
	isHeard, wasIgnored bool

	// launch is the parent's task for the script's arrival, which makes the agent. That makes the loop.
	launch *task
	first  *engine.Task
	agent  *engine.Agent
	loop   *loop

	// early holds the parent's messages until isOpen, and none is queued before opensAt.
	early   []*task
	isOpen  bool
	opensAt engine.Instant
	// heardAt is when the parent last began one of the worker's messages.
	heardAt engine.Instant

	// isClosing ends the loop after its running task.
	isClosing, isTerminated, hasEnded bool
	// reports and sentAhead hold what the parent may have to take back, and deadline is its task to use force.
	reports   []report
	sentAhead []*portMessage
	deadline  *task
}

// report is a message or an error that the parent has not taken yet.
type report struct {
	task *task
	sent engine.Instant
}

// printing finds the ways in which a script can come to print. The others need not wait for a worker that has none.
var printing = regexp.MustCompile(`console|import|eval|Function|\b(self|globalThis|this)\s*\[`)

func (w *worker) mayPrint() bool { return printing.MatchString(w.script.Text) }

// newWorker takes an empty address for a script that the browser will not load.
func (l *loop) newWorker(address, givenName string, isModule bool, object, emit goja.Value) *worker {
	l.LimitAgents(len(l.family.workers) + 1)
	l.Spend(newWorkerCost)
	w := &worker{name: fmt.Sprint("worker ", len(l.family.workers)+1), givenName: givenName, parent: l, isModule: isModule}
	w.object, w.emit, w.isHeard = object, emit, l.worker != nil || l.isListenedFor("error") || !l.Reduces()
	l.family.workers, l.workers = append(l.family.workers, w), append(l.workers, w)
	if w.script = (pageFile{address: l.pageAddress(), arrives: l.Now()}); address != "" {
		w.script = l.fetchScript(l.resolve(address, l.pageAddress()), l.Now())
	}
	w.launch = l.newTask(launchSource, "start "+w.name, l.Here(), func() { l.step(func() { l.launch(w) }) })
	w.launch.isSilent = func() bool { return true }
	l.expect(w.launch, launchSource, w.script.arrives)
	return w
}

// launch is why a worker does not start while its parent is busy.
func (l *loop) launch(w *worker) {
	launched := l.Now()
	w.agent = l.Spawn(engine.Child{Name: w.name, Start: launched, Silent: !w.mayPrint(), Main: func(agent *engine.Agent) {
		w.loop = newLoop(agent, l.config, l.profile, l.free, w)
		w.loop.runWorker(launched)
	}})
	w.first = w.agent.Queue(scriptSource, path.Base(w.script.Path), engine.StartOf(w.script.Source), 0)
}

func (l *loop) postToWorker(w *worker, message goja.Value) {
	if w.isTerminated || w.hasEnded {
		return
	}
	data := payloadOf(message)
	t := l.messageTask(w.loop, "message to "+w.name, func() { w.loop.callLibrary("workers/scope", "receive", data.in(w.loop)) })
	if t.ready = l.Now(); w.isOpen {
		w.loop.receive(t, parentLane, l.Later(t.ready, w.opensAt))
	} else {
		w.early = append(w.early, t)
	}
	l.Spend(sendCost)
}

// tellParent sends an event to the Worker object: "message", "error" or "failure".
func (l *loop) tellParent(event string, message goja.Value) {
	w, data := l.worker, payloadOf(message)
	if w.isTerminated && event == "message" {
		return
	}
	parent := w.parent
	t := l.messageTask(parent, event+" from "+w.name, func() {
		w.reports[0], w.reports = report{}, w.reports[1:]
		if parent.worker == nil && parent.profile.workers.pageTakesOneAtATime {
			if w.heardAt = parent.turnStart; len(w.reports) > 0 {
				w.reports[0].task.ready = parent.Later(w.reports[0].task.ready, w.heardAt)
			}
		}
		parent.Call(w.emit, nil, parent.value(event), data.in(parent))
	})
	t.isSilent = func() bool { return w.isTerminated && event == "message" }
	w.reports = append(w.reports, report{t, l.Now()})
	parent.receive(t, w.name, l.Later(l.Now(), w.heardAt))
	l.Spend(sendCost)
}

// workersHaveSettled reports whether they wait for nothing but messages and intervals.
func (l *loop) workersHaveSettled() bool {
	l.Sync()
	return !slices.ContainsFunc(l.family.workers, func(w *worker) bool {
		if w.loop == nil || w.isTerminated {
			return false
		}
		question := engine.Question{Yes: w.name + " was idle when the user looked", No: w.name + " was busy when the user looked"}
		return !w.hasEnded && (!w.isOpen || w.loop.isInTask || !w.loop.hasSettled()) || !l.NotAfter(w.loop.turnEnd, l.Now(), question)
	})
}

// outliveWorkers moves the page's clock to the end of the run.
func (l *loop) outliveWorkers() {
	for _, w := range l.family.workers {
		if w.loop != nil {
			l.Sleep(w.loop.turnEnd)
		}
	}
}

// hasOpaqueOrigin is true of a worker from a data: URL, and of those under it.
func (l *loop) hasOpaqueOrigin() bool {
	return l.worker != nil && (l.worker.script.address.Scheme == "data" || l.worker.parent.hasOpaqueOrigin())
}

// ownAddress is what relative URLs are resolved against.
func (l *loop) ownAddress() *url.URL {
	if l.worker == nil {
		return cmp.Or(l.page.movedTo, l.addressOfEntry())
	}
	return l.worker.script.address
}

// workerExports is "native/workers". A worker is an opaque value.
func (l *loop) workerExports() goja.Value {
	exports := l.Runtime().NewObject()
	set := func(name string, value any) { must(exports.Set(name, value)) }
	set("create", l.newWorker)
	set("post", l.postToWorker)
	set("terminate", l.terminate)
	if w := l.worker; w != nil {
		set("isModule", w.isModule)
		set("tellParent", l.tellParent)
		set("close", func() { w.isClosing = true })
		set("importScript", l.importScript)
	}
	return exports
}
