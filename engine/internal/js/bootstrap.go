package js

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"evloop/engine/internal/gojax"
)

//go:embed bootstrap.js
var bootstrapSource string

// BootstrapName is the source name of stack frames that belong to the engine itself.
const BootstrapName = "%bootstrap"

// ClassMark is in the source text of every constructor that Class makes.
const ClassMark = "%built-in class"

var bootstrap = sync.OnceValue(func() *goja.Program {
	return goja.MustCompile(BootstrapName, bootstrapSource, true)
})

// NewRealm makes a fresh runtime.
func NewRealm() *Realm {
	r := &Realm{Runtime: goja.New(), Caught: func(goja.Value) {}, DescribeCallee: Describe, intrinsics: make(map[string]*goja.Object, 16)}
	// goja would read any local file that a sourceMappingURL comment names, in eval too.
	r.SetParserOptions(parser.WithDisableSourceMaps)
	r.State = r.NewSlot()
	intrinsics, err := r.RunProgram(bootstrap())
	Must(err)
	for _, name := range intrinsics.(*goja.Object).Keys() {
		r.intrinsics[name] = intrinsics.(*goja.Object).Get(name).(*goja.Object)
	}
	return r
}

// lazyIntrinsics lists the globals that are not made until they are touched, and what is saved of each:
// some of its members or, under its own name, itself.
var lazyIntrinsics = map[string][]string{
	"Reflect": {"construct", "deleteProperty", "getOwnPropertyDescriptor", "has", "ownKeys", "set"}, "JSON": {"stringify"},
	"RangeError": {"RangeError"}, "parseFloat": {"parseFloat"}, "parseInt": {"parseInt"},
}

// Intrinsic returns a built-in as it was before any snippet could replace it.
func (r *Realm) Intrinsic(name string) *goja.Object {
	if saved := r.intrinsics[name]; saved != nil {
		return saved
	}
	for global, names := range lazyIntrinsics {
		if slices.Contains(names, name) {
			r.SaveIntrinsics(global)
		}
	}
	return r.intrinsics[name]
}

// SaveIntrinsics must be called on the first touch of each global, before anything changes it.
func (r *Realm) SaveIntrinsics(global string) {
	for _, name := range lazyIntrinsics[global] {
		value := r.GlobalObject().Get(global)
		// If that was the first touch, it has led here too, and the value may have been changed since.
		if r.intrinsics[name] != nil {
			return
		}
		if name != global {
			value = value.(*goja.Object).Get(name)
		}
		r.intrinsics[name] = value.(*goja.Object)
	}
}

// SetIntrinsic records the engine's replacement for a built-in.
func (r *Realm) SetIntrinsic(name string, value *goja.Object) { r.intrinsics[name] = value }

// Opaque lets a Go struct that embeds it travel through JavaScript variables and slots
// as a value. It must never reach a snippet.
type Opaque struct{ goja.Value }

// NewOpaque returns an Opaque that is ready to embed.
func NewOpaque() Opaque { return Opaque{goja.Undefined()} }

// ClassCall is a call of a built-in class. Without new, NewTarget and This are nil.
type ClassCall struct {
	NewTarget, This *goja.Object
	Arguments       []goja.Value
}

// Argument returns the argument at index i, or undefined.
func (c ClassCall) Argument(i int) goja.Value {
	return goja.FunctionCall{Arguments: c.Arguments}.Argument(i)
}

// Class makes a built-in constructor with the given prototype. Its parent may be nil.
func (r *Realm) Class(name string, length int, prototype, parent *goja.Object, body func(ClassCall) goja.Value) *goja.Object {
	adapter := r.ToValue(func(c goja.FunctionCall) goja.Value {
		call := ClassCall{Arguments: Items(c.Argument(2))}
		if newTarget, ok := c.Argument(0).(*goja.Object); ok && gojax.CallerOwnsNewTarget(r.Runtime) {
			call.NewTarget, call.This = newTarget, c.Argument(1).(*goja.Object)
		}
		return body(call)
	})
	class := r.Call(r.Intrinsic("newClass"), nil, r.made(adapter.(*goja.Object))).(*goja.Object)
	if parent != nil {
		Must(class.SetPrototype(parent))
	}
	r.Rename(class, name)
	HideReadOnly(class, "length", r.ToValue(length))
	Must(class.DefineDataProperty("prototype", prototype, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	Hide(prototype, "constructor", class)
	return class
}

// Tag sets the Symbol.toStringTag of a prototype.
func (r *Realm) Tag(prototype *goja.Object, tag string) {
	Must(prototype.DefineDataPropertySymbol(goja.SymToStringTag, r.ToValue(tag), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// OwnValue returns an own data property without running a getter, or nil.
func (r *Realm) OwnValue(object *goja.Object, key goja.Value) goja.Value {
	descriptor, ok := r.Call(r.Intrinsic("getOwnPropertyDescriptor"), nil, object, key).(*goja.Object)
	if !ok {
		return nil
	}
	return descriptor.Get("value")
}
