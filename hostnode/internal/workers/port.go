package workers

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/uv"
)

// port is the handle behind a MessagePort or a BroadcastChannel. It is in no loop while it travels in a message.
type port struct {
	uv.Inbox[port, portMessage]
	thread *Thread
	// link is written as its peer goes.
	link      engine.Cell
	footprint *engine.Footprint
	// broadcasts is set for a BroadcastChannel, which hears all others of its channelName.
	broadcasts  *web.Broadcasts[*port]
	channelName string
	// carried holds the ports that were sent to this one.
	carried []*port

	receiving, closing bool
	// isServed is set while the loop takes its messages, which a close does not interrupt.
	isServed bool
	// wasClosedByListener is for a loose run, which does not know how many more messages that close lets through.
	wasClosedByListener bool
	// leadsToWorker: where it keeps the loop alive, that worker is named instead.
	leadsToWorker bool

	// label names the step of a message. onClose is nil unless 'close' has a listener.
	label                      string
	onMessage, onClose         goja.Value
	messageOrigin, closeOrigin engine.Origin
}

// portMessage has a value for the listeners, or else an action of Node's own. The news of a close has neither.
type portMessage struct {
	value  *engine.SerializedValue
	action func()
}

const portCloses = "port emits 'close'"

// PortExports is native/ports, on which js/internal/messaging stands. A port is opaque there.
func (t *Thread) PortExports() web.Native {
	footprint := t.agent.Footprint
	seen := func(p *port) *port {
		footprint.Accounted()
		footprint.Read(&p.Setup)
		return p
	}
	changed := func(p *port) *port {
		footprint.Accounted()
		defer footprint.Suspend()() // A library that sets itself up does attach a port, and other threads can see that.
		footprint.Write(&p.Setup)
		return p
	}
	return web.Native{
		"channel": func() goja.Value {
			footprint.Accounted()
			a, b := t.newChannel()
			return t.agent.Runtime().NewArray(a, b)
		},
		"join": func(name string) *port {
			p := &port{footprint: footprint, broadcasts: &t.family.broadcasts, channelName: name}
			p.broadcasts.Join(t.agent, name, p)
			return p
		},
		"attach": func(p *port, label string, onMessage goja.Value) {
			changed(p).open(t)
			p.label, p.onMessage, p.messageOrigin, p.Awaited = label, onMessage, t.agent.Here(), "a "+label
			p.OfferWaiting()
		},
		"watchClose": func(p *port, onClose goja.Value) {
			changed(p).onClose, p.closeOrigin = onClose, t.agent.Here().In(p.Context)
		},
		"start":         func(p *port) { changed(p).start() },
		"stop":          func(p *port) { changed(p).receiving = false },
		"close":         func(p *port) { changed(p).close() },
		"setReferenced": func(p *port, referenced bool) { changed(p).Referenced = referenced },
		"isReferenced":  func(p *port) bool { return seen(p).Referenced },
		"isClosing":     func(p *port) bool { return seen(p).closing },
		"isClosed":      func(p *port) bool { return seen(p).Loop == nil },

		"detach": (*port).detach, "post": (*port).post, "receiveNow": (*port).receiveNow,
	}
}

func (t *Thread) newChannel() (*port, *port) {
	a, b := &port{footprint: t.agent.Footprint}, &port{footprint: t.agent.Footprint}
	a.Entangle(a, &b.End, b)
	return a, b
}

func (p *port) open(t *Thread) {
	p.thread = t
	t.loop.Handles.Open(p)
}

func (p *port) detach() {
	p.Leave()
	p.receiving, p.onClose = false, nil
}

// start takes the present line as that of the port's listeners.
func (p *port) start() {
	if p.receiving, p.messageOrigin = true, p.thread.agent.Here(); !p.leadsToWorker {
		p.Holder, p.Origin = "the message listener", p.messageOrigin
	}
	p.OfferWaiting()
}

func (*port) Rank() uv.Rank  { return uv.ByAge }
func (p *port) isShut() bool { return p.closing && !p.isServed }

func (p *port) Next() *uv.Envelope {
	next := p.Inbox.Next()
	if next != nil && p.wasClosedByListener && !next.Closes {
		p.thread.agent.Loose.GiveUpProof("a port's listener closes it, and another message may still get through")
	}
	if next != nil && !p.isShut() && (p.receiving || next.Closes) {
		return next
	}
	return nil
}

func (p *port) MayReceive() bool {
	hasRemotePeer := p.Peer != nil && p.Peer.Loop != p.Loop
	return !p.isShut() && len(p.Waiting) == 0 && (p.broadcasts != nil || hasRemotePeer && (p.receiving || p.onClose != nil))
}

