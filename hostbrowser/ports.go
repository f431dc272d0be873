package hostbrowser

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

// portEnd is one end of a channel, which outlives the MessagePort that a transfer replaces.
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
type portEnd struct {
	other *portEnd
	lane  string
	// owner is nil while the end travels in a message. Deliver is a function of its runtime.
	owner   *loop
	deliver goja.Value
	// A message is waiting until its task is queued, and is in queued until that task has ended.
	waiting, queued []*portMessage
	running         *portMessage
	// isRelayed: its messages go through another process.
	isStarted, isRelayed bool
	// freeAt is when it could first queue another message, and batchAt is when it last queued all that waited.
	freeAt, batchAt engine.Instant
}

type portMessage struct {
	to            *portEnd
	sender        *loop
	payload       payload
	trace         *engine.Task
	task          *task
	sent, arrival engine.Instant
}

func (end *portEnd) expectsNews() bool {
	return end.isStarted && len(end.queued) == 0 && end.other != nil && end.other.owner != end.owner
}

// queueWaiting follows both browsers, which queue no task for a message while one for the same port waits or runs.
func (end *portEnd) queueWaiting(isAfterMessage bool) {
	l := end.owner
	takesAll := isAfterMessage && l.profile.portDrainsInOneGo
	for end.isStarted && len(end.waiting) > 0 {
		m := end.waiting[0]
		isLocal := m.sender == l && !end.isRelayed
		if len(end.queued) > 0 && (!takesAll || !isLocal) {
			return
		}
		end.waiting[0], end.waiting, end.queued = nil, end.waiting[1:], append(end.queued, m)
		deliver := end.deliver
		m.task = &task{source: messageSource, trace: m.trace, body: func() { l.deliverAtPort(m, deliver) }}
		if isLocal {
			l.post(m.task, end.lane)
			continue
		}
		// Only the first message from outside is queued, at the instant that it would have had in its batch.
		ready := l.Later(m.arrival, end.freeAt)
		if takesAll {
			ready, end.batchAt = l.Select(m.arrival, end.batchAt, end.batchAt, ready), l.Select(m.arrival, end.batchAt, end.batchAt, end.freeAt)
		}
		l.receive(m.task, end.lane, ready)
	}
}

func (l *loop) deliverAtPort(m *portMessage, deliver goja.Value) {
	end := m.to
	end.running = m
	l.Call(deliver, nil, m.payload.in(l))
	if len(end.queued) > 0 && end.queued[0] == m {
		end.queued[0], end.queued = nil, end.queued[1:]
	}
	if end.owner == l {
		end.freeAt = l.Now()
		end.queueWaiting(true)
	}
}

func (l *loop) newChannel() goja.Value {
	newEnd := func() *portEnd {
		l.family.ends++
		return &portEnd{lane: fmt.Sprint("port ", l.family.ends)}
	}
	a, b := newEnd(), newEnd()
	a.other, b.other = b, a
	return l.Runtime().NewArray(a, b)
}

func (l *loop) attachPort(end *portEnd, deliver goja.Value) {
	end.owner, end.deliver, l.hasHadPorts = l, deliver, true
	if end.isRelayed {
		end.freeAt = l.After(l.Now(), latencies["relay"])
	}
}

func (l *loop) startPort(end *portEnd) {
	if end.isStarted {
		return
	}
	end.isStarted, end.freeAt, l.ports = true, l.Later(end.freeAt, l.Now()), append(l.ports, end)
	end.queueWaiting(false)
}

func (l *loop) postAtPort(from *portEnd, message goja.Value) {
	// A worker may run ahead of its own termination, and only its parent can take back what it sent meanwhile.
	if to := from.other; l.worker != nil && to != nil && to.owner != l && to.owner != l.worker.parent {
		l.Sync()
	}
	to := from.other
	if to == nil {
		return
	}
	m := &portMessage{to: to, sender: l, payload: payloadOf(message), trace: l.messageTask(to.owner, "port message", nil).trace, sent: l.Now()}
	if m.arrival = m.sent; to.isRelayed {
		m.arrival = l.After(m.sent, latencies["relay"])
	}
	if w := l.worker; w != nil && to.owner == w.parent {
		w.sentAhead = append(w.sentAhead, m)
	}
	if to.waiting = append(to.waiting, m); to.owner != nil {
		to.queueWaiting(false)
	}
	if to.owner != l {
		l.Spend(sendCost)
	}
}

// takeBack discards a message that has not been delivered.
func (l *loop) takeBack(m *portMessage) {
	end, isSame := m.to, func(other *portMessage) bool { return other == m }
	if l.Drop(m.trace); m.task != nil && end.owner != nil {
		end.owner.tasks.remove(m.task)
	}
	end.waiting, end.queued = slices.DeleteFunc(end.waiting, isSame), slices.DeleteFunc(end.queued, isSame)
}

// unqueue makes the messages that have not begun wait again.
func (end *portEnd) unqueue() {
	queued := slices.DeleteFunc(end.queued, func(m *portMessage) bool { return m == end.running })
	for _, m := range queued {
		end.owner.tasks.remove(m.task)
	}
	end.queued, end.waiting = nil, append(queued, end.waiting...)
}

// detachPort lets an end travel, with the messages that it has not delivered.
func (l *loop) detachPort(end *portEnd) {
	if l.profile.transferredPortsAreRemote && !end.isRelayed {
		end.queued, end.isRelayed = nil, true
		if end.other != nil {
			end.other.isRelayed = true
		}
	}
	end.unqueue()
	l.forgetPort(end)
	end.owner, end.deliver, end.isStarted = nil, nil, false
}

func (l *loop) forgetPort(end *portEnd) {
	l.ports = slices.DeleteFunc(l.ports, func(other *portEnd) bool { return other == end })
}

func (l *loop) closePort(end *portEnd) {
	if end.other != nil {
		end.other.other, end.other = nil, nil
	}
	if l.forgetPort(end); !l.profile.closedPortDrains {
		l.discardMessages(end)
	}
}

func (l *loop) discardMessages(end *portEnd) {
	end.unqueue()
	for _, m := range end.waiting {
		l.Drop(m.trace)
	}
	end.waiting = nil
}

// portExports is "native/ports". Ends and channels are opaque values.
func (l *loop) portExports() goja.Value {
	exports := l.Runtime().NewObject()
	set := func(name string, function any) { must(exports.Set(name, function)) }
	set("channel", l.newChannel)
	set("attach", l.attachPort)
	set("detach", l.detachPort)
	set("start", l.startPort)
	set("close", l.closePort)
	set("post", l.postAtPort)
	set("join", l.joinBroadcast)
	set("leave", l.leaveBroadcast)
	set("broadcast", l.broadcast)
	return exports
}
