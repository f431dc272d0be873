package language

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/touches"
)

// unmodelled marks the target of a stand-in, for the inspector.
var unmodelled = goja.NewSymbol("evloop.unmodelled")

// StandIns defines what is not modelled, and what is not made yet. It implements surface.Definer.
type StandIns struct {
	reporter sched.Reporter
	realm    *js.Realm
	touches  *touches.Tracker
	// lazyGlobals names those that are not enumerable, and whose values have not been made.
	lazyGlobals map[string]bool
}

// NewStandIns makes those of one agent.
func NewStandIns(realm *js.Realm, tracker *touches.Tracker, reporter sched.Reporter) *StandIns {
	return &StandIns{reporter, realm, tracker, map[string]bool{}}
}

// Refuse ends the run.
func (s *StandIns) Refuse(name string) { s.reporter.Refuse(name) }

// StandIn returns a value for a real function or object that is not modelled. It can be passed
// around and has the right typeof; any other use refuses the run by name.
func (s *StandIns) StandIn(name string, isFunction bool) goja.Value {
	return s.standIn(name, isFunction, nil)
}

// UnusedClass is StandIn for a class of which the host makes no instances, so that instanceof has an answer.
func (s *StandIns) UnusedClass(name string) goja.Value {
	return s.ClassStandIn(name, func(value goja.Value) bool {
		// This refuses a value that is itself a stand-in.
		if object, ok := value.(*goja.Object); ok {
			object.Prototype()
		}
		return false
	})
}

// ClassStandIn is StandIn for a class whose instances the host can tell.
func (s *StandIns) ClassStandIn(name string, isInstance func(goja.Value) bool) goja.Value {
	return s.standIn(name, true, func(c goja.FunctionCall) goja.Value { return s.realm.ToValue(isInstance(c.Argument(0))) })
}

func (s *StandIns) standIn(name string, isFunction bool, hasInstance js.Native) goja.Value {
	target := s.realm.NewObject()
	if isFunction {
		target = s.realm.ToValue(func(goja.ConstructorCall) *goja.Object { return nil }).(*goja.Object)
	}
	js.Must(target.SetSymbol(unmodelled, name))
	refuse := func() bool {
		s.Refuse(name)
		return false
	}
	return s.realm.ToValue(s.realm.NewProxy(target, &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, key string, _ goja.Value) goja.Value {
			s.Refuse(name + "." + key)
			return nil
		},
		GetSym: func(_ *goja.Object, key *goja.Symbol, _ goja.Value) goja.Value {
			if key != goja.SymHasInstance || hasInstance == nil {
				refuse()
			}
			return s.realm.Function("[Symbol.hasInstance]", 1, hasInstance)
		},
		Apply:                    func(*goja.Object, goja.Value, []goja.Value) goja.Value { refuse(); return nil },
		Construct:                func(*goja.Object, []goja.Value, *goja.Object) *goja.Object { refuse(); return nil },
		GetPrototypeOf:           func(*goja.Object) *goja.Object { refuse(); return nil },
		OwnKeys:                  func(*goja.Object) *goja.Object { refuse(); return nil },
		GetOwnPropertyDescriptor: func(*goja.Object, string) goja.PropertyDescriptor { refuse(); return goja.PropertyDescriptor{} },
		Has:                      func(*goja.Object, string) bool { return refuse() },
		Set:                      func(*goja.Object, string, goja.Value, goja.Value) bool { return refuse() },
		DefineProperty:           func(*goja.Object, string, goja.PropertyDescriptor) bool { return refuse() },
		DeleteProperty:           func(*goja.Object, string) bool { return refuse() },
	}))
}

// describeLazyGlobals makes the value of a class or a namespace before its descriptor shows an accessor.
func (s *StandIns) describeLazyGlobals(describe gojax.Call) gojax.Call {
	return func(c goja.FunctionCall) goja.Value {
		if global := s.realm.GlobalObject(); c.Argument(0) == goja.Value(global) && goja.IsString(c.Argument(1)) {
			if name := c.Argument(1).String(); describe(c) != goja.Undefined() && s.lazyGlobals[name] {
				global.Get(name)
			}
		}
		return describe(c)
	}
}

// DefineLazily defines a writable property whose value is made on first read. Most snippets use
// few of a host's globals, and a search starts thousands of runs.
func (s *StandIns) DefineLazily(object *goja.Object, name string, enumerable bool, create func() goja.Value) {
	flag := goja.ToFlag(enumerable)
	isClass := !enumerable && object == s.realm.GlobalObject()
	if isClass {
		s.lazyGlobals[name] = true
	}
	// One function serves as getter and setter: only a setter is given an argument.
	access := s.realm.ToValue(func(c goja.FunctionCall) goja.Value {
		value, holder := c.Argument(0), object
		if len(c.Arguments) == 0 {
			s.touches.Unnoted(func() { value = create() })
		} else {
			if receiver, ok := c.This.(*goja.Object); ok {
				holder = receiver
			}
			s.touches.WriteProperty(holder, name)
		}
		if isClass {
			delete(s.lazyGlobals, name)
		}
		// This fails on a frozen object, which then makes the value at each read.
		_ = holder.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, flag)
		return value
	})
	s.touches.Trust(access)
	js.Must(object.DefineAccessorProperty(name, access, access, goja.FLAG_TRUE, flag))
}
