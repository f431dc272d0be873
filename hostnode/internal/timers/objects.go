package timers

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
)

// objectsLibrary has the methods of Timeout and Immediate.
const objectsLibrary = "internal/timer-objects"

// scheduled is what a Timeout and an Immediate share. Each is its own JavaScript object, as a goja.DynamicObject,
// so that fields such as _destroyed always tell the present state.
type scheduled struct {
	agent  *engine.Agent
	object *goja.Object
	// function is nil in an immediate of Node's own.
	function goja.Value
	args     []goja.Value
	origin   engine.Origin
	task     *engine.Task
	id       int64

	active, referenced bool
	// A callback only reads its state, and whatever else uses that writes it. That leaves a loop of immediates without effect.
	state, reference engine.Cell
	// count is how many of its kind keep the loop alive.
	count *int
	// extras are the properties that the snippet has added.
	extras map[string]goja.Value
}

func (s *scheduled) call() {
	if s.function != nil && !s.lacksCallback() {
		s.agent.Call(s.function, s.object, s.args...)
	}
}

func (s *scheduled) lacksCallback() bool { return goja.IsNull(s.function) }

func (s *scheduled) keepsAlive() bool { return s.active && s.referenced }

func (s *scheduled) setState(active, referenced bool) {
	if s.keepsAlive() {
		*s.count--
	}
	if s.active, s.referenced = active, referenced; s.keepsAlive() {
		*s.count++
	}
}

// asyncID is made up, since Node counts its own resources too.
func (s *scheduled) asyncID() goja.Value {
	return s.agent.MakeUp(engine.TimerID, engine.MadeUpRange{Least: 1, Shown: s.id, Most: 1 << 30})
}

func (s *scheduled) Set(key string, value goja.Value) bool {
	if strings.HasPrefix(key, "_") {
		s.agent.Refuse("changing a timer's internal field " + key)
	}
	if s.extras == nil {
		s.extras = map[string]goja.Value{}
	}
	s.extras[key] = value
	return true
}

func (s *scheduled) Delete(key string) bool {
	delete(s.extras, key)
	return true
}

// field is Get for what both kinds have, given their names for the callback and its arguments.
func (s *scheduled) field(key, functionKey, argsKey string) goja.Value {
	rt := s.agent.Runtime()
	switch key {
	case functionKey:
		s.agent.Footprint.Read(&s.state)
		return s.function
	case argsKey:
		if len(s.args) == 0 {
			return goja.Undefined()
		}
		return s.agent.Call(rt.Get("Array").(*goja.Object).Get("of"), nil, s.args...)
	case "_destroyed":
		s.agent.Footprint.Write(&s.state)
		return rt.ToValue(!s.active)
	case "_idleNext", "_idlePrev":
		return s.agent.Values.StandIn("a timer's internal field "+key, false)
	}
	return s.extras[key]
}

func (s *scheduled) extraKeys() []string { return slices.Sorted(maps.Keys(s.extras)) }

func (t *timer) Has(key string) bool { return t.Get(key) != nil }

// Set lets a snippet replace the callback, and stop an interval in the two ways that old packages do.
func (t *timer) Set(key string, value goja.Value) bool {
	_, isFunction := goja.AssertFunction(value)
	switch isModelled := !t.lists.profile.HandlePerTimerList; {
	case isModelled && key == "_onTimeout" && (isFunction || goja.IsNull(value)):
		t.function = value
	case isModelled && key == "_idleTimeout" && t.entry == nil && value.StrictEquals(t.agent.Runtime().ToValue(-1)):
		t.unenrolled = true
	default:
		return t.scheduled.Set(key, value)
	}
	t.agent.Loose.GiveUpProof("a timer's " + key + " is changed")
	return true
}

func (t *timer) Keys() []string {
	return append([]string{"_idleTimeout", "_idlePrev", "_idleNext", "_idleStart", "_onTimeout", "_timerArgs", "_repeat", "_destroyed"}, t.extraKeys()...)
}

func (t *timer) Get(key string) goja.Value {
	if strings.HasPrefix(key, "_idle") {
		t.agent.Loose.GiveUpProof("a timer's " + key + " is read")
	}
	switch rt := t.agent.Runtime(); {
	case key == "_idleTimeout" && (t.cleared || t.unenrolled):
		return rt.ToValue(-1)
	case key == "_idleTimeout", key == "_repeat" && t.repeats:
		return rt.ToValue(t.delay)
	case key == "_repeat":
		return goja.Null()
	case key == "_idleStart":
		return web.CallExport(t.agent, objectsLibrary, "startOf", rt.ToValue((t.agent.Now().Elapsed() - t.start.Elapsed()).Milliseconds()))
	case key == "_destroyed" && t.lists.profile.HandlePerTimerList:
		return rt.ToValue(false)
	}
	return t.field(key, "_onTimeout", "_timerArgs")
}

