// Package timers is setTimeout, setInterval and setImmediate: the lists in which their callbacks wait, the phases
// that run them, and the objects that they return.
package timers

import (
	"cmp"
	"container/heap"
	"container/list"
	"slices"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/profile"
	"evloop/hostnode/internal/ticks"
	"evloop/hostnode/internal/uv"
)

const ms = time.Millisecond

// lists is the loop's uv.Timer. Node has no one queue by deadline: each delay has a list, and the lists take turns by expiry.
type lists struct {
	agent   *engine.Agent
	profile *profile.Profile
	loop    *uv.Loop
	ticks   *ticks.Queue

	byKey map[listKey]*timerList
	// lanes take their place in a loose run.
	lanes map[time.Duration]*engine.Lane
	// order holds the lists, but for the one that is running.
	order      listOrder
	lastID     int
	referenced int
	// firing is the timer whose callback is running, which is in no list meanwhile.
	firing *timer
	// armed and fired count timers, and hasRanges is set once one has had a range of delays.
	armed, fired int
	hasRanges    bool
	// hasRandom is set once such a timer has been a real one, which stands for no latency.
	hasRandom bool
	// lastSerial and lastDue are those of the timer that has run last.
	lastSerial int
	lastDue    engine.Instant

	// loopTime is libuv's last reading of the clock, and readings counts them.
	loopTime engine.Instant
	readings int
	// notBefore, if set, is the earliest that libuv calls again: a millisecond after the reading before it last returned.
	notBefore *engine.Instant
}

// listKey has an owner where a timer gets a list of its own: one that stands for a range, or an unreferenced one in Node 10.
type listKey struct {
	delay time.Duration
	owner *timer
}

// timerList holds the timers of one delay, oldest first.
type timerList struct {
	key    listKey
	timers list.List
	// expiry is when the first timer was due at the last look. Clearing that timer does not change it.
	expiry uv.Expiry
	id     int
	wake   engine.Cost
	// position is the list's index in the order, or -1.
	position int
}

// first returns nil for an empty list.
func (l *timerList) first() *timer {
	if entry := l.timers.Front(); entry != nil {
		return entry.Value.(*timer)
	}
	return nil
}

// timer is a Timeout.
type timer struct {
	scheduled
	lists *lists
	label string
	// delay is in milliseconds, and may have a fraction.
	delay float64
	// ranged, if set, replaces that delay.
	ranged     *engine.Delay
	start, due engine.Instant
	// serial counts the waits up to this one.
	serial int
	leaders
	// It has an entry in its list only while it waits there.
	list                      *timerList
	entry                     *list.Element
	repeats, everUnreferenced bool
	// cleared is for good, whereas refresh() revives a timer that has only finished.
	cleared bool
	// unenrolled says that the snippet has set _idleTimeout to -1, after which the timer never waits again.
	unenrolled bool
}

func (t *timer) listDelay() time.Duration { return t.lists.profile.ListDelay(t.delay) }

func (t *timer) unlink() {
	if t.entry != nil {
		t.list.timers.Remove(t.entry)
		t.entry = nil
	}
}

func (ls *lists) KeepsAlive() bool { return ls.referenced > 0 }

func (ls *lists) Next() *uv.Expiry {
	if len(ls.order.lists) == 0 {
		return nil
	}
	return &ls.order.lists[0].expiry
}

func (ls *lists) Alarm() engine.Instant {
	if ls.notBefore == nil {
		return ls.Next().At
	}
	return ls.agent.Later(ls.Next().At, *ls.notBefore)
}

func (ls *lists) LatestReading(other engine.Instant) engine.Instant {
	if ls.readings == 0 {
		return other
	}
	return ls.agent.Later(other, ls.loopTime)
}

func (ls *lists) readLoopTime() engine.Instant {
	ls.readings++
	ls.loopTime = ls.agent.Millisecond(ls.agent.Now())
	return ls.loopTime
}

// arm starts a timer's wait, or starts it again.
func (ls *lists) arm(t *timer, start engine.Instant) {
	ls.cancelWait(t)
	ls.armed++
	t.start, t.serial, t.leaders = start, ls.armed, leaders{}
	if t.setState(true, t.referenced); t.ranged != nil {
		ls.armRanged(t)
		return
	}
	key := listKey{delay: t.listDelay()}
	t.due = start.Add((key.delay + ms - 1).Truncate(ms))
	t.task = ls.agent.Queue("timer", t.label, t.origin, t.due.Elapsed())
	if ls.profile.HandlePerTimerList && t.everUnreferenced {
		key.owner = t
	}
	ls.join(t, key, start.Add(key.delay.Truncate(ms)), cost.TimerWake(key.delay, key.delay))
}

