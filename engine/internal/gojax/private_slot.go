package gojax

import (
	"reflect"

	"github.com/dop251/goja"
)

// Slot is a private field. It gives an object internal state that scripts cannot see, and that dies with the object.
// The zero value is ready, and must not be copied once it is used.
//
// goja keeps an object's private fields in a map, under the address of their class, and looks only under the classes
// that code names. A slot keeps its state in that map, under its own address.
type Slot struct {
	_ byte // Values without a size may share an address.
}

type privateFields = map[*Slot]*goja.Value

func findPrivateFields(kind reflect.Type) field[privateFields] {
	offset, actual := locate(kind, "privateElements")
	exists := actual != nil && actual.Kind() == reflect.Map && actual.Key().Kind() == reflect.Pointer && actual.Elem().Kind() == reflect.Pointer
	return field[privateFields]{offset, exists}
}

// Add gives an object its state. A host's dynamic object can have none.
func (s *Slot) Add(object *goja.Object, state goja.Value) {
	l, base := open(object)
	fields := l.private.in(base)
	if *fields == nil {
		*fields = privateFields{}
	}
	(*fields)[s] = &state
}

// Of returns the state of a value, or nil.
func (s *Slot) Of(value goja.Value) goja.Value {
	if object, ok := value.(*goja.Object); ok {
		if l, base := open(object); l.private.exists {
			if state := (*l.private.in(base))[s]; state != nil {
				return *state
			}
		}
	}
	return nil
}
