// Package uv is libuv: the loop, its poll phase and the thread pool. It knows when callbacks run, and nothing of what
// they are for. A feature registers with it as its Timer, as its Check or as a Handle.
package uv

import (
	"slices"
	"time"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/profile"
)

// Callbacks is how the loop enters JavaScript.
type Callbacks interface {
	// MakeCallback runs a step, and whatever has to follow it before the loop goes on.
	MakeCallback(task *engine.Task, body func())
	// DrainOwed reports whether an exception has left work that the next callback will take along.
	DrainOwed() bool
}

// Timer is a uv_timer_t. Node has one for a whole thread.
type Timer interface {
	KeepsAlive() bool
	// Next returns the earliest expiry, or nil if the timer is stopped.
	Next() *Expiry
	// Alarm is when the loop has to call Run for that expiry.
	Alarm() engine.Instant
	// LatestReading returns the later of a reading of the clock and the last one that the Timer has had libuv make.
	LatestReading(other engine.Instant) engine.Instant
	// Run is the timers phase, and when completes "it was due ...". It returns its first and last reading of the clock.
	Run(when string) (began, reached engine.Instant)
}

// Expiry is the end of a wait for a Timer.
type Expiry struct {
	At engine.Instant
	// Wake is how late the loop wakes for it.
	Wake engine.Cost
	// About names it in a question.
	About *engine.Task
}

// Check is a uv_check_t. While it keeps the loop alive, it also keeps the poll phase from waiting.
type Check interface {
	KeepsAlive() bool
	// HasWork reports whether Run would call anything, even if that does not keep the loop alive.
	HasWork() bool
	Run()
}

// Observer measures a loop, and changes nothing in it.
type Observer interface {
	// Slept is told of each wait. A wait also stands for the turns that the loop's shortcuts leave out.
	Slept(from, to time.Duration)
	// TimersPhase is called as that phase begins, and its result as the phase ends.
	TimersPhase() (end func())
}

// Loop is one thread's event loop. Timer and Check must be set before it runs.
type Loop struct {
	Timer    Timer
	Check    Check
	Observer Observer
	Pool     Pool
	Handles  Handles
	OneShots OneShots
	// StartTime is 0 until the thread's script has run, and IdleTime is how long the loop has waited since.
	StartTime, IdleTime time.Duration

	agent     *engine.Agent
	profile   *profile.Profile
	callbacks Callbacks

	onPrepare, onCheck []func()
	pending, closing   []func()
	wakeUp             wakeUp
	turns              int
	// offered counts the events of a loose run that keep the loop alive, and pendingLane orders what is deferred there.
	offered     int
	pendingLane engine.Lane
}

// New returns a loop with nothing to do.
func New(agent *engine.Agent, version *profile.Profile, callbacks Callbacks) *Loop {
	l := &Loop{agent: agent, profile: version, callbacks: callbacks}
	l.Pool, l.Handles = Pool{loop: l, agent: agent}, Handles{loop: l, agent: agent}
	l.OneShots = OneShots{loop: l, agent: agent}
	return l
}

// Run is uv_run: https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop
func (l *Loop) Run() {
	if l.IsLoose() {
		l.runOffers()
		return
	}
	if l.OneShots.updateTime(); !l.Alive() || !l.profile.TimersBeforePoll && l.firstTimersPhase() {
		return
	}
	for when := "when the loop began"; ; when = "at the next timers phase" {
		if l.profile.TimersBeforePoll {
			l.timersPhase(when)
		}
		l.pendingPhase()
		l.preparePhase()
		l.pollPhase()
		l.pendingAfterPoll()
		l.checkPhase()
		l.closePhase()
		l.agent.Spend(l.TurnCost())
		if !l.profile.TimersBeforePoll {
			l.timersPhase("at the next timers phase")
		}
		if !l.Alive() {
			return
		}
	}
}

// firstTimersPhase comes before the first turn, which then completes even if nothing referenced is left.
// It returns true if the loop ends instead, because the phase has in effect waited through that turn.
func (l *Loop) firstTimersPhase() (loopEnds bool) {
	began, reached := l.timersPhase("when the loop began")
	if l.Alive() || !l.Check.HasWork() && l.Timer.Next() == nil {
		return l.IsDone()
	}
	return !l.agent.NotAfter(reached, began, engine.Question{
		Yes: "every timer was already due when the loop began, so a full turn followed", No: "the loop had to wait for a timer, and ended right after it",
	})
}

func (l *Loop) timersPhase(when string) (began, reached engine.Instant) {
	l.agent.EnterPhase("timers")
	if l.Observer == nil {
		return l.OneShots.runWithTimer(when)
	}
	end := l.Observer.TimersPhase()
	began, reached = l.OneShots.runWithTimer(when)
	end()
	return began, reached
}

func (l *Loop) pendingPhase() {
	l.agent.EnterPhase("pending")
	callAll(take(&l.pending))
}

func (l *Loop) preparePhase() {
	callAll(l.onPrepare)
	l.Pool.sendRemoteRequests()
}

func (l *Loop) pollPhase() {
	l.agent.EnterPhase("poll")
	if l.OneShots.updateTime(); l.Handles.takePart() {
		l.Handles.poll()
	} else {
		l.Pool.poll()
		l.Handles.serveStanding()
	}
}

// pendingAfterPoll is how libuv spares what the poll phase has deferred a whole turn's wait.
func (l *Loop) pendingAfterPoll() {
	const mostRounds = 8
	for round := 0; round < mostRounds && len(l.pending) > 0; round++ {
		l.pendingPhase()
	}
}

