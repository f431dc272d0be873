package gojax

import (
	"reflect"
	"unsafe"

	"github.com/dop251/goja"
)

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
