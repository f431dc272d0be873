package hostnode

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

// portExports is native/ports, on which js/internal/messaging stands. An inbox is an opaque handle there.
func (t *thread) portExports() goja.Value {
	exports := t.Runtime().NewObject()
	set := func(name string, function any) { mustDefine(exports.Set(name, function)) }
	set("channel", func() goja.Value {
		a, b := newChannel()
		return t.Runtime().NewArray(a, b)
	})
	set("join", t.joinBroadcast)
	set("attach", t.attach)
	set("detach", (*inbox).release)
	set("start", t.startReceiving)
	set("stop", func(in *inbox) { in.receiving = false })
	set("setReferenced", func(in *inbox, referenced bool) { in.referenced = referenced })
	set("isReferenced", isReferenced)
	set("isClosing", func(in *inbox) bool { return in.closing })
	set("isClosed", func(in *inbox) bool { return in.owner == nil })
	set("watchClose", func(in *inbox, emit goja.Value) { t.watchClose(in, "port emits 'close'", emit) })
	set("watchEnd", t.watchClose)
	set("close", t.close)
	set("post", t.post)
	set("receiveNow", t.receiveNow)
	return exports
}

// attach gives a port to this thread's loop. Its messages go to emit, as parcels.
func (t *thread) attach(in *inbox, name string, emit goja.Value) {
	t.adopt(in).onMessage = t.listenersAt(t.Here(), in)
	in.name, in.emit, in.awaited = name, emit, "a "+name
}

func (t *thread) listenersAt(origin engine.Origin, in *inbox) func(message) callback {
	return func(m message) callback {
		context := in.context
		if in.isPipe {
			context = t.Contexts.Inherit(context) // Each message has a tick of its own.
		}
		return callback{t.SubTask(m.task, in.name, origin.In(context)), func() { t.Call(in.emit, nil, t.Runtime().ToValue(m.parcel)) }}
	}
}

// startReceiving takes the present line as that of the port's listeners.
func (t *thread) startReceiving(in *inbox) {
	in.holder, in.origin = "the message listener", t.Here()
	in.receiving, in.onMessage = true, t.listenersAt(in.origin, in)
}

// watchClose gives a closing port its step: without a listener it has none.
func (t *thread) watchClose(in *inbox, label string, emit goja.Value) {
	origin := t.Here().In(in.context)
	in.watchesClose, in.onClose = true, func(task *engine.Task) callback {
		return callback{t.SubTask(task, label, origin), func() { t.Call(emit, nil) }}
	}
}

func (t *thread) joinBroadcast(name string) *inbox {
	t.Sync()
	groups := t.family.broadcasts
	if groups[name] == nil {
		groups[name] = &broadcastGroup{}
	}
	in := &inbox{group: groups[name]}
	in.group.members = append(in.group.members, in)
	return in
}

func (t *thread) post(from *inbox, parcel *engine.SerializedValue, carried []*inbox) {
	t.Spend(postCost.next(&t.uses.posts))
	var targets []*inbox
	if from.group != nil {
		t.Sync()
		targets = slices.DeleteFunc(slices.Clone(from.group.members), func(member *inbox) bool { return member == from })
	} else if from.peer != nil && !slices.Contains(carried, from.peer) {
		targets = []*inbox{from.peer}
	}
	for _, to := range targets {
		to.carried = append(to.carried, carried...)
		t.send(to, message{task: t.label(to, "message"), parcel: parcel})
	}
	if len(targets) == 0 {
		for _, port := range carried {
			t.disentangle(port, func(peer *inbox) { t.send(peer, message{}) })
		}
	}
}

// receiveNow is receiveMessageOnPort. It returns undefined if no message is there.
func (t *thread) receiveNow(in *inbox) goja.Value {
	receiving, isServed := in.receiving, in.isServed
	in.receiving, in.isServed = true, true
	arrived := t.hasArrived(in)
	if in.receiving, in.isServed = receiving, isServed; !arrived {
		return goja.Undefined()
	}
	m := in.take()
	if t.Drop(m.task); m.closes() {
		t.close(in)
		return goja.Undefined()
	}
	return t.Runtime().ToValue(m.parcel)
}
