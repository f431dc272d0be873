package hostnode

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

// signals is a process's signal pipe, which the poll phase reads after everything else. It never keeps the loop alive.
type signals struct {
	inbox     *inbox
	listeners map[string]*signalListener
}

type signalListener struct {
	emit   goja.Value
	origin engine.Origin
}

// signalExports is native/signals.
func (t *thread) signalExports() goja.Value {
	exports := t.Runtime().NewObject()
	set := func(name string, function any) { mustDefine(exports.Set(name, function)) }
	set("listen", t.listenForSignal)
	set("forget", t.forgetSignal)
	set("raise", func(name string) bool {
		t.Spend(systemCallCost)
		return t.signal(t, name)
	})
	return exports
}

func (t *thread) listenForSignal(name string, emit goja.Value) {
	s := &t.signals
	if s.inbox == nil {
		s.inbox, s.listeners = t.adopt(&inbox{takesSignals: true, receiving: true}), map[string]*signalListener{}
	}
	if s.listeners[name] == nil {
		t.setSignalListener(name, &signalListener{emit, t.Here().In(t.NewResource())})
	}
}

func (t *thread) forgetSignal(name string) {
	if t.signals.listeners[name] != nil {
		t.setSignalListener(name, nil)
		t.closing = append(t.closing, callback{body: func() {}})
	}
}

// setSignalListener lets the parent send first what it would send before now.
func (t *thread) setSignalListener(name string, listener *signalListener) {
	if t.isForked() {
		t.Sync()
	}
	t.signals.listeners[name] = listener
}

// signal returns false if the process does not listen for the signal.
func (t *thread) signal(to *thread, name string) bool {
	in, listener := to.signals.inbox, to.signals.listeners[name]
	if listener == nil || in.owner == nil {
		return listener != nil
	}
	task := to.Queue("io", "process emits '"+name+"'", listener.origin, 0)
	t.send(in, message{task: task, action: func() {
		if to.signals.listeners[name] == listener {
			to.makeCallback(callback{task, func() { to.Call(listener.emit, nil) }})
		} else {
			to.Drop(task)
		}
	}})
	// It does not overtake what the parent has written to the channel.
	if to != t && len(to.worker.orders.queue) > 0 {
		written, sent := to.worker.orders.queue, &in.queue[len(in.queue)-1]
		sent.arrival = t.Later(sent.arrival, written[len(written)-1].arrival)
	}
	return true
}

func (t *thread) hasSignal() bool {
	return t.signals.inbox != nil && t.hasArrived(t.signals.inbox)
}

// readSignals takes what has arrived in one read.
func (t *thread) readSignals() {
	var batch []message
	for t.hasSignal() {
		batch = append(batch, t.signals.inbox.take())
	}
	for _, m := range batch {
		m.action()
	}
}
