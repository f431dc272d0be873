// Package render is the "update the rendering" step: when frames come, what their style and layout work costs,
// and what the user sees painted.
package render

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
	"evloop/hostbrowser/internal/timers"
)

const source = "animation-frame"

// Phase is the trace's name for the part of the loop in which a frame runs.
const Phase = "render"

// Renderer makes a page's frames. A frame comes only when something asks for one.
type Renderer struct {
	Reflow *Reflow
	Screen *Screen

	agent   *engine.Agent
	loop    *loop.Loop
	timers  *timers.Timers
	profile *profile.Scheduling
	tree    *dom.Document
	// hasWorkers reports whether the page has made any.
	hasWorkers func() bool

	// callbacks are those of requestAnimationFrame. In the same frame, events precede them and observations follow.
	events, callbacks, observations []*frameWork
	ids                             int
	next                            *loop.Task
	isRunning                       bool
	// last is when the last frame was ready, if hasRun.
	last   engine.Instant
	hasRun bool
	// timestamp is what the callbacks of the running frame are given. It is made only once one of them may look at it.
	timestamp      goja.Value
	wantsTimestamp bool
	// awaitsLargeChange is set while a frame is on its way for the sake of the layout that is owed.
	awaitsLargeChange bool
	// offered holds the callbacks of a loose run, by id.
	offered map[int]*frameWork
	lane    engine.Lane
}

type frameWork struct {
	id    int
	trace *engine.Task
	// body is nil once cancelled, and state is its cell.
	body  func()
	state engine.Cell
}

// New registers a renderer with a loop and a document.
func New(agent *engine.Agent, l *loop.Loop, ts *timers.Timers, p *profile.Scheduling, tree *dom.Document, config engine.Config, hasWorkers func() bool) *Renderer {
	r := &Renderer{agent: agent, loop: l, timers: ts, profile: p, tree: tree, hasWorkers: hasWorkers}
	r.Reflow = &Reflow{clock: agent.Clock, tree: tree}
	r.Screen = &Screen{reporter: agent.Reporter, loop: l, reflow: r.Reflow, isShown: config.Detail >= engine.WithSteps, until: config.Until}
	tree.Hooks.Changed = r.Screen.showChange
	if l.IsLoose() {
		r.offered, r.timestamp = map[int]*frameWork{}, goja.Undefined()
		l.Hooks.Rendering.Add(r.chargeAtOnce)
		return r
	}
	l.Hooks.BeforeChoice.Add(r.promoteStarvedFrame)
	l.Hooks.BeforeTask.Add(func(next *loop.Task, _ []*loop.Task) { r.PaintBefore(next) })
	l.Hooks.Rendering.Add(r.renderLargeChange)
	return r
}

// RequestAnimationFrame returns the callback's id.
func (r *Renderer) RequestAnimationFrame(function goja.Value) int {
	r.ids, r.wantsTimestamp = r.ids+1, r.wantsTimestamp || !r.agent.Values.IgnoresArguments(function)
	r.addToFrame(&r.callbacks, r.ids, engine.Callback("requestAnimationFrame", function), func() {
		r.loop.Step(func() { r.agent.Call(function, nil, r.timestamp) })
	})
	return r.ids
}

// CancelAnimationFrame takes a callback's id.
func (r *Renderer) CancelAnimationFrame(id int) {
	if work := r.offered[id]; work != nil {
		r.agent.Footprint.Store(&work.state, 0)
		work.body = nil
	}
	if i := slices.IndexFunc(r.callbacks, func(work *frameWork) bool { return work.id == id }); i >= 0 {
		r.callbacks[i].body = nil
		r.agent.Drop(r.callbacks[i].trace)
	}
	// A frame that has nothing left to call would only multiply the search.
	if r.next != nil && len(r.events)+len(r.observations) == 0 && !slices.ContainsFunc(r.callbacks, func(work *frameWork) bool { return work.body != nil }) {
		r.loop.Queues.Remove(r.next)
		r.next, r.callbacks = nil, nil
	}
}

// Observe asks for a frame, in which body follows the animation frame callbacks.
func (r *Renderer) Observe(label string, body func()) {
	r.agent.Loose.GiveUpProof("an observer watches the layout")
	r.addToFrame(&r.observations, 0, label, body)
}

// FireInFrame asks for a frame, in which body precedes the animation frame callbacks.
func (r *Renderer) FireInFrame(label string, body func()) {
	r.agent.Loose.GiveUpProof("an event waits for a frame")
	r.addToFrame(&r.events, 0, label, body)
}

// NextFrame returns the frame that has been asked for, or nil.
func (r *Renderer) NextFrame() *loop.Task { return r.next }

// DuringInput runs the handling of user input. A frame that it asks for may come before any other task.
func (r *Renderer) DuringInput(body func()) {
	r.Screen.isUrgent = true
	body()
	r.Screen.isUrgent = false
}

