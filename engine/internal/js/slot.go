package js

import (
	"reflect"

	"github.com/dop251/goja"
)

// Slot is a private field. It gives an object internal state that scripts cannot see, and that dies with the object.
type Slot struct {
	realm     *Realm
	read, add Native
}

// NewSlot makes one that no object has yet. It costs nothing until it is used.
func (r *Realm) NewSlot() Slot { return Slot{realm: r} }

// Add may be called once for an object.
func (s *Slot) Add(object *goja.Object, state goja.Value) {
	if s.add == nil {
		functions := Items(s.realm.Call(s.realm.Intrinsic("newSlot"), nil))
		s.read, s.add = Callable(functions[0]), Callable(functions[1])
	}
	Invoke(s.add, nil, object, state)
}

// Of returns the state of v. That is undefined or nil if it has none.
func (s *Slot) Of(v goja.Value) goja.Value {
	// goja throws at a look for a private field in a host's dynamic object.
	if object, ok := v.(*goja.Object); !ok || s.read == nil || isDynamic(object) {
		return nil
	}
	return Invoke(s.read, nil, v)
}

func isDynamic(object *goja.Object) bool {
	exported := object.ExportType()
	return exported != nil && exported.Kind() == reflect.Pointer && exported.Implements(reflect.TypeFor[goja.DynamicObject]())
}
