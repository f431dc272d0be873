package hostnode

import (
	"reflect"

	"github.com/dop251/goja"

	"evloop/engine"
)

func (t *thread) newHandleObject(state goja.DynamicObject, prototype *goja.Object) *goja.Object {
	object := t.Runtime().NewDynamicObject(state)
	_ = object.SetPrototype(prototype) // The object is new.
	return object
}

// stateOf returns the Go side of a Timeout or an Immediate.
func stateOf[State goja.DynamicObject](value goja.Value) (state State, ok bool) {
	if object, isObject := value.(*goja.Object); isObject && object.ExportType() == reflect.TypeFor[State]() {
		return object.Export().(State), true
	}
	return state, false
}

// newHandlePrototype returns a prototype whose methods are made when a snippet first looks for any.
// Most never do, and a search makes thousands of runs.
func (t *thread) newHandlePrototype(class string, natives func(exports *goja.Object)) *goja.Object {
	rt := t.Runtime()
	var loaded *goja.Object
	load := func() *goja.Object {
		if loaded == nil {
			exports := rt.NewObject()
			natives(exports)
			loaded = t.Call(t.Require("internal/timer-objects").(*goja.Object).Get(class), nil, exports).(*goja.Object)
		}
		return loaded
	}
	return rt.ToValue(rt.NewProxy(rt.NewObject(), &goja.ProxyTrapConfig{
		Get:            func(_ *goja.Object, key string, _ goja.Value) goja.Value { return load().Get(key) },
		GetSym:         func(_ *goja.Object, key *goja.Symbol, _ goja.Value) goja.Value { return load().GetSymbol(key) },
		Has:            func(_ *goja.Object, key string) bool { return load().Get(key) != nil },
		GetPrototypeOf: func(*goja.Object) *goja.Object { return load() },
	})).(*goja.Object)
}

// native defines a function whose first argument is a Timeout or an Immediate.
func native[State goja.DynamicObject](t *thread, exports *goja.Object, name string, body func(State, goja.Value) goja.Value) {
	t.define(exports, name, 2, func(c call) goja.Value {
		state, ok := stateOf[State](c.Argument(0))
		if !ok {
			t.Refuse("a timer's method on another object")
		}
		if result := body(state, c.Argument(1)); result != nil {
			return result
		}
		return c.Argument(0)
	})
}

func (t *thread) timeoutPrototype() *goja.Object {
	if t.api.timeoutPrototype == nil {
		t.api.timeoutPrototype = t.newHandlePrototype("timeoutPrototype", t.timeoutNatives)
	}
	return t.api.timeoutPrototype
}

func (t *thread) timeoutNatives(exports *goja.Object) {
	rt := t.Runtime()
	t.api.byID = map[string]*timer{}
	native(t, exports, "setReferenced", func(timer *timer, referenced goja.Value) goja.Value {
		timer.setReferenced(referenced.ToBoolean(), &t.timers.referenced)
		if shared := timer.list; t.profile.handlePerTimerList && timer.everUnreferenced && timer.listed && shared.key.owner == nil {
			t.arm(timer, timer.start)
			t.dropIfEmpty(shared)
		}
		return nil
	})
	native(t, exports, "refresh", func(timer *timer, _ goja.Value) goja.Value {
		if !timer.active {
			timer.origin = timer.origin.In(t.NewResource())
		}
		if !timer.cleared {
			t.startTimer(timer)
		}
		return nil
	})
	native(t, exports, "clear", func(timer *timer, _ goja.Value) goja.Value {
		t.clearTimer(timer)
		return nil
	})
	native(t, exports, "publishId", func(timer *timer, _ goja.Value) goja.Value {
		id := t.asyncID(int64(timer.id))
		t.api.byID[id.String()] = timer
		return id
	})
	native(t, exports, "isPublished", func(timer *timer, _ goja.Value) goja.Value {
		return rt.ToValue(t.api.byID[t.asyncID(int64(timer.id)).String()] != nil)
	})
	native(t, exports, "isReferenced", func(timer *timer, _ goja.Value) goja.Value { return rt.ToValue(timer.referenced) })
	native(t, exports, "id", func(timer *timer, _ goja.Value) goja.Value { return t.asyncID(int64(timer.id)) })
	native(t, exports, "neighbours", func(timer *timer, _ goja.Value) goja.Value {
		if !timer.listed {
			return goja.Null()
		}
		return rt.NewArray(timer.previous != nil, timer.next != nil)
	})
}

// asyncID is made up, since Node counts its own resources too.
func (t *thread) asyncID(id int64) goja.Value {
	return t.MakeUp(engine.TimerID, engine.MadeUpRange{Least: 1, Shown: id, Most: 1 << 30})
}

func (t *thread) immediatePrototype() *goja.Object {
	if t.api.immediatePrototype == nil {
		t.api.immediatePrototype = t.newHandlePrototype("immediatePrototype", t.immediateNatives)
	}
	return t.api.immediatePrototype
}

func (t *thread) immediateNatives(exports *goja.Object) {
	rt := t.Runtime()
	native(t, exports, "setReferenced", func(i *immediate, referenced goja.Value) goja.Value {
		i.setReferenced(referenced.ToBoolean() && i.active, &t.immediates.referenced)
		return nil
	})
	native(t, exports, "clear", func(i *immediate, _ goja.Value) goja.Value {
		t.clearImmediate(i)
		return nil
	})
	native(t, exports, "isReferenced", func(i *immediate, _ goja.Value) goja.Value { return rt.ToValue(i.referenced) })
	native(t, exports, "id", func(i *immediate, _ goja.Value) goja.Value { return t.asyncID(int64(i.id)) })
}
