package rivals

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/lazy"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/trace"
)

// Locate gives the place of the running instruction, and the code of its line before and from there.
type Locate func() (place trace.Place, before, from string)

// watcher logs the accesses of one agent's watched code.
type watcher struct {
	log    *Log
	locate Locate
	sites  map[uint64]*site
	// latest is the last write to each location.
	latest map[location]*access
	// keys lists those of each object that have been written, in order.
	keys map[*goja.Object][]string
	// lastLoad is the site that has loaded the holder, if a method is loaded next.
	lastLoad *site
	// methods holds the property that each function was last read from.
	methods map[*goja.Object]method
}

// method has the site of its holder, since goja gives a callee no position of its own.
type method struct {
	name string
	of   *site
}

// location is a variable, or an entry of an object. All the items of an array are one, and so is each key of a map.
type location struct {
	variable gojax.Variable
	object   *goja.Object
	key      string
}

// Watch has a runtime's watched programs report to the log.
func (l *Log) Watch(runtime *goja.Runtime, locate Locate) {
	gojax.SetWatcher(runtime, &watcher{log: l, locate: locate, sites: map[uint64]*site{}, latest: map[location]*access{}, keys: map[*goja.Object][]string{}, methods: map[*goja.Object]method{}})
}

func (w *watcher) Watch(in *gojax.Watched, m *gojax.Machine) {
	if w.log.isFull() || lower.IsIntrinsic(in.Name) {
		m.Run(in)
		return
	}
	switch in.Operation {
	case gojax.LoadVariable, gojax.LoadName, gojax.LoadReference, gojax.Get:
		at, where := placeOf(in, m), w.siteOf(in)
		m.Run(in)
		if function, ok := m.Operand(1).(*goja.Object); ok && js.Callable(function) != nil && in.Operation == gojax.Get {
			w.methods[function] = method{in.Name.String(), w.holderOf(where)}
			return
		}
		w.lastLoad = where
		w.note(&access{site: where, reads: true, value: hashOf(m.Operand(1))}, at)
	case gojax.StoreVariable, gojax.StoreGlobal, gojax.StoreReference, gojax.Set, gojax.Delete:
		w.note(&access{site: w.siteOf(in), writes: true, value: hashOf(m.Operand(1))}, placeOf(in, m))
		m.Run(in)
	case gojax.List, gojax.Enumerate:
		w.noteWhole(in, m.Operand(1))
		m.Run(in)
	case gojax.Invoke:
		w.invoke(in, m)
	default:
		m.Run(in)
	}
}

func (w *watcher) holderOf(callee *site) *site {
	if w.lastLoad != nil && w.lastLoad.place == callee.place {
		return w.lastLoad
	}
	return callee
}

func placeOf(in *gojax.Watched, m *gojax.Machine) location {
	var place gojax.Place
	switch in.Operation {
	case gojax.LoadVariable, gojax.StoreVariable:
		place.Variable = m.Variable(in.Scopes, in.Slot)
	case gojax.LoadName:
		place = m.Find(&in.Instruction, func(*goja.Object) bool { return false })
	case gojax.StoreGlobal:
		place = m.Global(in.Name)
	case gojax.LoadReference, gojax.StoreReference:
		place = m.Reference()
	default:
		if place.Object, _ = m.Operand(in.Object).(*goja.Object); in.Key > 0 {
			place.Key = m.Operand(in.Key)
		}
		place.Name = in.Name
	}
	switch {
	case lower.IsIntrinsic(place.Name):
		return location{}
	case place.Object == nil:
		return location{variable: place.Variable}
	case classOf(place.Object) == "Array", place.Name == "size" && isKeyed(place.Object):
		return location{object: place.Object}
	case place.Key != nil:
		return location{object: place.Object, key: keyOf(place.Key)}
	}
	return location{object: place.Object, key: place.Name.String()}
}

// classOf sets off no trap.
func classOf(object *goja.Object) string {
	if js.IsProxy(object) {
		return ""
	}
	return object.ClassName()
}

func isKeyed(object *goja.Object) bool { return gojax.NatureOf(object) == gojax.Collection }

// keyOf calls no code, so all objects are one key.
func keyOf(value goja.Value) string {
	if _, isObject := value.(*goja.Object); isObject || value == nil {
		return ""
	}
	return value.String()
}

// hashOf is 0 for an object, which cannot be compared with another run's.
func hashOf(value goja.Value) uint64 {
	const longestText = 1000
	if _, isObject := value.(*goja.Object); isObject || value == nil || gojax.Size(value) > longestText {
		return 0
	}
	return fingerprint.MixText(1, value.String()) | 1
}

