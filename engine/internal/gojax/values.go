package gojax

import (
	"reflect"
	"unsafe"

	"github.com/dop251/goja"
)

// Array is the storage of an array that is not sparse.
type Array struct{ private reflect.Value }

// ArrayOf reports false for any other object.
func ArrayOf(object *goja.Object) (Array, bool) {
	return Array{implementation(object)}, kindOf(object) == "arrayObject"
}

// Values may be shorter than Length, and have nil for a hole.
func (a Array) Values() []goja.Value { return read[[]goja.Value](a.private, "values") }

// Length is the property.
func (a Array) Length() int { return int(read[uint32](a.private, "length")) }

// IsExtensible is as Object.isExtensible has it.
func (a Array) IsExtensible() bool { return read[bool](a.private, "extensible") }

// IsDense reports whether each element is there, as a plain value.
func (a Array) IsDense() bool {
	return len(a.Values()) == a.Length() && read[int](a.private, "objCount") == a.Length() && read[int](a.private, "propValueCount") == 0
}

// SetValues gives an array that has no elements all of them at once.
func (a Array) SetValues(values []goja.Value) {
	*address[[]goja.Value](a.private, "values"), *address[int](a.private, "objCount") = values, len(values)
	*address[uint32](a.private, "length") = uint32(len(values))
}

var floatType = reflect.TypeOf(goja.NaN())

// IsFloat reports whether goja holds a number as a float, which it may do with a whole one too.
func IsFloat(value goja.Value) bool { return reflect.TypeOf(value) == floatType }

// AsFloat returns a number that is held so.
func AsFloat(number float64) goja.Value {
	return reflect.ValueOf(number).Convert(floatType).Interface().(goja.Value)
}

// A goja.Value is an interface, so a number in one lies at an address, and keeps it while it is only passed on or stored.
// That lets a table say something of one number and not of its equals, while JavaScript cannot tell them apart.

// Address is where a value lies. It keeps the value alive.
type Address unsafe.Pointer

// AddressOf returns the second word of the interface.
func AddressOf(value goja.Value) Address { return (*[2]Address)(unsafe.Pointer(&value))[1] }

// Apart returns the same number at an address of its own. A BigInt that has just been made has one already.
func Apart(number goja.Value) goja.Value {
	fresh := reflect.New(reflect.TypeOf(number)).Elem()
	fresh.Set(reflect.ValueOf(number))
	return fresh.Interface().(goja.Value)
}
