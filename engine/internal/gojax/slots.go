package gojax

import (
	"reflect"
	"strings"

	"github.com/dop251/goja"
)

// These stand in for V8's internal slots, which an inspector shows and goja's API does not.

// kindOf names the private struct behind an object, such as "arrayObject".
func kindOf(o *goja.Object) string { return implementation(o).Type().Name() }

var brands = map[string]string{
	"errorObject": "Error", "dateObject": "Date", "regexpObject": "RegExp", "proxyObject": "Proxy", "generatorObject": "Generator",
	"mapObject": "Map", "setObject": "Set", "weakMapObject": "WeakMap", "weakSetObject": "WeakSet",
	"mapIterObject": "Map Iterator", "setIterObject": "Set Iterator", "arrayBufferObject": "ArrayBuffer", "dataViewObject": "DataView",
}

// BrandOf says what an object is by its internal slots, such as "Map" or "Uint8Array". It is "" for an ordinary object,
// an array, a function and a wrapper.
func BrandOf(o *goja.Object) string {
	if !IsTypedArray(o) {
		return brands[kindOf(o)]
	}
	name := implementation(o).FieldByName("typedArray").Elem().Type().Elem().Name()
	return strings.ToUpper(name[:1]) + name[1:]
}

// IsTypedArray is false for a DataView.
func IsTypedArray(o *goja.Object) bool { return kindOf(o) == "typedArrayObject" }

// Unbox returns the primitive inside a wrapper object, or nil.
func Unbox(o *goja.Object) goja.Value {
	switch impl := implementation(o); impl.Type().Name() {
	case "primitiveValueObject":
		return read[goja.Value](impl, "pValue")
	case "stringObject":
		return read[goja.String](impl, "value")
	}
	return nil
}

// TypedArrayLength is 0 once the buffer is detached.
func TypedArrayLength(o *goja.Object) int {
	impl := implementation(o)
	if impl.FieldByName("viewedArrayBuf").Elem().FieldByName("detached").Bool() {
		return 0
	}
	return int(impl.FieldByName("length").Int())
}

// HasOnlyElements reports that an array has no named property but its length, without listing a million indices.
func HasOnlyElements(o *goja.Object) bool {
	switch impl := implementation(o); impl.Type().Name() {
	case "arrayObject", "sparseArrayObject":
		return impl.FieldByName("propNames").Len() == 1
	case "typedArrayObject":
		return impl.FieldByName("propNames").Len() == 0
	}
	return false
}

// RegExpLiteral spells a regular expression from its internal slots.
func RegExpLiteral(o *goja.Object) string {
	impl := implementation(o)
	text := "/" + read[goja.String](impl, "source").String() + "/"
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

// StoredEntries lists a map or a set.
func StoredEntries(o *goja.Object) []Entry {
	yields := yieldsKeys
	if kindOf(o) == "mapObject" {
		yields = yieldsPairs
	}
	return entriesFrom(implementation(o).FieldByName("m").Elem().FieldByName("iterFirst"), yields)
}

// RemainingEntries lists what the iterator of a map or a set has yet to yield, without advancing it.
func RemainingEntries(o *goja.Object) (entries []Entry, pairs bool) {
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
		key, value := read[goja.Value](node.Elem(), "key"), read[goja.Value](node.Elem(), "value")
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
