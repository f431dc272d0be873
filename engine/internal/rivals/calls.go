package rivals

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
)

var (
	changesArray = strings.Fields("push pop shift unshift splice sort reverse fill")
	changesEntry = strings.Fields("set add delete")
	listens      = strings.Fields("on once addListener addEventListener")
)

// methodCall is a call by watched code. Its receiver and holder are nil unless it is that of a method.
type methodCall struct {
	method
	receiver  *goja.Object
	arguments []goja.Value
}

// invoke notes what a call uses, where the callee is not watched itself.
func (w *watcher) invoke(in *gojax.Watched, m *gojax.Machine) {
	inputs := m.Inputs(&in.Instruction)
	below := m.Height() - len(inputs)
	for _, argument := range inputs[2:] {
		w.noteWhole(in, argument)
	}
	call := w.callOf(in, inputs)
	w.noteFile(in, call.name, call.arguments)
	a := w.noteMethod(in, call)
	w.stack.forget()
	// A function of JavaScript's has only been entered by now.
	if m.Run(in); a != nil && m.Height() == below+1 && !a.writes {
		a.value = hashOf(m.Operand(1))
	}
}

func (w *watcher) callOf(in *gojax.Watched, inputs []goja.Value) methodCall {
	callee, _ := inputs[1].(*goja.Object)
	call := methodCall{method: w.methods[callee], arguments: inputs[2:]}
	call.receiver, _ = inputs[0].(*goja.Object)
	if callee != nil && !js.IsProxy(callee) {
		call.name = cmp.Or(call.name, js.FunctionName(callee))
	}
	// events.once(emitter, name) listens as emitter.once(name) does.
	if call.name == "once" && len(call.arguments) > 1 && goja.IsString(call.arguments[1]) {
		call.receiver, _ = call.arguments[0].(*goja.Object)
		call.of, call.arguments = w.siteOf(in), call.arguments[1:]
	}
	return call
}

// noteMethod knows the methods of arrays, maps and sets, and those by which events are listened for and sent.
func (w *watcher) noteMethod(in *gojax.Watched, call methodCall) *access {
	if call.receiver == nil || call.of == nil {
		return nil
	}
	a := &access{site: &site{id: in.Site, name: strings.TrimSuffix(call.of.name, "."+call.name), place: call.of.place}, reads: true}
	whole := location{object: call.receiver}
	at := whole
	if len(call.arguments) > 0 {
		at.key = keyOf(call.arguments[0])
	}
	switch {
	case classOf(call.receiver) == "Array":
		at, a.writes = whole, slices.Contains(changesArray, call.name)
	case isKeyed(call.receiver) && (len(call.arguments) == 0 || call.name == "forEach"):
		at, a.writes = whole, call.name == "clear"
	case isKeyed(call.receiver):
		if a.writes = slices.Contains(changesEntry, call.name); a.writes {
			a.reads, w.latest[whole] = false, a
		}
	case call.name == "emit" || slices.Contains(listens, call.name):
		a.name, a.reads, a.writes = "the listeners for '"+at.key+"'", call.name == "emit", call.name != "emit"
		at.key = "event " + at.key
	default:
		return nil
	}
	if a.writes && len(call.arguments) > 0 {
		a.value = hashOf(call.arguments[len(call.arguments)-1])
	}
	w.note(a, at)
	return a
}
