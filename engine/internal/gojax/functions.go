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
	strict := implementation(function).FieldByName("strict")
	return strict.IsValid() && !strict.Bool()
}

// NameFunction sets the name and the length of a function that goja has just made from one of Go's.
func NameFunction(function *goja.Object, name, length goja.Value) {
	l, base := open(function)
	values := *l.values.in(base)
	*valueOf(values["name"]), *valueOf(values["length"]) = name, length
}

// valueOf returns where a stored property that has attributes keeps its value, which is its first field.
func valueOf(property goja.Value) *goja.Value { return (*goja.Value)(AddressOf(property)) }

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
	program := implementation(function).FieldByName("prg")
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

// TextOf returns the source of a function that is neither a class nor a generator, or "".
func TextOf(function *goja.Object) string {
	if kind := kindOf(function); kind != "funcObject" && kind != "arrowFuncObject" && kind != "methodFuncObject" {
		return ""
	}
	return implementation(function).FieldByName("src").String()
}

// OwnProperty looks a property up without running a getter. goja's API has no descriptors.
func OwnProperty(object *goja.Object, key string) (found, isAccessor bool) {
	l, base := open(object)
	if !l.values.exists {
		return false, false
	}
	value, found := (*l.values.in(base))[unistring.String(key)]
	return found, isProperty(value) && reflect.ValueOf(value).Elem().FieldByName("accessor").Bool()
}

// isProperty tells a stored property that has attributes from a plain value.
func isProperty(stored goja.Value) bool {
	return stored != nil && reflect.TypeOf(stored).String() == "*goja.valueProperty"
}

// Form is how a function came about.
type Form int

// The forms. A Plain function is one of the function keyword.
const (
	OtherForm Form = iota
	Plain
	Bound
	Class
	Generator
)

// FormOf goes by the function itself, whatever its prototype says.
func FormOf(function *goja.Object) Form { return forms[kindOf(function)] }

var forms = map[string]Form{
	"funcObject": Plain, "boundFuncObject": Bound, "classFuncObject": Class, "generatorFuncObject": Generator, "generatorMethodFuncObject": Generator,
}
