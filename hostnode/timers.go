package hostnode

import (
	"container/heap"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
)

// timers are not one queue by deadline. Each delay has a list, and the lists take turns by expiry.
type timers struct {
	lists map[listKey]*timerList
	// order holds the lists, but for the one that is running.
	order      listOrder
	listsMade  int
	referenced int
	// firing is the timer whose callback is running, which is in no list meanwhile.
	firing *timer

	// loopTime is libuv's last reading of the clock, and readings counts them.
	loopTime engine.Instant
	readings int
	// notBefore, if set, is the earliest that libuv calls again: a millisecond after the reading before it last returned.
	notBefore *engine.Instant
}

// listKey has an owner where an unreferenced timer gets a list of its own.
type listKey struct {
	delay time.Duration
	owner *timer
}

// timer is a Timeout.
type timer struct {
	handle
	// delay is in milliseconds, and may have a fraction.
	delay float64
	start engine.Instant
	// It is among the members of list only while it is listed.
	list            *timerList
	previous, next  *timer
	listed, repeats bool
	// cleared is for good, whereas refresh() revives a timer that has only finished.
	cleared bool
}

// call keeps the callback's context, since up to Node 22 a later call sees what an earlier one has entered.
func (t *timer) call() {
	t.origin = t.origin.In(t.thread.Contexts.Current())
	t.handle.call()
}

// listDelay is the delay by which a timer is grouped.
func (t *thread) listDelay(timer *timer) time.Duration {
	delay := time.Duration(timer.delay * float64(ms))
	if t.profile.handlePerTimerList {
		return delay
	}
	return delay.Truncate(ms)
}

func (t *thread) due(timer *timer) engine.Instant {
	return timer.start.Add((t.listDelay(timer) + ms - 1).Truncate(ms))
}

func (t *thread) readLoopTime() engine.Instant {
	t.timers.readings++
	t.timers.loopTime = t.Millisecond(t.Now())
	return t.timers.loopTime
}

// arm starts a timer's wait, or starts it again.
func (t *thread) arm(timer *timer, start engine.Instant) {
	t.unlink(timer)
	timer.start = start
	timer.task = t.Queue("timer", timer.label, timer.origin, t.due(timer).Elapsed())
	if !timer.active {
		timer.setActive(true, &t.timers.referenced)
	}
	key := listKey{delay: t.listDelay(timer)}
	if t.profile.handlePerTimerList && timer.everUnreferenced {
		key.owner = timer
	}
	if timer.list = t.timers.lists[key]; timer.list == nil {
		timer.list = &timerList{key: key, position: -1}
		if t.timers.lists == nil {
			t.timers.lists, t.timers.order.agent = map[listKey]*timerList{}, t.Agent
		}
		t.timers.lists[key] = timer.list
		t.schedule(timer.list, start.Add(key.delay.Truncate(ms)), t.newListID(), timer.task)
	}
	timer.list.add(timer)
}

func (t *thread) newListID() int {
	t.timers.listsMade++
	return t.timers.listsMade
}

func (t *thread) schedule(l *timerList, expiry engine.Instant, id int, about *engine.Task) {
	l.expiry, l.id, l.about = expiry, id, about
	heap.Push(&t.timers.order, l)
}

func (t *thread) unlink(timer *timer) {
	if timer.listed {
		timer.list.remove(timer)
		t.Drop(timer.task)
	}
}

func (t *thread) clearTimer(timer *timer) {
	timer.cleared, timer.function = true, goja.Null()
	if !timer.active {
		return
	}
	t.unlink(timer)
	// Node leaves an unreferenced timer's empty list in place, in the hope of reusing it.
	if timer.referenced || t.profile.handlePerTimerList {
		t.dropIfEmpty(timer.list)
	}
	timer.setActive(false, &t.timers.referenced)
}

func (t *thread) dropIfEmpty(l *timerList) {
	if l.first != nil || t.timers.lists[l.key] != l {
		return
	}
	delete(t.timers.lists, l.key)
	if t.profile.handlePerTimerList {
		t.wakeUp = wakeUp{pending: true}
	}
	if l.position >= 0 {
		heap.Remove(&t.timers.order, l.position)
	}
}

// listOrder is a heap by expiry and then id.
type listOrder struct {
	agent *engine.Agent
	lists []*timerList
}

func (o *listOrder) next() *timerList {
	if len(o.lists) == 0 {
		return nil
	}
	return o.lists[0]
}

func (o *listOrder) Len() int { return len(o.lists) }

func (o *listOrder) Less(i, j int) bool {
	a, b := o.lists[i], o.lists[j]
	if a.id > b.id {
		return !o.Less(j, i)
	}
	return o.agent.NotAfter(a.expiry, b.expiry, engine.Question{
		A: a.about, B: b.about, Yes: "{a} fell due no later than {b}", No: "{b} fell due before {a}",
	})
}

func (o *listOrder) Swap(i, j int) {
	o.lists[i], o.lists[j] = o.lists[j], o.lists[i]
	o.lists[i].position, o.lists[j].position = i, j
}

func (o *listOrder) Push(item any) {
	l := item.(*timerList)
	l.position, o.lists = len(o.lists), append(o.lists, l)
}

func (o *listOrder) Pop() any {
	last := o.lists[len(o.lists)-1]
	last.position, o.lists = -1, o.lists[:len(o.lists)-1]
	return last
}
