package sched

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/loose"
	"evloop/engine/internal/timeline"
	"evloop/engine/internal/trace"
)

// mostEvents bounds a loose run, whose order takes quadratic time.
const mostEvents = 3000

// LooseRun asks for a loose run.
type LooseRun struct {
	Script loose.Script
	// Ordered is that of the footprint.Recorder, which adds to it.
	Ordered map[footprint.Site]bool
	// MostWork bounds the run's loop iterations and calls.
	MostWork int64
}

// LooseTally is what a loose run has gathered.
type LooseTally struct {
	Events []*loose.Event
	// Lateness is the most that the run's work can hold an event up.
	Lateness time.Duration
}

// director says which thread goes on in a loose run, and with which offer.
type director struct {
	run      *Run
	order    *loose.Order
	offers   map[*loose.Node]*Offer
	all      []*Thread
	workLeft int64

	// threads is written by the start of one, and output by all that the run prints.
	threads, output footprint.Cell
	// takesTurn says that the running event is a part of a callback.
	takesTurn bool
	// workBefore is Run.mostWork as the running event began, and workElsewhere is that of the offers that are work.
	workBefore, workElsewhere time.Duration
	isUnbounded               bool
	// arrival is nil unless the running event has arrived at a Join, and is to end with that.
	arrival *arrival
	// firstPoints has that of each event but the first.
	firstPoints []int
	// hasOffers is set once the host has shown that it knows of loose runs.
	hasOffers bool
}

func newDirector(r *Run) *director {
	return &director{run: r, order: loose.NewOrder(r.Loose.Script), offers: map[*loose.Node]*Offer{}, workLeft: r.Loose.MostWork}
}

// describe is for an offer of the running event's.
func (d *director) describe(to *Thread, offer Offer) loose.Offer {
	described := loose.Offer{
		Thread: to.Index, Least: offer.After.Min, Most: offer.After.Max, Lane: offer.Lane, Rank: offer.Rank, Opens: offer.Opens, Behind: offer.Behind,
		Typical: d.run.current.Clock.now.Elapsed() + offer.After.Typical,
	}
	if !offer.CountsFromStart {
		described.Worked = d.run.mostWork - d.workBefore
	}
	if offer.IsWork {
		d.workElsewhere = min(d.workElsewhere+offer.After.Max, loose.Endless)
	}
	return described
}

// noteSpawn offers the first event of a thread.
func (d *director) noteSpawn(t *Thread, start timeline.Instant) {
	if d.all = append(d.all, t); t.Index == 0 {
		return
	}
	now := d.run.current.Clock.now
	d.run.Footprint.Write(&d.threads)
	most, isBounded := d.run.Timeline.Trail.MostBetween(now, start)
	if !isBounded {
		most = loose.Endless
	}
	d.order.Add(d.describe(t, Offer{After: Cost{Typical: start.Elapsed() - now.Elapsed(), Max: most}}))
}

func (d *director) labelOf(n *loose.Node) string {
	return cmp.Or(d.offers[n], &Offer{Label: "one of its events"}).Label
}

// holds reports whether a node keeps its loop alive, without making the running event depend on that.
func (d *director) holds(n *loose.Node) bool {
	d.run.Footprint.Paused++
	defer func() { d.run.Footprint.Paused-- }()
	return d.offers[n] == nil || d.offers[n].holds()
}

func (d *director) giveUp(reason string) {
	if r := d.run; !r.hasEnded {
		r.hasEnded, r.result = true, trace.Result{Status: trace.Limit, Cause: reason}
	}
}

func (d *director) countWork(t *Thread, amount int64) {
	if d.workLeft -= amount; d.workLeft < 0 {
		t.Offers.GiveUpProof("an order of the events takes far more work than the typical one")
	}
}

// next ends the running event and begins another. It returns that one's thread, or nil if the proof is given up.
func (d *director) next() *Thread {
	if d.endEvent(); d.run.hasEnded {
		return nil
	}
	for _, t := range d.run.live {
		if o := &t.Offers; t.Index > 0 && o.end == nil && !o.serves && o.isDead() {
			o.end = d.order.AddEnd(t.Index)
		}
	}
	if first := &d.all[0].Offers; first.end == nil && d.isOver() {
		first.end = d.order.AddLastEnd()
	}
	node := d.order.Next()
	if node == nil || node.Event == mostEvents {
		d.giveUp("an order of the events does not end")
		return nil
	}
	t := d.all[node.Thread]
	d.workBefore, d.firstPoints = d.run.mostWork, append(d.firstPoints, d.run.Timeline.Trail.Points())
	// Each event begins at a point of its own, so that any comparison with an earlier time shows as a decision.
	wait := max(node.Typical-t.Clock.now.Elapsed(), 0)
	t.Clock.now, t.Clock.unsettled = d.run.Timeline.After(t.Clock.now, timeline.Range{Typical: wait, Max: loose.Endless, IsGiven: true}), Work{}
	return t
}

