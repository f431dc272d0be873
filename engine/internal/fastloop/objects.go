package fastloop

import (
	"reflect"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
)

// sourceOf returns the file and text of a plain function written in JavaScript.
func sourceOf(function *goja.Object) (file, text string) {
	if text = gojax.TextOf(function); text != "" {
		file = gojax.FileOf(function)
	}
	return file, text
}

// isOrdinary reports whether an object can be looked at without running a trap.
func isOrdinary(object *goja.Object) bool {
	exported := object.ExportType()
	return !js.IsProxy(object) && (exported == nil || exported.Kind() != reflect.Pointer)
}

// describe returns the descriptor of an own property, or nil.
func (r *Runner) describe(object *goja.Object, name string) *goja.Object {
	if !isOrdinary(object) {
		return nil
	}
	descriptor, _ := r.Realm.Call(r.Realm.Intrinsic("getOwnPropertyDescriptor"), nil, object, r.Realm.ToValue(name)).(*goja.Object)
	if descriptor != nil {
		js.Must(descriptor.SetPrototype(nil))
	}
	return descriptor
}

// property returns the value of a property if reading it has no effect, and otherwise nil.
func (r *Runner) property(holder goja.Value, name string) (value goja.Value) {
	for object, _ := holder.(*goja.Object); object != nil && isOrdinary(object); object = object.Prototype() {
		descriptor := r.describe(object, name)
		if descriptor == nil {
			continue
		}
		getter, isAccessor := descriptor.Get("get").(*goja.Object)
		if !isAccessor {
			return descriptor.Get("value")
		}
		if file, _ := sourceOf(getter); r.Engine.HasPureGetters(file) {
			// If it throws, goja will come to do so too.
			_ = r.Realm.Try(func() { value = r.Realm.Call(getter, holder) })
		}
		return value
	}
	return nil
}
