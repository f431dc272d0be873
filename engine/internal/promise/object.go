package promise

import (
	"reflect"
	"unsafe"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// A promise object is an ordinary object of goja's, which has no room for internal slots. A private field would take 250
// bytes, and a call into JavaScript to read. So the object's class name, which still reads "Object", is made to point at
// a copy of that word at the start of its Promise.

const ordinaryClass = "Object"

// New makes a pending promise.
func (s *System) New() *Promise {
	return s.adopt(s.CreateObject(s.prototype))
}

func (s *System) adopt(object *goja.Object) *Promise {
	p := &Promise{Object: object, State: Pending, Resource: s.contexts.ForPromise()}
	copy(p.class[:], ordinaryClass)
	*classOf(object) = unsafe.String(&p.class[0], len(p.class))
	return p
}

// Of returns the promise that v is, or nil.
func (s *System) Of(v goja.Value) *Promise {
	object, ok := v.(*goja.Object)
	if !ok || reflect.ValueOf(object).Elem().Field(0).Elem().Type() != s.ordinaryType {
		return nil
	}
	class := object.ClassName()
	if class != ordinaryClass || unsafe.StringData(class) == s.ordinaryClass {
		return nil
	}
	return (*Promise)(unsafe.Pointer(unsafe.StringData(class)))
}

// ordinaryObjects is how goja's ordinary objects are known: by their type, and its one constant for their class.
type ordinaryObjects struct {
	ordinaryType  reflect.Type
	ordinaryClass *byte
}

func ordinaryObjectsOf(realm *js.Realm) ordinaryObjects {
	sample := realm.NewObject()
	return ordinaryObjects{reflect.ValueOf(sample).Elem().Field(0).Elem().Type(), unsafe.StringData(sample.ClassName())}
}

func classOf(ordinary *goja.Object) *string {
	class := reflect.ValueOf(ordinary).Elem().Field(0).Elem().Elem().Field(0)
	if class.Kind() != reflect.String || class.String() != ordinaryClass {
		panic("goja's ordinary objects no longer start with their class")
	}
	return (*string)(class.Addr().UnsafePointer())
}