// isOver reports whether the first thread's loop is dead, and all that is left would come too late.
func (d *director) isOver() bool {
	goesOn := func(t *Thread) bool { return t.Index > 0 && !t.Offers.serves || !t.Offers.isDead() }
	return !slices.ContainsFunc(d.run.live, goesOn) &&
		!slices.ContainsFunc(d.order.Waiting(), func(n *loose.Node) bool { return !d.order.IsAfterEnd(n) })
}

func (d *director) endEvent() {
	r, event := d.run, d.order.Running()
	o := &d.all[event.Thread].Offers
	d.checkArrival()
	hasChanged, made := r.Footprint.HasChanged(), d.order.Made()
	if d.takesTurn {
		r.Footprint.Write(&o.turn)
	}
	if r.Footprint.Read(&o.turn); o.thread.Turns.state == finished {
		d.endThread(o)
	}
	switch {
	case event.IsOptional && event.Thread > 0 && (hasChanged || len(made) > 0):
		d.giveUp("a worker may end before " + d.labelOf(event.Node))
	case !hasChanged && len(made) == 1 && d.offers[made[0]] != nil && d.offers[made[0]].Repeats:
		d.order.Idle(made[0])
		d.isUnbounded = true
	}
	d.takesTurn = false
	d.order.End(r.Footprint.EndEvent())
	d.giveUpIfUncovered()
}

func (d *director) giveUpIfUncovered() {
	switch r := d.run; {
	case r.IsUnreduced:
		d.giveUp("reductions are off")
	case r.Doubt != "" || r.Supposed != "":
		d.giveUp(cmp.Or(r.Doubt, r.Supposed))
	case r.Timeline.Trail.Full:
		d.giveUp("a run is too long")
	case len(r.Timeline.Trail.Decisions) > 0:
		decision := r.Timeline.Trail.Decisions[0]
		d.giveUp(fmt.Sprintf("it matters whether %s", decision.Question.Answer(decision.Taken)))
	}
}

// endThread takes the offers of a thread out. If its loop was still alive, the order of any of them may matter.
func (d *director) endThread(o *Offers) {
	if d.run.Footprint.Write(&o.life); o.end == nil || o.end.Event < 0 {
		d.run.Footprint.Write(&o.suddenEnd)
		d.run.Footprint.Write(&o.turn)
		d.order.Withdraw(func(n *loose.Node) bool { return n.Thread == o.thread.Index }, func(*loose.Node) bool { return false })
		return
	}
	d.order.Withdraw(func(n *loose.Node) bool { return n.Thread == o.thread.Index }, func(n *loose.Node) bool {
		return d.offers[n].OnlyIfHolds || d.order.IsAfterEnd(n)
	})
}

// endRun is for the event in which a thread halts the run.
func (d *director) endRun() {
	r, first := d.run, &d.all[0].Offers
	if d.checkArrival(); !d.hasOffers {
		d.giveUp("the host offers no events")
		return
	}
	if r.Footprint.Paused = 0; first.end == nil {
		if last := d.order.Running(); last.IsOptional {
			d.giveUp("the loop may end before " + d.labelOf(last.Node))
		}
		r.Footprint.TouchAll()
		d.order.Withdraw(func(*loose.Node) bool { return true }, func(*loose.Node) bool { return false })
		d.order.End(r.Footprint.EndEvent())
	} else {
		d.endByLoop()
	}
	d.giveUpIfUncovered()
}

// endByLoop checks that it makes no difference which of the optional events have run.
func (d *director) endByLoop() {
	r := d.run
	for _, n := range d.order.Dropped() {
		d.offers[n].holds()
	}
	r.Footprint.Read(&d.output)
	conflicts := r.Footprint.EndEvent()
	for _, i := range d.order.Omissible() {
		if slices.Contains(conflicts, i) {
			d.giveUp("the loop may end before " + d.labelOf(d.order.Events[i].Node))
		}
	}
	d.order.End(nil)
}

func (d *director) tally() LooseTally {
	tally := LooseTally{Events: d.order.Events, Lateness: d.run.mostWork + d.workElsewhere}
	if d.isUnbounded {
		tally.Lateness = loose.Endless
	}
	return tally
}

// isSurelyNotAfter reports whether one reading of the clock, plus a constant, precedes another in any order of the events.
func (d *director) isSurelyNotAfter(x, y timeline.Instant) bool {
	const rounding = 4 * time.Millisecond
	locate := func(reading timeline.Instant) (event int, added time.Duration) {
		point, added := d.run.Timeline.Trail.Unrounded(reading)
		event, _ = slices.BinarySearch(d.firstPoints, point+1)
		return event, added
	}
	from, addedToX := locate(x)
	to, addedToY := locate(y)
	return d.order.LeastGap(from, to)+addedToY-addedToX > rounding
}
