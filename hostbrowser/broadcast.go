package hostbrowser

import (
	"slices"

	"github.com/dop251/goja"
)

const broadcastLane = "broadcast"

// broadcastChannel is https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
type broadcastChannel struct {
	name     string
	owner    *loop
	deliver  goja.Value
	isClosed bool
}

func (l *loop) joinBroadcast(name string, deliver goja.Value) *broadcastChannel {
	l.Sync()
	channel := &broadcastChannel{name: name, owner: l, deliver: deliver}
	l.family.channels = append(l.family.channels, channel)
	return channel
}

func (l *loop) leaveBroadcast(channel *broadcastChannel) {
	channel.isClosed = true
	l.family.channels = slices.DeleteFunc(l.family.channels, func(each *broadcastChannel) bool { return each.isClosed })
}

func (l *loop) broadcast(from *broadcastChannel, message goja.Value) {
	if l.isClosing() {
		return
	}
	l.Sync()
	data := payloadOf(message)
	for _, channel := range l.family.channels {
		to := channel.owner
		if channel == from || channel.name != from.name || to != l && (to.hasOpaqueOrigin() || l.hasOpaqueOrigin()) {
			continue
		}
		to.receive(l.messageTask(to, "broadcast message", func() {
			if !channel.isClosed {
				to.Call(channel.deliver, nil, data.in(to))
			}
		}), broadcastLane, l.After(l.Now(), latencies["relay"]))
	}
	l.Spend(sendCost)
}