func (l *Loop) checkPhase() {
	l.agent.EnterPhase("check")
	callAll(l.onCheck)
	l.Check.Run()
}

// closePhase runs the newest callback first.
func (l *Loop) closePhase() {
	l.agent.EnterPhase("close")
	l.wakeUp = wakeUp{}
	for _, closed := range slices.Backward(take(&l.closing)) {
		closed()
	}
}

func take[T any](queue *[]T) (batch []T) {
	batch, *queue = *queue, nil
	return batch
}

func callAll(functions []func()) {
	for _, f := range functions {
		f()
	}
}

// OnPrepare has f called before each poll phase.
func (l *Loop) OnPrepare(f func()) { l.onPrepare = append(l.onPrepare, f) }

// OnCheck has f called at the start of each check phase.
func (l *Loop) OnCheck(f func()) { l.onCheck = append(l.onCheck, f) }

// Defer makes a callback in the next pending phase.
func (l *Loop) Defer(task *engine.Task, body func()) {
	run := func() { l.callbacks.MakeCallback(task, body) }
	if l.IsLoose() {
		l.offerHolding(engine.Offer{Label: "a pending callback", Run: run, Lane: &l.pendingLane})
	} else {
		l.pending = append(l.pending, run)
	}
}

// Close is uv_close. The next close phase calls closed, which may or may not make a callback.
func (l *Loop) Close(closed func()) {
	if l.IsLoose() {
		l.offerHolding(engine.Offer{Label: "a close callback", Run: closed})
	} else {
		l.closing = append(l.closing, closed)
	}
}

// TurnCost counts one more turn, and returns how long that takes.
func (l *Loop) TurnCost() engine.Cost { return cost.Turn.Next(&l.turns) }

// Alive reports whether anything referenced is left.
func (l *Loop) Alive() bool { return l.Timer.KeepsAlive() || l.Check.KeepsAlive() || l.HasIO() }

// HasIO reports whether a request, a deferred callback or a Handle keeps the loop alive.
func (l *Loop) HasIO() bool {
	return len(l.Pool.operations) > 0 || l.offered > 0 || l.hasDeferredWork() || l.Handles.has(isReferenced)
}

// IsDone reports whether no further turn could run anything.
func (l *Loop) IsDone() bool { return !l.Alive() && !l.callbacks.DrainOwed() }

// hasDeferredWork reports whether something waits for a later phase, and for nothing else.
func (l *Loop) hasDeferredWork() bool {
	return len(l.pending) > 0 || len(l.closing) > 0 || len(l.Pool.unsent) > 0
}

// onlyWaitingRemains reports whether the loop has no work until the Timer, the pool or a Handle gives it some.
func (l *Loop) onlyWaitingRemains() bool {
	return !l.Check.HasWork() && !l.hasDeferredWork() && !l.callbacks.DrainOwed()
}

// OnlyTimerRemains reports whether the other phases will certainly do nothing until the Timer's next expiry.
func (l *Loop) OnlyTimerRemains() bool {
	return l.Timer.KeepsAlive() && l.OneShots.isEmpty() && l.onlyWaitingRemains() && len(l.Pool.operations) == 0 && !l.Handles.has(l.Handles.isActive)
}

// Sleep is every wait of the loop's.
func (l *Loop) Sleep(deadline engine.Instant) {
	from := l.agent.Now().Elapsed()
	l.agent.Sleep(deadline)
	l.OneShots.updateTime()
	to := l.agent.Now().Elapsed()
	if l.IdleTime += to - from; to != from && l.Observer != nil {
		l.Observer.Slept(from, to)
	}
}

// wakeUp is work of Node's own that keeps the next poll phase from waiting. It shows only if the Check has work that
// does not keep the loop alive.
type wakeUp struct {
	pending bool
	// skipped has the expiries that the Timer has since gone on to without deciding whether a turn came in between.
	skipped []skippedWait
}

type skippedWait struct {
	due, now engine.Instant
	about    *engine.Task
}

// WakeUp keeps the next poll phase from waiting.
func (l *Loop) WakeUp() { l.wakeUp = wakeUp{pending: true} }

// NoteSkippedWait says that the Timer goes on to an expiry without asking whether that was due by now.
// If it was not, a turn came in between and used up a WakeUp.
func (l *Loop) NoteSkippedWait(due, now engine.Instant, about *engine.Task) {
	// pollMayWait stops at the first that was not due, so nothing after that one need be kept.
	if w, n := &l.wakeUp, len(l.wakeUp.skipped); w.pending && (n == 0 || w.skipped[n-1].due.Elapsed() <= w.skipped[n-1].now.Elapsed()) {
		w.skipped = append(w.skipped, skippedWait{due, now, about})
	}
}

// pollMayWait reports whether the poll phase blocks until it has work.
func (l *Loop) pollMayWait() bool {
	if !l.Alive() || l.Check.KeepsAlive() || l.hasDeferredWork() {
		return false
	}
	if !l.wakeUp.pending || !l.Check.HasWork() {
		return true
	}
	for _, wait := range l.wakeUp.skipped {
		if !l.agent.NotAfter(wait.due, wait.now, engine.Question{
			A: wait.about, Yes: "{a} was already due, so the next poll phase did not wait", No: "the loop had to wait for {a}",
		}) {
			return true
		}
	}
	return false
}
