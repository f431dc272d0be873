package network

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/hostnode/internal/profile"
	"evloop/hostnode/internal/uv"
)

// socket is the handle of a listener or of one end of a connection.
type socket struct {
	uv.Inbox[socket, packet]
	nagle
	offers
	// serial counts the connections of a run.
	serial        int
	local, remote endpoint

	connecting, wantsInput, keepsLoop bool
	// receiving sums up whether the loop takes its packets.
	receiving, closed bool
	// sentEnd and gotEnd say that a FIN has gone out and come in, and readEnd that the loop has seen it.
	sentEnd, gotEnd, readEnd bool
	// writeFault is the code with which the next write fails.
	writeFault string
	unread     int

	// epoll is that of its loop, and the rest is what that knows. hungUp says that both directions had ended at the poll.
	epoll              *epoll
	registered, hungUp bool

	// name starts the labels of its steps, which call emit(event, value).
	name string
	emit goja.Value
	// connectContext is that of the request to connect, which is a resource apart from the socket.
	connectContext engine.Context
}

// events has what each kind of packet is called in JavaScript, and in the trace.
var events = [...]struct{ name, label string }{
	endOfStream: {"end", "reads the end of the stream"}, payload: {"data", "reads data"}, reset: {"reset", "is reset"},
	connected: {"connected", "connects"}, refused: {"refused", "is refused"}, arrival: {"connection", "accepts a connection"},
}

func (*socket) Rank() uv.Rank { return uv.ByPoller }

func (s *socket) Next() *uv.Envelope {
	if !s.receiving {
		return nil
	}
	return s.Inbox.Next()
}

func (s *socket) MayReceive() bool {
	return len(s.Waiting) == 0 && (s.Listens || s.receiving && s.Peer != nil && s.Peer.Loop != s.Loop)
}

func (s *socket) Sever(tasks engine.Tasks, tell func(peer uv.Handle)) {
	s.receiving, s.closed = false, true
	s.Inbox.Sever(tasks, tell)
}

func (s *socket) Serve() {
	for e := s.epoll; e.arrivedBy(s, e.agent.Now()) && s.takeNext(); {
		continue
	}
}

// TakeNext implements uv.Taker.
func (s *socket) TakeNext() { s.takeNext() }

// takeNext reports whether libuv would go on with this socket in the same poll phase.
func (s *socket) takeNext() bool {
	e := s.epoll
	switch s.Waiting[0].Body.kind {
	case payload:
		return s.read() == readSize || s.hungUp && e.profile.ReadsEndWithData
	case connected, refused:
		s.connecting = false
	case endOfStream, reset:
		s.readEnd = true
	}
	e.update(s)
	m := s.Take()
	s.deliver(m.Task, m.Body)
	return m.Body.kind == arrival && e.profile.AcceptsAllAtOnce
}

// read is one read, which joins the writes that have arrived. It returns their size.
func (s *socket) read() int {
	a, step := s.epoll.agent, s.Waiting[0].Task
	var bytes []byte
	for now := a.Now(); len(bytes) < readSize && s.epoll.arrivedBy(s, now) && s.Waiting[0].Body.kind == payload; {
		p := &s.Waiting[0].Body
		size := min(len(p.bytes), readSize-len(bytes))
		if bytes, p.bytes = append(bytes, p.bytes[:size]...), p.bytes[size:]; len(p.bytes) > 0 {
			step = a.Queue("io", "data", a.Here(), 0)
		} else if task := s.Take().Task; task != step {
			a.Drop(task)
		}
	}
	s.unread -= len(bytes)
	s.deliver(step, packet{kind: payload, bytes: bytes})
	return len(bytes)
}

