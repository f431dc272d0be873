// Package diagnose finds what holds a loop up, or keeps it from ending: blocking, starvation, handles that stay open
// and deadlock. It observes the scheduler, and changes nothing about a run.
package diagnose

import (
	"cmp"
	"slices"

	"evloop/engine/internal/sched"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/trace"
)

// mostFindings bounds the memory of a run in which ever new lines block.
const mostFindings = 10

// Code is what the diagnoses ask about the JavaScript of a thread.
type Code interface {
	Position() snippet.Position
	Activity() snippet.Activity
	HasLoop(at snippet.Position) bool
	// Holders names what keeps the loop alive, if the host can tell.
	Holders(hold func(noun string, origin snippet.Origin)) (areKnown bool)
}

// Findings is what a run has gathered towards its diagnoses.
type Findings struct {
	run *sched.Run
	// monitors holds each thread's, by its index.
	monitors []*monitor
	holdUps  []*holdUp
	ending   sched.Ending
	// atEnd are those that the run's last moment gave.
	atEnd []diagnosis
}

// Observe must come before the run starts, and Follow before each of its threads does.
func Observe(run *sched.Run) *Findings {
	f := &Findings{run: run}
	run.OnEnd = f.examineEnd
	return f
}

// Follow makes itself the thread's observer.
func (f *Findings) Follow(thread *sched.Thread, code Code) {
	m := &monitor{findings: f, thread: thread, code: code}
	thread.Observer, f.monitors, m.nextSample = m, append(f.monitors, m), noSample
}

func (f *Findings) examineEnd(ending sched.Ending) {
	f.ending = ending
	isAlive := ending.Status == trace.Stopped || ending.Status == trace.Limit || ending.Status == trace.Listening
	var live, turning []*monitor
	for _, thread := range ending.Live {
		m := f.monitors[thread.Index]
		if live = append(live, m); thread.IsRunning() && !m.finish(ending.Status) && isAlive {
			turning = append(turning, m)
		}
	}
	if ending.IsHung && !slices.ContainsFunc(live, func(m *monitor) bool { return m.endless != nil }) {
		f.findDeadlock(live)
	}
	f.findHolders(turning)
}

// Diagnoses words the findings once the run is complete, and its steps have their last numbers.
func (f *Findings) Diagnoses() (list []trace.Diagnosis) {
	for _, h := range f.holdUps {
		if d, ok := h.diagnose(f.run); ok {
			list = append(list, trace.Diagnosis(d))
		}
	}
	for _, d := range f.atEnd {
		steps := d.Steps
		d.Steps = nil
		for _, id := range steps {
			d.addStep(f.run.ShownStep(id))
		}
		list = append(list, trace.Diagnosis(d))
	}
	return list
}

type diagnosis trace.Diagnosis

func (d *diagnosis) addStep(id int) {
	if id != 0 && !slices.Contains(d.Steps, id) {
		d.Steps = append(d.Steps, id)
	}
}

func (d *diagnosis) addPlace(r *sched.Run, at snippet.Position) {
	if place := r.Place(at); at.Line != 0 && !slices.Contains(d.Places, place) {
		d.Places = append(d.Places, place)
	}
}

// subject is something of the snippet's, such as "the loop" of line 3.
type subject struct {
	noun string
	at   snippet.Position
}

func (s subject) words(r *sched.Run) string { return s.noun + " of " + r.Describe(s.at) }

var queueNouns = map[string]string{
	"nextTick": "the tick", sched.MicrotaskQueue: "the microtask", "timer": "the timer", "immediate": "the immediate",
	"io": "the I/O callback", "message": "the message handler", "close": "the close callback", "script": "the script",
	"animation-frame": "the animation frame", "idle": "the idle callback",
}

func subjectOf(task *sched.Record) subject {
	return subject{cmp.Or(queueNouns[task.Queue], "the "+task.Queue+" task"), task.Origin.Position}
}

// isDrained reports whether a task runs before the loop gets its turn again.
func isDrained(task *sched.Record) bool {
	return task.Queue == sched.MicrotaskQueue || task.Queue == "nextTick"
}
