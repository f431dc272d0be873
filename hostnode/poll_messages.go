package hostnode

import (
	"slices"

	"evloop/engine"
)

// leastMessagesPerVisit is how many messages a port may deliver before the loop goes on, or more if more were waiting.
const leastMessagesPerVisit = 1000

// usesMail reports whether a message can take part in the next poll phase, or the loop waits for one in vain.
func (t *thread) usesMail() bool {
	return t.mail.has((*inbox).isActive) || t.mail.has(isReferenced) || t.mail.has(isSocket)
}

func isReferenced(in *inbox) bool { return in.referenced }

// pollWithMail is the poll phase of a thread that has ports. The pool's handle is the oldest, so its results come first.
func (t *thread) pollWithMail() {
	t.settleForecasts()
	began := t.Now()
	if t.alive() && t.pollMayWait() {
		t.waitForMail()
	}
	isSignalled := t.hasSignal()
	if t.mail.has(isSocket) {
		t.pollWithSockets(began)
	} else {
		t.servePoolAndMail()
	}
	if isSignalled {
		t.readSignals()
	}
}

func (t *thread) servePoolAndMail() {
	if len(t.pool.operations) > 0 {
		t.deliverResults(t.Now())
	}
	m := &t.mail
	m.polledAt = t.Now()
	for m.visited, m.unvisited = nil, m.inboxes(); len(m.unvisited) > 0; {
		isReady := !m.unvisited[0].isPipe || t.nextPipe()
		in := m.unvisited[0]
		m.visited, m.unvisited = append(m.visited, in), m.unvisited[1:]
		if isSocket(in) || in.takesSignals {
			continue
		}
		if !in.isPipe {
			t.serve(in, t.skipIdleTurn)
		} else if isReady {
			t.readPipe(in)
		}
	}
}

// serve is Node's MessagePort::OnMessage. It stops when goOn, which it calls after each message, says so.
func (t *thread) serve(in *inbox, goOn func(*inbox) bool) {
	in.isServed = !in.closing
	defer func() { in.isServed = false }()
	for left := max(len(in.queue), leastMessagesPerVisit); left > 0 && in.owner == t && t.hasArrived(in); left-- {
		switch m := in.take(); {
		case m.closes():
			t.BeginTask(m.cause)
			t.close(in)
		case m.action != nil:
			m.action()
		default:
			t.makeCallback(in.onMessage(m))
		}
		if !goOn(in) {
			return
		}
	}
}

// hasArrived decides whether an inbox has a message to take now.
func (t *thread) hasArrived(in *inbox) bool { return t.arrivedBy(in, t.Now()) }

// arrivedBy is hasArrived for an instant that is not after the present.
func (t *thread) arrivedBy(in *inbox, look engine.Instant) bool {
	if in.expectsNews() && t.mail.syncedAt != t.Now() {
		t.Sync()
		t.mail.syncedAt = t.Now()
	}
	if !in.hasMessage() {
		return false
	}
	m := in.queue[0]
	question := engine.Question{A: m.task, Yes: "{a} had arrived when the loop looked", No: "{a} had not arrived yet when the loop looked"}
	if m.task == nil {
		question.Yes, question.No = "Node's own message between threads was quick", "Node's own message between threads was slow"
	}
	return m.sender == t || t.NotAfter(m.arrival, look, question)
}

// earliest is an instant that may be missing.
type earliest struct {
	at  engine.Instant
	set bool
}

func (e *earliest) include(t *thread, at engine.Instant) {
	if e.set {
		at = t.Earlier(e.at, at)
	}
	e.at, e.set = at, true
}

// waitForMail sleeps until the first message, pool result or timer, and decides nothing about which that is.
// It returns when the first message or result arrives.
func (t *thread) waitForMail() (event earliest) {
	now := t.Now()
	for {
		event = earliest{}
		for _, in := range t.mail.inboxes() {
			if in.hasMessage() {
				event.include(t, in.queue[0].arrival)
			}
		}
		for _, op := range t.pool.operations {
			event.include(t, op.ready)
		}
		var woken earliest
		if event.set {
			woken.include(t, t.Select(event.at, now, now, t.Later(now, t.After(event.at, pollWakeCost))))
		}
		if list := t.timers.order.next(); list != nil {
			woken.include(t, t.Later(now, t.After(t.timerAlarm(), timerWakeCost(list.key.delay))))
		}
		switch {
		case !woken.set:
			if !t.Wait(t.awaited()) {
				t.Hang()
			}
		case !t.mail.has((*inbox).expectsNews):
			t.Sleep(woken.at)
			return event
		case t.CatchUp(woken.at):
			t.Sleep(woken.at)
			t.mail.syncedAt = t.Now()
			return event
		}
	}
}

func (t *thread) awaited() string {
	inboxes := t.mail.inboxes()
	return inboxes[slices.IndexFunc(inboxes, isReferenced)].awaited
}

// skipIdleTurn spares the search the branch on whether the next message is in time for this turn, where nothing
// would run before it in the next turn either. It returns false if that turn begins with another inbox.
func (t *thread) skipIdleTurn(current *inbox) bool {
	m := &t.mail
	isUrgent := func(in *inbox) bool { return in.hasMessage() && (in.queue[0].sender == t || in.takesSignals) }
	if !t.Reduces() || m.has(isSocket) || !t.alive() || !t.onlyWaitingRemains() || len(t.pool.operations) > 0 || m.has(isUrgent) || !m.has((*inbox).isActive) {
		return true
	}
	now := t.Now()
	if list := t.timers.order.next(); list != nil && t.NotAfter(t.timerAlarm(), t.After(now, turnCost.early), engine.Question{
		A: list.about, Yes: "{a} was due at the next timers phase", No: "{a} was not due yet at the next timers phase",
	}) {
		return true
	}
	event := t.waitForMail()
	m.polledAt = t.Now()
	if !slices.ContainsFunc(m.visited, func(in *inbox) bool { return in != current && t.hasArrived(in) }) {
		return true
	}
	contested := current.hasMessage() || slices.ContainsFunc(m.unvisited, (*inbox).hasMessage)
	if contested && t.NotAfter(event.at, now, engine.Question{Yes: "the next message came within the same turn", No: "the next message came a turn later"}) {
		return true
	}
	m.visited, m.unvisited = nil, m.inboxes()
	return false
}