// join puts a timer at the end of a list. The expiry and the cost are for a list that is new.
func (ls *lists) join(t *timer, key listKey, expiry engine.Instant, wake engine.Cost) {
	if t.list = ls.byKey[key]; t.list == nil {
		t.list = &timerList{key: key, wake: wake, position: -1}
		ls.byKey[key] = t.list
		ls.schedule(t.list, expiry, ls.newListID(), t.task)
	}
	t.entry = t.list.timers.PushBack(t)
}

func (ls *lists) cancelWait(t *timer) {
	if t.entry != nil {
		t.unlink()
		ls.noteCancelled(t)
		ls.agent.Drop(t.task)
	}
}

func (ls *lists) newListID() int {
	ls.lastID++
	return ls.lastID
}

func (ls *lists) schedule(l *timerList, expiry engine.Instant, id int, about *engine.Task) {
	l.expiry, l.id = uv.Expiry{At: expiry, Wake: l.wake, About: about}, id
	heap.Push(&ls.order, l)
}

func (ls *lists) setReferenced(t *timer, referenced bool) {
	ls.agent.Footprint.Write(&t.reference)
	t.setState(t.active, referenced)
	t.everUnreferenced = t.everUnreferenced || !referenced
	if shared := t.list; ls.profile.HandlePerTimerList && t.everUnreferenced && t.entry != nil && shared.key.owner == nil {
		ls.arm(t, t.start)
		ls.dropIfEmpty(shared)
	}
}

func (ls *lists) clear(t *timer) {
	if ls.agent.Footprint.Store(&t.state, 0); t.lacksCallback() && !t.cleared {
		return // Node takes it for one that has been cleared, so it waits out its delay.
	}
	if t.cleared, t.function = true, goja.Null(); !t.active || ls.loop.IsLoose() {
		t.setState(false, t.referenced)
		return
	}
	ls.cancelWait(t)
	// Node leaves an unreferenced timer's empty list in place, in the hope of reusing it.
	if t.referenced || t.list.key.owner != nil || ls.profile.HandlePerTimerList {
		ls.dropIfEmpty(t.list)
	}
	t.setState(false, t.referenced)
}

func (ls *lists) dropIfEmpty(l *timerList) {
	if l.timers.Len() > 0 || ls.byKey[l.key] != l {
		return
	}
	delete(ls.byKey, l.key)
	if ls.profile.HandlePerTimerList {
		ls.loop.WakeUp() // The list's handle has to be closed.
	}
	if l.position >= 0 {
		heap.Remove(&ls.order, l.position)
	}
}

// keepingAlive returns the timers that keep the loop alive, oldest first.
func (ls *lists) keepingAlive() []*timer {
	all := []*timer{ls.firing}
	for _, l := range ls.byKey {
		for entry := l.timers.Front(); entry != nil; entry = entry.Next() {
			all = append(all, entry.Value.(*timer))
		}
	}
	all = slices.DeleteFunc(all, func(t *timer) bool { return t == nil || !t.keepsAlive() })
	slices.SortFunc(all, func(a, b *timer) int { return cmp.Compare(a.id, b.id) })
	return all
}

// listOrder is a heap by expiry and then id.
type listOrder struct {
	choices engine.Choices
	lists   []*timerList
}

func (o *listOrder) dueNoLater(a, b uv.Expiry) bool {
	return o.choices.NotAfter(a.At, b.At, engine.Question{
		A: a.About, B: b.About, Yes: "{a} fell due no later than {b}", No: "{b} fell due before {a}",
	})
}

func (o *listOrder) Len() int { return len(o.lists) }

func (o *listOrder) Less(i, j int) bool {
	if o.lists[i].id > o.lists[j].id {
		return !o.Less(j, i)
	}
	expiry := o.lists[i].expiry
	if t, other := o.lists[i].key.owner, o.lists[j].first(); t != nil && t.isRanged() && other != nil && other.serial < t.serial {
		// If the two began together, a tie means equal delays. Node would have them in one list, with the older first.
		expiry.At = o.choices.Select(other.start.Add(1), t.start, expiry.At, expiry.At.Add(1))
	}
	return o.dueNoLater(expiry, o.lists[j].expiry)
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
