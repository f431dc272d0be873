package web

import (
	"slices"

	"evloop/engine"
)

// Transit is a message's way from one agent to another. A host's message embeds it.
type Transit struct {
	Task          *engine.Task
	Sent, Arrival engine.Instant
}

// WasSentBefore decides whether a worker sent the message before it was stopped. A worker runs ahead of its parent, so
// the parent has to take back whatever it sent after the instant that engine.Agent.Stop returns.
func (t Transit) WasSentBefore(stop engine.Instant, worker string, choices engine.Choices) bool {
	return choices.NotAfter(t.Sent, stop, engine.Question{
		A: t.Task, Yes: worker + " got as far as {a} before it was terminated", No: worker + " was terminated before {a}",
	})
}

// End is one end of a channel, which outlives the MessagePort that a transfer replaces. A host's port, P, embeds it,
// and M is the host's message. https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
type End[P, M any] struct {
	// Peer is nil once either end has closed.
	Peer *P
	// Waiting holds the messages that were sent to this end, oldest first.
	Waiting []M
	other   *End[P, M]
}

// Entangle makes a channel of this end, which is own's, and another, which is peer's.
func (e *End[P, M]) Entangle(own *P, other *End[P, M], peer *P) {
	e.Peer, e.other, other.Peer, other.other = peer, other, own, e
}

// Disentangle parts the two ends, and returns the peer if there was one.
func (e *End[P, M]) Disentangle() (peer *P) {
	if peer = e.Peer; peer != nil {
		e.other.Peer, e.other.other = nil, nil
		e.Peer, e.other = nil, nil
	}
	return peer
}

// Take removes the oldest message.
func (e *End[P, M]) Take() M {
	var none M
	first := e.Waiting[0]
	e.Waiting[0], e.Waiting = none, e.Waiting[1:]
	return first
}

// Broadcasts holds the open BroadcastChannels of all agents. C is the host's channel, and the zero value is ready.
// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
type Broadcasts[C comparable] struct{ byName map[string][]C }

// Join opens a channel, once the other agents have sent whatever comes too early for it.
func (b *Broadcasts[C]) Join(turns engine.Turns, name string, channel C) {
	if turns.Sync(); b.byName == nil {
		b.byName = map[string][]C{}
	}
	b.byName[name] = append(b.byName[name], channel)
}

// Leave closes a channel.
func (b *Broadcasts[C]) Leave(name string, channel C) {
	b.byName[name] = b.allBut(name, channel)
}

// Audience returns the channels that hear a message, oldest first, once the other agents have caught up.
func (b *Broadcasts[C]) Audience(turns engine.Turns, name string, from C) []C {
	turns.Sync()
	return b.allBut(name, from)
}

func (b *Broadcasts[C]) allBut(name string, channel C) []C {
	return slices.DeleteFunc(slices.Clone(b.byName[name]), func(other C) bool { return other == channel })
}
