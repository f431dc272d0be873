package hostnode

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

var packetNames = map[packetKind]string{
	endOfStream: "end", payload: "data", reset: "reset", connected: "connected", refused: "refused", arrival: "connection",
}

var packetLabels = map[packetKind]string{
	endOfStream: "reads the end of the stream", payload: "reads data", reset: "is reset",
	connected: "connects", refused: "is refused", arrival: "accepts a connection",
}

// socketExports is native/sockets, on which js/internal/net stands. An inbox is an opaque handle there.
func (t *thread) socketExports() goja.Value {
	rt := t.Runtime()
	exports := rt.NewObject()
	set := func(name string, function any) { mustDefine(exports.Set(name, function)) }
	set("create", func() *inbox { return &inbox{socket: &socket{keepsLoop: true}} })
	set("attach", t.attachSocket)
	set("renewContext", func(in *inbox) { in.context = t.NewResource() })
	set("listen", func(in *inbox, host string, port int) bool { return t.listen(in, endpoint{host, port}) })
	set("connect", func(in *inbox, host string, port int) { t.connect(in, endpoint{host, port}) })
	set("hasListened", func(port int) bool { return slices.Contains(t.sharedLoopback().served, port) })
	set("ends", func(in *inbox) goja.Value {
		s := in.socket
		return rt.NewArray(s.local.host, t.portValue(s.local.port), s.remote.host, t.portValue(s.remote.port))
	})
	set("setReading", func(in *inbox, reading bool) {
		in.socket.wantsInput = reading
		t.updateInterest(in)
	})
	set("setReferenced", func(in *inbox, referenced bool) {
		in.socket.keepsLoop = referenced
		t.updateInterest(in)
	})
	set("setNoDelay", func(in *inbox, noDelay bool) { in.socket.noDelay = noDelay })
	set("write", t.writeSocket)
	set("shutdown", t.shutDown)
	set("close", t.closeHandle)
	set("defer", func(label string, done goja.Value) {
		t.pending = append(t.pending, callback{t.Queue("io", label, t.Here(), 0), func() { t.Call(done, nil) }})
	})
	set("park", func(in *inbox) int {
		l := t.sharedLoopback()
		l.parked = append(l.parked, in)
		return len(l.parked) - 1
	})
	set("claim", func(ticket int) *inbox { return t.sharedLoopback().parked[ticket] })
	set("doubt", t.Doubt)
	set("assume", t.Assume)
	set("warmUp", func(part string) { t.Spend(networkWarmUpCosts[part]) })
	return exports
}

// attachSocket gives a socket to this thread's loop, or renames it. Its steps get the present line.
func (t *thread) attachSocket(in *inbox, name string, emit goja.Value) {
	if in.owner == nil {
		t.adopt(in)
		in.socket.origin, in.awaited = t.Here(), "data on a socket"
	}
	in.name, in.emit = name, emit
}

// deliver calls emit(event, value). While that returns true, it is called again after a drain: Node's HTTP parser
// enters JavaScript several times for one read.
func (t *thread) deliver(in *inbox, m message) {
	rt, kind := t.Runtime(), m.kind()
	args := []goja.Value{rt.ToValue(packetNames[kind])}
	switch kind {
	case payload:
		args = append(args, rt.ToValue(rt.NewArrayBuffer(m.packet.bytes)))
	case arrival:
		args = append(args, rt.ToValue(m.packet.connection))
	}
	label, origin := in.name+" "+packetLabels[kind], in.socket.origin.In(in.context)
	if kind == connected || kind == refused {
		origin = origin.In(in.socket.connectContext)
	}
	if m.task == nil {
		m.task = t.Queue("io", label, origin, 0)
	}
	for task := t.SubTask(m.task, label, origin); ; {
		goesOn := false
		t.makeCallback(callback{task, func() { goesOn = t.Call(in.emit, nil, args...).StrictEquals(rt.ToValue(true)) }})
		if !goesOn {
			return
		}
		task, args = t.Queue("io", in.name+" parses on", origin, 0), []goja.Value{rt.ToValue("more")}
	}
}

// shutDown ends a socket's output in the pending phase, as libuv does.
func (t *thread) shutDown(in *inbox, done goja.Value) {
	task := t.Queue("io", in.name+" shuts down its output", t.Here(), 0)
	t.pending = append(t.pending, callback{task, func() {
		if !in.closing {
			t.sendEnd(in)
			t.Call(done, nil)
		}
	}})
}

// closeHandle closes the descriptor at once, and calls back in the close phase.
func (t *thread) closeHandle(in *inbox, resets bool, done goja.Value) {
	t.Spend(systemCallCost)
	t.closeSocket(in, resets)
	closed := callback{body: func() {}}
	if _, ok := goja.AssertFunction(done); ok {
		closed = callback{t.Queue("close", in.name+" emits 'close'", t.Here().In(in.context), 0), func() { t.Call(done, nil) }}
	}
	t.closing = append(t.closing, closed)
}

// networkWarmUpCosts is what the first use of each part costs.
var networkWarmUpCosts = map[string]engine.Cost{"net": loadNetCost, "http": loadHTTPCost, "fetch": loadParserCost}
