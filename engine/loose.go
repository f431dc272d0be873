package engine

import (
	"evloop/engine/internal/footprint"
	"evloop/engine/internal/sched"
)

// Footprint notes what the running event of a loose run reads and writes. It is nil in any other run, and then does nothing.
// A function that JavaScript can call counts as touching everything, unless it calls Accounted.
type Footprint = footprint.Recorder

// Cell is a piece of a host's state, as a Footprint knows it. The zero value is ready to use.
type Cell = footprint.Cell

// Offer is an event that may happen in a loose run, and Lane keeps some of them in order.
type (
	Offer = sched.Offer
	Lane  = sched.Lane
)

// Loose is what a host's loop uses in a loose run, which has no phases and no exact times: any event that has been
// offered may come next. A search makes such runs to prove that it has seen every outcome, so they must allow all that
// a real run can do. The proof is given up if the host compares two instants, makes a choice or raises a doubt.
type Loose interface {
	// IsLoose reports whether this is such a run.
	IsLoose() bool
	// Offer says that the running event, even another agent's, makes an event of this agent's possible. An offer is never
	// withdrawn. If its callback is cancelled, it reads the cell that says so, and does nothing.
	Offer(offer Offer)
	// RunOffers takes the place of the loop, until that is no longer alive. The agent must then end with no further event.
	RunOffers(isAlive func() bool)
	// GiveUpProof ends a loose run that meets something which the host cannot offer. In any other run it does nothing.
	GiveUpProof(reason string)
}
