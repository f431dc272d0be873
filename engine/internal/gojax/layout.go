// Package gojax does what goja's API does not offer, through the private fields of its objects. Each field is found
// by its name and checked by its type, so an upgrade of goja that moves one fails this package's tests.
package gojax

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// Call is the way into a function that is written in Go.
type Call = func(goja.FunctionCall) goja.Value

// Construct is the way into it for the new operator.
type Construct = func(args []goja.Value, newTarget *goja.Object) *goja.Object

// Step is the way into a built-in iterator for a loop. It gives the next value, if there is one.
type Step = func(sent goja.Value) (value goja.Value, exists bool)

// field is where a field of type T lies in one of goja's kinds of object, if that kind has it.
type field[T any] struct {
	offset uintptr
	exists bool
}

// in returns nil if the kind of object lacks the field.
func (f field[T]) in(object unsafe.Pointer) *T {
	if !f.exists {
		return nil
	}
	return (*T)(unsafe.Add(object, f.offset))
}

// or returns the zero value if the kind of object lacks the field.
func (f field[T]) or(object unsafe.Pointer) (value T) {
	if f.exists {
		value = *f.in(object)
	}
	return value
}

type layout struct {
	values    field[map[unistring.String]goja.Value]
	names     field[[]unistring.String]
	template  field[*template]
	call      field[Call]
	construct field[Construct]
	// An array has a length, a typed array a count, and a buffer its bytes. A Map or a Set has entries.
	length   field[uint32]
	count    field[int]
	bytes    field[[]byte]
	entries  field[unsafe.Pointer]
	elements field[[]goja.Value]
	// entryCount lies within entries.
	entryCount field[int]
	nature     Nature
	// stepper is the shortcut by which goja advances a built-in iterator.
	stepper field[func(*goja.Object) Step]
}

// layouts holds a *layout for each reflect.Type.
var layouts sync.Map

// implementation returns the private struct behind an object.
func implementation(object *goja.Object) reflect.Value {
	return reflect.ValueOf(object).Elem().Field(0).Elem().Elem()
}

// exposed lets a private value be read and set.
func exposed(private reflect.Value) reflect.Value {
	return reflect.NewAt(private.Type(), private.Addr().UnsafePointer()).Elem()
}

// address returns where a private field lies. It panics if that is missing or has another type.
func address[T any](of reflect.Value, name string) *T {
	return exposed(of.FieldByName(name)).Addr().Interface().(*T)
}

func read[T any](of reflect.Value, name string) T { return *address[T](of, name) }

// open is implementation for what must be quick.
func open(object *goja.Object) (*layout, unsafe.Pointer) {
	private := reflect.ValueOf(object).Elem().Field(0).Elem()
	found, ok := layouts.Load(private.Type())
	if !ok {
		found = newLayout(private.Type().Elem())
		layouts.Store(private.Type(), found)
	}
	return found.(*layout), private.UnsafePointer()
}

func newLayout(kind reflect.Type) *layout {
	l := &layout{
		values: find[map[unistring.String]goja.Value](kind, "values"), names: find[[]unistring.String](kind, "propNames"),
		call: find[Call](kind, "f"), construct: find[Construct](kind, "construct"),
		length: find[uint32](kind, "length"), count: find[int](kind, "length"), bytes: find[[]byte](kind, "data"),
		elements: find[[]goja.Value](kind, "values"), nature: natureOf(kind),
		stepper: find[func(*goja.Object) Step](kind, "getNextResult"),
	}
	if offset, pointer := locate(kind, "tmpl"); pointer != nil {
		checkLayout(pointer.Elem(), reflect.TypeFor[template]())
		l.template = field[*template]{offset, true}
	}
	if offset, pointer := locate(kind, "m"); pointer != nil && pointer.Kind() == reflect.Pointer {
		l.entryCount = find[int](pointer.Elem(), "size")
		l.entries = field[unsafe.Pointer]{offset, l.entryCount.exists}
	}
	return l
}

func find[T any](kind reflect.Type, name string) field[T] {
	offset, actual := locate(kind, name)
	return field[T]{offset, actual == reflect.TypeFor[T]()}
}

