package hostnode

import (
	"slices"

	"evloop/engine"
)

// sockets is a thread's epoll. Its ready list decides the order of socket events within a poll phase: a socket joins
// the list when something arrives, or when libuv registers it with something there already. It keeps its place until
// a poll finds it idle, so one that was served in the last turn comes first in this one.
type sockets struct {
	ready []*inbox
	// changed holds the sockets that libuv will register when it next polls.
	changed  []*inbox
	connects int
	// loopback is used in the first thread only.
	loopback loopback
}

// watch is what epoll knows of a socket.
type watch struct {
	registered bool
	readySince engine.Instant
}

func isSocket(in *inbox) bool { return in.socket != nil }

func (s *sockets) noteReady(in *inbox, since engine.Instant) {
	if in.socket.registered && !slices.Contains(s.ready, in) {
		in.socket.readySince, s.ready = since, append(s.ready, in)
	}
}

// updateInterest follows a change in what a socket waits for. A connect keeps the loop alive even if unreferenced.
func (t *thread) updateInterest(in *inbox) {
	s := in.socket
	in.receiving = s.listens || s.connecting || s.wantsInput && !s.readEnd
	in.referenced = s.connecting || in.receiving && s.keepsLoop
	if in.receiving && !s.registered && !slices.Contains(t.sockets.changed, in) {
		t.sockets.changed = append(t.sockets.changed, in)
	}
}

// packetArrived is arrivedBy for a socket, to which even a thread's own packet can be late.
func (t *thread) packetArrived(in *inbox, look engine.Instant) bool {
	if in.owner != t || !t.arrivedBy(in, look) {
		return false
	}
	m := in.queue[0]
	return m.packet == nil || !m.packet.held || t.NotAfter(m.arrival, look, engine.Question{
		A: m.task, Yes: "the kernel had sent {a} by the poll phase", No: "the kernel still held {a} back",
	})
}

// listLateArrivals adds the sockets that another thread or the kernel's timer has made ready, by when that was.
func (t *thread) listLateArrivals(now engine.Instant) {
	s := &t.sockets
	for _, in := range t.mail.inboxes() {
		if !isSocket(in) || !in.socket.registered || slices.Contains(s.ready, in) || !t.packetArrived(in, now) {
			continue
		}
		m, at := in.queue[0], len(s.ready)
		for at > 0 && !t.NotAfter(s.ready[at-1].socket.readySince, m.arrival, socketRace(s.ready[at-1].queue[0].task, m.task)) {
			at--
		}
		in.socket.readySince, s.ready = m.arrival, slices.Insert(s.ready, at, in)
	}
}

// readyEvent is a socket as epoll_wait reports it.
type readyEvent struct {
	*inbox
	// hungUp says that both directions had ended.
	hungUp bool
}

// pollSockets is epoll_wait. It was entered at the instant `began`, and has returned by now.
func (t *thread) pollSockets(began engine.Instant) (events []readyEvent) {
	s, now := &t.sockets, t.Now()
	s.ready = slices.DeleteFunc(s.ready, func(in *inbox) bool { return !t.packetArrived(in, began) })
	for _, in := range t.mail.inboxes() {
		if isSocket(in) && !in.receiving {
			in.socket.registered = false
		}
	}
	for _, in := range s.changed {
		if in.socket.registered = in.owner == t && in.receiving; t.packetArrived(in, began) {
			s.noteReady(in, began)
		}
	}
	s.changed = nil
	t.listLateArrivals(now)
	for _, in := range s.ready {
		isReset := in.queue[len(in.queue)-1].kind() == reset
		events = append(events, readyEvent{in, isReset || in.socket.sentEnd && in.socket.gotEnd})
	}
	return events
}

// pollWithSockets serves the pool and the ports, which share one descriptor, in their place among the sockets.
func (t *thread) pollWithSockets(began engine.Instant) {
	events := t.pollSockets(began)
	polled := t.Now()
	other := t.firstOtherEvent()
	hasOther := other.set && (len(events) == 0 || t.NotAfter(other.at, polled, engine.Question{
		Yes: "the pool or a channel was ready at the same poll as a socket", No: "only sockets were ready at the poll",
	}))
	for _, event := range events {
		if hasOther && !t.NotAfter(event.socket.readySince, other.at, engine.Question{
			Yes: "a socket was ready before the pool or a channel", No: "the pool or a channel was ready before a socket",
		}) {
			hasOther = false
			t.servePoolAndMail()
		}
		t.serveSocket(event)
	}
	if hasOther {
		t.servePoolAndMail()
	}
}

func (t *thread) firstOtherEvent() (first earliest) {
	if t.mail.has((*inbox).expectsNews) && t.mail.syncedAt != t.Now() {
		t.Sync()
		t.mail.syncedAt = t.Now()
	}
	for _, op := range t.pool.operations {
		first.include(t, op.ready)
	}
	for _, in := range t.mail.inboxes() {
		if !isSocket(in) && in.hasMessage() {
			first.include(t, in.queue[0].arrival)
		}
	}
	return first
}

func (t *thread) serveSocket(event readyEvent) {
	in, s := event.inbox, event.socket
	for again := true; again && t.packetArrived(in, t.Now()); {
		m := in.queue[0]
		switch again = false; m.kind() {
		case arrival:
			again = t.profile.acceptsAllAtOnce
		case payload:
			size := t.readPayload(in)
			again = size == readSize || event.hungUp && t.profile.readsEndWithData
			continue
		case connected, refused:
			s.connecting = false
		case endOfStream, reset:
			s.readEnd = true
		}
		t.updateInterest(in)
		t.deliver(in, in.take())
	}
}

// readPayload is one read, which joins the writes that have arrived. It returns their size.
func (t *thread) readPayload(in *inbox) int {
	first := in.queue[0]
	var bytes []byte
	for now := t.Now(); len(bytes) < readSize && t.packetArrived(in, now) && in.queue[0].kind() == payload; {
		m := &in.queue[0]
		size := min(len(m.packet.bytes), readSize-len(bytes))
		if bytes, m.packet.bytes = append(bytes, m.packet.bytes[:size]...), m.packet.bytes[size:]; len(m.packet.bytes) > 0 {
			first.task = t.Queue("io", "data", t.Here(), 0)
		} else if task := in.take().task; task != first.task {
			t.Drop(task)
		}
	}
	in.socket.unread -= len(bytes)
	t.deliver(in, message{task: first.task, packet: &packet{kind: payload, bytes: bytes}})
	return len(bytes)
}
