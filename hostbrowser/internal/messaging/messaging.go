// Package messaging carries messages within and between agents: those of MessageChannel's ports and of BroadcastChannel.
package messaging

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
)

// Source is the task source of all messages.
const Source = "message"

const broadcastQueue = "broadcast"

// Payload is a message's data, which belongs to no runtime: a serialized value, or else a primitive.
type Payload struct {
	serialized *engine.SerializedValue
	primitive  goja.Value
}

// PayloadOf takes what js/messaging/transfer.js has made of a message.
func PayloadOf(message goja.Value) Payload {
	if object, ok := message.(*goja.Object); ok {
		return Payload{serialized: object.Export().(*engine.SerializedValue)}
	}
	return Payload{primitive: message}
}

// In returns the data as a value of the receiver's.
func (p Payload) In(receiver engine.Realm) goja.Value {
	if p.serialized != nil {
		return receiver.Runtime().ToValue(p.serialized)
	}
	return p.primitive
}

// NewTask makes the task in which a message is received.
func NewTask(sender engine.Realm, receiver engine.Tasks, label string, body func()) *loop.Task {
	return &loop.Task{Source: Source, Trace: receiver.Queue(Source, label, sender.Here(), 0), Body: body}
}

// Exchange is what the messengers of all agents share. The zero value is ready.
type Exchange struct {
	ports      int
	broadcasts web.Broadcasts[*broadcastChannel]
}

// Messenger holds one agent's ports and broadcast channels.
type Messenger struct {
	// Parent is set for a worker. HasOpaqueOrigin keeps its broadcasts from other agents, and theirs from it.
	Parent          *Messenger
	HasOpaqueOrigin bool
	// HasHadPorts is for reading.
	HasHadPorts bool

	agent    *engine.Agent
	loop     *loop.Loop
	profile  *profile.Messaging
	exchange *Exchange

	started  []*port
	channels []*broadcastChannel
	// sentToParent holds what the parent may have to take back.
	sentToParent []*portMessage
}

// New registers a messenger with a loop.
func New(agent *engine.Agent, l *loop.Loop, p *profile.Messaging, exchange *Exchange) *Messenger {
	m := &Messenger{agent: agent, loop: l, profile: p, exchange: exchange}
	l.Hooks.MayReceive.Add(func() bool {
		return slices.ContainsFunc(m.started, (*port).mayReceive) || len(m.channels) > 0 && l.Queues.First(broadcastQueue) == nil
	})
	return m
}

// HasStartedPorts reports whether any port is taking messages.
func (m *Messenger) HasStartedPorts() bool { return len(m.started) > 0 }

// Close is for an agent that has ended. The caller is the agent that is running.
func (m *Messenger) Close(caller engine.Tasks) {
	for _, end := range m.started {
		end.discardMessages(caller)
		end.Disentangle()
	}
	for _, channel := range m.channels {
		m.exchange.broadcasts.Leave(channel.name, channel)
	}
}

// Exports is "native/ports". Ports and channels are opaque values.
func (m *Messenger) Exports() web.Native {
	return web.Native{
		"channel": m.newChannel, "attach": m.attach, "detach": m.detach, "start": m.start, "close": m.closePort, "post": m.post,
		"join": m.join, "leave": m.leave, "broadcast": m.broadcast,
	}.Accounted(m.agent.Footprint, "channel", "attach", "start", "close", "post")
}

// broadcastChannel is https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
type broadcastChannel struct {
	name     string
	owner    *Messenger
	deliver  goja.Value
	isClosed bool
}

func (m *Messenger) join(name string, deliver goja.Value) *broadcastChannel {
	channel := &broadcastChannel{name: name, owner: m, deliver: deliver}
	m.exchange.broadcasts.Join(m.agent, name, channel)
	m.channels = append(m.channels, channel)
	return channel
}

func (m *Messenger) leave(channel *broadcastChannel) {
	channel.isClosed = true
	m.exchange.broadcasts.Leave(channel.name, channel)
	m.channels = slices.DeleteFunc(m.channels, func(each *broadcastChannel) bool { return each == channel })
}

