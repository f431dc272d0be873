package v8

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// Nullish returns an object on which any access throws the error that V8 throws for null or undefined.
func (e *Errors) Nullish(value goja.Value) goja.Value {
	read := func(key string) goja.Value {
		panic(e.NewError("TypeError", "Cannot read properties of "+value.String()+" (reading '"+key+"')"))
	}
	write := func(key string) bool {
		panic(e.NewError("TypeError", "Cannot set properties of "+value.String()+" (setting '"+key+"')"))
	}
	return e.ToValue(e.NewProxy(e.NewObject(), &goja.ProxyTrapConfig{
		Get:    func(_ *goja.Object, key string, _ goja.Value) goja.Value { return read(key) },
		GetSym: func(_ *goja.Object, key *goja.Symbol, _ goja.Value) goja.Value { return read(js.Describe(key)) },
		Set:    func(_ *goja.Object, key string, _, _ goja.Value) bool { return write(key) },
		SetSym: func(_ *goja.Object, key *goja.Symbol, _, _ goja.Value) bool { return write(js.Describe(key)) },
		DeleteProperty: func(*goja.Object, string) bool {
			panic(e.NewError("TypeError", "Cannot convert undefined or null to object"))
		},
	}))
}

// Destructure throws for an object pattern that met null or undefined in the source text given.
func (e *Errors) Destructure(value goja.Value, property, text string) {
	if property == "" {
		e.ThrowTypeError("Cannot destructure '%s' as it is %s.", text, value)
	}
	e.ThrowTypeError("Cannot destructure property '%s' of '%s' as it is %s.", property, text, value)
}

// Iterating is told of a value just before it is iterated, and of the message if that is impossible.
// It does not look at an object, since a getter or a proxy would notice.
func (e *Errors) Iterating(value, message goja.Value) {
	if js.IsNullish(value) {
		e.ThrowTypeError("%s", message)
	}
	e.notIterable = message
}
