// Package workers is threads and processes, and what they send each other: worker threads with their ports, and a
// cluster's processes with their pipes and signals.
package workers

import (
	"path"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/process"
	"evloop/hostnode/internal/ticks"
	"evloop/hostnode/internal/uv"
)

// Thread is one thread's place among the others.
type Thread struct {
	agent     *engine.Agent
	loop      *uv.Loop
	ticks     *ticks.Queue
	libraries *cost.Libraries
	runChild  func(*engine.Agent, *Child)

	// self is nil in the first thread.
	self     *Child
	family   *family
	children []*Child
	signals  signals
	// workerExits is made with the first worker.
	workerExits *exits
	posts       int
}

// family is what the threads of one process share.
type family struct {
	lastThreadID int
	broadcasts   web.Broadcasts[*port]
}

// New is for the first thread if self is nil. runChild is the whole life of a thread that this one starts: it calls New
// for the child, then Begin, and then turns the loop.
func New(agent *engine.Agent, loop *uv.Loop, queue *ticks.Queue, libraries *cost.Libraries, self *Child, runChild func(*engine.Agent, *Child)) *Thread {
	t := &Thread{agent: agent, loop: loop, ticks: queue, libraries: libraries, runChild: runChild, self: self, family: &family{}}
	if t.signals.thread = t; self != nil {
		self.thread = t
	}
	if t.Role().Kind() == process.WorkerThread {
		t.family = self.parent.family
	}
	return t
}

// Role returns the thread as its process object sees it.
func (t *Thread) Role() process.Role {
	if t.self == nil {
		return first{t}
	}
	return t.self.role
}

// Holders names the children that keep the loop alive.
func (t *Thread) Holders(hold func(noun string, origin engine.Origin)) {
	for _, c := range t.children {
		if c.keepsAlive() {
			hold(c.noun, c.origin)
		}
	}
}

// syncBeforeSending is needed because a child may run ahead of its own termination, and only its parent can take back
// what it sent meanwhile. What it sends to itself or to its own children ends with it.
func (t *Thread) syncBeforeSending(to uv.Handle) {
	loop := to.Common().Loop
	if t.self != nil && loop != t.loop && loop != t.self.parent.loop &&
		!slices.ContainsFunc(t.children, func(c *Child) bool { return c.thread != nil && c.thread.loop == loop }) {
		t.agent.Sync()
	}
}

// hangUp tells a handle that its other end has closed.
func (t *Thread) hangUp(peer uv.Handle) {
	t.syncBeforeSending(peer)
	peer.HangUp(t.loop, t.agent.Now())
}

// first is the role of the thread that runs the entry.
type first struct{ thread *Thread }

func (first) Kind() process.Kind                        { return process.First }
func (f first) Write(stream engine.Stream, text string) { f.thread.agent.Write(stream, text) }
func (first) Flush()                                    {}

func (f first) Exit(code int) {
	f.thread.outliveForks()
	f.thread.agent.Exit(code)
}

func (f first) Crash(code int, thrown goja.Value, trailer string) {
	f.thread.outliveForks()
	f.thread.agent.Crash(code, thrown, trailer)
}

// Child is what a worker thread and a forked process share. Both it and its parent use it.
type Child struct {
	// Script is its first step, which runs Source. IsEval says that this is code, not a file.
	Script *engine.Task
	Source engine.Source
	IsEval bool

	role       childRole
	name, noun string
	parent     *Thread
	agent      *engine.Agent
	// thread is nil until it has begun.
	thread *Thread
	// setup is for the library that runs ahead of its script.
	setup *engine.SerializedValue
	// ownEnd is its end of Node's channel to the parent.
	ownEnd uv.Handle
	// flushedAtExit has the parent's handles that are not told of its end, since its exit closes them.
	flushedAtExit []uv.Handle
	exits         *exits

	// emit(event, argument) is the parent's object for it.
	emit goja.Value
	// origin is the line that started it, and exitOrigin that of the last listener for 'exit'.
	origin, exitOrigin engine.Origin
	exitContext        engine.Context

	// ended says that its exit is on its way, and exited that the parent has seen that.
	ended, exited       bool
	referenced, stopped bool
}

// childRole is a worker or a fork.
type childRole interface {
	process.Role
	begin(runScript func())
	// clearUp comes in the parent, just before the 'exit' event.
	clearUp()
}

// Begin sees to it that the child's script runs where Node runs it.
func (c *Child) Begin(runScript func()) { c.role.begin(runScript) }

func (c *Child) spawn(start engine.Instant, source engine.Source) {
	t := c.parent
	c.Source, c.origin, c.exitContext = source, t.agent.Here(), t.agent.NewResource()
	c.agent = t.agent.Spawn(engine.Child{
		Name: c.name, Start: start, Silent: c.role.Kind() == process.WorkerThread, Main: func(agent *engine.Agent) { t.runChild(agent, c) },
	})
	c.Script, t.children = c.agent.Queue("script", path.Base(source.Path), engine.StartOf(source), 0), append(t.children, c)
}

