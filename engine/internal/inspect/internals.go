package inspect

import (
	"reflect"
	"strings"

	"github.com/dop251/goja"
)

// This file holds the inspector's reads of goja's private fields. They stand in for V8's internal slots, which goja's
// API does not show. The recorded cases of formatting fail when an upgrade of goja moves one.

// implementation returns the struct behind an object.
func implementation(o *goja.Object) reflect.Value {
	return reflect.ValueOf(o).Elem().Field(0).Elem().Elem()
}

func implementationName(o *goja.Object) string { return implementation(o).Type().Name() }

// privateValue reads a private field that holds a goja.Value, which may be nil.
func privateValue(field reflect.Value) goja.Value {
	v, _ := reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Interface().(goja.Value)
	return v
}

// unbox returns the primitive inside a wrapper object, or nil.
func unbox(o *goja.Object) goja.Value {
	switch impl := implementation(o); impl.Type().Name() {
	case "primitiveValueObject":
		return privateValue(impl.FieldByName("pValue"))
	case "stringObject":
		return privateValue(impl.FieldByName("value"))
	}
	return nil
}

// typedArrayName returns a name such as "Uint8Array", or "" for any other object.
func typedArrayName(o *goja.Object) string {
	impl := implementation(o)
	if impl.Type().Name() != "typedArrayObject" {
		return ""
	}
	name := impl.FieldByName("typedArray").Elem().Type().Elem().Name()
	return strings.ToUpper(name[:1]) + name[1:]
}

func typedArrayLength(o *goja.Object) int {
	impl := implementation(o)
	if impl.FieldByName("viewedArrayBuf").Elem().FieldByName("detached").Bool() {
		return 0
	}
	return int(impl.FieldByName("length").Int())
}

// hasOnlyElements reports that an array has no named property but its length, without listing a million indices.
func hasOnlyElements(o *goja.Object) bool {
	switch impl := implementation(o); impl.Type().Name() {
	case "arrayObject", "sparseArrayObject":
		return impl.FieldByName("propNames").Len() == 1
	case "typedArrayObject":
		return impl.FieldByName("propNames").Len() == 0
	}
	return false
}

// isSloppyFunction reports whether o was made by the function keyword outside strict mode.
func isSloppyFunction(o *goja.Object) bool {
	impl := implementation(o)
	return impl.Type().Name() == "funcObject" && !impl.FieldByName("strict").Bool()
}

// regExpLiteral spells a regular expression from its internal slots.
func regExpLiteral(o *goja.Object) string {
	impl := implementation(o)
	text := "/" + privateValue(impl.FieldByName("source")).String() + "/"
	for n, flag := range []string{"global", "ignoreCase", "multiline", "dotAll", "unicode", "sticky"} {
		if impl.FieldByName("pattern").Elem().FieldByName(flag).Bool() {
			text += "gimsuy"[n : n+1]
		}
	}
	return text
}

// Entry is a member of a collection. Key is nil unless the collection holds pairs.
type Entry struct{ Key, Value goja.Value }

// What an iterator yields, numbered as in goja.
const (
	yieldsKeys = iota
	yieldsValues
	yieldsPairs
)

// storedEntries lists a map or a set.
func storedEntries(o *goja.Object) []Entry {
	yields := yieldsKeys
	if implementationName(o) == "mapObject" {
		yields = yieldsPairs
	}
	return entriesFrom(implementation(o).FieldByName("m").Elem().FieldByName("iterFirst"), yields)
}

func storedSize(o *goja.Object) int {
	return int(implementation(o).FieldByName("m").Elem().FieldByName("size").Int())
}

// remainingEntries lists what the iterator of a map or a set has yet to yield, without advancing it.
func remainingEntries(o *goja.Object) (entries []Entry, pairs bool) {
	impl := implementation(o)
	yields := int(impl.FieldByName("kind").Int())
	pairs = yields == yieldsPairs
	iterator := impl.FieldByName("iter")
	if iterator.IsNil() || iterator.Elem().FieldByName("m").IsNil() {
		return nil, pairs
	}
	// The entry last yielded may have been deleted since, which clears its key.
	last := iterator.Elem().FieldByName("cur")
	for !last.IsNil() && last.Elem().FieldByName("key").IsNil() {
		last = last.Elem().FieldByName("iterPrev")
	}
	next := iterator.Elem().FieldByName("m").Elem().FieldByName("iterFirst")
	if !last.IsNil() {
		next = last.Elem().FieldByName("iterNext")
	}
	return entriesFrom(next, yields), pairs
}

func entriesFrom(node reflect.Value, yields int) (entries []Entry) {
	for ; !node.IsNil(); node = node.Elem().FieldByName("iterNext") {
		key, value := privateValue(node.Elem().FieldByName("key")), privateValue(node.Elem().FieldByName("value"))
		if value == nil || yields == yieldsKeys { // a set stores only keys
			value = key
		}
		if yields != yieldsPairs {
			key = nil
		}
		entries = append(entries, Entry{key, value})
	}
	return entries
}
