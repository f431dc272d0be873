package engine

import (
	"math"
	"slices"
	"time"
)

// merger puts the events of several agents in order of time, although each runs ahead, and numbers the steps in that
// order. Nothing but the trace depends on it, so it may compare instants as they are.
type merger struct {
	run  *run
	emit func(Event)
	// lanes holds what each agent has recorded and cannot be shown yet.
	lanes  []*lane
	serial int

	// Steps up to base keep their ids. shownAs holds the later ones', from the order of running to that of time.
	base, steps int
	shownAs     []int
	// shown is the lane of the last step that was shown.
	shown *lane
}

type lane struct {
	agent  *agent
	events []stamped
	// step is the last of the agent's that was shown, and row is its id or that of its latest continuation.
	step *Step
	row  int
}

type stamped struct {
	Event
	at     time.Duration
	serial int
}

func newMerger(r *run) *merger {
	m := &merger{run: r, emit: r.record, base: r.steps, steps: r.steps}
	m.shown = m.laneOf(r.current)
	if a := r.current; a.task != nil && r.config.Detail >= WithSteps {
		m.shown.step, m.shown.row = a.describeStep(a.task), a.step
	}
	return m
}

func (m *merger) laneOf(a *agent) *lane {
	if a.lane == nil {
		a.lane = &lane{agent: a}
		m.lanes = append(m.lanes, a.lane)
	}
	return a.lane
}

// leastPresent is an agent's present without the work that may yet turn out to be quicker.
func (a *agent) leastPresent() time.Duration { return a.now.Elapsed() - a.unsettled.typical }

func (m *merger) add(event Event) {
	if event.Dropped != 0 && m.withdraw(event.Dropped) {
		return
	}
	own := m.laneOf(m.run.current)
	m.serial++
	own.events = append(own.events, stamped{event, own.agent.leastPresent(), m.serial})
	m.flush(m.frontier())
}

// withdraw forgets that an agent which is ahead has queued a task that the running one cancels.
func (m *merger) withdraw(task int) bool {
	for _, l := range m.lanes {
		if l.agent == m.run.current {
			continue
		}
		if i := slices.IndexFunc(l.events, func(e stamped) bool { return e.Queued != nil && e.Queued.ID == task }); i >= 0 {
			l.events = slices.Delete(l.events, i, i+1)
			return true
		}
	}
	return false
}

// frontier is the earliest time at which any agent can still record something.
func (m *merger) frontier() time.Duration {
	frontier := time.Duration(math.MaxInt64)
	for _, a := range m.run.live {
		switch {
		case a.standing == ready && !a.stopped:
			frontier = min(frontier, a.leastPresent())
		case a.standing == catchingUp:
			frontier = min(frontier, a.horizon.Elapsed())
		}
	}
	return frontier
}

// cut forgets what an agent did after it was stopped.
func (m *merger) cut(a *agent, at time.Duration) {
	l := m.laneOf(a)
	l.events = slices.DeleteFunc(l.events, func(e stamped) bool { return e.at > at })
}

func (m *merger) flush(upTo time.Duration) {
	for {
		var next *lane
		for _, l := range m.lanes {
			if len(l.events) > 0 && (next == nil || l.events[0].before(next.events[0])) {
				next = l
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

// finish shows what happened before the run ended. All output is among that, since agents take turns to print.
func (m *merger) finish(end time.Duration) {
	for _, l := range m.lanes {
		for _, e := range l.events {
			if e.Output != nil {
				end = max(end, e.at)
			}
		}
	}
	m.flush(end)
}

func (m *merger) show(l *lane, e stamped) {
	switch {
	case e.Step != nil:
		m.steps++
		index := e.Step.ID - m.base - 1
		m.shownAs = append(m.shownAs, make([]int, max(index+1-len(m.shownAs), 0))...)
		m.shownAs[index], e.Step.ID = m.steps, m.steps
		if e.Step.QueuedBy > m.base {
			e.Step.QueuedBy = m.shownID(e.Step.QueuedBy)
		}
		m.shown, l.step, l.row = l, e.Step, m.steps
	case e.Output != nil:
		e.Output.Step = m.row(l, e.at)
	case e.Effect != nil && e.Effect.Kind == Paint:
		e.Effect.Step = m.steps
	case e.Effect != nil:
		e.Effect.Step = m.row(l, e.at)
	}
	m.emit(e.Event)
}

func (m *merger) shownID(id int) int {
	if index := id - m.base - 1; index < len(m.shownAs) {
		return m.shownAs[index]
	}
	return 0
}

// row returns the step under which an agent's output is shown. If other agents' steps have come since
// its own began, that goes on in a step of its own.
func (m *merger) row(l *lane, at time.Duration) int {
	if m.shown != l && l.step != nil {
		m.steps++
		rest := *l.step
		rest.ID, rest.QueuedBy, rest.Time, rest.Task, rest.Label = m.steps, l.row, at, 0, rest.Label+" goes on"
		m.shown, l.row = l, m.steps
		m.emit(Event{Step: &rest})
	}
	return l.row
}