// locate gives a nil type for a field that is missing, or is not within the struct itself.
func locate(kind reflect.Type, name string) (offset uintptr, actual reflect.Type) {
	found, ok := kind.FieldByName(name)
	if !ok {
		return 0, nil
	}
	for _, index := range found.Index {
		if kind.Kind() != reflect.Struct {
			return 0, nil
		}
		offset, kind = offset+kind.Field(index).Offset, kind.Field(index).Type
	}
	return offset, kind
}

// checkLayout panics unless a struct of ours has the fields of one of goja's. An unsafe.Pointer stands for any pointer.
func checkLayout(actual, ours reflect.Type) {
	if checkFields(actual, ours); actual.Size() != ours.Size() {
		panic("goja's " + actual.Name() + " has another size")
	}
}

// checkFields is checkLayout for a struct of ours that may end sooner.
func checkFields(actual, ours reflect.Type) {
	same := true
	for field := range ours.Fields() {
		if field.Name == "_" {
			continue
		}
		theirs, ok := actual.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, field.Name) })
		same = same && ok && theirs.Offset == field.Offset && theirs.Type.Size() == field.Type.Size() &&
			(theirs.Type.Kind() == field.Type.Kind() || field.Type.Kind() == reflect.UnsafePointer)
	}
	if !same {
		panic("goja's " + actual.Name() + " has another layout")
	}
}

// Intercept changes what a call of a built-in function does. It stays the same object, and adds no frame to a stack.
// Any other value is left alone.
func Intercept(function goja.Value, around func(Call) Call) {
	if object, ok := function.(*goja.Object); ok {
		l, base := open(object)
		if call := l.call.in(base); call != nil && *call != nil {
			*call = around(*call)
		}
	}
}

// InterceptNew is Intercept for the new operator.
func InterceptNew(class goja.Value, around func(Construct) Construct) {
	if object, ok := class.(*goja.Object); ok {
		l, base := open(object)
		if construct := l.construct.in(base); construct != nil && *construct != nil {
			*construct = around(*construct)
		}
	}
}

// InterceptSteps is Intercept for the shortcut past the next method of a built-in iterator. It reports whether the function is one.
func InterceptSteps(function *goja.Object, around func(iterator *goja.Object, step Step) Step) bool {
	l, base := open(function)
	if stepper := l.stepper.in(base); stepper != nil {
		original := *stepper
		*stepper = func(iterator *goja.Object) Step {
			if step := original(iterator); step != nil {
				return around(iterator, step)
			}
			return nil
		}
	}
	return l.stepper.exists
}

// Size counts the characters, elements, bytes, entries or properties of a value, and runs no getter or trap.
func Size(value goja.Value) int {
	if text, ok := value.(goja.String); ok {
		return text.Length()
	}
	object, ok := value.(*goja.Object)
	if !ok || object == nil {
		return 0
	}
	switch l, base := open(object); {
	case l.length.exists:
		return int(*l.length.in(base))
	case l.count.exists:
		return *l.count.in(base)
	case l.bytes.exists:
		return len(*l.bytes.in(base))
	case l.entries.exists:
		return *l.entryCount.in(*l.entries.in(base))
	case l.names.exists:
		return len(*l.names.in(base))
	}
	return 0
}

// MoveToFront lists a property of an array first behind its length, if it has that property.
func MoveToFront(array *goja.Object, name unistring.String) {
	if l, base := open(array); l.length.exists {
		names := *l.names.in(base)
		if at := slices.Index(names, name); at > 1 {
			copy(names[2:], names[1:at])
			names[1] = name
		}
	}
}

// HasOnlyProperties reports whether Size counts an object's properties.
func HasOnlyProperties(object *goja.Object) bool {
	l, _ := open(object)
	return !l.length.exists && !l.count.exists && !l.bytes.exists && !l.entries.exists
}

// Elements returns a copy of the elements of an array or a typed array, and runs no getter or trap.
func Elements(object *goja.Object) []goja.Value {
	l, base := open(object)
	if l.elements.exists {
		return slices.DeleteFunc(slices.Clone(*l.elements.in(base)), func(element goja.Value) bool {
			return element == nil || isProperty(element)
		})
	}
	var elements []goja.Value
	for i := 0; l.count.exists && i < *l.count.in(base); i++ {
		elements = append(elements, object.GetIdx(int64(i)))
	}
	return elements
}