func (m *Messenger) broadcast(from *broadcastChannel, message goja.Value) {
	if m.loop.IsClosing {
		return
	}
	data := PayloadOf(message)
	for _, channel := range m.exchange.broadcasts.Audience(m.agent, from.name, from) {
		to := channel.owner
		if to != m && (to.HasOpaqueOrigin || m.HasOpaqueOrigin) {
			continue
		}
		to.loop.Receive(NewTask(m.agent, to.agent, "broadcast message", func() {
			if !channel.isClosed {
				to.agent.Call(channel.deliver, nil, data.In(to.agent))
			}
		}), broadcastQueue, m.agent.After(m.agent.Now(), profile.Latencies["relay"]))
	}
	m.agent.Spend(profile.SendCost)
}

// port is one end of a channel. A message is in Waiting until its task is queued, and in queued until that task has ended.
type port struct {
	web.End[port, *portMessage]
	queue string
	// owner is nil while the port travels in a message, and deliver is a function of the owner's runtime.
	owner   *Messenger
	deliver goja.Value
	queued  []*portMessage
	running *portMessage
	// isRelayed: its messages go through another process.
	isStarted, isRelayed bool
	// freeAt is when it could first queue another message, and batchAt is when it last queued all that waited.
	freeAt, batchAt engine.Instant
	// In a loose run, state is the cell of all that. discards counts how often its messages were discarded.
	state    engine.Cell
	lane     engine.Lane
	discards int
}

type portMessage struct {
	web.Transit
	to      *port
	sender  *Messenger
	payload Payload
	// delivery is its task in the receiver's loop, once it has one.
	delivery *loop.Task
}

func (p *port) mayReceive() bool {
	return p.isStarted && len(p.queued) == 0 && p.Peer != nil && p.Peer.owner != p.owner
}

// queueWaiting follows both browsers, which queue no task for a message while one for the same port waits or runs.
func (p *port) queueWaiting(isAfterMessage bool) {
	owner, agent := p.owner, p.owner.agent
	if owner.loop.IsLoose() {
		p.offerWaiting()
		return
	}
	takesAll := isAfterMessage && owner.profile.PortDrainsInOneGo
	for p.isStarted && len(p.Waiting) > 0 {
		isLocal := p.Waiting[0].sender == owner && !p.isRelayed
		if len(p.queued) > 0 && (!takesAll || !isLocal) {
			return
		}
		message, deliver := p.Take(), p.deliver
		p.queued = append(p.queued, message)
		message.delivery = &loop.Task{Source: Source, Trace: message.Task, Body: func() { owner.deliver(message, deliver) }}
		if isLocal {
			owner.loop.Post(message.delivery, p.queue)
			continue
		}
		// Only the first message from outside is queued, at the instant that it would have had in its batch.
		ready := agent.Later(message.Arrival, p.freeAt)
		if takesAll {
			ready, p.batchAt = agent.Select(message.Arrival, p.batchAt, p.batchAt, ready), agent.Select(message.Arrival, p.batchAt, p.batchAt, p.freeAt)
		}
		owner.loop.Receive(message.delivery, p.queue, ready)
	}
}

// unqueue makes the messages that have not begun wait again.
func (p *port) unqueue() {
	queued := slices.DeleteFunc(p.queued, func(message *portMessage) bool { return message == p.running })
	for _, message := range queued {
		p.owner.loop.Queues.Remove(message.delivery)
	}
	p.queued, p.Waiting = nil, append(queued, p.Waiting...)
}

func (p *port) discardMessages(caller engine.Tasks) {
	p.unqueue()
	for _, message := range p.Waiting {
		caller.Drop(message.Task)
	}
	p.Waiting, p.discards = nil, p.discards+1
}

func (m *Messenger) deliver(message *portMessage, deliver goja.Value) {
	p := message.to
	p.running = message
	m.agent.Call(deliver, nil, message.payload.In(m.agent))
	if len(p.queued) > 0 && p.queued[0] == message {
		p.queued[0], p.queued = nil, p.queued[1:]
	}
	if p.owner == m {
		p.freeAt = m.agent.Now()
		p.queueWaiting(true)
	}
}

