package sched

import (
	"math"
	"slices"
	"time"

	"evloop/engine/internal/trace"
)

// merger puts the events of several threads in order of time, although each runs ahead, and numbers the steps in that
// order. Nothing but the trace depends on it, so it may compare instants as they are.
type merger struct {
	run      *Run
	emit     func(trace.Event)
	backlogs []*backlog
	serial   int

	// Steps up to base keep their ids. shownAs holds the later ones', from the order of running to that of time.
	base, steps int
	shownAs     []int
	// shown is the backlog of the last step that was shown.
	shown *backlog
}

// backlog is what one thread has recorded and cannot be shown yet.
type backlog struct {
	thread *Thread
	events []stamped
	// step is the last of the thread's that was shown, and row is its id or that of its latest continuation.
	step *trace.Step
	row  int
}

type stamped struct {
	trace.Event
	at     time.Duration
	serial int
}

func newMerger(r *Run) *merger {
	m := &merger{run: r, emit: r.Record, base: r.Steps, steps: r.Steps}
	m.shown = m.backlogOf(r.current)
	if t := r.current; t.Tasks.running != nil && r.Detail >= trace.WithSteps {
		m.shown.step, m.shown.row = t.Tasks.describeStep(), t.Tasks.step
	}
	return m
}

func (m *merger) backlogOf(t *Thread) *backlog {
	if t.backlog == nil {
		t.backlog = &backlog{thread: t}
		m.backlogs = append(m.backlogs, t.backlog)
	}
	return t.backlog
}

func (m *merger) add(event trace.Event) {
	if event.Dropped != 0 && m.withdraw(event.Dropped) {
		return
	}
	own := m.backlogOf(m.run.current)
	m.serial++
	own.events = append(own.events, stamped{event, own.thread.Clock.leastPresent(), m.serial})
	m.flush(m.frontier())
}

// withdraw forgets that a thread which is ahead has queued a task that the running one cancels.
func (m *merger) withdraw(task int) bool {
	for _, b := range m.backlogs {
		if b.thread == m.run.current {
			continue
		}
		if i := slices.IndexFunc(b.events, func(e stamped) bool { return e.Queued != nil && e.Queued.ID == task }); i >= 0 {
			b.events = slices.Delete(b.events, i, i+1)
			return true
		}
	}
	return false
}

// frontier is the earliest time at which any thread can still record something.
func (m *merger) frontier() time.Duration {
	frontier := time.Duration(math.MaxInt64)
	for _, t := range m.run.live {
		switch {
		case t.Turns.state == ready && !t.Turns.isStopped:
			frontier = min(frontier, t.Clock.leastPresent())
		case t.Turns.state == catchingUp:
			frontier = min(frontier, t.Turns.horizon.Elapsed())
		}
	}
	return frontier
}

// cut forgets what a thread did after it was stopped.
func (m *merger) cut(t *Thread, at time.Duration) {
	b := m.backlogOf(t)
	b.events = slices.DeleteFunc(b.events, func(e stamped) bool { return e.at > at })
}

func (m *merger) flush(upTo time.Duration) {
	for {
		var next *backlog
		for _, b := range m.backlogs {
			if len(b.events) > 0 && (next == nil || b.events[0].before(next.events[0])) {
				next = b
			}
		}
		if next == nil || next.events[0].at > upTo {
			return
		}
		event := next.events[0]
		next.events[0], next.events = stamped{}, next.events[1:]
		m.show(next, event)
	}
}

func (e stamped) before(other stamped) bool {
	return e.at < other.at || e.at == other.at && e.serial < other.serial
}

// finish shows what happened before the run ended. All output is among that, since threads take turns to print.
func (m *merger) finish(end time.Duration) {
	for _, b := range m.backlogs {
		for _, e := range b.events {
			if e.Output != nil {
				end = max(end, e.at)
			}
		}
	}
	m.flush(end)
}

func (m *merger) show(b *backlog, e stamped) {
	switch {
	case e.Step != nil:
		m.steps++
		index := e.Step.ID - m.base - 1
		m.shownAs = append(m.shownAs, make([]int, max(index+1-len(m.shownAs), 0))...)
		m.shownAs[index], e.Step.ID = m.steps, m.steps
		if e.Step.QueuedBy > m.base {
			e.Step.QueuedBy = m.shownID(e.Step.QueuedBy)
		}
		m.shown, b.step, b.row = b, e.Step, m.steps
	case e.Output != nil:
		e.Output.Step = m.row(b, e.at)
	case e.Effect != nil && e.Effect.Kind == trace.Paint:
		e.Effect.Step = m.steps
	case e.Effect != nil:
		e.Effect.Step = m.row(b, e.at)
	}
	m.emit(e.Event)
}

func (m *merger) shownID(id int) int {
	if index := id - m.base - 1; index < len(m.shownAs) {
		return m.shownAs[index]
	}
	return 0
}

// row returns the step under which a thread's output is shown. If other threads' steps have come since
// its own began, that goes on in a step of its own.
func (m *merger) row(b *backlog, at time.Duration) int {
	if m.shown != b && b.step != nil {
		m.steps++
		rest := *b.step
		rest.ID, rest.QueuedBy, rest.Time, rest.Task, rest.Label = m.steps, b.row, at, 0, rest.Label+" goes on"
		m.shown, b.row = b, m.steps
		m.emit(trace.Event{Step: &rest})
	}
	return b.row
}
