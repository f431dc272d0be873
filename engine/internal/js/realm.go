// Package js holds the few operations on goja values that every part of the engine needs.
package js

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
)

// Native is a function written in Go. Its Arguments alias goja's stack: clone them to keep them.
type Native = func(goja.FunctionCall) goja.Value

var (
	nativeType = reflect.TypeFor[Native]()
	proxyType  = reflect.TypeFor[goja.Proxy]()
)

// Realm is a goja runtime with the intrinsics that were saved before any snippet ran.
type Realm struct {
	*goja.Runtime
	// Caught sees every exception before the engine hands it on.
	Caught func(goja.Value)
	// ErrorClass returns a built-in error constructor, such as "RangeError".
	ErrorClass func(name string) *goja.Object
	// NewError makes an error of the language, of such a class, from the words that V8 has for it today.
	NewError func(class, message string) *goja.Object
	// DescribeCallee shows a value that is no function as the host's errors do.
	DescribeCallee func(goja.Value) string
	// Made, if set, sees each function that Function or Class makes.
	Made func(goja.Value)
	// LastException is what Catch caught last. It knows where a value that is no error was thrown.
	LastException *goja.Exception

	// State is the slot of errors, dates, call sites and async generators.
	State Slot

	intrinsics map[string]*goja.Object
}

// Function makes a built-in function.
func (r *Realm) Function(name string, length int, body Native) *goja.Object {
	fn := r.ToValue(body).(*goja.Object)
	gojax.NameFunction(fn, r.ToValue(name), r.ToValue(length))
	return r.made(fn)
}

func (r *Realm) made(function *goja.Object) *goja.Object {
	if r.Made != nil {
		r.Made(function)
	}
	return function
}

// Rename sets the name of a function.
func (r *Realm) Rename(fn *goja.Object, name string) { HideReadOnly(fn, "name", r.ToValue(name)) }

// Method defines a built-in method on target.
func (r *Realm) Method(target *goja.Object, name string, length int, body Native) {
	Hide(target, name, r.Function(name, length, body))
}

// Hide defines a property that is writable and configurable but not enumerable.
func Hide(target *goja.Object, name string, value goja.Value) {
	Must(target.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// HideReadOnly is Hide for a property that is not writable, as the name of a function is.
func HideReadOnly(target *goja.Object, name string, value goja.Value) {
	Must(target.DefineDataProperty(name, value, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// Put defines a plain data property, whatever setters the prototype chain has.
func Put(target *goja.Object, name string, value goja.Value) {
	Must(target.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
}

// Must rethrows an error of goja's into the running script.
func Must(err error) {
	if err == nil {
		return
	}
	var thrown *goja.Exception
	if errors.As(err, &thrown) {
		panic(thrown)
	}
	panic(err)
}

// Callable returns v as a Go function whose throws propagate as panics, or nil.
func Callable(v goja.Value) Native {
	object, ok := v.(*goja.Object)
	if !ok {
		return nil
	}
	if object.ExportType() == nativeType {
		return object.Export().(Native)
	}
	call, ok := goja.AssertFunction(object)
	if !ok {
		return nil
	}
	return func(c goja.FunctionCall) goja.Value {
		result, err := call(c.This, c.Arguments...)
		Must(err)
		return result
	}
}

// Invoke calls fn, which must not be nil.
func Invoke(fn Native, this goja.Value, args ...goja.Value) goja.Value {
	return OrUndefined(fn(goja.FunctionCall{This: OrUndefined(this), Arguments: args}))
}

// Call calls a value, and throws a TypeError if it is no function.
func (r *Realm) Call(fn, this goja.Value, args ...goja.Value) goja.Value {
	call := Callable(fn)
	if call == nil {
		r.ThrowTypeError("%s is not a function", r.DescribeCallee(fn))
	}
	return Invoke(call, this, args...)
}

// Construct is the new operator.
func (r *Realm) Construct(constructor goja.Value, args ...goja.Value) *goja.Object {
	object, err := r.New(constructor, args...)
	Must(err)
	return object
}

// Catch runs body and returns what it threw, or nil.
func (r *Realm) Catch(body func()) goja.Value {
	exception := r.Try(body)
	if exception == nil {
		return nil
	}
	r.LastException = exception
	r.Caught(exception.Value())
	return exception.Value()
}

// ThrowTypeError does not return.
func (r *Realm) ThrowTypeError(format string, args ...any) {
	panic(r.NewError("TypeError", fmt.Sprintf(format, args...)))
}

// ToPrimitive is the specification's, with no preferred type.
func (r *Realm) ToPrimitive(value goja.Value) goja.Value {
	object, ok := value.(*goja.Object)
	if !ok {
		return value
	}
	if exotic := object.GetSymbol(goja.SymToPrimitive); !IsNullish(exotic) {
		value = r.Call(exotic, object, r.ToValue("default"))
	} else {
		for _, name := range []string{"valueOf", "toString"} {
			if _, isObject := value.(*goja.Object); isObject {
				if method := Callable(object.Get(name)); method != nil {
					value = Invoke(method, object)
				}
			}
		}
	}
	if _, isObject := value.(*goja.Object); isObject {
		r.ThrowTypeError("Cannot convert object to primitive value")
	}
	return value
}

// Array makes an array of the values.
func (r *Realm) Array(values []goja.Value) *goja.Object {
	items := make([]any, len(values))
	for i, value := range values {
		items[i] = value
	}
	return r.NewArray(items...)
}

// Items returns the elements of an array or an arguments object.
func Items(list goja.Value) []goja.Value {
	object := list.(*goja.Object)
	items := make([]goja.Value, object.Get("length").ToInteger())
	for i := range items {
		items[i] = OrUndefined(object.GetIdx(int64(i)))
	}
	return items
}

// Get reads a property; a missing one is undefined, where goja gives nil.
func Get(object *goja.Object, name string) goja.Value {
	return OrUndefined(object.Get(name))
}

// OrUndefined turns goja's nil for "absent" into undefined.
func OrUndefined(v goja.Value) goja.Value {
	if v == nil {
		return goja.Undefined()
	}
	return v
}

// IsNullish reports whether v is null, undefined or absent.
func IsNullish(v goja.Value) bool {
	return v == nil || goja.IsUndefined(v) || goja.IsNull(v)
}

// IsFunction reports whether typeof v is "function".
func IsFunction(v goja.Value) bool {
	_, ok := goja.AssertFunction(v)
	return ok
}

// IsProxy reports whether touching the object could run a trap.
func IsProxy(object *goja.Object) bool {
	return object.ExportType() == proxyType
}

// SourceText writes each lone surrogate of a string as an escape, since Go's strings cannot hold one.
func SourceText(value goja.Value) string {
	code, isString := value.(goja.String)
	if text := value.String(); !isString || !strings.ContainsRune(text, utf8.RuneError) {
		return text
	}
	var text strings.Builder
	for i := 0; i < code.Length(); i++ {
		unit := rune(code.CharAt(i))
		switch {
		case !utf16.IsSurrogate(unit):
			text.WriteRune(unit)
		case i+1 < code.Length() && utf16.DecodeRune(unit, rune(code.CharAt(i+1))) != utf8.RuneError:
			i++
			text.WriteRune(utf16.DecodeRune(unit, rune(code.CharAt(i))))
		default:
			fmt.Fprintf(&text, `\u%04x`, unit)
		}
	}
	return text.String()
}

// BuiltIn is a property of one of the language's objects.
type BuiltIn struct {
	Holder *goja.Object
	// Owner names the holder, such as "Array.prototype".
	Owner, Name string
	// Path is how code names the built-in.
	Path string
}
