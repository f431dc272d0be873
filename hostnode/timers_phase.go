package hostnode

import (
	"container/heap"

	"evloop/engine"
)

// timerPass is one timers phase.
type timerPass struct {
	*thread
	// now is read once: a timer that falls due meanwhile waits a turn.
	now, began engine.Instant
	// when completes "the timer was due ...".
	when string
	// The loop's time and its count of readings as the last callback returned, before the drain.
	timeAtReturn     engine.Instant
	readingsAtReturn int
	readingsAtStart  int
	skippedDrain     bool
}

func (t *thread) timersPhase(when string) (p timerPass) {
	t.EnterPhase("timers")
	var afterTimers func()
	if len(t.meters.monitors) > 0 {
		afterTimers = t.callMonitors()
	}
	for t.timers.order.next() != nil {
		p = timerPass{thread: t, now: t.readLoopTime(), when: when}
		p.markStart()
		if first := t.timers.order.next(); !p.reach(t.timerAlarm(), first, first.about, true) {
			break
		}
		if p.runLists(); !p.repeats() {
			break
		}
	}
	if afterTimers != nil {
		afterTimers()
	}
	return p
}

// firstTimersPhase comes before the first turn, which then completes even if nothing referenced is left.
// It returns true if the loop ends instead, because the pass has in effect waited through that turn.
func (t *thread) firstTimersPhase() (loopEnds bool) {
	p := t.timersPhase("when the loop began")
	if t.alive() || t.immediates.waiting == 0 && t.timers.order.next() == nil {
		return !t.alive() && !t.drainOwed()
	}
	return !t.NotAfter(p.now, p.began, engine.Question{
		Yes: "every timer was already due when the loop began, so a full turn followed", No: "the loop had to wait for a timer, and ended right after it",
	})
}

// timerAlarm is when libuv next calls Node's timers. There must be a list.
func (t *thread) timerAlarm() engine.Instant {
	expiry := t.timers.order.next().expiry
	if t.timers.notBefore == nil {
		return expiry
	}
	return t.Later(expiry, *t.timers.notBefore)
}

func (p *timerPass) markStart() {
	p.began, p.readingsAtStart = p.now, p.timers.readings
	p.markReturn()
}

func (p *timerPass) markReturn() {
	p.timeAtReturn, p.readingsAtReturn = p.timers.loopTime, p.timers.readings
}

// runLists is Node's processTimers. The first list is known to be due.
func (p *timerPass) runLists() {
	p.timers.notBefore, p.when = nil, "in the same timers phase"
	for {
		p.runList(heap.Pop(&p.timers.order).(*timerList))
		if p.profile.handlePerTimerList {
			// Node 10 calls the list again for as long as the call throws.
			for p.drain(); p.drainOwed() || p.HasMicrotasks(); {
				p.drain()
			}
			p.now = p.timers.loopTime
		}
		if next := p.timers.order.next(); next == nil || !p.reach(next.expiry, next, next.about, true) {
			break
		}
		if p.profile.handlePerTimerList {
			p.now = p.readLoopTime()
		}
	}
	if p.readingsAtReturn != p.readingsAtStart && !p.profile.handlePerTimerList {
		p.timers.notBefore = new(p.timeAtReturn.Add(ms))
	}
	if p.skippedDrain {
		p.drain()
	}
}

// runList is Node's listOnTimeout. Node looks at the next timer before the drain that follows a callback.
// Here the drain comes first, since what it queues says whether the answer matters.
func (p *timerPass) runList(l *timerList) {
	for drainOwed := false; ; {
		next := l.first
		var due engine.Instant
		var about *engine.Task
		if next != nil {
			due, about = p.due(next), next.task
		}
		id := p.newListID()
		if p.dropIfEmpty(l); drainOwed {
			p.drain()
		}
		if next == nil {
			return
		}
		if !p.reach(due, l, about, p.staysFirst(due, about)) {
			p.postpone(l, due, id, about)
			return
		}
		drainOwed = !next.cleared && p.fire(next) && !p.profile.handlePerTimerList
	}
}

// staysFirst reports whether a list that was put back with this expiry would go on as if it had not been.
func (p *timerPass) staysFirst(due engine.Instant, about *engine.Task) bool {
	if p.profile.handlePerTimerList || !p.onlyTimersRemain() {
		return false
	}
	other := p.timers.order.next()
	return other == nil || !p.NotAfter(other.expiry, due, engine.Question{
		A: other.about, B: about, Yes: "{a} fell due no later than {b}", No: "{b} fell due before {a}",
	})
}

func (p *timerPass) postpone(l *timerList, due engine.Instant, id int, about *engine.Task) {
	if p.timers.lists[l.key] != l {
		return
	}
	if p.profile.handlePerTimerList {
		due = p.Later(due, p.readLoopTime().Add(ms))
	}
	p.schedule(l, due, id, about)
}

// reach reports whether a timer runs in this pass. If it is the next callback either way, the pass
// waits for it as the loop would, which spares a search the branch.
func (p *timerPass) reach(due engine.Instant, l *timerList, about *engine.Task, runsNext bool) bool {
	if !runsNext || !p.onlyTimersRemain() || !p.Reduces() {
		return p.NotAfter(due, p.now, engine.Question{A: about, Yes: "{a} was already due " + p.when, No: "{a} was not due yet " + p.when})
	}
	p.wakeUp.noteWait(timerWait{due, p.now, about})
	alarm := due
	if p.readingsAtReturn != p.readingsAtStart && !p.profile.handlePerTimerList {
		alarm = p.Later(due, p.timeAtReturn.Add(ms))
	}
	present := p.Now()
	woken := p.Later(p.After(present, turnCost.warm), p.After(alarm, timerWakeCost(l.key.delay)))
	p.Sleep(p.Later(p.Select(due, p.now, present, woken), due))
	reading := p.Millisecond(woken)
	p.timers.loopTime = p.Later(p.Select(due, p.now, p.timers.loopTime, reading), due)
	p.now = p.Later(p.Select(due, p.now, p.now, reading), due)
	return true
}

// fire runs a timer's callback, and returns false if that threw.
func (p *timerPass) fire(timer *timer) bool {
	timer.list.remove(timer)
	var start engine.Instant
	if timer.repeats {
		start = p.readLoopTime()
	}
	p.timers.firing = timer
	thrown := p.Step(timer.task, timer.call)
	p.timers.firing = nil
	switch legacy := p.profile.handlePerTimerList; {
	case timer.cleared:
	case timer.repeats && !legacy:
		p.arm(timer, start)
	case timer.repeats && thrown == nil:
		// Node 10 gives a callback that overran its interval a millisecond's rest.
		p.arm(timer, p.Later(start, p.readLoopTime().Add(ms-p.listDelay(timer).Truncate(ms))))
	case !timer.listed:
		timer.setActive(false, &p.timers.referenced)
	}
	p.markReturn()
	if p.skippedDrain = thrown != nil && !p.profile.handlePerTimerList; thrown != nil {
		p.uncaught(thrown, false)
	}
	return thrown == nil
}

// repeats reports whether libuv finds its timer overdue again, by a reading that the last drain made.
func (p *timerPass) repeats() bool {
	next := p.timers.order.next()
	if !p.profile.timerPhaseRepeats || next == nil || p.timers.readings == p.readingsAtReturn {
		return false
	}
	return p.NotAfter(p.timerAlarm(), p.timers.loopTime, engine.Question{
		A: next.about, Yes: "{a} was overdue as the timers phase ended, so the phase went on", No: "{a} was not due yet as the timers phase ended",
	})
}
