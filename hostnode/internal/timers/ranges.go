package timers

import (
	"container/heap"
	"fmt"
	"math"
	"time"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
)

// A timer whose delay has a range gets a list of its own, so that nothing holds it back. But two delays may happen to be
// equal, and Node would then keep both timers in one list, where the later one can pass a third timer or lose a tie with
// it. The solver cannot compare two delays, so those orders are offered as choices wherever the ranges meet. For a random
// delay, which must run as Node would run it, they are only supposed.

// mostLists keeps a run from taking quadratic time over more timers than any search could cover.
const mostLists = 200

// leaders is what a waiting timer keeps of those that have left, and may have been ahead of it in one list.
type leaders struct {
	// If one has run, follows counts the timers that had by then, and batchEnd is the clock of its pass.
	follows  int
	batchEnd engine.Instant
	// staleExpiry is the earliest at which one that was cleared was due. The list would have kept that expiry.
	staleExpiry *engine.Instant
	// yieldsTo is the newest list that would be older than this timer's, which gets a new id whenever it has to wait.
	yieldsTo int
}

// setRange applies Node's least delay. It accepts nil.
func (t *timer) setRange(d *engine.Delay) {
	if t.ranged = d; d != nil {
		d.Min, d.Typical, d.Max = max(d.Min, ms), max(d.Typical, ms), max(d.Max, ms)
	}
}

func (t *timer) isRanged() bool { return t.ranged != nil && t.ranged.Min < t.ranged.Max }
func (t *timer) isDrawn() bool  { return t.ranged != nil && t.ranged.IsDrawn }

func (t *timer) leastDelay() time.Duration {
	if t.ranged != nil {
		return t.ranged.Min
	}
	return t.listDelay()
}

func (t *timer) mostDelay() time.Duration {
	if t.ranged != nil {
		return t.ranged.Max
	}
	return t.listDelay()
}

// armRanged chooses a delay.
func (ls *lists) armRanged(t *timer) {
	a, d, key := ls.agent, t.ranged, listKey{delay: t.ranged.Min}
	if t.due = t.start.Add(d.Min); t.isRanged() {
		if t.list != nil {
			ls.dropIfEmpty(t.list)
		}
		t.due, key.owner, ls.hasRanges = a.Millisecond(a.Within(t.start, d.Min, d.Typical, d.Max+ms-1)), t, true
		ls.hasRandom = ls.hasRandom || !d.IsStated
	}
	t.task = a.Queue("timer", d.Label(t.label, t.due.Elapsed()-t.start.Elapsed()), t.origin, t.due.Elapsed())
	t.task.Name = d.Name
	ls.join(t, key, t.due, cost.TimerWake(d.Typical, d.Max))
}

// mayShareLists is false for Node 10, whose lists also hold microtasks back. No latency does that.
func (ls *lists) mayShareLists() bool {
	if !ls.hasRanges || ls.profile.HandlePerTimerList {
		return false
	}
	if len(ls.order.lists) > mostLists {
		ls.agent.Doubt(fmt.Sprintf("more than %d timers wait at once, and some have a range of delays", mostLists))
	}
	return len(ls.order.lists) <= mostLists
}

// followers returns the timers that may have been next in one list with a timer, which was set with a serial.
func (ls *lists) followers(t *timer, serial int) (found []*timer) {
	if !ls.mayShareLists() {
		return nil
	}
	for _, l := range ls.order.lists {
		if first := l.first(); first != nil && first != t && first.serial > serial && (first.isRanged() || t.isRanged()) &&
			first.leastDelay() <= t.mostDelay() && t.leastDelay() <= first.mostDelay() {
			found = append(found, first)
		}
	}
	return found
}

func (ls *lists) noteCancelled(t *timer) {
	for _, follower := range ls.followers(t, t.serial) {
		expiry := t.due
		for _, earlier := range []*engine.Instant{t.staleExpiry, follower.staleExpiry} {
			if earlier != nil {
				expiry = ls.agent.Earlier(expiry, *earlier)
			}
		}
		follower.staleExpiry, follower.yieldsTo = &expiry, math.MaxInt
	}
}

func (p *pass) noteFired(t *timer, serial int, due engine.Instant) {
	p.fired, p.lastSerial, p.lastDue = p.fired+1, serial, due
	for _, follower := range p.followers(t, serial) {
		follower.follows, follower.batchEnd, follower.yieldsTo = p.fired, p.now, max(follower.yieldsTo, p.lastID)
	}
}

// rivalOf takes a list out of the order, if equal delays put its first timer before the one that is about to run.
func (p *pass) rivalOf(next *timer) *timerList {
	if !p.mayShareLists() {
		return nil
	}
	for _, l := range p.order.lists {
		if rival := l.first(); rival != nil && p.mayPass(rival, next) && p.agent.Choose(2, func(int) engine.Question {
			return engine.Question{A: rival.task, B: next.task, Yes: "two delays were equal, and Node's list for them put {a} before {b}"}
		}) == 1 {
			if p.hasRandom {
				p.agent.Delays.Suppose("if a random delay equals another delay, Node's list for the two may give one more order")
			}
			return heap.Remove(&p.order, l.position).(*timerList)
		}
	}
	return nil
}

// mayPass leaves out a rival that other delays put first anyway, which spares a search most branches.
func (p *pass) mayPass(rival, next *timer) bool {
	decide := func(x, y engine.Instant, yes, no string) bool {
		return p.agent.NotAfter(x, y, engine.Question{A: rival.task, B: next.task, Yes: yes, No: no})
	}
	isDueBy := func(limit engine.Instant) bool {
		return decide(rival.due, limit, "{a} was due as well when the turn of {b} came", "{a} was not due yet when the turn of {b} came")
	}
	isInBatch, winsTie := rival.follows == p.fired && p.fired > 0, next.list.id < rival.list.id && rival.list.id <= next.yieldsTo
	if !isInBatch && !winsTie && rival.staleExpiry == nil {
		return false
	}
	// Those delays must leave the rival behind the timer that has run last.
	earliest := rival.start.Add(rival.leastDelay())
	if p.fired > 0 {
		behind := p.lastDue
		if rival.serial < p.lastSerial {
			behind = behind.Add(ms)
		}
		earliest = p.agent.Later(earliest, behind)
	}
	if !decide(next.start.Add(next.mostDelay()), earliest, "{a} had no room to fall due before {b}", "{a} had room to fall due before {b}") {
		return false
	}
	return isInBatch && isDueBy(rival.batchEnd) || winsTie && isDueBy(next.due) || rival.staleExpiry != nil && isDueBy(p.now) &&
		decide(*rival.staleExpiry, next.due, "a timer that was cleared would have been due before {b}", "a timer that was cleared would have been due after {b}")
}
