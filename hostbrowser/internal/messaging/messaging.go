// Package messaging carries messages within and between agents: those of MessageChannel's ports and of BroadcastChannel.
package messaging

import (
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
	}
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
