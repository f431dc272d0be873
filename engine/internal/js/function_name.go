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
	for link := object; link != nil; link = link.Prototype() {
		if IsProxy(link) {
			return ""
		}
		if found, isAccessor := ownName(link); isAccessor {
			return ""
		} else if found {
			break
		}
	}
	if name := object.Get("name"); name != nil && goja.IsString(name) {
		return name.String()
	}
	return ""
}

var (
	nameKey = reflect.ValueOf(unistring.String("name"))
	// propertyMaps holds, for each of goja's kinds of object, the index of its map of properties.
	propertyMaps sync.Map
)

// ownName looks at goja's private fields, because its Go API has no property descriptors.
func ownName(object *goja.Object) (found, isAccessor bool) {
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
	entry := implementation.FieldByIndex(index.([]int)).MapIndex(nameKey)
	if !entry.IsValid() {
		return false, false
	}
	property := reflect.Indirect(entry.Elem())
	return true, property.Kind() == reflect.Struct && property.Type().Name() == "valueProperty" && property.FieldByName("accessor").Bool()
}
