package hostbrowser

import (
	"cmp"
	"container/heap"
	"time"

	"evloop/engine"
)

const clampedDelay = 4 * ms

// timers is the map of active timers, and their order.
type timers struct {
	byID                       map[int]*timer
	normal, urgent, background timerOrder

	ids   int
	armed int
	// zeros are the timers that were posted as tasks at once.
	zeros []*timer
	// nesting is the level of the running timer, or 0.
	nesting int
	batch   timerBatch
}

type timer struct {
	id       int
	label    string
	origin   engine.Origin
	handler  func()
	delay    time.Duration
	repeats  bool
	level    int
	source   string
	priority priority

	// These describe the next run.
	trace  *engine.Task
	serial int
	wait   time.Duration
	due    engine.Instant
	task   *task
	// index is the place in the order, or -1.
	index int
}

// isOwn tells the browser's own timers from those of setTimeout and setInterval.
func (t *timer) isOwn() bool { return t.id < 0 }

// setTimer is https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
// The handler is the browser's own code, which calls the callback.
func (l *loop) setTimer(t *timer) {
	if l.timers.byID == nil {
		l.timers.byID = map[int]*timer{}
	}
	l.timers.byID[t.id] = t
	if t.wait = l.clamp(t); t.wait > 0 || l.profile.timerBatch > 0 {
		l.Spend(setTimerCost)
	}
	l.arm(t, l.Now().Add(t.wait))
}

func (l *loop) clamp(t *timer) time.Duration {
	if t.level >= l.profile.firstClampedLevel {
		return max(t.delay, clampedDelay)
	}
	return t.delay
}

func (l *loop) arm(t *timer, due engine.Instant) {
	l.timers.armed++
	t.serial, t.due, t.task, t.index = l.timers.armed, due, nil, -1
	label := t.label
	if t.wait != t.delay {
		label += " (clamped to 4 ms)"
	}
	t.trace = l.Queue(t.source, label, t.origin, max(due.Elapsed(), 1))
	switch {
	case t.wait > 0:
		heap.Push(l.orderOf(t.priority), t)
	case l.profile.timerBatch > 0:
		heap.Push(l.orderOf(t.priority), t)
		l.markPosted(l.newTimerTask(t))
		l.timers.batch.next = cmp.Or(l.timers.batch.next, t.task)
	default:
		l.timers.zeros = append(l.timers.zeros, t)
		l.markPosted(l.newTimerTask(t))
	}
}

func (l *loop) newTimerTask(t *timer) *task {
	t.task = &task{source: t.source, priority: t.priority, trace: t.trace, body: func() { l.fire(t) }}
	return t.task
}

func (l *loop) clearTimer(id int) {
	if t := l.timers.byID[id]; t != nil {
		delete(l.timers.byID, id)
		l.disarm(t)
		l.Drop(t.trace)
	}
}

func (l *loop) disarm(t *timer) {
	if t.index >= 0 {
		heap.Remove(l.orderOf(t.priority), t.index)
	}
	t.task = nil
	for zeros := &l.timers.zeros; len(*zeros) > 0 && (*zeros)[0].task == nil; {
		(*zeros)[0], *zeros = nil, (*zeros)[1:]
	}
}

// withTimerTasks adds the first timer of each priority to the oldest tasks of the other sources.
func (l *loop) withTimerTasks(oldest []*task) []*task {
	for _, order := range []*timerOrder{&l.timers.urgent, &l.timers.background} {
		if len(order.timers) > 0 {
			oldest = append(oldest, l.wakeFor(order.timers[0]))
		}
	}
	if next := l.nextTimerTask(len(oldest) > 0); next != nil {
		return append(oldest, next)
	}
	return oldest
}

// nextTimerTask returns the oldest task of the timer source. With no rival, when exactly it is ready cannot matter.
func (l *loop) nextTimerTask(hasRival bool) *task {
	var next *task
	if len(l.timers.normal.timers) > 0 {
		next = l.wakeFor(l.timers.normal.timers[0])
	}
	if l.profile.timerBatch > 0 {
		return l.batched(next, hasRival)
	}
	if len(l.timers.zeros) > 0 {
		if zero := l.timers.zeros[0].task; next == nil || l.queuedFirst(zero, next) {
			return zero
		}
	}
	return next
}

func (l *loop) wakeFor(t *timer) *task {
	if t.task == nil {
		cost := l.profile.timerWakeCost
		cost.Max += l.leeway(t)
		l.newTimerTask(t).ready = l.After(t.due, cost)
		if l.profile.timerBatch == 0 {
			t.task.timer = t
		}
	}
	return t.task
}

// fire runs a timer. Against the standard, both browsers time an interval's next tick from before its callback,
// and let its microtasks inherit the nesting level.
func (l *loop) fire(t *timer) {
	l.noteBatch(t)
	l.disarm(t)
	l.timers.nesting = t.level
	if !t.repeats {
		delete(l.timers.byID, t.id)
		t.handler()
		return
	}
	t.level++
	t.wait = l.clamp(t)
	due := l.nextTick(t)
	if l.profile.intervalsKeepGrid {
		l.arm(t, due)
		t.handler()
		return
	}
	if t.handler(); l.timers.byID[t.id] == t {
		l.arm(t, l.Later(due, l.Now()))
	}
}

func (l *loop) nextTick(t *timer) engine.Instant {
	now := l.Now()
	if !l.profile.intervalsKeepGrid || t.wait == 0 {
		return now.Add(t.wait)
	}
	// Missed ticks are skipped. Where the grid then lies is left open, to spare a search a branch for each.
	onTime, rest := t.due.Add(t.wait), t.wait-(now.Elapsed()-t.due.Elapsed())%t.wait
	late := l.After(now, outside("the wait for an interval's next tick", 0, min(rest, t.wait), t.wait))
	return l.Select(now, onTime, onTime, l.Later(onTime, late))
}
