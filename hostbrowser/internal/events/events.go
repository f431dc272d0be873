// Package events knows which types of event the snippet listens for, and fires those that report rejected promises.
package events

import (
	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
)

// DOMSource is the standard's DOM manipulation task source, on which the browser fires many of its own events.
const DOMSource = "dom-manipulation"

// Listeners holds the event types that have had a listener or a handler attribute, on any target of an agent's.
type Listeners struct {
	// OnAdded is told of each listener that a script adds. A delegate only passes events on; see js/dom/delegation.js.
	OnAdded loop.Hook[func(eventType string, target goja.Value, isDelegate bool)]
	// IsOutermost, if set, reports whether a target is one on which scrolling listeners are passive by default.
	IsOutermost func(target goja.Value) bool

	types     map[string]hearing
	footprint *engine.Footprint
	// cells has one for each type that a loose run has asked about.
	cells map[string]*engine.Cell
}

// hearing is the most that any listener of a type makes of an event.
type hearing int

const (
	unheard hearing = iota
	delegated
	heard
)

// NewListeners returns those of an agent that has none yet.
func NewListeners(footprint *engine.Footprint) *Listeners {
	return &Listeners{types: map[string]hearing{}, footprint: footprint, cells: map[string]*engine.Cell{}}
}

func (l *Listeners) cellOf(eventType string) *engine.Cell {
	if l.footprint != nil && l.cells[eventType] == nil {
		l.cells[eventType] = &engine.Cell{}
	}
	return l.cells[eventType]
}

// Note records that a type has a listener.
func (l *Listeners) Note(eventType string) { l.note(eventType, heard) }

func (l *Listeners) note(eventType string, how hearing) {
	l.footprint.Store(l.cellOf(eventType), uint64(how))
	l.types[eventType] = max(l.types[eventType], how)
}

// Has is false if no event of a type can reach the snippet, so that its task can be left out.
func (l *Listeners) Has(eventType string) bool {
	l.footprint.Read(l.cellOf(eventType))
	return l.types[eventType] != unheard
}

// HasDirect is Has without the delegates.
func (l *Listeners) HasDirect(eventType string) bool {
	return l.Has(eventType) && l.types[eventType] == heard
}

// IsEmpty reports whether nothing has been listened for.
func (l *Listeners) IsEmpty() bool { return len(l.types) == 0 }

// Exports is "native/listeners".
func (l *Listeners) Exports() web.Native {
	return web.Native{
		"note": func(c goja.FunctionCall) goja.Value {
			eventType, isDelegate := c.Argument(0).String(), c.Argument(2).ToBoolean()
			if isDelegate {
				l.note(eventType, delegated)
			} else {
				l.note(eventType, heard)
			}
			for _, hook := range l.OnAdded {
				hook(eventType, c.Argument(1), isDelegate)
			}
			return goja.Undefined()
		},
		"isOutermost": func(target goja.Value) bool { return l.IsOutermost != nil && l.IsOutermost(target) },
	}.Accounted(l.footprint, "note", "isOutermost")
}

// rejections is https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections
type rejections struct {
	agent     *engine.Agent
	loop      *loop.Loop
	listeners *Listeners

	tracked web.Rejections
	// unheard is the last report that had no listener, and unheardAt is when it ran.
	unheard   *engine.Task
	unheardAt engine.Instant
}

// ReportRejections makes a loop fire unhandledrejection and rejectionhandled.
func ReportRejections(agent *engine.Agent, l *loop.Loop, listeners *Listeners) {
	r := &rejections{agent: agent, loop: l, listeners: listeners}
	agent.Hooks.Rejection = r.track
	l.Hooks.AfterCheckpoint.Add(r.notifyAboutRejectedPromises)
}

func (r *rejections) track(promise *goja.Object, reason goja.Value, isHandled bool) {
	if !isHandled {
		r.tracked.Add(promise, reason, r.agent.Here())
	} else if late := r.tracked.Handle(promise); late != nil {
		r.agent.Footprint.TouchAll() // Only the promise's first handler gets here.
		r.postReport("rejectionhandled event", r.agent.Here(), func() {
			web.CallExport(r.agent, "internal/error-reports", "reportHandledRejection", late.Promise, late.Reason)
		})
	}
}

func (r *rejections) notifyAboutRejectedPromises() {
	r.doubtLateListener()
	batch := r.tracked.TakeUnreported()
	if len(batch) == 0 {
		return
	}
	r.postReport("unhandledrejection event", batch[0].Origin, func() {
		for _, each := range batch {
			if !each.IsHandled {
				web.CallExport(r.agent, "internal/error-reports", "reportUnhandledRejection", each.Promise, each.Reason)
				each.IsReported = !each.IsHandled
			}
		}
	})
}

// postReport queues a report on rejections. While nothing listens, a search does not try it in each possible place.
func (r *rejections) postReport(label string, origin engine.Origin, report func()) {
	t := r.loop.NewTask(DOMSource, label, origin, func() {
		if r.loop.IsFree && !r.areHeard() {
			r.unheard, r.unheardAt = r.loop.Turn.Task, r.agent.Now()
		}
		report()
	})
	t.IsSilent = func() bool { return !r.areHeard() }
	r.loop.Post(t, DOMSource)
}

func (r *rejections) areHeard() bool {
	return r.listeners.Has("unhandledrejection") || r.listeners.Has("rejectionhandled")
}

// doubtLateListener raises a doubt if a listener turns up within a frame's time of a report that had none,
// since the search did not try that report in a later place.
func (r *rejections) doubtLateListener() {
	if r.unheard == nil || !r.areHeard() {
		return
	}
	question := engine.Question{A: r.unheard, Yes: "a listener was added just after {a}", No: "a listener was added long after {a}"}
	if r.unheard = nil; r.agent.NotAfter(r.loop.Turn.Start, r.unheardAt.Add(profile.FramePeriod), question) {
		r.agent.Doubt("a listener for rejections is added just after one was reported, and a browser is free to report it later")
	}
}
