package network

import (
	"slices"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/uv"
)

// In a loose run there is no ready list. Each packet offers a read, which joins whatever has been written by then.
// That is all that one thread can see, since its own packets arrive at once.

// offers is a socket's part in such a run. What decides whether it takes packets is under the cell Setup.
type offers struct {
	// connection stands for all that is on its way between two ends, and for the kernel's state of both.
	connection *engine.Cell
	lane       engine.Lane
	// posted counts its packets, and skipped is the last whose offer has found it not reading.
	posted, skipped int
}

// portCell stands for who listens on a port, or has done so.
func (l *Loopback) portCell(port int) *engine.Cell {
	if l.ports == nil {
		l.ports = map[int]*engine.Cell{}
	}
	if l.ports[port] == nil {
		l.ports[port] = &engine.Cell{}
	}
	return l.ports[port]
}

// configure comes before a change to what a socket waits for, or to how it calls back.
func (e *epoll) configure(s *socket) {
	e.agent.Footprint.Accounted()
	e.agent.Footprint.Write(&s.Setup)
}

// useConnection comes before any use of what is on its way, or of the other end.
func (e *epoll) useConnection(s *socket) {
	e.agent.Footprint.Accounted()
	if e.agent.Footprint.Read(&s.Setup); s.connection != nil {
		e.agent.Footprint.Write(s.connection)
	}
}

// postLoosely does not ask what the socket is doing, so that a write does not conflict with the accept at the other end.
func (e *epoll) postLoosely(to *socket, task *engine.Task, p packet) {
	to.posted++
	p.serial = to.posted
	to.Waiting = append(to.Waiting, uv.Message[packet]{Envelope: uv.Envelope{Transit: web.Transit{Task: task}, From: e.agent}, Body: p})
	if p.kind == arrival {
		e.offerAccept(to, p.connection)
	} else {
		e.offerRead(to, p.serial)
	}
}

func (e *epoll) offer(s *socket, offer engine.Offer) {
	offer.After, offer.Lane = engine.Cost{Max: cost.PollWake.Max}, &s.lane
	offer.Holds = func() bool {
		e.agent.Footprint.Read(&s.Setup)
		return s.Referenced
	}
	e.loop.Offer(offer)
}

// offerAccept leaves the order of connections that nothing else puts in order to their offers, so that connects do not conflict.
func (e *epoll) offerAccept(listener, accepted *socket) {
	e.offer(listener, engine.Offer{Label: "a connection", Opens: &accepted.lane, Run: func() {
		if i := slices.IndexFunc(listener.Waiting, func(m uv.Message[packet]) bool { return m.Body.connection == accepted }); i >= 0 {
			m := listener.Waiting[i]
			listener.Waiting = slices.Delete(listener.Waiting, i, i+1)
			listener.deliver(m.Task, m.Body)
		}
	}})
}

// offerRead is for the packets up to a serial number.
func (e *epoll) offerRead(s *socket, serial int) {
	isWaiting := func() bool { return len(s.Waiting) > 0 && s.Waiting[0].Body.serial <= serial }
	e.offer(s, engine.Offer{Label: "a read from a socket", Run: func() {
		if s.closed {
			return
		}
		if !s.receiving {
			e.agent.Footprint.Write(&s.Setup)
			s.skipped = max(s.skipped, serial)
			return
		}
		if e.agent.Footprint.Write(s.connection); isWaiting() {
			s.TakeNext()
		}
		if isWaiting() {
			e.offerRead(s, serial)
		}
	}})
}

func (e *epoll) offerSkipped(s *socket) {
	if s.receiving && s.skipped > 0 {
		e.offerRead(s, s.skipped)
		s.skipped = 0
	}
}
