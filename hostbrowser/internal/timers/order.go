package timers

import (
	"container/heap"

	"evloop/engine"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
)

// AppendOldest implements loop.TaskSource. It adds the first timer of each priority.
func (ts *Timers) AppendOldest(oldest []*loop.Task) []*loop.Task {
	for _, each := range []*order{&ts.urgent, &ts.background} {
		if len(each.timers) > 0 {
			oldest = append(oldest, ts.wakeFor(each.timers[0]))
		}
	}
	if next := ts.nextTimerTask(len(oldest) > 0); next != nil {
		return append(oldest, next)
	}
	return oldest
}

// nextTimerTask returns the oldest task of the timer source. With no rival, when exactly it is ready cannot matter.
func (ts *Timers) nextTimerTask(hasRival bool) *loop.Task {
	var next *loop.Task
	if len(ts.normal.timers) > 0 {
		next = ts.wakeFor(ts.normal.timers[0])
	}
	if ts.profile.TimerBatch > 0 {
		return ts.batched(next, hasRival)
	}
	if len(ts.zeros) > 0 {
		if zero := ts.zeros[0].task; next == nil || ts.loop.QueuedFirst(zero, next) {
			return zero
		}
	}
	return next
}

func (ts *Timers) wakeFor(t *timer) *loop.Task {
	if t.task == nil {
		cost := profile.TimerWakeCost
		cost.Max += t.leeway
		ts.newTimerTask(t).Ready = ts.agent.After(t.due, cost)
		if ts.profile.TimerBatch == 0 {
			t.task.Due = &t.due
		}
	}
	return t.task
}

// batch is Firefox's one task for all the timers that are due as it begins. It ends early when its time is up,
// or for an urgent rival.
type batch struct {
	start engine.Instant
	// lastArmed is the newest timer that was set before the start.
	lastArmed int
	// goesOn is set while the next timer is known to be part of the batch.
	goesOn bool
	// next is the first task that a timer with no delay posted during the batch. What is left over runs in its place.
	next *loop.Task
}

// batched returns the task of the first timer, placed as its batch is.
func (ts *Timers) batched(next *loop.Task, hasRival bool) *loop.Task {
	b := &ts.batch
	b.goesOn = false
	if next == nil || ts.lastFired == nil || ts.lastFired != ts.loop.Turn.Task {
		return next
	}
	t := ts.normal.timers[0]
	if t.serial > b.lastArmed {
		return next
	}
	question := engine.Question{A: t.trace, B: ts.lastFired, Yes: "{a} ran in one batch with {b}", No: "{a} was left out of the batch of {b}"}
	if !hasRival && ts.agent.Reduces() && !next.IsPosted() {
		return next
	}
	inTime := func() bool {
		if ts.HasUrgentRival() {
			return false
		}
		return !hasRival && ts.agent.Reduces() || ts.agent.NotAfter(ts.agent.Now(), b.start.Add(ts.profile.TimerBatch), question)
	}
	if !next.IsPosted() && !ts.agent.NotAfter(t.due, b.start, question) {
		return next
	}
	next = ts.newTimerTask(t)
	if ts.loop.MarkPosted(next); inTime() {
		b.goesOn, next.Priority = true, loop.InputPriority
	} else if b.next != nil {
		next.TakePlaceOf(b.next)
	}
	return next
}

// orderOf returns the heap of a priority's timers.
func (ts *Timers) orderOf(p loop.Priority) *order {
	switch {
	case p > loop.NormalPriority:
		return &ts.urgent
	case p < loop.NormalPriority:
		return &ts.background
	}
	return &ts.normal
}

// SetPriority changes that of a timer that still waits.
func (ts *Timers) SetPriority(id int, p loop.Priority) {
	if t := ts.byID[id]; t != nil && t.index >= 0 {
		heap.Remove(ts.orderOf(t.priority), t.index)
		t.priority, t.task = p, nil
		heap.Push(ts.orderOf(p), t)
	}
}

// order is a heap of timers, the first to run on top.
type order struct {
	choices engine.Choices
	timers  []*timer
}

func (o *order) Len() int { return len(o.timers) }

func (o *order) Less(i, j int) bool {
	a, b := o.timers[i], o.timers[j]
	if a.serial > b.serial {
		return !o.Less(j, i)
	}
	if a.wait+a.leeway <= b.wait+b.leeway && !b.repeats {
		return true
	}
	question := engine.Question{A: a.trace, B: b.trace, Yes: "{a} fell due before {b}", No: "{b} fell due before {a}"}
	if a.leeway != b.leeway {
		question.Yes, question.No = "the leeway of a timer let {a} go before {b}", "the leeway of a timer let {b} go before {a}"
	}
	return o.choices.NotAfter(a.due.Add(a.leeway), b.due.Add(b.leeway), question)
}

func (o *order) Swap(i, j int) {
	o.timers[i], o.timers[j] = o.timers[j], o.timers[i]
	o.timers[i].index, o.timers[j].index = i, j
}

func (o *order) Push(t any) {
	t.(*timer).index = len(o.timers)
	o.timers = append(o.timers, t.(*timer))
}

func (o *order) Pop() any {
	last := len(o.timers) - 1
	t := o.timers[last]
	t.index, o.timers[last], o.timers = -1, nil, o.timers[:last]
	return t
}
