package hostbrowser

import "evloop/engine"

// timerBatch is Firefox's one task for all the timers that are due as it begins. It ends early when its time is up,
// or for a task of the scheduler's.
type timerBatch struct {
	start engine.Instant
	// lastArmed is the newest timer that was set before the start.
	lastArmed int
	// last is the task of the timer that ran last.
	last *engine.Task
	// goesOn is set while the next timer is known to be part of the batch.
	goesOn bool
	// next is the first task that a timer with no delay posted during the batch. What is left over runs in its place.
	next *task
}

// batched returns the task of the first timer, placed as its batch is.
func (l *loop) batched(next *task, hasRival bool) *task {
	b := &l.timers.batch
	b.goesOn = false
	if next == nil || b.last == nil || b.last != l.lastTask {
		return next
	}
	t := l.timers.normal.timers[0]
	if t.serial > b.lastArmed {
		return next
	}
	question := engine.Question{A: t.trace, B: b.last, Yes: "{a} ran in one batch with {b}", No: "{a} was left out of the batch of {b}"}
	if !hasRival && l.Reduces() && !next.isPosted() {
		return next
	}
	inTime := func() bool {
		if first := l.scheduler.firstWaiting(); first != nil && first.priority >= normalPriority {
			return false
		}
		return !hasRival && l.Reduces() || l.NotAfter(l.Now(), b.start.Add(l.profile.timerBatch), question)
	}
	if !next.isPosted() && !l.NotAfter(t.due, b.start, question) {
		return next
	}
	next = l.newTimerTask(t)
	if l.markPosted(next); inTime() {
		b.goesOn, next.priority = true, inputPriority
	} else if b.next != nil {
		next.serial, next.ready = b.next.serial, b.next.ready
	}
	return next
}

// noteBatch is told of each timer as it fires.
func (l *loop) noteBatch(t *timer) {
	b := &l.timers.batch
	if b.last = t.trace; !b.goesOn {
		b.start, b.lastArmed, b.next = l.Now(), l.timers.armed, nil
	}
}
