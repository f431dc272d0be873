package hostbrowser

import (
	"time"

	"evloop/engine"
)

const longestIdlePeriod = 50 * ms

// idle holds the idle callbacks: https://w3c.github.io/requestidlecallback/
type idle struct {
	byID map[int]*idleCallback
	ids  int
	// period is when the next idle period can begin, if expected.
	period   engine.Instant
	expected bool
}

type idleCallback struct {
	task *task
	// timeout is the id of its timer, or 0.
	timeout int
}

// requestIdleCallback gives call the time that is left in the idle period, which is 0 after a timeout.
// A negative timeout is none.
func (l *loop) requestIdleCallback(label string, timeout time.Duration, call func(left time.Duration)) int {
	if l.idle.byID == nil {
		l.idle.byID = map[int]*idleCallback{}
	}
	l.idle.ids++
	id, request := l.idle.ids, &idleCallback{}
	l.idle.byID[id] = request
	request.task = l.newTask(idleSource, label, l.Here(), func() {
		l.idle.expected = false
		l.forgetIdleCallback(id)
		l.step(func() { call(l.idleTimeLeft()) })
	})
	request.task.priority = idlePriority
	if !l.idle.expected {
		cost := idleCost
		cost.Typical = max(cost.Typical, firstIdleTime-l.Now().Elapsed())
		l.idle.period, l.idle.expected = l.After(l.Now(), cost), true
	}
	l.expect(request.task, idleSource, l.idle.period)
	if timeout > 0 || timeout == 0 && l.profile.zeroIdleTimeoutCounts {
		request.timeout = l.setOwnTimer(label+" times out", timeout, func() {
			l.cancelIdleCallback(id)
			l.step(func() { call(0) })
		})
	}
	return id
}

// idleTimeLeft is a clock reading of the snippet's, and decides nothing.
func (l *loop) idleTimeLeft() time.Duration {
	if frame := l.frames.next; frame != nil {
		return min(max(frame.ready.Elapsed()-l.Now().Elapsed(), ms), framePeriod)
	}
	return longestIdlePeriod
}

func (l *loop) cancelIdleCallback(id int) {
	if request := l.idle.byID[id]; request != nil {
		l.cancel(request.task)
		l.forgetIdleCallback(id)
	}
}

func (l *loop) forgetIdleCallback(id int) {
	l.clearTimer(l.idle.byID[id].timeout)
	delete(l.idle.byID, id)
}
