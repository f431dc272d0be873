package sched

import "evloop/engine/internal/footprint"

// Offer is an event that may happen in a loose run.
type Offer struct {
	// Label names it when a proof is looked into.
	Label string
	// Run is the event: a callback with all that must follow it at once, such as microtasks.
	Run func()
	// After bounds when it is ready, from now and on a loop that is idle. The most includes waking the loop.
	After Cost
	// Holds reports whether it keeps the loop alive, and reads the cells that decide that. Nil means that it always does.
	Holds func() bool
	// Lane, if set, keeps it behind the offers of that lane that are sure to have been made before it, unless they have a higher Rank.
	Lane *Lane
	Rank int64
}

// Lane is a queue that is first in, first out. The zero value is ready to use.
type Lane struct{ offers []int }

// Offers is a thread's part in a loose run. It implements engine.Loose.
type Offers struct{ thread *Thread }

func (o *Offers) IsLoose() bool { return o.thread.Run.Footprint != nil }

func (o *Offers) Offer(Offer) {}

func (o *Offers) RunOffers(func() bool) {}

func (o *Offers) GiveUpProof(string) {}

var _ *footprint.Recorder