var (
	changesArray = strings.Fields("push pop shift unshift splice sort reverse fill")
	changesEntry = strings.Fields("set add delete")
	listens      = strings.Fields("on once addListener addEventListener")
)

// invoke knows the methods of arrays, maps and sets, and those by which events are listened for and sent.
func (w *watcher) invoke(in *gojax.Watched, m *gojax.Machine) {
	inputs := m.Inputs(&in.Instruction)
	below := m.Height() - len(inputs)
	receiver, _ := inputs[0].(*goja.Object)
	callee, _ := inputs[1].(*goja.Object)
	called, first := w.methods[callee], ""
	for _, argument := range inputs[2:] {
		w.noteWhole(in, argument)
	}
	if callee != nil && !js.IsProxy(callee) {
		w.noteFile(in, cmp.Or(called.name, js.FunctionName(callee)), inputs[2:])
	}
	// events.once(emitter, name) listens too.
	if len(inputs) > 3 && goja.IsString(inputs[3]) && callee != nil && js.FunctionName(callee) == "once" {
		receiver, _ = inputs[2].(*goja.Object)
		called, inputs = method{"once", w.siteOf(in)}, inputs[1:]
	}
	if receiver == nil || called.of == nil {
		m.Run(in)
		return
	}
	if len(inputs) > 2 {
		first = keyOf(inputs[2])
	}
	method := called.name
	a := &access{site: &site{id: in.Site, name: strings.TrimSuffix(called.of.name, "."+method), place: called.of.place}, reads: true}
	at, whole := location{object: receiver, key: first}, location{object: receiver}
	switch {
	case classOf(receiver) == "Array":
		at, a.writes = whole, slices.Contains(changesArray, method)
	case isKeyed(receiver) && (len(inputs) == 2 || method == "forEach"):
		at, a.writes = whole, method == "clear"
	case isKeyed(receiver):
		if a.writes = slices.Contains(changesEntry, method); a.writes {
			a.reads, w.latest[whole] = false, a
		}
	case method == "emit" || slices.Contains(listens, method):
		at.key, a.name, a.writes, a.reads = "event "+first, "the listeners for '"+first+"'", method != "emit", method == "emit"
	default:
		at = location{}
	}
	if a.writes && len(inputs) > 2 {
		a.value = hashOf(inputs[len(inputs)-1])
	}
	w.note(a, at)
	// A function of JavaScript's has only been entered by now.
	if m.Run(in); m.Height() == below+1 && !a.writes {
		a.value = hashOf(m.Operand(1))
	}
}

// noteWhole is for an object that is passed on or gone through, and so may be read by code that is not watched.
func (w *watcher) noteWhole(in *gojax.Watched, value goja.Value) {
	const mostKeys = 50
	object, _ := value.(*goja.Object)
	if object != nil && (classOf(object) == "Array" || isKeyed(object)) {
		w.note(&access{site: w.siteOf(in), reads: true}, location{object: object})
		return
	}
	for _, key := range w.keys[object][:min(len(w.keys[object]), mostKeys)] {
		at := location{object: object, key: key}
		written := w.latest[at]
		w.note(&access{site: &site{fingerprint.MixText(in.Site, key), written.name, w.siteOf(in).place}, reads: true, value: written.value}, at)
	}
}

func (w *watcher) note(a *access, at location) {
	if at == (location{}) || a.place.Line == 0 {
		return
	}
	if a.reads {
		a.source = w.latest[at]
	}
	if w.log.add(a); a.writes {
		if i, isKnown := slices.BinarySearch(w.keys[at.object], at.key); at.object != nil && !isKnown {
			w.keys[at.object] = slices.Insert(w.keys[at.object], i, at.key)
		}
		w.latest[at] = a
	}
}

var (
	chainBefore = lazy.Regexp(`(?:[\p{L}\p{N}_$#]+\??\.)*$`)
	holder      = lazy.Regexp(`(?:[\p{L}\p{N}_$#]+\??\.)*[\p{L}\p{N}_$#]+$`)
	nameAt      = lazy.Regexp(`^[\p{L}\p{N}_$#]+`)
)

func (w *watcher) siteOf(in *gojax.Watched) *site {
	if w.sites[in.Site] == nil {
		place, before, from := w.locate()
		name := chainBefore().FindString(before) + nameAt().FindString(from)
		if in.Key > 0 {
			name = holder().FindString(strings.TrimRight(before, "["))
		}
		if private := "#" + strings.TrimPrefix(in.Name.String(), "#"); in.IsPrivate && !strings.HasSuffix(name, private) {
			name += "." + private
		}
		w.sites[in.Site] = &site{in.Site, name, place}
	}
	return w.sites[in.Site]
}
