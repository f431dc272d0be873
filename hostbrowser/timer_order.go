package hostbrowser

import (
	"container/heap"
	"time"

	"evloop/engine"
)

// orderOf returns the heap of a priority's timers. Only the scheduler's have another priority than the normal one.
func (l *loop) orderOf(p priority) *timerOrder {
	order := &l.timers.normal
	if p > normalPriority {
		order = &l.timers.urgent
	} else if p < normalPriority {
		order = &l.timers.background
	}
	order.loop = l
	return order
}

func (l *loop) setTimerPriority(t *timer, p priority) {
	if t.index < 0 {
		return
	}
	heap.Remove(l.orderOf(t.priority), t.index)
	t.priority, t.task = p, nil
	heap.Push(l.orderOf(p), t)
}

// leeway is how long a browser may put a timer off, to wake less often. It orders timers by that latest moment.
func (l *loop) leeway(t *timer) time.Duration {
	if t.wait < l.profile.flexibleDelay && !t.isOwn() {
		return 0
	}
	return l.profile.leeway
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
	l := o.loop
	if a.wait+l.leeway(a) <= b.wait+l.leeway(b) && !b.repeats {
		return true
	}
	question := engine.Question{A: a.trace, B: b.trace, Yes: "{a} fell due before {b}", No: "{b} fell due before {a}"}
	if l.leeway(a) != l.leeway(b) {
		question.Yes, question.No = "the leeway of a timer let {a} go before {b}", "the leeway of a timer let {b} go before {a}"
	}
	return l.NotAfter(a.due.Add(l.leeway(a)), b.due.Add(l.leeway(b)), question)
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
