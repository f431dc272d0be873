package js

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
)

// FunctionName returns the name of a function, or "". It runs no getter and no proxy's trap: a label must not change
// what the snippet does.
func FunctionName(fn goja.Value) string {
	object, ok := fn.(*goja.Object)
	if !ok {
		return ""
	}
	if name := quietGet(object, "name"); name != nil && goja.IsString(name) {
		return name.String()
	}
	return ""
}

// ConstructorName is FunctionName for an object's constructor.
func ConstructorName(object *goja.Object) string {
	return FunctionName(quietGet(object, "constructor"))
}

// quietGet reads a property, or returns nil if that would run a getter or a proxy's trap.
func quietGet(object *goja.Object, key string) goja.Value {
	for link := object; link != nil; link = link.Prototype() {
		if IsProxy(link) {
			return nil
		}
		if found, isAccessor := gojax.OwnProperty(link, key); isAccessor {
			return nil
		} else if found {
			break
		}
	}
	return object.Get(key)
}
