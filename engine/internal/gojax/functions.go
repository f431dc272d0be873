package gojax

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// IsSloppy reports whether a function is written in JavaScript, and not in strict mode.
func IsSloppy(function *goja.Object) bool {
	strict := reflect.ValueOf(function).Elem().Field(0).Elem().Elem().FieldByName("strict")
	return strict.IsValid() && !strict.Bool()
}

// KeysHolding lists the plain properties of an object, other than elements, whose value is another. It runs no getter.
func KeysHolding(object, value *goja.Object) (keys []string) {
	if l, base := open(object); l.values.exists {
		for key, each := range *l.values.in(base) {
			if each == goja.Value(value) {
				keys = append(keys, key.String())
			}
		}
	}
	return keys
}

// FileOf returns the name of the program that a function is written in, or "".
func FileOf(function *goja.Object) string {
	program := reflect.ValueOf(function).Elem().Field(0).Elem().Elem().FieldByName("prg")
	if !program.IsValid() || program.IsNil() {
		return ""
	}
	return read[*file.File](program.Elem(), "src").Name()
}

// ListFirst moves those of some keys that an object has to the front. Only indexes stay before them.
func ListFirst(object *goja.Object, keys ...unistring.String) {
	object.Keys() // This sorts the indexes to the front.
	l, base := open(object)
	names := *l.names.in(base)
	rank := func(name unistring.String) int {
		if at := slices.Index(keys, name); at >= 0 {
			return at
		}
		return len(keys)
	}
	if first := slices.IndexFunc(names, func(name unistring.String) bool { return strings.Trim(string(name), "0123456789") != "" }); first >= 0 {
		slices.SortStableFunc(names[first:], func(a, b unistring.String) int { return rank(a) - rank(b) })
	}
}
