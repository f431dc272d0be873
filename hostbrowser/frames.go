package hostbrowser

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

// frames is the state of rendering. A frame comes only when something asks for one.
type frames struct {
	// callbacks are those of requestAnimationFrame, and observations follow them in the same frame.
	callbacks, observations []*frameWork
	ids                     int

	next    *task
	running bool
	// last is when the last frame was ready, if seen.
	last engine.Instant
	seen bool
	// urgent is set while user input is handled: a frame that it asks for comes before any other task.
	urgent bool
	// timestamp is what the callbacks of the running frame are given.
	timestamp goja.Value
	// wantsTimestamp is set once some callback may look at it.
	wantsTimestamp bool
}

type frameWork struct {
	id    int
	trace *engine.Task
	// body is nil once cancelled.
	body func()
}

func (l *loop) addToFrame(list *[]*frameWork, label string, body func()) *frameWork {
	work := &frameWork{trace: l.Queue(frameSource, label, l.Here(), 0), body: body}
	*list = append(*list, work)
	if !l.frames.running {
		l.requestFrame()
	}
	return work
}

func (l *loop) cancelAnimationFrame(id int) {
	f := &l.frames
	if i := slices.IndexFunc(f.callbacks, func(work *frameWork) bool { return work.id == id }); i >= 0 {
		f.callbacks[i].body = nil
		l.Drop(f.callbacks[i].trace)
	}
	// A frame that has nothing left to call would only multiply the search.
	if f.next != nil && len(f.observations) == 0 && !slices.ContainsFunc(f.callbacks, func(work *frameWork) bool { return work.body != nil }) {
		l.tasks.remove(f.next)
		f.next, f.callbacks = nil, nil
	}
}

func (l *loop) requestFrame() {
	f := &l.frames
	waiting := slices.Concat(f.callbacks[:min(len(f.callbacks), 1)], f.observations)
	if f.next != nil || len(waiting) == 0 {
		return
	}
	f.next = &task{source: frameSource, trace: waiting[0].trace, body: l.updateTheRendering}
	if f.urgent {
		f.next.priority = framePriority
		l.post(f.next, frameSource)
		return
	}
	if !f.seen || l.profile.frameStarvation == 0 {
		f.next.priority = framePriority
	}
	l.expect(f.next, frameSource, l.nextRenderingOpportunity())
}

func (l *loop) nextRenderingOpportunity() engine.Instant {
	f, now := &l.frames, l.Now()
	if !f.seen && !l.page.loaded {
		return l.After(now, firstFrameCost)
	}
	fresh := l.After(now, l.profile.quietFrameCost)
	if !f.seen {
		return fresh
	}
	onGrid := f.last.Add(framePeriod)
	return l.Select(now, onGrid, onGrid, l.Later(onGrid, fresh))
}

func (l *loop) promoteStarvedFrame() {
	f := &l.frames
	if f.next == nil || f.next.priority == framePriority {
		return
	}
	if l.NotAfter(f.last.Add(l.profile.frameStarvation), l.Now(), engine.Question{
		A: f.next.trace, Yes: "the page had waited so long for a frame that {a} became urgent", No: "{a} had not become urgent yet",
	}) {
		l.tasks.setPriority(f.next, framePriority)
	}
}

// updateTheRendering is https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
func (l *loop) updateTheRendering() {
	f := &l.frames
	f.last, f.seen, f.next, f.running = f.next.ready, true, nil, true
	if f.timestamp = goja.Undefined(); f.wantsTimestamp {
		f.timestamp = l.callLibrary("engine/runtime", "now")
	}
	for _, list := range []*[]*frameWork{&f.callbacks, &f.observations} {
		// The work stays in its list while it runs, so that it can be cancelled.
		count := len(*list)
		for i := range count {
			if work := (*list)[i]; work.body != nil {
				l.runAs(work.trace, work.body)
			}
		}
		*list = slices.Delete(*list, 0, count)
		l.layOut()
	}
	f.running = false
	l.paint(l.Now().Elapsed())
	l.requestFrame()
}
