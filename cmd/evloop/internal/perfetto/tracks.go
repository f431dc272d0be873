package perfetto

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"evloop/engine"
)

// tick sets events apart that share a virtual time. Spans need a width to nest, and to take an arrow.
const tick = 10 * time.Nanosecond

// pause is the least wait between two steps that ends a phase's span, since the loop has turned meanwhile.
const pause = time.Millisecond / 2

// track is an agent's row of spans.
type track struct {
	thread int
	// now is the time of its last event.
	now time.Duration
	// phase is the one whose span is open, if any, and running counts the open steps within it.
	phase   string
	running int
}

func (r *renderer) track(agent string) *track {
	t := r.byAgent[agent]
	if t == nil {
		t = &track{thread: len(r.tracks) + 1, now: -tick}
		r.tracks, r.byAgent[agent] = append(r.tracks, t), t
		r.write(event{Type: metadata, Name: "thread_name", Thread: t.thread, Args: args{Name: agent}})
	}
	return t
}

// add writes an event at its time, or just after the track's last one.
func (r *renderer) add(t *track, at time.Duration, e event) {
	t.now = max(at, t.now+tick)
	e.Thread, e.Time = t.thread, microseconds(t.now)
	r.write(e)
}

func (r *renderer) begin(step *engine.Step) {
	t := r.track(step.Agent)
	if step.Task == 0 {
		// The trace repeats a step that other agents' steps have interrupted. Here it is one span.
		r.starts = append(r.starts, r.starts[step.QueuedBy-1])
		return
	}
	if t.running == 0 && (t.phase != step.Phase || step.Time-t.now > pause) {
		r.endPhase(t)
		t.phase = step.Phase
		r.add(t, step.Time, event{Type: spanBegin, Category: "phase", Name: step.Phase})
	}
	r.add(t, step.Time, event{Type: spanBegin, Category: "step", Name: step.Label, Args: args{
		Step: step.ID, Queue: step.Queue, File: step.Place.File, Line: step.Place.Line, QueuedBy: step.QueuedBy,
	}})
	start := point{t.thread, t.now}
	t.running, r.starts = t.running+1, append(r.starts, start)
	if step.QueuedBy > 0 && step.QueuedBy < step.ID {
		r.flow(step, r.starts[step.QueuedBy-1], start)
	}
}

// flow draws an arrow. Each end lies just inside its span, and before anything that is nested there.
func (r *renderer) flow(step *engine.Step, from, to point) {
	e := event{Type: flowStart, Category: "queued", Name: step.Queue, ID: step.ID, Thread: from.thread, Time: microseconds(from.at + tick/2)}
	r.write(e)
	e.Type, e.Binding, e.Thread, e.Time = flowEnd, "e", to.thread, microseconds(max(to.at+tick/2, from.at+tick/2))
	r.write(e)
}

func (r *renderer) endStep(t *track, at time.Duration) {
	if t.running > 0 {
		t.running--
		r.add(t, at, event{Type: spanEnd})
	}
}

func (r *renderer) endPhase(t *track) {
	if t.phase != "" {
		t.phase = ""
		r.add(t, t.now, event{Type: spanEnd})
	}
}

// mark notes output, or something that happens to the page.
func (r *renderer) mark(from *engine.Stack, category, text string) {
	const longestName = 80
	name, _, _ := strings.Cut(text, "\n")
	if len(name) > longestName {
		name = strings.ToValidUTF8(name[:longestName], "") + "…"
	}
	e := event{Type: instant, Category: category, Name: category + ": " + name, Args: args{Text: text}}
	for _, frame := range from.Frames {
		e.Args.Stack = append(e.Args.Stack, fmt.Sprintf("%s (%s:%d)", cmp.Or(frame.Function, "<anonymous>"), frame.Place.File, frame.Place.Line))
	}
	r.add(r.track(from.Agent), from.Time, e)
}
