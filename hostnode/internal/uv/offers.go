package uv

import (
	"slices"
	"time"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
)

// In a loose run the loop has no phases. Each feature offers its callbacks, and any of them may come next.

// IsLoose reports whether this is such a run.
func (l *Loop) IsLoose() bool { return l.agent.Loose.IsLoose() }

// IsDrained reports whether no tick, microtask or rejection waits.
func (l *Loop) IsDrained() bool { return !l.callbacks.DrainOwed() && !l.agent.HasMicrotasks() }

// Offer makes an event possible. It adds the turn of the loop that the event may take, and that it may have to wait for.
func (l *Loop) Offer(offer engine.Offer) {
	run := offer.Run
	offer.After.Max += cost.Turn.Early.Max
	offer.Run = func() {
		if run(); l.callbacks.DrainOwed() {
			l.agent.Loose.GiveUpProof("an exception leaves ticks waiting")
		}
		l.agent.Spend(l.TurnCost())
	}
	l.agent.Loose.Offer(offer)
}

// offerHolding is for an event that keeps the loop alive until it has run.
func (l *Loop) offerHolding(offer engine.Offer) {
	run := offer.Run
	l.offered++
	offer.Run = func() {
		l.offered--
		run()
	}
	l.Offer(offer)
}

func (l *Loop) runOffers() {
	if l.profile.HandlePerTimerList {
		l.agent.Loose.GiveUpProof("the lists of timers decide when microtasks run")
	}
	if l.agent.Loose.RunOffers(l.Alive); l.Observer != nil {
		l.agent.Loose.GiveUpProof("the loop is being measured")
	}
}

func (p *Pool) offer(op *operation) {
	p.offerAfter(op, op.more+1, 0, func() { p.loop.callbacks.MakeCallback(op.task, op.done) })
}

// offerAfter lets any operation overtake any other, and wait for a thread for as long as all the others take.
func (p *Pool) offerAfter(op *operation, requests int, longestPause time.Duration, run func()) {
	all := func(one time.Duration) time.Duration { return time.Duration(requests) * one }
	each := op.cost.Max + cost.PollWake.Max + cost.Turn.Early.Max
	p.loop.offerHolding(engine.Offer{
		Label: op.holder, IsWork: true, Run: run,
		After: engine.Cost{Min: all(op.cost.Min), Typical: all(op.cost.Typical), Max: all(each) + longestPause},
	})
}

// OfferUnfolded is Submit and Unfold for a loose run, in which each system call is an event. After each, work says what
// that has added to the operation's time.
func (p *Pool) OfferUnfolded(label string, effect Effect, work func() time.Duration, done func()) {
	op := p.newOperation(label, 1, 0, done)
	var takeEffect func()
	takeEffect = func() {
		sequel := effect()
		pause := cost.WithWork(cost.PoolThreadPause, "", work()).Max + cost.PollWake.Max
		switch sequel {
		case NextRequest:
			p.offerAfter(op, 1, pause, takeEffect)
		case SameRequest:
			p.offerAfter(op, 0, pause, takeEffect)
		default:
			p.offerAfter(op, int(sequel), pause, func() { p.loop.callbacks.MakeCallback(op.task, op.done) })
		}
	}
	p.offerAfter(op, 1, 0, takeEffect)
	p.agent.Spend(cost.PoolReturn)
}

func (p *Pool) offerRemote(op *operation) (cancel func()) {
	var state engine.Cell
	p.agent.Footprint.Accounted()
	isOver, latency := false, op.cost
	end := func() {
		if !isOver {
			isOver = true
			p.loop.offered--
		}
	}
	// Which request is the first depends on the order, so each may be as quick as a later one.
	// A body may come with its headers.
	switch latency {
	case cost.FirstResponse:
		latency = cost.Response
	case cost.LateBody:
		latency.Min = 0
	}
	latency.Max += cost.PollWake.Max
	p.loop.offered++
	p.loop.Offer(engine.Offer{
		Label: op.holder, After: latency,
		Holds: func() bool {
			p.agent.Footprint.Read(&state)
			return !isOver
		},
		Run: func() {
			if !isOver {
				end()
				p.loop.callbacks.MakeCallback(op.task, op.done)
			}
		},
	})
	return func() {
		p.agent.Footprint.Accounted()
		p.agent.Footprint.Write(&state)
		end()
	}
}

// Taker is a Handle that can take part in a loose run, through the methods of its Inbox.
type Taker interface {
	Handle
	// TakeNext takes the message that Next returns, and makes its callback.
	TakeNext()
}

// OfferWaiting is for a handle that may have begun to take its messages. The caller must have written its Setup.
func (in *Inbox[H, Body]) OfferWaiting() {
	if in.Loop == nil || !in.Loop.IsLoose() {
		return
	}
	for _, m := range in.Waiting {
		in.offer(m.serial)
	}
}

// Lane holds the events in which the handle's messages arrive.
func (in *Inbox[H, Body]) Lane() *engine.Lane { return &in.lane }

// offer makes an event of a message's arrival. If the handle does not take it then, it has to offer it again.
func (in *Inbox[H, Body]) offer(serial int) {
	loop, arrival := in.Loop, cost.Message
	handles, footprint := loop.Handles.All(), loop.agent.Footprint
	taker := handles[slices.IndexFunc(handles, func(h Handle) bool { return h.Common() == &in.State })].(Taker)
	arrival.Min, arrival.Max = 0, arrival.Max+cost.PollWake.Max
	loop.Offer(engine.Offer{
		Label: in.Awaited, After: arrival, Lane: &in.lane,
		Holds: func() bool {
			footprint.Read(&in.Setup)
			return in.Loop == loop && (in.Referenced || in.IsFlushed)
		},
		Run: func() {
			if footprint.Read(&in.front); in.Loop == loop && taker.Next() != nil && taker.Next().serial == serial {
				footprint.Write(&in.front)
				taker.TakeNext()
			}
		},
	})
}