// deliver calls emit. While that returns true, it is called again after a drain: Node's HTTP parser
// enters JavaScript several times for one read.
func (s *socket) deliver(task *engine.Task, p packet) {
	a, rt := s.epoll.agent, s.epoll.agent.Runtime()
	args, label, origin := []goja.Value{rt.ToValue(events[p.kind].name)}, s.name+" "+events[p.kind].label, s.Origin.In(s.Context)
	switch p.kind {
	case payload:
		args = append(args, rt.ToValue(rt.NewArrayBuffer(p.bytes)))
	case arrival:
		args = append(args, rt.ToValue(p.connection))
	case connected, refused:
		origin = origin.In(s.connectContext)
	}
	if task == nil {
		task = a.Queue("io", label, origin, 0)
	}
	for task = a.SubTask(task, label, origin); ; {
		goesOn := false
		s.epoll.callbacks.MakeCallback(task, func() { goesOn = a.Call(s.emit, nil, args...).StrictEquals(rt.ToValue(true)) })
		if !goesOn {
			return
		}
		task, args = a.Queue("io", s.name+" parses on", origin, 0), []goja.Value{rt.ToValue("more")}
	}
}

// epoll is a loop's uv.Poller. Its ready list decides the order of socket events within a poll phase: a socket joins
// the list when something arrives, or when libuv registers it with something there already. It keeps its place until
// a poll finds it idle, so one that was served in the last turn comes first in this one.
type epoll struct {
	agent     *engine.Agent
	profile   *profile.Profile
	loop      *uv.Loop
	callbacks uv.Callbacks

	ready []*socket
	// changed holds the sockets that libuv will register when it next polls.
	changed []*socket
}

func (*epoll) Noun() string { return "socket" }

func (e *epoll) noteReady(s *socket, since engine.Instant) {
	if s.registered && !slices.Contains(e.ready, s) {
		s.ReadySince, e.ready = since, append(e.ready, s)
	}
}

// update follows a change in what a socket waits for. A connect keeps the loop alive even if unreferenced.
func (e *epoll) update(s *socket) {
	e.configure(s)
	s.receiving = s.Listens || s.connecting || s.wantsInput && !s.readEnd
	s.Referenced = s.connecting || s.receiving && s.keepsLoop
	if s.receiving && !s.registered && !slices.Contains(e.changed, s) {
		e.changed = append(e.changed, s)
	}
	e.offerSkipped(s)
}

// arrivedBy is that of uv.Handles for a socket, to which even a thread's own packet can be late.
func (e *epoll) arrivedBy(s *socket, look engine.Instant) bool {
	if e.loop.IsLoose() {
		return s.Next() != nil
	}
	if s.Loop != e.loop || !e.loop.Handles.ArrivedBy(s, look) {
		return false
	}
	m := s.Waiting[0]
	return !m.Body.held || e.agent.NotAfter(m.Arrival, look, engine.Question{
		A: m.Task, Yes: "the kernel had sent {a} by the poll phase", No: "the kernel still held {a} back",
	})
}

func (e *epoll) Poll(began engine.Instant) (ready []uv.Handle) {
	now := e.agent.Now()
	e.ready = slices.DeleteFunc(e.ready, func(s *socket) bool { return !e.arrivedBy(s, began) })
	var open []*socket
	for _, handle := range e.loop.Handles.All() {
		if s, ok := handle.(*socket); ok {
			s.registered, open = s.registered && s.receiving, append(open, s)
		}
	}
	for _, s := range e.changed {
		if s.registered = s.Loop == e.loop && s.receiving; e.arrivedBy(s, began) {
			e.noteReady(s, began)
		}
	}
	e.changed = nil
	for _, s := range open {
		if s.registered && !slices.Contains(e.ready, s) && e.arrivedBy(s, now) {
			e.noteLateArrival(s)
		}
	}
	for _, s := range e.ready {
		s.hungUp = s.Waiting[len(s.Waiting)-1].Body.kind == reset || s.sentEnd && s.gotEnd
		ready = append(ready, s)
	}
	return ready
}

// noteLateArrival adds a socket that another thread or the kernel's timer has made ready, by when that was.
func (e *epoll) noteLateArrival(s *socket) {
	m, at := s.Next(), len(e.ready)
	for at > 0 && !e.loop.Handles.ArrivesFirst(e.ready[at-1].ReadySince, e.ready[at-1].Waiting[0].Task, m) {
		at--
	}
	s.ReadySince, e.ready = m.Arrival, slices.Insert(e.ready, at, s)
}
