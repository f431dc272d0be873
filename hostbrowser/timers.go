package hostbrowser

import (
	"container/heap"
	"time"

	"evloop/engine"
)

const clampedDelay = 4 * ms

// timers is the map of active timers, and their order.
type timers struct {
	byID  map[int]*timer
	order timerOrder
	ids   int
	armed int
	// zeros are the timers that were posted as tasks at once.
	zeros []*timer
	// nesting is the level of the running timer, or 0.
	nesting int
	batch   timerBatch
}

type timer struct {
	id      int
	label   string
	origin  engine.Origin
	handler func()
	delay   time.Duration
	repeats bool
	level   int

	// These describe the next run.
	trace  *engine.Task
	serial int
	wait   time.Duration
	due    engine.Instant
	task   *task
	// index is the place in the order, or -1.
	index int
}

// setTimer is https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
// The handler is the browser's own code, which calls the callback.
func (l *loop) setTimer(t *timer) {
	if l.timers.byID == nil {
		l.timers.byID, l.timers.order.loop = map[int]*timer{}, l
	}
	l.timers.byID[t.id] = t
	if t.wait = l.clamp(t); t.wait > 0 {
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
	t.trace = l.Queue(timerSource, label, t.origin, max(due.Elapsed(), 1))
	switch {
	case t.wait > 0:
		heap.Push(&l.timers.order, t)
	case l.profile.timerBatch > 0:
		heap.Push(&l.timers.order, t)
		l.markPosted(l.newTimerTask(t))
	default:
		l.timers.zeros = append(l.timers.zeros, t)
		l.markPosted(l.newTimerTask(t))
	}
}

func (l *loop) newTimerTask(t *timer) *task {
	t.task = &task{source: timerSource, trace: t.trace, body: func() { l.fire(t) }}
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
		heap.Remove(&l.timers.order, t.index)
	}
	t.task = nil
	for zeros := &l.timers.zeros; len(*zeros) > 0 && (*zeros)[0].task == nil; {
		(*zeros)[0], *zeros = nil, (*zeros)[1:]
	}
}

// nextTimerTask returns the oldest task of the timer source. With no rival, when exactly it is ready cannot matter.
func (l *loop) nextTimerTask(hasRival bool) *task {
	var next *task
	if len(l.timers.order.timers) > 0 {
		next = l.wakeFor(l.timers.order.timers[0])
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

func (l *loop) leeway(t *timer) time.Duration {
	if t.wait < l.profile.flexibleDelay {
		return 0
	}
	return l.profile.leeway
}

// fire runs a timer. Against the standard, both browsers set an interval's next tick before its callback,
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
	if t.wait > 0 || l.profile.timerBatch == 0 {
		l.arm(t, due)
		t.handler()
		return
	}
	if t.handler(); l.timers.byID[t.id] == t {
		l.arm(t, l.Now())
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

// timerOrder is a heap of timers, the first to run on top.
type timerOrder struct {
	loop   *loop
	timers []*timer
}

func (o *timerOrder) Len() int { return len(o.timers) }

func (o *timerOrder) Less(i, j int) bool {
	a, b := o.timers[i], o.timers[j]
	if a.serial > b.serial {
		return !o.Less(j, i)
	}
	if a.wait <= b.wait && !b.repeats {
		return true
	}
	l := o.loop
	return l.NotAfter(a.due.Add(l.leeway(a)), b.due.Add(l.leeway(b)), engine.Question{
		A: a.trace, B: b.trace, Yes: "{a} fell due before {b}", No: "{b} fell due before {a}",
	})
}

func (o *timerOrder) Swap(i, j int) {
	o.timers[i], o.timers[j] = o.timers[j], o.timers[i]
	o.timers[i].index, o.timers[j].index = i, j
}

func (o *timerOrder) Push(t any) {
	t.(*timer).index = len(o.timers)
	o.timers = append(o.timers, t.(*timer))
}

func (o *timerOrder) Pop() any {
	last := len(o.timers) - 1
	t := o.timers[last]
	t.index, o.timers[last], o.timers = -1, nil, o.timers[:last]
	return t
}
