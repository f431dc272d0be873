package hostnode

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

// This file stands for the kernel's TCP on the loopback, where what is written has arrived when the call returns.
// A socket is an inbox, so that a thread waits for it as it does for a port.

const (
	// readSize is how much libuv reads at a time, and about how much a new connection's window holds.
	readSize = 64 << 10
	// mostUnread is safely below the point at which the kernel's buffers are full and a write has to wait.
	mostUnread         = 2 << 20
	firstEphemeralPort = 40000
)

// endpoint is one end of a connection. A listener's host may be "::" or "0.0.0.0".
type endpoint struct {
	host string
	port int
}

// socket is what a listener or one end of a connection has besides its inbox.
type socket struct {
	local, remote                   endpoint
	listens, connecting, wantsInput bool
	keepsLoop                       bool
	// sentEnd and gotEnd say that a FIN has gone out and come in, and readEnd that the loop has seen it.
	sentEnd, gotEnd, readEnd bool
	// writeFault is the code with which the next write fails.
	writeFault string
	unread     int
	origin     engine.Origin
	// connectContext is that of the request to connect, which is a resource apart from the socket.
	connectContext engine.Context
	nagle
	watch
}

type packetKind uint8

const (
	endOfStream packetKind = iota
	payload
	reset
	connected
	refused
	arrival
)

// packet is a message to a socket. A message without one is the end of the stream, from a thread that has exited.
type packet struct {
	kind  packetKind
	bytes []byte
	// connection is the server's end of a connection that waits to be accepted.
	connection *inbox
	// held says that the sender keeps it back until its last packet is acknowledged.
	held bool
}

func (m message) kind() packetKind {
	if m.packet == nil {
		return endOfStream
	}
	return m.packet.kind
}

// loopback is what all the threads and processes of a run share.
type loopback struct {
	// served holds the ports on which a server has listened, even if it has closed since.
	served    []int
	listeners []*inbox
	handedOut map[int]engine.MadeUpRange
	// parked holds the connections that are on their way from a cluster's primary to a worker.
	parked []*inbox
}

// sharedLoopback first lets the other threads catch up.
func (t *thread) sharedLoopback() *loopback {
	t.Sync()
	for t.worker != nil {
		t = t.worker.parent
	}
	l := &t.sockets.loopback
	l.listeners = slices.DeleteFunc(l.listeners, func(in *inbox) bool { return in.closing })
	return l
}

// freePort is one of those that Linux hands out.
func (t *thread) freePort() int {
	l := t.sharedLoopback()
	if l.handedOut == nil {
		l.handedOut = map[int]engine.MadeUpRange{}
	}
	within := engine.MadeUpRange{Least: 32768, Shown: int64(firstEphemeralPort + len(l.handedOut) + 1), Most: 60999}
	port := int(t.MakeUp(engine.FreePort, within).ToInteger())
	l.handedOut[port] = within
	return port
}

func (t *thread) portValue(port int) goja.Value {
	if within, ok := t.sharedLoopback().handedOut[port]; ok {
		return t.MakeUp(engine.FreePort, within)
	}
	return t.Runtime().ToValue(port)
}

func covers(listener, host string) bool {
	return listener == host || listener == "::" || listener == "0.0.0.0" && host != "::1"
}

func (l *loopback) listenerAt(to endpoint) *inbox {
	for _, in := range l.listeners {
		if at := in.socket.local; at.port == to.port && covers(at.host, to.host) {
			return in
		}
	}
	return nil
}

// listen returns false if the address is in use.
func (t *thread) listen(in *inbox, at endpoint) bool {
	t.Spend(systemCallCost)
	l := t.sharedLoopback()
	if slices.ContainsFunc(l.listeners, func(other *inbox) bool {
		taken := other.socket.local
		return taken.port == at.port && (covers(taken.host, at.host) || covers(at.host, taken.host))
	}) {
		return false
	}
	if at.port == 0 {
		at.port = t.freePort()
	}
	in.socket.local, in.socket.listens, in.awaited = at, true, "a connection"
	l.listeners, l.served = append(l.listeners, in), append(l.served, at.port)
	t.updateInterest(in)
	return true
}