func (m *Messenger) newChannel() goja.Value {
	m.exchange.ports += 2
	a, b := &port{queue: fmt.Sprint("port ", m.exchange.ports-1)}, &port{queue: fmt.Sprint("port ", m.exchange.ports)}
	a.Entangle(a, &b.End, b)
	return m.agent.Runtime().NewArray(a, b)
}

func (m *Messenger) attach(p *port, deliver goja.Value) {
	p.owner, p.deliver, m.HasHadPorts = m, deliver, true
	if p.isRelayed {
		p.freeAt = m.agent.After(m.agent.Now(), profile.Latencies["relay"])
	}
}

func (m *Messenger) start(p *port) {
	if m.agent.Footprint.Read(&p.state); !p.isStarted {
		m.agent.Footprint.Write(&p.state)
		p.isStarted, p.freeAt, m.started = true, m.agent.Later(p.freeAt, m.agent.Now()), append(m.started, p)
		p.queueWaiting(false)
	}
}

func (m *Messenger) post(from *port, data goja.Value) {
	m.agent.Footprint.Read(&from.state)
	// A worker may run ahead of its own termination, and only its parent can take back what it sent meanwhile.
	if to := from.Peer; m.Parent != nil && to != nil && to.owner != m && to.owner != m.Parent {
		m.agent.Sync()
	}
	to := from.Peer
	if to == nil {
		return
	}
	message := &portMessage{to: to, sender: m, payload: PayloadOf(data)}
	// A message to a port that is travelling waits in the sender's name.
	message.Task, message.Sent = cmp.Or(to.owner, m).agent.Queue(Source, "port message", m.agent.Here(), 0), m.agent.Now()
	if message.Arrival = message.Sent; to.isRelayed {
		message.Arrival = m.agent.After(message.Sent, profile.Latencies["relay"])
	}
	if m.Parent != nil && to.owner == m.Parent {
		m.sentToParent = append(m.sentToParent, message)
	}
	if to.Waiting = append(to.Waiting, message); to.owner != nil {
		to.queueWaiting(false)
	}
	if to.owner != m {
		m.agent.Spend(profile.SendCost)
	}
}

// TakeBack discards what a worker has sent to its parent's ports after the instant at which the caller stopped it.
func (m *Messenger) TakeBack(stop engine.Instant, worker string, caller *engine.Agent) {
	for _, message := range slices.Backward(m.sentToParent) {
		if message.WasSentBefore(stop, worker, caller) {
			break
		}
		p, isSame := message.to, func(other *portMessage) bool { return other == message }
		if caller.Drop(message.Task); message.delivery != nil && p.owner != nil {
			p.owner.loop.Queues.Remove(message.delivery)
		}
		p.Waiting, p.queued = slices.DeleteFunc(p.Waiting, isSame), slices.DeleteFunc(p.queued, isSame)
	}
	m.sentToParent = nil
}

// detach lets a port travel, with the messages that it has not delivered.
func (m *Messenger) detach(p *port) {
	m.agent.Loose.GiveUpProof("a port is transferred")
	if m.profile.TransferredPortsAreRemote && !p.isRelayed {
		p.queued, p.isRelayed = nil, true
		if p.Peer != nil {
			p.Peer.isRelayed = true
		}
	}
	p.unqueue()
	m.forget(p)
	p.owner, p.deliver, p.isStarted = nil, nil, false
}

func (m *Messenger) closePort(p *port) {
	m.agent.Footprint.Write(&p.state)
	if peer := p.Disentangle(); peer != nil {
		m.agent.Footprint.Write(&peer.state)
	}
	if m.forget(p); !m.profile.ClosedPortDrains {
		p.discardMessages(m.agent)
	}
}

func (m *Messenger) forget(p *port) {
	m.started = slices.DeleteFunc(m.started, func(other *port) bool { return other == p })
}