func (r *Renderer) addToFrame(list *[]*frameWork, id int, label string, body func()) {
	work := &frameWork{id: id, trace: r.agent.Queue(source, label, r.agent.Here(), 0), body: body}
	if r.loop.IsLoose() {
		r.offer(work)
	} else if *list = append(*list, work); !r.isRunning {
		r.requestFrame()
	}
}

func (r *Renderer) requestFrame() {
	waiting := slices.Concat(r.events, r.callbacks[:min(len(r.callbacks), 1)], r.observations)
	if r.next != nil || len(waiting) == 0 {
		return
	}
	r.next = &loop.Task{Source: source, Trace: waiting[0].trace, Body: r.updateTheRendering, Phase: Phase}
	if r.Screen.isUrgent && r.profile.InputHurriesFrames {
		r.next.Priority = loop.FramePriority
		r.loop.Post(r.next, source)
		return
	}
	if !r.hasRun || r.profile.FrameStarvation == 0 {
		r.next.Priority = loop.FramePriority
	}
	r.loop.Expect(r.next, source, r.nextRenderingOpportunity())
}

func (r *Renderer) nextRenderingOpportunity() engine.Instant {
	now := r.agent.Now()
	if !r.hasRun && !r.tree.IsLoaded() {
		return r.agent.After(now, profile.FirstFrameCost)
	}
	fresh := r.agent.After(now, r.profile.QuietFrameCost)
	if !r.hasRun {
		return fresh
	}
	onGrid := r.last.Add(profile.FramePeriod)
	return r.agent.Select(now, onGrid, onGrid, r.agent.Later(onGrid, fresh))
}

func (r *Renderer) promoteStarvedFrame(oldest []*loop.Task) {
	if len(oldest) < 2 || r.next == nil || r.next.Priority == loop.FramePriority {
		return
	}
	if r.agent.NotAfter(r.last.Add(r.profile.FrameStarvation), r.agent.Now(), engine.Question{
		A: r.next.Trace, Yes: "the page had waited so long for a frame that {a} became urgent", No: "{a} had not become urgent yet",
	}) {
		r.loop.Queues.SetPriority(r.next, loop.FramePriority)
	}
}

// updateTheRendering is https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
func (r *Renderer) updateTheRendering() {
	r.last, r.hasRun, r.next, r.isRunning = r.next.Ready, true, nil, true
	// A listener of an event may ask for a callback in this very frame.
	if r.timestamp = goja.Undefined(); r.wantsTimestamp || len(r.events) > 0 {
		r.timestamp = web.CallExport(r.agent, "engine/runtime", "now")
	}
	r.runWork(&r.events)
	r.runWork(&r.callbacks)
	r.Reflow.LayOut()
	r.runWork(&r.observations)
	r.Reflow.LayOut()
	r.isRunning = false
	r.Screen.paint(r.agent.Now().Elapsed(), len(r.callbacks) > 0)
	r.requestFrame()
}

// runWork leaves the work in its list while it runs, so that it can be cancelled.
func (r *Renderer) runWork(list *[]*frameWork) {
	count := len(*list)
	for i := range count {
		if work := (*list)[i]; work.body != nil {
			r.loop.RunAs(work.trace, work.body)
		}
	}
	*list = slices.Delete(*list, 0, count)
}

// PaintBefore paints if a frame that nothing has asked for falls before the next task, which is nil at the end of the run.
func (r *Renderer) PaintBefore(next *loop.Task) {
	s := r.Screen
	if !s.isStale {
		return
	}
	now := r.agent.Now().Elapsed()
	switch at := max(s.due, now); {
	case next == nil || r.next == nil && at <= max(now, next.Ready.Elapsed()):
		s.paint(at, len(r.callbacks) > 0)
	case next != r.next:
		s.wasPassed = s.isChanged
	}
}

// longLayout is the least typical time for which a frame that only renders is a task. A shorter one counts as a stall.
const longLayout = 1 * time.Millisecond

// renderLargeChange gives rendering its time after a task, where that would hold other tasks up.
func (r *Renderer) renderLargeChange() {
	if r.awaitsLargeChange || !r.loop.HasTasks() {
		return
	}
	owed := r.Reflow.owedTime()
	switch isLong := owed.Typical >= float64(longLayout); {
	case !isLong && r.Reflow.putOff == 0:
	case !r.isInChain():
		r.awaitsLargeChange = true
		r.Observe("rendering a large change", func() { r.awaitsLargeChange = false })
	case isLong:
		// Nothing can overtake the next task, so a search need not try a frame on both sides of it.
		r.Reflow.chargeEarly(owed)
	}
}

// isInChain reports whether just one task is waiting, which may come before the next frame.
func (r *Renderer) isInChain() bool {
	if !r.agent.Reduces() || r.hasWorkers() {
		return false
	}
	if r.loop.Queues.IsEmpty() {
		return r.timers.HasOnlyOneUnder(profile.FramePeriod)
	}
	only := r.loop.Queues.Only()
	return r.timers.IsEmpty() && only != nil && only.IsPosted()
}