func (t *thread) connect(in *inbox, to endpoint) {
	t.Spend(connectCost.next(&t.sockets.connects))
	l, s := t.sharedLoopback(), in.socket
	s.local, s.remote, s.connecting = endpoint{to.host, t.freePort()}, to, true
	s.connectContext = t.NewResource()
	outcome := refused
	if listener := l.listenerAt(to); listener != nil {
		accepted := &socket{local: s.remote, remote: s.local, keepsLoop: true}
		if listener.socket.local.host == "::" && to.host != "::1" {
			accepted.local.host, accepted.remote.host = "::ffff:"+to.host, "::ffff:"+to.host
		}
		outcome, in.peer = connected, &inbox{socket: accepted, peer: in}
		t.transmit(listener, "a connection", &packet{kind: arrival, connection: in.peer})
	}
	t.transmit(in, "the answer to connect", &packet{kind: outcome})
	t.updateInterest(in)
}

func (t *thread) transmit(to *inbox, label string, p *packet) {
	reader := t
	if to.owner != nil {
		reader = to.owner
	}
	t.sendAt(t.Now(), to, message{task: reader.Queue("io", label, t.Here(), 0), packet: p})
	if to.owner == t && !p.held {
		t.sockets.noteReady(to, t.Now())
	}
}

// syncWithPeer comes before a use of the other end's state.
func (t *thread) syncWithPeer(in *inbox) {
	if in.peer != nil && in.peer.owner != t {
		t.Sync()
	}
}

// writeSocket returns the code of the error, if there is one.
func (t *thread) writeSocket(in *inbox, bytes []byte) string {
	t.Work(socketWriteRate, len(bytes))
	t.Spend(systemCallCost)
	t.syncWithPeer(in)
	switch s := in.socket; {
	case s.writeFault != "":
		fault := s.writeFault
		s.writeFault = "EPIPE"
		return fault
	case len(bytes) == 0:
	case in.peer == nil:
		s.writeFault = "EPIPE" // The other end answers with a reset.
	default:
		to := in.peer
		if to.socket.unread += len(bytes); to.socket.unread > mostUnread {
			t.Refuse("a connection with more than 2 MiB on its way")
		} else if to.socket.unread > readSize {
			t.Doubt("how more than 64 KiB are split into reads is up to the kernel")
		}
		t.transmitData(in, &packet{kind: payload, bytes: slices.Clone(bytes)})
	}
	return ""
}

func (t *thread) sendEnd(in *inbox) {
	t.syncWithPeer(in)
	if to := in.peer; to != nil && !in.socket.sentEnd {
		t.releaseHeld(to)
		to.socket.gotEnd = true
		t.transmit(to, "the end of a connection", &packet{kind: endOfStream})
	}
	in.socket.sentEnd = true
}

// closeSocket resets a connection that has unread data, and those that a listener has not accepted.
func (t *thread) closeSocket(in *inbox, resets bool) {
	t.syncWithPeer(in)
	if in.socket.listens {
		t.Sync()
	}
	for _, m := range in.queue {
		if m.kind() == arrival {
			t.closeSocket(m.packet.connection, true)
		}
	}
	if to := in.peer; to != nil && (resets || in.socket.unread > 0) {
		to.socket.writeFault = "EPIPE"
		if !to.socket.gotEnd {
			to.socket.writeFault = "ECONNRESET"
			t.transmit(to, "a reset", &packet{kind: reset})
		}
	} else {
		t.sendEnd(in)
	}
	t.disentangle(in, func(*inbox) {})
}

func socketRace(a, b *engine.Task) engine.Question {
	return engine.Question{A: a, B: b, Yes: "{a} arrived before {b}", No: "{b} arrived before {a}"}
}