func (c *Child) keepsAlive() bool { return c.referenced && !c.exited }

func (c *Child) tell(event string, argument any) {
	rt := c.parent.agent.Runtime()
	c.parent.agent.Call(c.emit, nil, rt.ToValue(event), rt.ToValue(argument))
}

// Exit is the last thing that the child's own thread does.
func (c *Child) Exit(code int) {
	c.thread.stopWorkers(c.thread)
	c.severHandles(c.agent, c.thread.hangUp)
	c.announceExit(c.agent, code)
	c.agent.Quit()
}

// stopWorkers stops all the worker threads under a thread.
func (t *Thread) stopWorkers(under *Thread) {
	for _, c := range under.children {
		if c.role.Kind() == process.WorkerThread {
			t.agent.Stop(c.agent)
			t.abandon(c)
		}
	}
}

// abandon clears up after a child that was stopped.
func (t *Thread) abandon(c *Child) {
	if c.thread != nil {
		t.stopWorkers(c.thread)
	}
	c.severHandles(t.agent, func(peer uv.Handle) { peer.HangUp(t.loop, t.agent.Now()) })
}

func (c *Child) severHandles(running engine.Tasks, tell func(peer uv.Handle)) {
	handles := []uv.Handle{c.ownEnd}
	if c.thread != nil {
		handles = c.thread.loop.Handles.All()
	}
	for _, handle := range handles {
		handle.Sever(running, func(peer uv.Handle) {
			if !slices.Contains(c.flushedAtExit, peer) {
				tell(peer)
			}
		})
	}
}

// terminate stops the child, unless that has ended by now. codeAt gives its exit code.
func (c *Child) terminate(codeAt func(stop engine.Instant) int) {
	if c.stopped {
		return
	}
	t := c.parent
	t.agent.Spend(cost.Terminate)
	c.stopped = true
	stop := t.agent.Stop(c.agent)
	code := codeAt(stop)
	for _, handle := range t.loop.Handles.All() {
		c.takeBack(handle, stop)
	}
	if !c.ended {
		t.abandon(c)
		c.announceExit(t.agent, code)
	}
}

// takeBack discards what a child that had run ahead sent to one of its parent's handles after it was stopped.
func (c *Child) takeBack(handle uv.Handle, stop engine.Instant) {
	tooLate, closes := false, false
	handle.Discard(func(m *uv.Envelope) bool {
		if m.From != c.agent {
			return false
		}
		if tooLate = tooLate || !m.WasSentBefore(stop, c.name, c.parent.agent); tooLate {
			c.parent.agent.Drop(m.Task)
			closes, c.ended = closes || m.Closes, c.ended && handle.Common() != c.exits.Common()
		}
		return tooLate
	})
	if closes {
		handle.HangUp(c.parent.loop, stop)
	}
}

// exits is the handle through which a thread hears that its workers have ended, in the order in which they did.
type exits struct {
	uv.Inbox[exits, exit]
	thread *Thread
}

type exit struct {
	child *Child
	code  int
}

func (c *Child) announceExit(running *engine.Agent, code int) {
	m := uv.Message[exit]{Body: exit{c, code}}
	m.From, m.Sent, m.Task = c.agent, running.Now(), c.parent.agent.Queue("message", "the exit of "+c.name, c.exitOrigin, 0)
	if w, isWorker := c.role.(*worker); isWorker && c.parent.loop.IsLoose() {
		c.ended = true
		w.offerExit(func() { c.exits.emit(m) })
		return
	}
	m.Arrival = running.After(m.Sent, cost.WorkerExit)
	at := len(c.exits.Waiting)
	for ; at > 0; at-- {
		other := c.exits.Waiting[at-1]
		name := other.Body.child.name
		if running.NotAfter(other.Arrival, m.Arrival, engine.Question{Yes: name + " ended before " + c.name, No: c.name + " ended before " + name}) {
			break
		}
	}
	c.exits.Waiting, c.ended = slices.Insert(c.exits.Waiting, at, m), true
	c.parent.agent.Wake()
}

func (*exits) Rank() uv.Rank { return uv.ByAge }

func (e *exits) MayReceive() bool {
	return slices.ContainsFunc(e.thread.children, func(c *Child) bool { return c.exits == e && !c.ended })
}

func (e *exits) Serve() { visit(e, len(e.Waiting), e.emitNext, e.Loop.Handles.SkipIdleTurn) }

// serveAsImmediate is for the check phase, since a worker's exit is one of Node's native immediates.
func (e *exits) serveAsImmediate() {
	if e.Loop.Check.HasWork() {
		visit(e, len(e.Waiting), e.emitNext, func(uv.Handle) bool { return true })
	}
}

func (e *exits) emitNext() { e.emit(e.Take()) }

func (e *exits) emit(m uv.Message[exit]) {
	c := m.Body.child
	c.exited = true
	c.role.clearUp()
	step := e.thread.agent.SubTask(m.Task, c.name+" emits 'exit'", c.exitOrigin.In(c.exitContext))
	e.thread.ticks.MakeCallback(step, func() { c.tell("exit", m.Body.code) })
}
