package web

import (
	"reflect"

	"github.com/dop251/goja"

	"evloop/engine"
)

// Export reads one export of a built-in library.
func Export(realm engine.Realm, library, name string) goja.Value {
	return realm.Require(library).(*goja.Object).Get(name)
}

// CallExport calls a function of a built-in library.
func CallExport(realm engine.Realm, library, function string, args ...goja.Value) goja.Value {
	return realm.Call(Export(realm, library, function), nil, args...)
}

// Native is the exports of a library that is written in Go. Its values are whatever goja's ToValue takes.
type Native map[string]any

// In makes the object that engine.Hooks.Native returns.
func (n Native) In(realm engine.Realm) *goja.Object {
	realm.Runtime().SetFieldNameMapper(opaque{})
	exports := realm.Runtime().NewObject()
	for name, value := range n {
		Must(exports.Set(name, value))
	}
	return exports
}

// Accounted marks the named functions for a loose run: they use no state that events share, or note all that they do.
func (n Native) Accounted(footprint *engine.Footprint, names ...string) Native {
	if footprint == nil {
		return n
	}
	for _, name := range names {
		function := reflect.ValueOf(n[name])
		n[name] = reflect.MakeFunc(function.Type(), func(arguments []reflect.Value) []reflect.Value {
			footprint.Accounted()
			return function.Call(arguments)
		}).Interface()
	}
	return n
}

// opaque hides the fields and methods of the Go values that libraries hold, such as a socket, since a snippet can get at those.
type opaque struct{}

func (opaque) FieldName(reflect.Type, reflect.StructField) string { return "" }
func (opaque) MethodName(reflect.Type, reflect.Method) string     { return "" }

// Must throws what defining or setting a property threw.
func Must(err error) {
	if err != nil {
		panic(err)
	}
}
