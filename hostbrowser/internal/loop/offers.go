package loop

import (
	"slices"
	"time"

	"evloop/engine"
)

// In a loose run the loop makes no choice. Each task is offered as an event, and any of them may come next.

// UnknownWait is beyond any wait that a run can have. Unlike an endless one, it leaves what follows in order.
const UnknownWait = 365 * 24 * time.Hour

// Backlog counts the events of a page and its workers that are not over. Any of those may give any loop more to do.
type Backlog struct{ Events int }

// HasEvents reports whether the loops are still alive.
func (b *Backlog) HasEvents() bool { return b.Events > 0 }

// offer is a task's place in a loose run, in which it is in no queue.
type offer struct {
	footprint   *engine.Footprint
	cell        engine.Cell
	isWithdrawn bool
}

func (o *offer) withdraw() {
	o.footprint.Write(&o.cell)
	o.isWithdrawn = true
}

// lane stands for a queue. A task has to wait for those ahead of it, so waits holds the longest wait of each that is on its way.
type lane struct {
	engine.Lane
	cell  engine.Cell
	waits []time.Duration
}

// IsLoose reports whether this is such a run.
func (l *Loop) IsLoose() bool { return l.agent.Loose.IsLoose() }

// Offer is for a feature that keeps its own callbacks. Unless one is cancelled, its event must call TakeTurn.
func (l *Loop) Offer(event engine.Offer) { l.OfferTo(l.agent.Loose, event) }

// OfferTo is Offer for any agent that shares the Backlog.
func (l *Loop) OfferTo(agent engine.Loose, event engine.Offer) {
	run := event.Run
	l.Backlog.Events++
	event.Run = func() {
		run()
		l.Backlog.Events--
	}
	agent.Offer(event)
}

// Drain is engine.Hooks.Drain.
func (l *Loop) Drain() {
	l.Backlog.Events++
	l.Turn.IsSequel = true
	l.TakeTurn(&Task{Trace: l.agent.Queue(ScriptSource, "microtasks", l.OwnPlace, 0), Body: func() {}, IsAccounted: true})
	l.Turn.IsSequel = false
	l.Backlog.Events--
}

// offerTask takes the place of a queue. The wait counts from the start of the running task at the earliest, and from now at the latest.
func (l *Loop) offerTask(t *Task, queue string, wait engine.Cost) {
	footprint, own, line := l.agent.Footprint, wait.Max, l.laneOf(queue)
	if footprint.Read(&line.cell); own > 0 {
		footprint.Write(&line.cell)
		line.waits = append(line.waits, own)
	}
	for _, ahead := range line.waits {
		wait.Max = max(wait.Max, ahead)
	}
	place := &offer{footprint: footprint}
	event := engine.Offer{Label: t.Source, After: wait, CountsFromStart: wait.Min > 0, Rank: -int64(t.Priority), Run: func() {
		if i := slices.Index(line.waits, own); own > 0 {
			footprint.Write(&line.cell)
			line.waits = slices.Delete(line.waits, i, i+1)
		}
		if footprint.Read(&place.cell); !place.isWithdrawn {
			l.TakeTurn(t)
		}
	}}
	// An event that must wait would hold its lane up even after its task is cancelled.
	if t.offer = place; wait.Min == 0 {
		event.Lane = &line.Lane
	}
	l.Offer(event)
}

func (l *Loop) laneOf(queue string) *lane {
	if l.lanes[queue] == nil {
		l.lanes[queue] = &lane{}
	}
	return l.lanes[queue]
}

// ExpectAfter is Expect for an arrival that was chosen within a cost. A loose run needs that, since it has no exact times.
func (l *Loop) ExpectAfter(t *Task, queue string, at engine.Instant, wait engine.Cost) {
	if l.IsLoose() {
		l.offerTask(t, queue, wait)
	} else {
		l.Expect(t, queue, at)
	}
}
