package hostnode

import "evloop/engine"

// wakeUp is something of Node's own that keeps the next poll phase from waiting: V8's start-up tasks,
// or in Node 10 a timer list's handle that has to be closed. Only an unreferenced immediate shows it.
type wakeUp struct {
	pending bool
	// waits are the timers that a pass has since reached without deciding whether a turn came in between.
	waits []timerWait
}

type timerWait struct {
	due, now engine.Instant
	about    *engine.Task
}

func (w *wakeUp) noteWait(wait timerWait) {
	// pollMayWait stops at the first timer that was not due, so nothing after that one need be kept.
	if n := len(w.waits); w.pending && (n == 0 || w.waits[n-1].due.Elapsed() <= w.waits[n-1].now.Elapsed()) {
		w.waits = append(w.waits, wait)
	}
}

// pollMayWait reports whether the poll phase blocks until the pool or a timer has work.
func (t *thread) pollMayWait() bool {
	if t.immediates.referenced > 0 || t.hasDeferredCallbacks() {
		return false
	}
	if !t.wakeUp.pending || t.immediates.waiting == 0 {
		return true
	}
	for _, wait := range t.wakeUp.waits {
		if !t.NotAfter(wait.due, wait.now, engine.Question{
			A: wait.about, Yes: "{a} was already due, so the next poll phase did not wait", No: "the loop had to wait for {a}",
		}) {
			return true
		}
	}
	return false
}