func (i *immediate) Has(key string) bool       { return i.Get(key) != nil }
func (i *immediate) Get(key string) goja.Value { return i.field(key, "_onImmediate", "_argv") }

func (i *immediate) Keys() []string {
	return append([]string{"_idleNext", "_idlePrev", "_onImmediate", "_argv", "_destroyed"}, i.extraKeys()...)
}

// stateOf returns the Go side of a Timeout or an Immediate. It asks for the type first, since exporting
// any other object would run its getters.
func stateOf[State goja.DynamicObject](value goja.Value) (state State, ok bool) {
	if object, isObject := value.(*goja.Object); isObject && object.ExportType() == reflect.TypeFor[State]() {
		return object.Export().(State), true
	}
	return state, false
}

// receiver is stateOf for the this of a method.
func receiver[State goja.DynamicObject](reporter engine.Reporter, this goja.Value) State {
	state, ok := stateOf[State](this)
	if !ok {
		reporter.Refuse("a timer's method on another object")
	}
	return state
}

// newObject gives a state its object. The prototype loads objectsLibrary only when a snippet first looks for a method.
// Most never do, and a search makes thousands of runs.
func (s *Scheduler) newObject(state goja.DynamicObject, prototypeMaker string, natives func() web.Native) *goja.Object {
	rt := s.agent.Runtime()
	if s.prototypes[prototypeMaker] == nil {
		var loaded *goja.Object
		load := func() *goja.Object {
			if loaded == nil {
				s.agent.Touches.Unnoted(func() {
					loaded = web.CallExport(s.agent, objectsLibrary, prototypeMaker, natives().In(s.agent)).(*goja.Object)
				})
			}
			s.agent.Touches.ReadOwn(loaded)
			return loaded
		}
		s.prototypes[prototypeMaker] = rt.ToValue(rt.NewProxy(rt.NewObject(), &goja.ProxyTrapConfig{
			Get:            func(_ *goja.Object, key string, _ goja.Value) goja.Value { return load().Get(key) },
			GetSym:         func(_ *goja.Object, key *goja.Symbol, _ goja.Value) goja.Value { return load().GetSymbol(key) },
			Has:            func(_ *goja.Object, key string) bool { return load().Get(key) != nil },
			GetPrototypeOf: func(*goja.Object) *goja.Object { return load() },
		})).(*goja.Object)
		s.agent.Touches.Trust(s.prototypes[prototypeMaker])
	}
	object := rt.NewDynamicObject(state)
	s.agent.Touches.Trust(object)
	web.Must(object.SetPrototype(s.prototypes[prototypeMaker]))
	return object
}

func (s *Scheduler) timeoutNatives() web.Native {
	of := func(this goja.Value) *timer { return receiver[*timer](s.agent, this) }
	accounted := func(this goja.Value) *timer {
		s.agent.Footprint.Accounted()
		return of(this)
	}
	return web.Native{
		"setReferenced": func(this goja.Value, referenced bool) { s.lists.setReferenced(accounted(this), referenced) },
		"isReferenced": func(this goja.Value) bool {
			s.agent.Footprint.Read(&accounted(this).reference)
			return of(this).referenced
		},
		"refresh":     func(this goja.Value) { s.refresh(accounted(this)) },
		"clear":       func(this goja.Value) { s.lists.clear(accounted(this)) },
		"id":          func(this goja.Value) goja.Value { return of(this).asyncID() },
		"isPublished": func(this goja.Value) bool { return s.published[of(this).asyncID().String()] != nil },
		"publishId": func(this goja.Value) goja.Value {
			id := of(this).asyncID()
			s.published[id.String()] = of(this)
			return id
		},
		"neighbours": func(this goja.Value) goja.Value {
			s.agent.Loose.GiveUpProof("a timer is printed")
			if entry := of(this).entry; entry != nil {
				return s.agent.Runtime().NewArray(entry.Prev() != nil, entry.Next() != nil)
			}
			return goja.Null()
		},
	}
}

func (s *Scheduler) immediateNatives() web.Native {
	of := func(this goja.Value) *immediate { return receiver[*immediate](s.agent, this) }
	return web.Native{
		"setReferenced": func(this goja.Value, referenced bool) {
			s.agent.Footprint.Write(&of(this).reference)
			of(this).setState(of(this).active, of(this).active && referenced)
		},
		"isReferenced": func(this goja.Value) bool { return of(this).referenced },
		"clear":        func(this goja.Value) { s.immediates.clear(of(this)) },
		"id":           func(this goja.Value) goja.Value { return of(this).asyncID() },
	}
}
