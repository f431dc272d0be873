package hostnode

import (
	"slices"

	"evloop/engine"
)

// Unlike a port, a pipe is a descriptor of its own. The poll phase takes those that are ready in the order in which
// they became so, and the signal of a child's exit after all of them.

// nextPipe moves the pipe whose turn it is to the front of the unvisited inboxes. It returns false if none is ready.
func (t *thread) nextPipe() bool {
	m := &t.mail
	var next *inbox
	for _, in := range m.unvisited {
		if !in.isPipe || next != nil && in.takesExits && !next.takesExits || !t.arrivedBy(in, m.polledAt) {
			continue
		}
		if next == nil || next.takesExits && !in.takesExits || !t.NotAfter(next.queue[0].arrival, in.queue[0].arrival, engine.Question{
			A: next.queue[0].task, B: in.queue[0].task, Yes: "{a} arrived before {b}", No: "{b} arrived before {a}",
		}) {
			next = in
		}
	}
	if next != nil {
		i := slices.Index(m.unvisited, next)
		m.unvisited = slices.Insert(slices.Delete(m.unvisited, i, i+1), 0, next)
	}
	return next != nil
}

// readPipe takes what has arrived in one read. Node emits each of those messages from a tick, so they all come
// before the ticks and microtasks that the first one queues.
func (t *thread) readPipe(in *inbox) {
	readAt := t.Now()
	for in.owner == t && t.arrivedBy(in, t.Later(readAt, t.mail.polledAt)) {
		switch m := in.take(); {
		case m.closes():
			onClose := in.onClose
			t.disentangle(in, func(*inbox) {})
			t.makeCallback(onClose(m.cause))
		case m.action != nil:
			m.action()
		default:
			t.run(in.onMessage(m))
			for (len(t.ticks) > 0 || t.HasMicrotasks()) && in.owner == t && t.arrivedBy(in, t.Later(readAt, t.mail.polledAt)) && in.queue[0].parcel != nil {
				t.run(in.onMessage(in.take()))
			}
			t.drain()
		}
		if !t.skipIdleTurn(in) {
			return
		}
	}
}

// writePipe returns false if the other end has closed by now.
func (t *thread) writePipe(in *inbox, parcel *engine.SerializedValue) bool {
	t.Spend(systemCallCost)
	if t.Sync(); in.peer != nil {
		t.send(in.peer, message{task: t.label(in.peer, "message"), parcel: parcel})
		return true
	}
	i := slices.IndexFunc(in.queue, message.closes)
	return i >= 0 && !t.NotAfter(in.queue[i].sent, t.Now(), engine.Question{
		Yes: "the other process had closed its channel before the write", No: "the other process still had its channel at the write",
	})
}

func (t *thread) closePipe(in *inbox) {
	t.disentangle(in, func(peer *inbox) { t.send(peer, message{}) })
}
