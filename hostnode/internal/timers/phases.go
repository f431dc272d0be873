package timers

import (
	"container/heap"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/profile"
	"evloop/hostnode/internal/ticks"
	"evloop/hostnode/internal/uv"
)

// pass is one call of libuv's to Node's timers.
type pass struct {
	*lists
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

func (ls *lists) Run(when string) (began, reached engine.Instant) {
	var p pass
	for ls.Next() != nil {
		now := ls.readLoopTime()
		p = pass{lists: ls, now: now, began: now, when: when, readingsAtStart: ls.readings}
		p.markReturn()
		if first := ls.Next(); !p.reach(uv.Expiry{At: ls.Alarm(), Wake: first.Wake, About: first.About}, true) {
			break
		}
		if p.runLists(); !p.repeats() {
			break
		}
	}
	return p.began, p.now
}

func (p *pass) markReturn() { p.timeAtReturn, p.readingsAtReturn = p.loopTime, p.readings }

// delaysNextCall reports whether a callback has read the clock, after which libuv waits at least a millisecond.
func (p *pass) delaysNextCall() bool {
	return p.readingsAtReturn != p.readingsAtStart && !p.profile.HandlePerTimerList
}

// runLists is Node's processTimers. The first list is known to be due.
func (p *pass) runLists() {
	p.notBefore, p.when = nil, "in the same timers phase"
	for {
		for l, isRival := heap.Pop(&p.order).(*timerList), false; l != nil; isRival = true {
			l = p.runList(l, isRival)
		}
		if p.profile.HandlePerTimerList {
			// Node 10 calls the list again for as long as the call throws.
			for p.ticks.Drain(); p.ticks.DrainOwed() || p.agent.HasMicrotasks(); {
				p.ticks.Drain()
			}
			p.now = p.loopTime
		}
		if next := p.Next(); next == nil || !p.reach(*next, true) {
			break
		}
		if p.profile.HandlePerTimerList {
			p.now = p.readLoopTime()
		}
	}
	if p.delaysNextCall() {
		p.notBefore = new(p.timeAtReturn.Add(ms))
	}
	if p.skippedDrain {
		p.ticks.Drain()
	}
}

// runList is Node's listOnTimeout. Node looks at the next timer before the drain that follows a callback.
// Here the drain comes first, since what it queues says whether the answer matters.
// It returns the list of a rival that interrupts this one, or nil. Nothing interrupts a rival's first timer.
func (p *pass) runList(l *timerList, isRival bool) (rival *timerList) {
	for drainOwed, hasBegun := false, false; ; isRival, hasBegun = false, true {
		var due uv.Expiry
		next := l.first()
		if next != nil {
			due = uv.Expiry{At: next.due, Wake: l.wake, About: next.task}
		}
		id := p.newListID()
		if p.dropIfEmpty(l); drainOwed {
			p.ticks.Drain()
		}
		if next == nil {
			return nil
		}
		// A timer with a range is alone in its list, whose expiry has been reached.
		if !next.isRanged() && !p.reach(due, p.staysFirst(due)) {
			p.postpone(l, due, id)
			return nil
		}
		if !isRival && !next.cleared {
			if rival = p.rivalOf(next); rival != nil {
				if !hasBegun {
					due, id = l.expiry, l.id
				}
				p.postpone(l, due, id)
				return rival
			}
		}
		drainOwed = !next.cleared && p.fire(next) && !p.profile.HandlePerTimerList
	}
}

// staysFirst reports whether a list that was put back with this expiry would go on as if it had not been.
func (p *pass) staysFirst(due uv.Expiry) bool {
	return !p.profile.HandlePerTimerList && p.loop.OnlyTimerRemains() && (p.Next() == nil || !p.order.dueNoLater(*p.Next(), due))
}

func (p *pass) postpone(l *timerList, due uv.Expiry, id int) {
	if p.byKey[l.key] != l {
		return
	}
	if p.profile.HandlePerTimerList {
		due.At = p.agent.Later(due.At, p.readLoopTime().Add(ms))
	}
	p.schedule(l, due.At, id, due.About)
}

// reach reports whether a timer runs in this pass. If it is the next callback either way, the pass
// waits for it as the loop would, which spares a search the branch.
func (p *pass) reach(expiry uv.Expiry, runsNext bool) bool {
	a, due := p.agent, expiry.At
	if !runsNext || !p.loop.OnlyTimerRemains() || !a.Reduces() {
		return a.NotAfter(due, p.now, engine.Question{A: expiry.About, Yes: "{a} was already due " + p.when, No: "{a} was not due yet " + p.when})
	}
	p.loop.NoteSkippedWait(due, p.now, expiry.About)
	alarm := due
	if p.delaysNextCall() {
		alarm = a.Later(due, p.timeAtReturn.Add(ms))
	}
	present := a.Now()
	woken := a.Later(a.After(present, cost.Turn.Warm), a.After(alarm, expiry.Wake))
	p.loop.Sleep(a.Later(a.Select(due, p.now, present, woken), due))
	reading := a.Millisecond(woken)
	p.loopTime = a.Later(a.Select(due, p.now, p.loopTime, reading), due)
	p.now = a.Later(a.Select(due, p.now, p.now, reading), due)
	return true
}

// fire runs a timer's callback, and returns false if that threw.
func (p *pass) fire(t *timer) bool {
	t.unlink()
	serial, due, lackedCallback := t.serial, t.due, t.lacksCallback()
	var start engine.Instant
	if t.repeats {
		start = p.readLoopTime()
	}
	p.firing = t
	thrown := p.agent.Step(t.task, func() {
		t.origin = t.origin.In(p.agent.Contexts.Current()) // Up to Node 22, a later call sees what an earlier one has entered.
		t.call()
	})
	p.firing = nil
	switch {
	case t.cleared:
	case lackedCallback || t.unenrolled:
		t.setState(false, t.referenced)
	case t.repeats && !p.profile.HandlePerTimerList:
		p.arm(t, start)
	case t.repeats && thrown == nil:
		// Node 10 gives a callback that overran its interval a millisecond's rest.
		p.arm(t, p.agent.Later(start, p.readLoopTime().Add(ms-t.leastDelay().Truncate(ms))))
	case t.entry == nil:
		t.setState(false, t.referenced)
	}
	p.noteFired(t, serial, due)
	p.markReturn()
	if p.skippedDrain = thrown != nil && !p.profile.HandlePerTimerList; thrown != nil {
		p.ticks.Failures.Uncaught(thrown, false)
	}
	return thrown == nil
}

// repeats reports whether libuv finds its timer overdue again, by a reading that the last drain made.
func (p *pass) repeats() bool {
	next := p.Next()
	if !p.profile.TimerPhaseRepeats || next == nil || p.readings == p.readingsAtReturn {
		return false
	}
	return p.agent.NotAfter(p.Alarm(), p.loopTime, engine.Question{
		A: next.About, Yes: "{a} was overdue as the timers phase ended, so the phase went on", No: "{a} was not due yet as the timers phase ended",
	})
}

// immediates is the loop's uv.Check.
type immediates struct {
	agent   *engine.Agent
	profile *profile.Profile
	loop    *uv.Loop
	ticks   *ticks.Queue

	// In a loose run, the lane takes the place of the queue.
	lane    engine.Lane
	running *immediate

	queue               []*immediate
	waiting, referenced int
}

// immediate is an Immediate.
type immediate struct{ scheduled }

func (im *immediates) KeepsAlive() bool { return im.referenced > 0 }
func (im *immediates) HasWork() bool    { return im.waiting > 0 }

func (im *immediates) add(label string, origin engine.Origin) *immediate {
	i := &immediate{scheduled{agent: im.agent, count: &im.referenced, task: im.agent.Queue("immediate", label, origin, 0)}}
	i.setState(true, true)
	im.waiting, im.queue = im.waiting+1, append(im.queue, i)
	return i
}

func (im *immediates) clear(i *immediate) {
	if im.agent.Footprint.Write(&i.state); i.active {
		im.retire(i)
		im.agent.Drop(i.task)
		i.function = goja.Null()
	}
}

func (im *immediates) retire(i *immediate) {
	i.setState(false, false)
	im.waiting--
}

// Run runs the immediates that were queued before the check phase began.
func (im *immediates) Run() {
	if !im.profile.CheckStartsWithoutDrain {
		im.ticks.Drain() // Only a handled exception leaves anything for it.
	}
	if im.ticks.HasTicks() && !im.profile.HandlePerTimerList {
		im.agent.Doubt(ticks.BackgroundDrainDoubt)
	}
	// When the last of a batch throws, Node takes the next batch for the rest of it.
	for im.HasWork() && !im.runBatch() && !im.profile.HandlePerTimerList {
		continue
	}
}

// runBatch returns false if its last callback threw.
func (im *immediates) runBatch() (ok bool) {
	batch := im.queue
	im.queue = nil
	for _, next := range batch {
		if !next.active {
			continue
		}
		im.retire(next)
		if ok = im.ticks.Run(next.task, next.call); ok && !im.profile.HandlePerTimerList {
			im.ticks.Drain()
		}
	}
	if ok && im.profile.HandlePerTimerList {
		im.ticks.Drain()
	}
	return ok
}
