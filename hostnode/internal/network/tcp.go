// Package network is the kernel's TCP on the loopback, on which net and http stand, and the requests of fetch to other machines.
package network

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/uv"
)

const (
	// readSize is how much libuv reads at a time, and about how much a new connection's window holds.
	readSize = 64 << 10
	// mostUnread is safely below the point at which the kernel's buffers are full and a write has to wait.
	mostUnread         = 2 << 20
	firstEphemeralPort = 40000
)

// Loopback is what all the threads and processes of a run share. The zero value is ready.
type Loopback struct {
	// served holds the ports on which a server has listened, even if it has closed since.
	served    []int
	listeners []*socket
	handedOut map[int]engine.MadeUpRange
	// parked holds the connections that are on their way from a cluster's primary to a worker.
	parked      []*socket
	connections int

	// These are for a loose run, in which only one thread may use sockets.
	user  *engine.Agent
	ports map[int]*engine.Cell
}

// endpoint is one end of a connection. A listener's host may be "::" or "0.0.0.0".
type endpoint struct {
	host string
	port int
}

func (e endpoint) covers(other endpoint) bool {
	return e.port == other.port && (e.host == other.host || e.host == "::" || e.host == "0.0.0.0" && other.host != "::1")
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

// packet is a message to a socket. The zero value is the end of the stream, which is all that a thread leaves as it exits.
type packet struct {
	kind  packetKind
	bytes []byte
	// connection is the server's end of a connection that waits to be accepted.
	connection *socket
	// held says that the sender keeps it back until its last packet is acknowledged.
	held bool
	// serial is its place among the packets to one socket in a loose run.
	serial int
}

// nagle is the state behind the one delay that the loopback has. A socket that has answered promptly holds back its
// acknowledgements, to send them with its next answer. Without setNoDelay, its peer sends nothing small meanwhile.
type nagle struct {
	noDelay, answersPromptly bool
	// lastData is when data last came in, and ackDue when the socket will acknowledge it at the latest. Either may be nil.
	lastData, ackDue *engine.Instant
}

// tcp is one thread's system calls. What is written has arrived when the call returns.
type tcp struct {
	*epoll
	shared   *Loopback
	connects int
}

// loopback first lets the other threads catch up.
func (t *tcp) loopback() *Loopback {
	t.agent.Footprint.Accounted()
	if t.shared.user = cmp.Or(t.shared.user, t.agent); t.shared.user != t.agent {
		t.agent.Loose.GiveUpProof("several threads use sockets")
	}
	if !t.loop.IsLoose() {
		t.agent.Sync()
	}
	t.shared.listeners = slices.DeleteFunc(t.shared.listeners, func(s *socket) bool { return s.closed })
	return t.shared
}

// freePort is one of those that Linux hands out.
func (t *tcp) freePort() int {
	l := t.loopback()
	if l.handedOut == nil {
		l.handedOut = map[int]engine.MadeUpRange{}
	}
	within := engine.MadeUpRange{Least: 32768, Shown: int64(firstEphemeralPort + len(l.handedOut) + 1), Most: 60999}
	port := int(t.agent.MakeUp(engine.FreePort, within).ToInteger())
	l.handedOut[port] = within
	return port
}

// listen returns false if the address is in use.
func (t *tcp) listen(s *socket, host string, port int) bool {
	t.agent.Spend(cost.SystemCall)
	l, at := t.loopback(), endpoint{host, port}
	if t.agent.Footprint.Read(l.portCell(port)); slices.ContainsFunc(l.listeners, func(other *socket) bool { return other.local.covers(at) || at.covers(other.local) }) {
		return false
	}
	if at.port == 0 {
		at.port = t.freePort()
	}
	t.agent.Footprint.Write(l.portCell(at.port))
	s.local, s.Listens, s.Awaited, s.Holder = at, true, "a connection", "the server"
	l.listeners, l.served = append(l.listeners, s), append(l.served, at.port)
	t.update(s)
	return true
}

func (t *tcp) connect(s *socket, host string, port int) {
	t.agent.Spend(cost.Connect.Next(&t.connects))
	l := t.loopback()
	s.local, s.remote, s.connecting = endpoint{host, t.freePort()}, endpoint{host, port}, true
	s.connectContext, s.connection = t.agent.NewResource(), &engine.Cell{}
	t.agent.Footprint.Read(l.portCell(port))
	outcome := refused
	if i := slices.IndexFunc(l.listeners, func(listener *socket) bool { return listener.local.covers(s.remote) }); i >= 0 {
		listener, accepted := l.listeners[i], &socket{local: s.remote, remote: s.local, keepsLoop: true, serial: l.connections}
		accepted.connection = s.connection
		l.connections++
		if listener.local.host == "::" && host != "::1" {
			accepted.local.host, accepted.remote.host = "::ffff:"+host, "::ffff:"+host
		}
		outcome = connected
		s.Entangle(s, &accepted.End, accepted)
		t.transmit(listener, "a connection", packet{kind: arrival, connection: accepted})
	}
	t.transmit(s, "the answer to connect", packet{kind: outcome})
	t.update(s)
}

// transmit returns nil in a loose run.
func (t *tcp) transmit(to *socket, label string, p packet) *uv.Envelope {
	task := to.Declare(t.loop, "io", label)
	if t.loop.IsLoose() {
		t.postLoosely(to, task, p)
		return nil
	}
	sent := to.Post(t.loop, task, p)
	// If its sender turns out to have been terminated before any packet, the connection closes in that packet's place.
	if sent.MarkClosing(); to.Loop == t.loop && !p.held {
		t.noteReady(to, t.agent.Now())
	}
	return sent
}

// syncWithPeer comes before a use of the other end's state.
func (t *tcp) syncWithPeer(s *socket) {
	if t.useConnection(s); s.Peer != nil && s.Peer.Loop != t.loop && !t.loop.IsLoose() {
		t.agent.Sync()
	}
}

// write returns the code of the error, if there is one.
func (t *tcp) write(s *socket, view goja.Value) (fault string) {
	t.agent.Touches.Read(view)
	bytes := view.Export().([]byte)
	t.agent.Work(cost.SocketWriteRate, len(bytes))
	t.agent.Spend(cost.SystemCall)
	switch t.syncWithPeer(s); {
	case s.writeFault != "":
		fault, s.writeFault = s.writeFault, "EPIPE"
	case len(bytes) == 0:
	case s.Peer == nil:
		s.writeFault = "EPIPE" // The other end answers with a reset.
	default:
		if s.Peer.unread += len(bytes); s.Peer.unread > mostUnread {
			t.agent.Refuse("a connection with more than 2 MiB on its way")
		} else if s.Peer.unread > readSize {
			t.agent.Doubt("how more than 64 KiB are split into reads is up to the kernel")
		}
		t.transmitData(s, s.Peer, packet{kind: payload, bytes: slices.Clone(bytes)})
	}
	return fault
}

// transmitData sends a payload under Nagle's algorithm.
func (t *tcp) transmitData(own, peer *socket, p packet) {
	now := t.agent.Now()
	t.releaseHeld(own)
	own.ackDue = nil
	if t.loop.IsLoose() {
		own.answersPromptly = own.lastData != nil // It may be so, and a write that may then be held ends the proof.
	} else if !peer.noDelay && own.lastData != nil && !own.answersPromptly {
		own.answersPromptly = t.agent.NotAfter(now, own.lastData.Add(cost.DelayedAck.Min), engine.Question{
			Yes: "a socket answered promptly, so the kernel began to delay its acknowledgements", No: "a socket was slow to answer",
		})
	}
	if peer.ackDue != nil && !own.noDelay {
		t.agent.Loose.GiveUpProof("the kernel may hold back a small write")
		p.held = t.agent.NotAfter(now, *peer.ackDue, engine.Question{
			Yes: "a write waited until the one before was acknowledged", No: "the write before had been acknowledged",
		})
		if peer.answersPromptly = p.held; !p.held {
			peer.ackDue = nil
		}
	}
	if sent := t.transmit(peer, "data", p); p.held {
		t.agent.Doubt("how long the kernel holds back a small write that follows another, without setNoDelay, varies")
		sent.Arrival = *peer.ackDue
	} else if peer.lastData = &now; peer.answersPromptly && !own.noDelay {
		peer.ackDue = new(t.agent.After(now, cost.DelayedAck))
	}
}

// releaseHeld lets what is held back from a socket arrive now.
func (t *tcp) releaseHeld(to *socket) {
	for i := range to.Waiting {
		if m := &to.Waiting[i]; m.Body.held {
			m.Body.held, m.Arrival = false, t.agent.Earlier(m.Arrival, t.agent.Now())
		}
	}
}

func (t *tcp) sendEnd(s *socket) {
	if t.syncWithPeer(s); s.Peer != nil && !s.sentEnd {
		t.releaseHeld(s.Peer)
		s.Peer.gotEnd = true
		t.transmit(s.Peer, "the end of a connection", packet{kind: endOfStream})
	}
	s.sentEnd = true
}

// close resets a connection that has unread data, and those that a listener has not accepted.
func (t *tcp) close(s *socket, resets bool) {
	if t.syncWithPeer(s); s.Listens {
		t.agent.Footprint.Write(t.loopback().portCell(s.local.port))
	}
	t.configure(s)
	for _, m := range s.Waiting {
		if m.Body.kind == arrival {
			t.close(m.Body.connection, true)
		}
	}
	switch to := s.Peer; {
	case to == nil || !resets && s.unread == 0:
		t.sendEnd(s)
	case to.gotEnd:
		to.writeFault = "EPIPE"
	default:
		to.writeFault = "ECONNRESET"
		t.transmit(to, "a reset", packet{kind: reset})
	}
	s.Sever(t.agent, nil)
}
