package workers

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/messaging"
	"evloop/hostbrowser/internal/modules"
	"evloop/hostbrowser/internal/profile"
)

// run is https://html.spec.whatwg.org/multipage/workers.html#run-a-worker
func (t *Thread) run(w *worker, launched engine.Instant) {
	t.become(w)
	web.CallExport(t.agent, "workers/clock", "startAt", t.agent.Runtime().ToValue(launched.Elapsed().Seconds()*1000))
	if w.parent.self != nil {
		t.client.AwaitPage()
	}
	t.agent.Spend(profile.WorkerStartCost)
	t.agent.BeginTask(w.first)
	if body := t.prepareScript(); body == nil {
		t.agent.Loose.GiveUpProof("a worker fails to load")
		t.tellParent("failure", goja.Undefined())
		t.loop.EndTurn()
	} else {
		t.loop.Perform(&loop.Task{Source: loop.ScriptSource, Trace: w.first, Body: body})
		t.loop.EndTurn()
		t.takeMessages()
	}
	t.clearUp(w)
	t.spareForce(w)
}

func (t *Thread) takeMessages() {
	if !t.loop.IsLoose() {
		t.openToMessages()
		t.loop.Run()
		return
	}
	t.agent.Spend(profile.EarlyMessageCost)
	t.agent.Loose.ServeOffers()
}

// become makes a new thread that of a worker. One that was terminated before this point runs only its script.
func (t *Thread) become(w *worker) {
	t.self, w.thread = w, t
	t.loop.IsClosing, t.loop.CheckpointsInErrorReports = w.isTerminated, t.profile.CheckpointsAfterErrorListeners
	isOpaque := w.script.Address.Scheme == "data" || w.parent.client.HasOpaqueOrigin
	t.messenger.Parent, t.messenger.HasOpaqueOrigin = w.parent.messenger, isOpaque
	t.client.Address, t.client.HasOpaqueOrigin = w.script.Address, isOpaque
	if t.client.NoteScript(w.script); t.profile.LoadThroughPage {
		t.client.Via = t.family.page.loop
	}
}

// prepareScript returns nil if the script has failed to load.
func (t *Thread) prepareScript() func() {
	w := t.self
	if !w.script.IsFound {
		return nil
	}
	if w.isModule {
		return t.prepareModule()
	}
	if t.profile.ChecksScriptType && w.script.Address.Opaque == "" && !t.client.Site.IsJavaScript(w.script) {
		return nil
	}
	run, err := t.agent.CompileScript(w.script.Source)
	if err == nil {
		return func() { t.loop.Step(run) }
	}
	thrown := modules.SyntaxErrorValue(t.agent, err)
	fault, ok := errors.AsType[*engine.SyntaxError](err)
	if !ok || !t.profile.ReportsSyntaxError {
		return nil
	}
	place := t.agent.Runtime().NewArray(w.script.Path, fault.Place.Line, fault.Column+1)
	return func() { web.CallExport(t.agent, "internal/error-reports", "reportException", thrown, place) }
}

func (t *Thread) prepareModule() func() {
	t.agent.Footprint.TouchAll()
	file := t.self.script
	file.IsFound, file.Arrives = t.client.Site.IsJavaScript(file), t.agent.Now()
	m := t.modules.Add(file, "")
	t.agent.Sleep(t.modules.FetchDescendants(m, t.agent.Now()))
	if !m.IsWhole() {
		return nil
	}
	if thrown := t.agent.Try(m.Link); thrown != nil {
		t.agent.Note(fmt.Sprintf("%s did not start, because its modules could not be linked: %s.", t.self.name, thrown))
		return nil
	}
	return func() { t.modules.Run(m) }
}

func (t *Thread) openToMessages() {
	w := t.self
	if w.isOpen = true; t.profile.HoldsEarlyMessages {
		w.opensAt = t.agent.After(t.agent.Now(), profile.EarlyMessageCost)
	}
	for _, task := range w.early {
		t.loop.Receive(task, parentQueue, t.agent.Later(task.Ready, w.opensAt))
	}
	w.early = nil
}

// importScript is one turn of https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
// It returns a function that runs the script, the message of its syntax error, or undefined if it has failed to load.
func (t *Thread) importScript(reference string) goja.Value {
	file := t.client.RequestScript(t.client.Site.Resolve(reference, t.client.Site.PageAddress), t.agent.Now())
	t.agent.Sleep(file.Arrives)
	needsType := file.Address.Opaque == "" || t.profile.ChecksBlobType
	if !file.IsFound || needsType && !t.client.Site.IsJavaScript(file) {
		return goja.Undefined()
	}
	run, err := t.agent.CompileScript(file.Source)
	if err != nil {
		return modules.SyntaxErrorValue(t.agent, err).Get("message")
	}
	return t.agent.Runtime().ToValue(run)
}

