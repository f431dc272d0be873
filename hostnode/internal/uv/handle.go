package uv

import (
	"cmp"
	"slices"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/cost"
)

// Handle is something that receives messages, which the poll phase waits for. It embeds an Inbox.
type Handle interface {
	Rank() Rank
	// Next returns the message that Serve would take first, once that has arrived, or nil.
	Next() *Envelope
	// MayReceive reports whether another thread may yet send what becomes the next message.
	MayReceive() bool
	// Serve takes the messages that have arrived, and makes their callbacks.
	Serve()
	// Sever ends the handle at once, with no callback. It passes on each other end that is left, which has to be told.
	Sever(tasks engine.Tasks, tell func(peer Handle))

	// These are the Inbox's.
	Common() *State
	HangUp(from *Loop, sent engine.Instant)
	Discard(unwanted func(*Envelope) bool)
}

// Rank says when in a poll phase a handle is served.
type Rank int

const (
	// ByAge is a uv_async_t. All of these share a descriptor with the pool, and follow it, oldest first.
	ByAge Rank = iota
	// ByArrival is a descriptor of its own. These take each other's places, in the order in which they became ready.
	ByArrival
	// AfterArrivals is ByArrival for one that follows all of those.
	AfterArrivals
	// ByPoller is served when the loop's Poller reports it.
	ByPoller
	// Last follows all others, and only if it was ready as the phase began.
	Last
)

// State is what every handle has, as in uv_handle_t.
type State struct {
	// Loop is nil unless the handle is open in one.
	Loop       *Loop
	Referenced bool
	// Context is that of its callbacks: it was made with the handle, wherever the listeners were added.
	Context engine.Context
	// ReadySince is for the Poller to set.
	ReadySince engine.Instant
	// Awaited completes "main waits for".
	Awaited string
	// Listens is set for a server, which is a socket too.
	IsSocket, Listens bool
	// Holder and Origin name it where it keeps the loop alive. One of Node's own has no Holder.
	Holder string
	Origin engine.Origin
	// IsFlushed says that something which keeps the loop alive will take its messages at the latest.
	IsFlushed bool
	// Setup is written with whatever decides whether the handle takes messages or keeps its loop alive.
	Setup engine.Cell
}

// Envelope is what the loop knows of a message.
type Envelope struct {
	web.Transit
	From *engine.Agent
	// Closes marks the news that the other end has closed.
	Closes bool
	// Cause links that news to its sender. It waits in no queue, since the news may make no step.
	Cause *engine.Task
	// serial counts the messages of an inbox.
	serial int
}

// Message is on its way to an Inbox, or waits there.
type Message[Body any] struct {
	Envelope
	Body Body
}

// Inbox is the common part of a handle of type H: its State, its messages, and its peer if it is one end of a channel.
type Inbox[H, Body any] struct {
	web.End[H, Message[Body]]
	State
	// In a loose run, a message is posted at the back and taken at the front.
	back, front engine.Cell
	lane        engine.Lane
	posted      int
}

// Common implements Handle.
func (in *Inbox[H, Body]) Common() *State { return &in.State }

// Next implements Handle for one that takes every message.
func (in *Inbox[H, Body]) Next() *Envelope {
	if len(in.Waiting) == 0 {
		return nil
	}
	return &in.Waiting[0].Envelope
}

// Declare queues the task of a message that is about to be sent. It waits in the sender's name while the handle is in no loop.
func (in *Inbox[H, Body]) Declare(from *Loop, queue, label string) *engine.Task {
	return cmp.Or(in.Loop, from).agent.Queue(queue, label, from.agent.Here(), 0)
}

// Post sends a message now, and returns its envelope, which is valid until the inbox next changes.
func (in *Inbox[H, Body]) Post(from *Loop, task *engine.Task, body Body) *Envelope {
	return in.post(from, Message[Body]{Envelope{Transit: web.Transit{Task: task, Sent: from.agent.Now()}}, body})
}

// HangUp sends the news that the other end has closed.
func (in *Inbox[H, Body]) HangUp(from *Loop, sent engine.Instant) {
	in.post(from, Message[Body]{Envelope: Envelope{Transit: web.Transit{Sent: sent}}}).MarkClosing()
}

func (in *Inbox[H, Body]) post(from *Loop, m Message[Body]) *Envelope {
	if m.From, m.Arrival = from.agent, m.Sent; in.Loop != from {
		m.Arrival = from.agent.After(m.Sent, cost.Message)
	}
	in.posted++
	m.serial = in.posted
	if in.Waiting = append(in.Waiting, m); from.IsLoose() {
		from.agent.Footprint.Read(&in.Setup)
		if from.agent.Footprint.Write(&in.back); in.Loop != nil {
			in.offer(in.posted)
		}
	} else if in.Loop != nil {
		in.Loop.agent.Wake()
	}
	return &in.Waiting[len(in.Waiting)-1].Envelope
}

// MarkClosing sets Closes and Cause, in the step that has just sent the message.
func (e *Envelope) MarkClosing() {
	e.Closes, e.Cause = true, e.From.Queue("message", "the other end closes", e.From.Here(), 0)
	e.From.Drop(e.Cause)
}

// Discard removes some of the waiting messages. It asks about the oldest first.
func (in *Inbox[H, Body]) Discard(unwanted func(*Envelope) bool) {
	in.Waiting = slices.DeleteFunc(in.Waiting, func(m Message[Body]) bool { return unwanted(&m.Envelope) })
}

// Leave takes the handle out of its loop, if it is in one. Its messages stay.
func (in *Inbox[H, Body]) Leave() {
	if in.Loop != nil {
		in.Loop.agent.Footprint.Write(&in.Setup)
		h, same := &in.Loop.Handles, func(other Handle) bool { return other.Common() == &in.State }
		h.visited, h.unvisited = slices.DeleteFunc(h.visited, same), slices.DeleteFunc(h.unvisited, same)
		in.Loop, in.Referenced = nil, false
	}
}

// Sever implements Handle.
func (in *Inbox[H, Body]) Sever(tasks engine.Tasks, tell func(peer Handle)) {
	in.Leave()
	for _, m := range take(&in.Waiting) {
		tasks.Drop(m.Task)
	}
	if peer := in.Disentangle(); peer != nil && tell != nil {
		tell(any(peer).(Handle))
	}
}
