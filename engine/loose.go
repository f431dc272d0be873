package engine

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/sched"
)

// Footprint notes what the running event of a loose run reads and writes. It is nil in any other run, and then does nothing.
// A function that JavaScript can call counts as touching everything, unless it calls Accounted.
type Footprint = footprint.Recorder

// Cell is a piece of a host's state, as a Footprint knows it. The zero value is ready to use.
type Cell = footprint.Cell

// Site names something that a proof takes on trust until a run shows otherwise.
type Site = footprint.Site

// Offer is an event that may happen in a loose run.
type Offer = sched.Offer

// Lane keeps some offers in order.
type Lane = sched.Lane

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
	// TouchAgent is Footprint.TouchAll for something that cannot reach another agent.
	TouchAgent()
	// ServeOffers is RunOffers for an agent that lasts as long as the first, whose loop its offers must keep alive.
	ServeOffers()
	// GiveUpProof ends a loose run that meets something which the host cannot offer. In any other run it does nothing.
	GiveUpProof(reason string)
}

// Touches is how a function that has called Footprint.Accounted notes its use of JavaScript values. What JavaScript
// does, also when the host calls it, is noted already, and so is the settling of a promise.
type Touches interface {
	// Read notes a read of some values and of all that they hold, such as options or the bytes of a Buffer.
	Read(values ...goja.Value)
	// ReadOwn is Read without what their properties hold.
	ReadOwn(values ...goja.Value)
	// ReadProperty notes the search for one property, along the prototypes.
	ReadProperty(object *goja.Object, name string)
	// Write notes a change to the properties, entries or bytes of a value. One that no JavaScript has seen yet needs none.
	Write(value goja.Value)
	// Trust says that a function always notes what it touches. For a proxy or a dynamic object it says so of the traps,
	// and a property that code names is then noted as an ordinary one. Otherwise any use of one touches everything.
	Trust(value goja.Value)
	// Unnoted runs a set-up that has the same effects whichever event comes to it first, and uses nothing of the snippet's.
	Unnoted(setUp func())
	// ID, only in a loose run, stands for a number that depends on the order of events. What names it, as "a timer's id"
	// does. It is a truthy object that equals only the result of the same arguments. The proof is given up if code prints
	// it, converts it or reads a property of it, or if the snippet takes its typeof or compares it with a number.
	ID(what string, number int) goja.Value
	// NumberOf returns the number behind a result of ID.
	NumberOf(value goja.Value) (number int, isID bool)
}
