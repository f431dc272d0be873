package js

import (
	_ "embed"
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
	r := &Realm{Runtime: goja.New(), Caught: func(goja.Value) {}, DescribeCallee: Describe}
	// goja would read any local file that a sourceMappingURL comment names, in eval too.
	r.SetParserOptions(parser.WithDisableSourceMaps)
	setUp, err := r.RunProgram(bootstrap())
	Must(err)
	r.intrinsics = r.Call(setUp, nil).(*goja.Object)
	r.State = r.NewSlot()
	return r
}

// Intrinsic returns a built-in as it was before any snippet could replace it.
func (r *Realm) Intrinsic(name string) *goja.Object {
	return r.intrinsics.Get(name).(*goja.Object)
}

// SetIntrinsic records the engine's replacement for a built-in.
func (r *Realm) SetIntrinsic(name string, value *goja.Object) {
	Put(r.intrinsics, name, value)
}

// Opaque lets a Go struct that embeds it travel through JavaScript variables and private fields
// as a value. It must never reach a snippet.
type Opaque struct{ goja.Value }

// NewOpaque returns an Opaque that is ready to embed.
func NewOpaque() Opaque { return Opaque{goja.Undefined()} }

// Slot is a private field. It gives an object internal state that scripts cannot see, and that dies with the object.
type Slot struct {
	realm     *Realm
	read, add Native
}

// NewSlot makes one that no object has yet. It costs nothing until it is used.
func (r *Realm) NewSlot() Slot { return Slot{realm: r} }

// Add may be called once for an object.
func (s *Slot) Add(object *goja.Object, state goja.Value) {
	if s.add == nil {
		functions := Items(s.realm.Call(s.realm.Intrinsic("newSlot"), nil))
		s.read, s.add = Callable(functions[0]), Callable(functions[1])
	}
	Invoke(s.add, nil, object, state)
}

// Of returns the state of v. That is undefined or nil if it has none.
func (s *Slot) Of(v goja.Value) goja.Value {
	// goja throws at a look for a private field in a host's dynamic object.
	if object, ok := v.(*goja.Object); !ok || s.read == nil || isDynamic(object) {
		return nil
	}
	return Invoke(s.read, nil, v)
}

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
	class := r.Call(r.Intrinsic("newClass"), nil, adapter, r.ToValue(parent)).(*goja.Object)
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
