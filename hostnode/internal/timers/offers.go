package timers

import (
	"evloop/engine"
	"evloop/hostnode/internal/cost"
)

// In a loose run there are no lists. Only timers of one delay are sure to keep their order, and immediates theirs.

// holds is keepsAlive for an offer. A change to an unreferenced timer makes no difference to the end of the loop.
func (s *scheduled) holds() bool {
	if s.agent.Footprint.Read(&s.reference); s.referenced {
		s.agent.Footprint.Read(&s.state)
	}
	return s.keepsAlive()
}

// offer is arm in a loose run. A wait that has been started again leaves an offer that does nothing.
func (ls *lists) offer(t *timer, isNextTick bool) {
	t.serial++
	t.setState(true, t.referenced)
	serial, least, most := t.serial, t.leastDelay().Truncate(ms), t.mostDelay().Truncate(ms)
	task := ls.agent.Queue("timer", t.label, t.origin, 0)
	// The wait counts from the start of a millisecond, a fraction may be rounded up, and libuv may wait one more.
	offer := engine.Offer{
		Label: t.label, After: engine.Cost{Min: max(least-ms, 0), Typical: t.listDelay(), Max: t.mostDelay() + ms + cost.TimerWake(most, most).Max},
		CountsFromStart: isNextTick,
		Holds:           func() bool { return t.holds() && t.serial == serial },
		Run: func() {
			if ls.agent.Footprint.Read(&t.state); t.active && t.serial == serial {
				ls.fireOffered(t, task)
			}
		},
	}
	if t.mostDelay() > most || t.ranged != nil {
		offer.After.Max += ms
	}
	if t.ranged == nil && least == t.mostDelay() {
		if ls.lanes[least] == nil {
			ls.lanes[least] = &engine.Lane{}
		}
		offer.Lane = ls.lanes[least]
	}
	ls.loop.Offer(offer)
}

func (ls *lists) fireOffered(t *timer, task *engine.Task) {
	serial := t.serial
	thrown := ls.agent.Step(task, func() {
		t.origin = t.origin.In(ls.agent.Contexts.Current())
		t.call()
	})
	switch {
	case t.cleared:
	case t.repeats:
		ls.offer(t, true)
	case t.serial == serial:
		t.setState(false, t.referenced)
	}
	if thrown != nil {
		ls.ticks.Failures.Uncaught(thrown, false)
	}
	ls.ticks.Drain()
}

// offer is for an immediate whose callback has been set.
func (im *immediates) offer(i *immediate) {
	last := im.running
	im.loop.Offer(engine.Offer{
		Label: "an immediate", Lane: &im.lane, Holds: i.holds,
		Repeats: last != nil && last.function.SameAs(i.function) && len(last.args)+len(i.args) == 0,
		Run: func() {
			if im.agent.Footprint.Read(&i.state); i.active {
				im.retire(i)
				im.running = i
				im.ticks.MakeCallback(i.task, i.call)
				im.running = nil
			}
		},
	})
}