// Serve is Node's MessagePort::OnMessage.
func (p *port) Serve() {
	p.isServed = !p.closing
	defer func() { p.isServed = false }()
	visit(p, len(p.Waiting), p.TakeNext, p.Loop.Handles.SkipIdleTurn)
}

// TakeNext implements uv.Taker.
func (p *port) TakeNext() {
	switch m := p.Take(); {
	case m.Closes:
		p.thread.agent.BeginTask(m.Cause)
		p.close()
	case m.Body.action != nil:
		m.Body.action()
	case !p.leadsToWorker:
		p.thread.ticks.MakeCallback(p.emitting(m))
	case p.thread.ticks.Run(p.emitting(m)):
		p.thread.drainAfterMessage()
	}
	p.wasClosedByListener = p.closing
}

// visit takes each message that has arrived, until goOn says otherwise or a listener passes the handle on. The loop
// goes on after a thousand, or after all that were waiting if those are more.
func visit(handle uv.Handle, waiting int, takeNext func(), goOn func(uv.Handle) bool) {
	loop := handle.Common().Loop
	for left := max(waiting, 1000); left > 0 && handle.Common().Loop == loop && loop.Handles.HasArrived(handle); left-- {
		if takeNext(); !goOn(handle) {
			return
		}
	}
}

// emitting returns the step in which the listeners get a message.
func (p *port) emitting(m uv.Message[portMessage]) (*engine.Task, func()) {
	a := p.thread.agent
	return a.SubTask(m.Task, p.label, p.messageOrigin.In(p.Context)), func() { a.Call(p.onMessage, nil, a.Runtime().ToValue(m.Body.value)) }
}

// receiveNow is receiveMessageOnPort. It returns undefined if no message is there.
func (p *port) receiveNow() goja.Value {
	receiving, isServed := p.receiving, p.isServed
	p.receiving, p.isServed = true, true
	arrived := p.Loop.Handles.HasArrived(p)
	if p.receiving, p.isServed = receiving, isServed; !arrived {
		return goja.Undefined()
	}
	m := p.Take()
	if p.thread.agent.Drop(m.Task); m.Closes {
		p.close()
		return goja.Undefined()
	}
	return p.thread.agent.Runtime().ToValue(m.Body.value)
}

// post reports whether the message carries the very port that it is for.
func (p *port) post(value *engine.SerializedValue, carried []*port) (losesPeer bool) {
	t := p.thread
	t.agent.Spend(cost.Post.Next(&t.posts))
	if p.footprint.Read(&p.link); p.broadcasts == nil && len(carried) == 0 {
		p.footprint.Accounted()
	}
	var targets []*port
	losesPeer = slices.Contains(carried, p.Peer)
	if p.broadcasts != nil {
		targets = p.broadcasts.Audience(t.agent, p.channelName, p)
	} else if p.Peer != nil && !losesPeer {
		targets = []*port{p.Peer}
	}
	for _, to := range targets {
		to.carried = append(to.carried, carried...)
		to.receive(t, to.Declare(t.loop, "message", "message"), portMessage{value: value})
	}
	if len(targets) == 0 {
		for _, lost := range carried {
			lost.Sever(t.agent, t.hangUp)
		}
	}
	return losesPeer
}

// receive is called by the thread that sends.
func (p *port) receive(from *Thread, task *engine.Task, message portMessage) {
	if p.broadcasts != nil {
		from.agent.Sync()
	} else {
		from.syncBeforeSending(p)
	}
	p.Post(from.loop, task, message)
}

// close begins to close the port. Its peer hears of that in the close phase.
func (p *port) close() {
	if p.closing {
		return
	}
	p.closing = true
	p.footprint.Write(&p.Setup)
	t, a := p.thread, p.thread.agent
	task := a.Queue("close", portCloses, a.Here(), 0)
	if p.onClose == nil {
		a.Drop(task)
	}
	t.loop.Close(func() {
		a.BeginTask(task)
		onClose := p.onClose
		if p.Sever(a, t.hangUp); onClose != nil {
			t.ticks.MakeCallback(a.SubTask(task, portCloses, p.closeOrigin), func() { a.Call(onClose, nil) })
		}
		a.Drop(task)
	})
}

// Sever also ends the ports that are still inside this one's messages.
func (p *port) Sever(tasks engine.Tasks, tell func(peer uv.Handle)) {
	if p.footprint.Write(&p.Setup); p.Peer != nil {
		p.footprint.Write(&p.Peer.link)
	}
	p.footprint.Write(&p.link)
	carried := p.carried
	p.carried, p.closing = nil, true
	p.detach()
	if p.Inbox.Sever(tasks, tell); p.broadcasts != nil {
		p.footprint.TouchAll()
		p.broadcasts.Leave(p.channelName, p)
	}
	for _, inside := range carried {
		if p.footprint.Read(&inside.Setup); inside.Loop == nil {
			inside.Sever(tasks, tell)
		}
	}
}
