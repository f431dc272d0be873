package rivals

import (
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

// Code says where an agent is.
type Code interface {
	// Locate gives the place of the running instruction, and the code of its line before and from there.
	Locate() (place trace.Place, before, from string)
	// Step gives the number of its running step, or 0 before the first.
	Step() int
	// OwnFrames gives the calls of the user's own code, innermost first.
	OwnFrames() []trace.Frame
}

// watcher logs the accesses of one agent's watched code.
type watcher struct {
	log   *Log
	code  Code
	stack stackCache
	sites map[uint64]*site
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
	variable   gojax.Variable
	object     *goja.Object
	key        string
	isEveryKey bool
}

// Watch has a runtime's watched programs report to the log.
func (l *Log) Watch(runtime *goja.Runtime, code Code) {
	gojax.SetWatcher(runtime, &watcher{
		log: l, code: code, stack: stackCache{frames: code.OwnFrames}, sites: map[uint64]*site{},
		latest: map[location]*access{}, keys: map[*goja.Object][]string{}, methods: map[*goja.Object]method{},
	})
}

func (w *watcher) Watch(in *gojax.Watched, m *gojax.Machine) {
	if w.log.isFull() || w.code.Step() == 0 || lower.IsIntrinsic(in.Name) {
		m.Run(in)
		return
	}
	w.stack.moveTo(w.code.Step(), m.Depth())
	switch in.Operation {
	case gojax.LoadVariable, gojax.LoadName, gojax.LoadReference, gojax.Get, gojax.Has:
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

// noteWhole is for an object that is passed on or gone through, and so may be read by code that is not watched.
func (w *watcher) noteWhole(in *gojax.Watched, value goja.Value) {
	const mostKeys = 50
	object, _ := value.(*goja.Object)
	if object != nil && (classOf(object) == "Array" || isKeyed(object)) {
		w.note(&access{site: w.siteOf(in), reads: true}, location{object: object})
		return
	}
	if object == nil || js.Callable(object) != nil {
		return
	}
	whole := &access{site: w.siteOf(in), reads: true}
	for _, key := range w.keys[object][:min(len(w.keys[object]), mostKeys)] {
		whole.parts = append(whole.parts, w.latest[location{object: object, key: key}])
	}
	w.note(whole, location{object: object, isEveryKey: true})
}

func (w *watcher) note(a *access, at location) {
	if at == (location{}) || a.place.Line == 0 || w.log.isFull() {
		return
	}
	if a.at, a.stack = at, w.stack.get(); a.reads {
		a.source = w.latest[at]
	}
	if w.log.add(w.code.Step(), a); a.writes {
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
		place, before, from := w.code.Locate()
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
