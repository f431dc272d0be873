package touches

import (
	"math"
	"strconv"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/gojax"
)

// key names a part of an object: a property, a private field or an entry of a collection.
type key struct {
	gojax.Key
	space space
	// object is the key of an entry.
	object *goja.Object
}

type space uint8

const (
	properties space = iota
	privateFields
	entries
	// primitiveEntries are those whose key is neither a string, a symbol nor an object.
	primitiveEntries
)

var (
	lengthKey    = named("length")
	prototypeKey = named("prototype")
	// sizeKey is the count of a collection's entries.
	sizeKey = key{Key: gojax.Key{Name: "size"}, space: primitiveEntries}
)

func named(name string) key { return keyOfName(unistring.NewFromString(name)) }

func symbolic(symbol *goja.Symbol) key { return key{Key: gojax.Key{Symbol: symbol}} }

func keyOfName(name unistring.String) key {
	if name != "" && '0' <= name[0] && name[0] <= '9' && (name[0] != '0' || name == "0") {
		if index, err := strconv.ParseUint(string(name), 10, 32); err == nil && index < math.MaxUint32 {
			return key{Key: gojax.Key{Index: uint32(index), IsIndex: true}}
		}
	}
	return key{Key: gojax.Key{Name: name}}
}

// propertyKey reports false for an object, which only running code can convert.
func propertyKey(value goja.Value) (k key, ok bool) {
	if index, isInteger := gojax.Integer(value); isInteger && 0 <= index && index < math.MaxUint32 {
		return key{Key: gojax.Key{Index: uint32(index), IsIndex: true}}, true
	}
	switch v := value.(type) {
	case *goja.Object:
		return k, false
	case *goja.Symbol:
		return symbolic(v), true
	case goja.String:
		return keyOfName(gojax.NameOf(v)), true
	}
	return named(value.String()), true
}

// entryKey may give two keys for the same, such as 1 and 1n, which only makes more conflicts.
func entryKey(value goja.Value) key {
	switch v := value.(type) {
	case *goja.Object:
		return key{object: v, space: entries}
	case *goja.Symbol:
		return key{Key: gojax.Key{Symbol: v}, space: entries}
	case goja.String:
		return key{Key: gojax.Key{Name: gojax.NameOf(v)}, space: entries}
	}
	return key{Key: gojax.Key{Name: unistring.String(value.String())}, space: primitiveEntries}
}

// hashOf is equal for equal primitives. It reports false for any value that it cannot tell from all others at little cost.
func hashOf(value goja.Value) (hash uint64, ok bool) {
	const longestText = 64
	switch text, isText := value.(goja.String); {
	case isText && text.Length() <= longestText:
		return fingerprint.MixText(1, string(gojax.NameOf(text))), true
	case goja.IsNumber(value):
		return fingerprint.Mix(2, math.Float64bits(value.ToFloat())), true
	case goja.IsUndefined(value), goja.IsNull(value), gojax.IsBoolean(value):
		return fingerprint.MixText(3, value.String()), true
	}
	return 0, false
}

// isSameMark reports whether two values are the same object, truth value, null or undefined. Numbers are left to counters.
func isSameMark(x, y goja.Value) bool {
	_, isObject := x.(*goja.Object)
	return (isObject || gojax.IsBoolean(x) || goja.IsNull(x) || goja.IsUndefined(x)) && x == y
}
