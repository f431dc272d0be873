package js

import (
	"reflect"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// FunctionName returns the name of a function, or "". It runs no getter and no proxy's trap: a label must not change
// what the snippet does.
func FunctionName(fn goja.Value) string {
	object, ok := fn.(*goja.Object)
	if !ok {
		return ""
	}
	if name := quietGet(object, nameKey); name != nil && goja.IsString(name) {
		return name.String()
	}
	return ""
}

// ConstructorName is FunctionName for an object's constructor.
func ConstructorName(object *goja.Object) string {
	return FunctionName(quietGet(object, constructorKey))
}

// quietGet reads a property, or returns nil if that would run a getter or a proxy's trap.
func quietGet(object *goja.Object, key reflect.Value) goja.Value {
	for link := object; link != nil; link = link.Prototype() {
		if IsProxy(link) {
			return nil
		}
		if found, isAccessor := ownProperty(link, key); isAccessor {
			return nil
		} else if found {
			break
		}
	}
	return object.Get(key.String())
}

var (
	nameKey        = reflect.ValueOf(unistring.String("name"))
	constructorKey = reflect.ValueOf(unistring.String("constructor"))
	// propertyMaps holds, for each of goja's kinds of object, the index of its map of properties.
	propertyMaps sync.Map
)

// ownProperty looks at goja's private fields, because its Go API has no property descriptors.
func ownProperty(object *goja.Object, key reflect.Value) (found, isAccessor bool) {
	implementation := implementationOf(object)
	index, ok := propertyMaps.Load(implementation.Type())
	if !ok {
		field, _ := implementation.Type().FieldByName("values")
		if index = field.Index; field.Index != nil && field.Type.Kind() != reflect.Map {
			index = []int(nil)
		}
		propertyMaps.Store(implementation.Type(), index)
	}
	if index.([]int) == nil {
		return false, false
	}
	entry := implementation.FieldByIndex(index.([]int)).MapIndex(key)
	if !entry.IsValid() {
		return false, false
	}
	property := reflect.Indirect(entry.Elem())
	return true, property.Kind() == reflect.Struct && property.Type().Name() == "valueProperty" && property.FieldByName("accessor").Bool()
}

// implementationOf returns the private struct behind an object.
func implementationOf(object *goja.Object) reflect.Value {
	return reflect.ValueOf(object).Elem().Field(0).Elem().Elem()
}
