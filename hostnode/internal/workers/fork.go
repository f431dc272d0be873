package workers

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/process"
	"evloop/hostnode/internal/uv"
)

// fork is a cluster's worker: the main thread of another process, joined to its parent by a pipe.
type fork struct {
	Child
	parentPipe, ownPipe *pipe
}

// ForkExports is native/fork.
func (t *Thread) ForkExports() web.Native {
	exports := web.Native{
		"fork": t.fork, "kill": (*fork).kill, "open": t.openPipe, "write": (*pipe).write, "takeLine": (*pipe).takeLine,
		"close":        func(p *pipe) { p.Sever(t.agent, t.hangUp) },
		"pipeOf":       func(f *fork) *pipe { return f.parentPipe },
		"noteListener": func(f *fork) { f.exitOrigin = t.agent.Here() },
	}
	if self, ok := t.Role().(*fork); ok {
		exports["parentPipe"], exports["setup"] = self.ownPipe, self.setup
	}
	return exports
}

// fork runs a file in a new process. The setup is for js/internal/cluster/child.js.
func (t *Thread) fork(id int, file string, setup *engine.SerializedValue, emit goja.Value) *fork {
	t.agent.Spend(cost.Fork)
	f, exit := &fork{parentPipe: &pipe{}, ownPipe: &pipe{}}, &forkExit{exits{thread: t}}
	f.Child = Child{
		role: f, name: fmt.Sprint("process ", id), noun: "the process", parent: t, setup: setup,
		ownEnd: f.ownPipe, exits: &exit.exits, emit: emit, exitOrigin: t.agent.Here(), referenced: true,
	}
	f.parentPipe.Entangle(f.parentPipe, &f.ownPipe.End, f.ownPipe)
	f.ownPipe.Holder, exit.Referenced, exit.Awaited = "the message listener", true, f.name+" to end"
	t.loop.Handles.Open(exit)
	f.spawn(t.agent.After(t.agent.Now(), cost.ProcessStart), engine.Source{Path: file})
	return f
}

func (f *fork) begin(runScript func()) {
	f.agent.EnterPhase("main")
	f.thread.libraries.MarkLoaded("cluster", cost.Messaging)
	f.agent.Require("internal/cluster/child")
	runScript()
	f.thread.ticks.Drain()
}

func (*fork) Kind() process.Kind                        { return process.Forked }
func (f *fork) Write(stream engine.Stream, text string) { f.agent.Write(stream, text) }
func (*fork) Flush()                                    {}
func (f *fork) clearUp()                                { f.exits.Leave() }

func (f *fork) Crash(code int, thrown goja.Value, trailer string) {
	f.agent.Values.ReportUncaught(thrown, trailer)
	f.Exit(code)
}

// kill returns true if the signal ends the process, which it does unless that listens for it.
func (f *fork) kill(signal string) bool {
	const killed = -1 // It stands for the exit code.
	if f.parent.agent.Sync(); f.thread != nil && f.thread.signals.receive(f.parent, signal, f.ownPipe) {
		return false
	}
	f.terminate(func(engine.Instant) int { return killed })
	return true
}

// outliveForks lets the processes that a primary leaves behind run on. Each learns that its channel has closed.
func (t *Thread) outliveForks() {
	isRunning := func(c *Child) bool { return c.role.Kind() == process.Forked && !c.ended }
	if !slices.ContainsFunc(t.children, isRunning) {
		return
	}
	t.stopWorkers(t)
	for _, handle := range t.loop.Handles.All() {
		if p, ok := handle.(*pipe); ok {
			p.Sever(t.agent, t.hangUp)
		}
	}
	for slices.ContainsFunc(t.children, isRunning) {
		if !t.agent.Wait("nothing: it has exited") {
			t.agent.Hang()
		}
	}
	for _, c := range t.children {
		if exit := c.exits.Next(); exit != nil && c.role.Kind() == process.Forked {
			t.loop.Sleep(exit.Sent)
		}
	}
}

// forkExit is the handle for the end of one process, which comes as a signal and so follows all pipes.
type forkExit struct{ exits }

func (*forkExit) Rank() uv.Rank { return uv.AfterArrivals }

func (e *forkExit) Serve() {
	a, handles := e.thread.agent, &e.Loop.Handles
	if handles.ArrivedBy(e, a.Later(a.Now(), handles.PolledAt)) {
		e.emitNext()
		handles.SkipIdleTurn(e)
	}
}

// pipe is one end of the channel between a primary and a fork. Unlike a port, it is a descriptor of its own.
type pipe struct {
	uv.Inbox[pipe, *engine.SerializedValue]
	thread           *Thread
	peerName         string
	onMessage, onEnd goja.Value
	// endOrigin is the line that opened it, whereas its messages get the Origin.
	endOrigin engine.Origin
}

func (t *Thread) openPipe(p *pipe, peerName string, onMessage, onEnd goja.Value) {
	t.loop.Handles.Open(p)
	p.thread, p.peerName, p.onMessage, p.onEnd = t, peerName, onMessage, onEnd
	p.Referenced, p.Awaited, p.Origin = true, "a message from "+peerName, t.agent.Here()
	p.endOrigin = p.Origin.In(p.Context)
}

