package hostnode

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

// inbox is one of libuv's async handles, with the messages that wait behind it.
type inbox struct {
	// owner is nil while the inbox's port travels in a message, and once it has closed.
	owner *thread
	queue []message
	// A message can come from the peer, from any thread if the inbox has a group, or from a worker as it ends.
	peer       *inbox
	group      *broadcastGroup
	takesExits bool
	// takesSignals: it is the signal pipe (see signals.go).
	takesSignals bool
	// isPipe: it is no async handle after all, but a descriptor (see pipes.go).
	isPipe bool
	// socket is set if it is a socket (see sockets.go).
	socket *socket

	receiving, referenced, watchesClose, closing bool
	// isServed is set while the loop takes its messages, which a close does not interrupt.
	isServed bool
	// carried holds the ports that were sent to this one.
	carried []*inbox
	// name labels the step of a message, and awaited completes "main waits for".
	name, awaited string
	emit          goja.Value
	// holder and origin name it where it keeps the loop alive, unless it is one of Node's own.
	holder string
	origin engine.Origin
	// context is that of its callbacks: it was made with the handle, wherever the listeners were added.
	context engine.Context
	// onMessage runs the listeners, and onClose returns what the close phase runs.
	onMessage func(message) callback
	onClose   func(*engine.Task) callback
}

// message is on its way to an inbox, or waits there.
type message struct {
	// sender is nil for an exit and for 'online', which have only the worker that they are from.
	sender        *thread
	from          *worker
	sent, arrival engine.Instant
	task          *engine.Task
	// A message is a parcel for the listeners, or Node's own action, or else the news that the peer has closed.
	parcel *engine.SerializedValue
	action func()
	packet *packet
	// cause links the news of a close to its sender. It waits in no queue, since it may make no step.
	cause *engine.Task
}

func (m message) closes() bool { return m.parcel == nil && m.action == nil }

// mail is a thread's inboxes in the order in which libuv visits them: it moves each to the end as it does.
type mail struct {
	visited, unvisited []*inbox
	exits              *inbox
	// syncedAt is the last instant up to which the other threads have caught up, and polledAt that of the last poll.
	syncedAt, polledAt engine.Instant
}

func (m *mail) inboxes() []*inbox { return slices.Concat(m.visited, m.unvisited) }

func (m *mail) has(test func(*inbox) bool) bool {
	return slices.ContainsFunc(m.visited, test) || slices.ContainsFunc(m.unvisited, test)
}

func (t *thread) adopt(in *inbox) *inbox {
	in.owner, in.context, t.mail.visited = t, t.NewResource(), append(t.mail.visited, in)
	return in
}

// release takes an inbox out of its thread's loop.
func (in *inbox) release() {
	m, same := &in.owner.mail, func(other *inbox) bool { return other == in }
	m.visited, m.unvisited = slices.DeleteFunc(m.visited, same), slices.DeleteFunc(m.unvisited, same)
	in.owner, in.receiving, in.referenced, in.watchesClose, in.onMessage, in.onClose = nil, false, false, false, nil, nil
}

func newChannel() (*inbox, *inbox) {
	a, b := &inbox{}, &inbox{}
	a.peer, b.peer = b, a
	return a, b
}

func (in *inbox) isShut() bool { return in.closing && !in.isServed }

// hasMessage reports whether the loop would take the first message, once that has arrived.
func (in *inbox) hasMessage() bool {
	return len(in.queue) > 0 && !in.isShut() && (in.receiving || in.socket == nil && in.queue[0].closes())
}

// expectsNews reports whether another thread may yet send something that becomes the first message.
func (in *inbox) expectsNews() bool {
	switch {
	case in.isShut() || in.owner.Alone():
		return false
	case in.takesExits:
		return slices.ContainsFunc(in.owner.workers, func(w *worker) bool { return w.exits == in && !w.ended })
	case len(in.queue) > 0:
		return false
	case in.takesSignals:
		return in.owner.isForked()
	case in.socket != nil && in.socket.listens:
		return true
	}
	return in.group != nil || in.peer != nil && in.peer.owner != in.owner && (in.receiving || in.watchesClose)
}

func (in *inbox) isActive() bool { return in.hasMessage() || in.expectsNews() }

// label declares a message for the trace. It waits in the sender's name while its port has no owner.
func (t *thread) label(to *inbox, label string) *engine.Task {
	if to.owner == nil {
		return t.Queue("message", label, t.Here(), 0)
	}
	return to.owner.Queue("message", label, t.Here(), 0)
}

// send posts a message now.
func (t *thread) send(to *inbox, m message) {
	// A worker may run ahead of its own termination, and only its parent can take back what it sent meanwhile.
	toKin := to.owner != nil && (to.owner == t || to.owner == t.parent() || to.owner.parent() == t)
	if to.group != nil || t.worker != nil && !toKin {
		t.Sync()
	}
	t.sendAt(t.Now(), to, m)
}

func (t *thread) sendAt(sent engine.Instant, to *inbox, m message) {
	if m.sender, m.from, m.sent, m.arrival = t, t.worker, sent, sent; to.owner != t {
		m.arrival = t.After(sent, messageCost)
	}
	if m.closes() {
		m.cause = t.Queue("message", "the other end closes", t.Here(), 0)
		t.Drop(m.cause)
	}
	to.queue = append(to.queue, m)
	if to.owner != nil {
		to.owner.Wake()
	}
}

func (in *inbox) take() message {
	first := in.queue[0]
	in.queue[0], in.queue = message{}, in.queue[1:]
	return first
}

// close begins to close a port. Its peer hears of that in the close phase.
func (t *thread) close(in *inbox) {
	if in.closing {
		return
	}
	in.closing = true
	task := t.Queue("close", "port emits 'close'", t.Here(), 0)
	if !in.watchesClose {
		t.Drop(task)
	}
	t.closing = append(t.closing, callback{body: func() {
		t.BeginTask(task)
		onClose := in.onClose
		t.disentangle(in, func(peer *inbox) { t.send(peer, message{}) })
		if onClose != nil {
			t.makeCallback(onClose(task))
		}
		t.Drop(task)
	}})
}

// disentangle ends a port, with those that are still inside its messages, and passes on each peer that is left.
func (t *thread) disentangle(in *inbox, tell func(peer *inbox)) {
	if in.owner != nil {
		in.release()
	}
	for _, m := range in.queue {
		t.Drop(m.task)
	}
	peer, carried := in.peer, in.carried
	if in.queue, in.peer, in.carried, in.closing = nil, nil, nil, true; peer != nil {
		peer.peer = nil
		tell(peer)
	}
	if in.group != nil {
		in.group.leave(in)
	}
	for _, port := range carried {
		if port.owner == nil {
			t.disentangle(port, tell)
		}
	}
}

// broadcastGroup is the channels of one name, in all threads.
type broadcastGroup struct{ members []*inbox }

func (g *broadcastGroup) leave(in *inbox) {
	g.members = slices.DeleteFunc(g.members, func(member *inbox) bool { return member == in })
}
