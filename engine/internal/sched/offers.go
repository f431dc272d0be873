package sched

import (
	"runtime"
	"slices"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/loose"
	"evloop/engine/internal/timeline"
)

// Offer is an event that may happen in a loose run.
type Offer struct {
	// Label names it when a proof is given up.
	Label string
	// Run is the event: a callback with all that must follow it at once, such as microtasks.
	Run func()
	// After bounds when it is ready, from now and on a loop that is idle. The most includes waking the loop.
	After Cost
	// CountsFromStart has After count from the start of the running event, as an interval's does.
	CountsFromStart bool
	// IsWork says that other offers may have to wait for that time too, as for a thread of the pool.
	IsWork bool
	// Holds reports whether it keeps the loop alive, and reads the cells that decide that. Nil means that it always does.
	Holds func() bool
	// Lane, if set, keeps it behind the offers of that lane that are sure to have been made before it, unless they have a higher Rank.
	Lane *Lane
	Rank int64
	// Opens, if set, is a lane that it heads without leaving its own.
	Opens *Lane
	// Behind has lanes whose offers all come before it, if they are sure to have been made.
	Behind []*Lane
	// OnlyIfHolds skips Run unless it holds. It then makes no difference whether its loop ends first.
	OnlyIfHolds bool
	// Repeats says that it will do just what the running event does, unless something has changed by then.
	Repeats bool
}

func (o *Offer) holds() bool { return o.Holds == nil || o.Holds() }

// Lane is a queue that is first in, first out. The zero value is ready to use.
type Lane = loose.Lane

// Offers is a thread's part in a loose run. It implements engine.Loose.
type Offers struct {
	thread *Thread
	// isAlive is nil unless the thread is in RunOffers.
	isAlive func() bool
	// serves says that the thread has no end of its own.
	serves bool
	// end is the event in which RunOffers returns, once that has been offered.
	end *loose.Node
	// joins counts the offers that follow a Join, which keep the loop alive.
	joins int
	// waitsIn is the event in which the thread has begun to wait for another, or nil.
	waitsIn *loose.Node
	// turn is read by each of the thread's events, and written by the parts of a callback that others can come between.
	turn footprint.Cell
	// life is written as the thread ends, and suddenEnd if its loop is still alive then.
	life, suddenEnd footprint.Cell
}

func (o *Offers) IsLoose() bool { return o.thread.Run.director != nil }

func (o *Offers) Offer(offer Offer) {
	d := o.thread.Run.director
	ending := &o.life
	if offer.OnlyIfHolds {
		ending = &o.suddenEnd
	}
	if o.thread.Run.Footprint.Read(ending); o.thread.Turns.state == finished {
		return
	}
	if o.end != nil && o.end.Event >= 0 {
		o.GiveUpProof("a loop has more to do after its end")
	}
	d.offers[d.order.Add(d.describe(o.thread, offer))] = &offer
}

func (o *Offers) RunOffers(isAlive func() bool) {
	if o.end != nil {
		o.GiveUpProof("a loop goes on after its end")
	}
	d := o.thread.Run.director
	for o.isAlive, d.hasOffers = isAlive, true; ; {
		o.giveWay(idle)
		running := d.order.Running().Node
		if running == o.end {
			o.isAlive = nil
			return
		}
		offer := d.offers[running]
		holds := offer.holds()
		if running.IsOptional = !holds || running.IsOptional; o.end != nil && !running.IsOptional {
			o.GiveUpProof("a loop that was done comes alive again")
		}
		switch {
		case !holds && offer.OnlyIfHolds:
		case running.IsOptional:
			running.FindsLoopAlive = isAlive()
			o.runOptional(offer)
		default:
			offer.Run()
		}
	}
}

// runOptional also makes optional each offer that keeps the loop alive only thanks to this one.
func (o *Offers) runOptional(offer *Offer) {
	d := o.thread.Run.director
	unheld := slices.DeleteFunc(slices.Clone(d.order.Waiting()), func(n *loose.Node) bool { return n.Thread != o.thread.Index || d.holds(n) })
	offer.Run()
	for _, n := range unheld {
		n.IsOptional = n.IsOptional || d.holds(n)
	}
}

func (o *Offers) ServeOffers() {
	o.serves = true
	o.RunOffers(func() bool { return false })
}

// isDead reports whether the thread is between two callbacks, and nothing keeps its loop alive.
func (o *Offers) isDead() bool {
	return o.isAlive != nil && !o.thread.Run.director.order.IsBusy(o.thread.Index) && o.joins == 0 && !o.isAlive()
}

func (o *Offers) TouchAgent() { o.thread.Run.Footprint.Write(&o.turn) }

func (o *Offers) GiveUpProof(reason string) {
	if r := o.thread.Run; r.director != nil {
		r.director.giveUp(reason)
		runtime.Goexit()
	}
}

// giveWay ends the running event, and returns as the thread's next one begins.
func (o *Offers) giveWay(state threadState) {
	resume := o.thread.Run.Footprint.Suspend()
	if o.thread.Turns.block(state); o.thread.Run.hasEnded {
		runtime.Goexit()
	}
	resume()
}

// split lets other threads' events come between two parts of a callback.
func (o *Offers) split() {
	r := o.thread.Run
	if r.Footprint.Read(&r.director.threads); r.Threads > 1 && (o.end == nil || o.thread.Index > 0) {
		r.director.order.Continue(r.director.order.Running().Node, r.director.describe(o.thread, Offer{}))
		o.pause(idle)
	}
}

// wait holds up all of the thread's offers until wake, so none of them has a bound on its time any more.
func (o *Offers) wait() {
	d := o.thread.Run.director
	o.waitsIn, d.isUnbounded = d.order.Running().Node, true
	o.pause(waiting)
}

func (o *Offers) wake() {
	if d := o.thread.Run.director; o.waitsIn != nil {
		d.order.Resume(o.waitsIn, d.describe(o.thread, Offer{}))
		o.waitsIn = nil
	}
}

func (o *Offers) pause(state threadState) {
	r := o.thread.Run
	r.director.order.Hold()
	r.director.takesTurn = true
	o.giveWay(state)
	r.director.takesTurn = true
}

// Settles answers whether one reading of the clock is not after another, if this is a loose run and no order could change that.
func (o *Offers) Settles(x, y timeline.Instant) (answer, isSettled bool) {
	d, answer := o.thread.Run.director, x.Elapsed() <= y.Elapsed()
	return answer, d != nil && (answer && d.isSurelyNotAfter(x, y) || !answer && d.isSurelyNotAfter(y, x))
}