func (p *pipe) takeLine()        { p.Origin = p.thread.agent.Here() }
func (*pipe) Rank() uv.Rank      { return uv.ByArrival }
func (p *pipe) MayReceive() bool { return len(p.Waiting) == 0 && p.Peer != nil }

// Serve takes what has arrived in one read. Node emits each of those messages from a tick, so they all come
// before the ticks and microtasks that the first one queues.
func (p *pipe) Serve() {
	a, queue, handles := p.thread.agent, p.thread.ticks, &p.Loop.Handles
	readAt := a.Now()
	hasMore := func() bool { return p.Loop != nil && handles.ArrivedBy(p, a.Later(readAt, handles.PolledAt)) }
	for goOn := true; goOn && hasMore(); goOn = handles.SkipIdleTurn(p) {
		if p.Next().Closes {
			cause := p.Take().Cause
			p.Sever(a, nil)
			queue.MakeCallback(a.SubTask(cause, p.peerName+" closes its channel", p.endOrigin), func() { a.Call(p.onEnd, nil) })
			continue
		}
		for more := true; more; more = (queue.HasTicks() || a.HasMicrotasks()) && hasMore() && !p.Next().Closes {
			m, origin := p.Take(), p.Origin.In(a.Contexts.Inherit(p.Context)) // Each message has a tick of its own.
			queue.Run(a.SubTask(m.Task, "message from "+p.peerName, origin), func() { a.Call(p.onMessage, nil, a.Runtime().ToValue(m.Body)) })
		}
		queue.Drain()
	}
}

// write returns false if the other end has closed by now.
func (p *pipe) write(value *engine.SerializedValue) bool {
	t := p.thread
	t.agent.Spend(cost.SystemCall)
	if t.agent.Sync(); p.Peer != nil {
		to, task := p.Peer, p.Peer.Declare(t.loop, "message", "message")
		t.syncBeforeSending(to)
		to.Post(t.loop, task, value)
		return true
	}
	i := slices.IndexFunc(p.Waiting, func(m uv.Message[*engine.SerializedValue]) bool { return m.Closes })
	return i >= 0 && !t.agent.NotAfter(p.Waiting[i].Sent, t.agent.Now(), engine.Question{
		Yes: "the other process had closed its channel before the write", No: "the other process still had its channel at the write",
	})
}

// signals is libuv's signal pipe. It opens with the first listener, and never keeps the loop alive.
type signals struct {
	uv.Inbox[signals, *signalListener]
	thread    *Thread
	listeners map[string]*signalListener
}

type signalListener struct {
	signal string
	emit   goja.Value
	origin engine.Origin
}

// SignalExports is native/signals.
func (t *Thread) SignalExports() web.Native {
	return web.Native{"listen": t.signals.listen, "forget": t.signals.forget, "raise": func(signal string) bool {
		t.agent.Spend(cost.SystemCall)
		return t.signals.receive(t, signal, nil)
	}}
}

func (s *signals) listen(signal string, emit goja.Value) {
	if s.listeners == nil {
		s.listeners = map[string]*signalListener{}
		s.thread.loop.Handles.Open(s)
	}
	if a := s.thread.agent; s.listeners[signal] == nil {
		s.setListener(signal, &signalListener{signal, emit, a.Here().In(a.NewResource())})
	}
}

func (s *signals) forget(signal string) {
	if s.listeners[signal] != nil {
		s.setListener(signal, nil)
		s.thread.loop.Close(func() {})
	}
}

// setListener lets the parent send first what it would send before now.
func (s *signals) setListener(signal string, listener *signalListener) {
	if s.hasSender() {
		s.thread.agent.Sync()
	}
	s.listeners[signal] = listener
}

// receive returns false if the process does not listen for the signal. That does not overtake what waits in the channel, if there is one.
func (s *signals) receive(from *Thread, signal string, channel *pipe) bool {
	listener := s.listeners[signal]
	if listener != nil && s.Loop != nil {
		sent := s.Post(from.loop, s.thread.agent.Queue("io", "process emits '"+signal+"'", listener.origin, 0), listener)
		if channel != nil && len(channel.Waiting) > 0 {
			sent.Arrival = from.agent.Later(sent.Arrival, channel.Waiting[len(channel.Waiting)-1].Arrival)
		}
	}
	return listener != nil
}

func (s *signals) hasSender() bool  { return s.thread.Role().Kind() == process.Forked }
func (*signals) Rank() uv.Rank      { return uv.Last }
func (s *signals) MayReceive() bool { return len(s.Waiting) == 0 && s.hasSender() }

// Serve takes what has arrived in one read.
func (s *signals) Serve() {
	var batch []uv.Message[*signalListener]
	for s.Loop.Handles.HasArrived(s) {
		batch = append(batch, s.Take())
	}
	for _, m := range batch {
		if a := s.thread.agent; s.listeners[m.Body.signal] == m.Body {
			s.thread.ticks.MakeCallback(m.Task, func() { a.Call(m.Body.emit, nil) })
		} else {
			a.Drop(m.Task)
		}
	}
}