// quietGrace stands for the browser's grace where nothing could show that a worker goes on.
// It spares a run the rest of an endless loop.
const quietGrace = 10 * time.Millisecond

// reaching finds the ways in which a script can come to speak to others than its parent, such as the console.
var reaching = regexp.MustCompile(`ports\b|Channel|Worker|throw`)

// terminate is https://html.spec.whatwg.org/multipage/workers.html#terminate-a-worker
func (t *Thread) terminate(w *worker) {
	if w.isTerminated {
		return
	}
	t.agent.Loose.GiveUpProof("a worker is terminated")
	t.agent.Spend(profile.SendCost)
	t.agent.Sync()
	w.isTerminated = true
	t.dropEarlyMessages(w)
	if w.agent == nil {
		t.loop.Cancel(w.launch)
		w.hasEnded = true
		return
	}
	if t.profile.Grace == 0 {
		t.stop(w)
		t.takeBackReports(w, func(report) bool { return true })
		return
	}
	question := engine.Question{Yes: w.name + " had begun to take messages when it was terminated", No: w.name + " was terminated before it took messages"}
	switch {
	case w.thread == nil:
	case !w.isOpen:
		w.thread.loop.IsClosing = true
	case !t.agent.NotAfter(w.opensAt, t.agent.Now(), question):
		t.stop(w)
		return
	case w.hasEnded || !w.thread.loop.Turn.IsRunning && !w.thread.loop.HasTasks():
		// It has nothing left to do, although it may have run ahead to get there.
		if t.endsBy(w, t.agent.Now().Add(w.grace())) {
			w.thread.loop.IsClosing = true
			w.agent.Wake()
			return
		}
	default:
		last := messaging.NewTask(t.agent, w.agent, "the end of "+w.name, func() { w.thread.loop.IsClosing = true })
		w.thread.loop.Receive(last, parentQueue, t.agent.Now())
	}
	t.setDeadline(w)
}

func (w *worker) grace() time.Duration {
	hearsErrors := w.parent.self != nil || w.parent.listeners.Has("error")
	if hearsErrors || w.mayPrint() || reaching.MatchString(w.script.Text) || w.thread != nil && w.thread.messenger.HasHadPorts {
		return w.parent.profile.Grace
	}
	return quietGrace
}

func (t *Thread) endsBy(w *worker, deadline engine.Instant) bool {
	return t.agent.NotAfter(w.thread.loop.Turn.End, deadline, engine.Question{Yes: w.name + " ended by itself", No: w.name + " was stopped by force"})
}

func (t *Thread) setDeadline(w *worker) {
	w.deadline = t.loop.NewTask(messaging.Source, "the forced end of "+w.name, t.agent.Here(), func() { t.stop(w) })
	w.deadline.IsSilent = func() bool { return true }
	t.loop.Expect(w.deadline, "the end of "+w.name, t.agent.Now().Add(w.grace()))
}

// spareForce is for a worker that has ended, perhaps by running ahead of its deadline.
func (t *Thread) spareForce(w *worker) {
	if w.deadline != nil && t.endsBy(w, w.deadline.Ready) {
		w.parent.loop.Queues.Remove(w.deadline)
		t.agent.Drop(w.deadline.Trace)
		w.parent.agent.Wake()
	}
}

// stop ends a worker now, and discards what it sent while it ran ahead.
func (t *Thread) stop(w *worker) {
	if w.agent == nil {
		w.hasEnded = true
		return
	}
	now := t.agent.Stop(w.agent)
	if w.thread != nil {
		w.thread.messenger.TakeBack(now, w.name, t.agent)
		w.thread.loop.Turn.End = now
	}
	if t.profile.Grace > 0 {
		t.takeBackReports(w, func(r report) bool { return r.delivery.GoesUnnoticed() || !r.WasSentBefore(now, w.name, t.agent) })
	}
	t.clearUp(w)
}

func (t *Thread) takeBackReports(w *worker, isDiscarded func(report) bool) {
	w.reports = slices.DeleteFunc(w.reports, func(r report) bool {
		discards := isDiscarded(r)
		if discards {
			w.parent.loop.Queues.Remove(r.delivery)
			t.agent.Drop(r.Task)
		}
		return discards
	})
}

func (t *Thread) dropEarlyMessages(w *worker) {
	for _, task := range w.early {
		t.agent.Drop(task.Trace)
	}
	w.early = nil
}

// clearUp discards what waits in a worker that has ended, and ends the workers under it.
func (t *Thread) clearUp(w *worker) {
	t.dropEarlyMessages(w)
	t.agent.Drop(w.first)
	if w.hasEnded = true; w.thread == nil {
		return
	}
	for _, child := range w.thread.children {
		if !child.hasEnded {
			t.stop(child)
		}
	}
	w.thread.messenger.Close(t.agent)
	for _, task := range w.thread.loop.Waiting() {
		t.agent.Drop(task)
	}
}
