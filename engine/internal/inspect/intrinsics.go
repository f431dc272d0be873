package inspect

import (
	"iter"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// intrinsics are the built-ins that goja's API has no equal of, taken before a snippet can replace them.
type intrinsics struct {
	reflectOwnKeys, reflectDescriptor, reflectHas goja.Value
	functionToString, stringify, seal             goja.Value
	parseInt, parseFloat                          goja.Value
	errorClass, rangeErrorClass                   goja.Value
	objectPrototype, functionPrototype            *goja.Object
	errorPrototype                                *goja.Object
	customSymbol                                  *goja.Symbol
}

func captureIntrinsics(rt *goja.Runtime) intrinsics {
	global := func(name string) *goja.Object { return rt.Get(name).ToObject(rt) }
	reflect, errorClass := global("Reflect"), global("Error")
	functionPrototype := global("parseInt").Prototype()
	custom, _ := Call(global("Symbol").Get("for"), nil, rt.ToValue("nodejs.util.inspect.custom")).(*goja.Symbol)
	return intrinsics{
		reflectOwnKeys:    reflect.Get("ownKeys"),
		reflectDescriptor: reflect.Get("getOwnPropertyDescriptor"),
		reflectHas:        reflect.Get("has"),
		functionToString:  functionPrototype.Get("toString"),
		stringify:         global("JSON").Get("stringify"),
		seal:              global("Object").Get("seal"),
		parseInt:          global("parseInt"),
		parseFloat:        global("parseFloat"),
		errorClass:        errorClass,
		rangeErrorClass:   global("RangeError"),
		objectPrototype:   reflect.Prototype(),
		functionPrototype: functionPrototype,
		errorPrototype:    errorClass.Get("prototype").ToObject(rt),
		customSymbol:      custom,
	}
}

// Call calls fn, which must be a function. What it throws propagates as a panic.
func Call(fn, this goja.Value, args ...goja.Value) goja.Value {
	callable, _ := goja.AssertFunction(fn)
	result, err := callable(this, args...)
	js.Must(err)
	return result
}

// Function returns a native function with the given name and length.
func Function(rt *goja.Runtime, name string, length int, body func(goja.FunctionCall) goja.Value) *goja.Object {
	fn := rt.ToValue(body).ToObject(rt)
	js.Must(fn.DefineDataProperty("name", rt.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	if length != 0 {
		js.Must(fn.DefineDataProperty("length", rt.ToValue(length), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	return fn
}

// get is v?.[name], where a primitive has no properties.
func get(v goja.Value, name string) goja.Value {
	if o, ok := v.(*goja.Object); ok {
		return js.OrUndefined(o.Get(name))
	}
	return goja.Undefined()
}

func isNullish(v goja.Value) bool { return goja.IsUndefined(v) || goja.IsNull(v) }

// descriptor is an own property. Its absent parts are undefined.
type descriptor struct {
	value, getter, setter goja.Value
	enumerable            bool
}

func dataDescriptor(value goja.Value, enumerable bool) descriptor {
	return descriptor{value, goja.Undefined(), goja.Undefined(), enumerable}
}

func (r *reflector) own(o *goja.Object, key goja.Value) (descriptor, bool) {
	d, ok := Call(r.reflectDescriptor, nil, o, key).(*goja.Object)
	if !ok {
		return dataDescriptor(goja.Undefined(), false), false
	}
	js.Must(d.SetPrototype(nil))
	return descriptor{get(d, "value"), get(d, "get"), get(d, "set"), get(d, "enumerable").ToBoolean()}, true
}

func (r *reflector) hasOwn(o *goja.Object, key goja.Value) bool {
	_, ok := r.own(o, key)
	return ok
}

func (r *reflector) has(o *goja.Object, key goja.Value) bool {
	return Call(r.reflectHas, nil, o, key).ToBoolean()
}

func (r *reflector) text(s string) goja.Value { return r.rt.ToValue(s) }

func (r *reflector) ownKeys(o *goja.Object) []goja.Value {
	list := Call(r.reflectOwnKeys, nil, o).ToObject(r.rt)
	keys := make([]goja.Value, list.Get("length").ToInteger())
	for n := range keys {
		keys[n] = list.GetIdx(int64(n))
	}
	return keys
}

func (r *reflector) onlyEnumerable(o *goja.Object, keys []goja.Value) []goja.Value {
	return slices.DeleteFunc(keys, func(key goja.Value) bool {
		d, _ := r.own(o, key)
		return !d.enumerable
	})
}

func indexOfKey(keys []goja.Value, name string) int {
	return slices.IndexFunc(keys, func(key goja.Value) bool { return goja.IsString(key) && key.String() == name })
}

// longestChain is where V8 gives up on a prototype chain, which proxies can make endless.
const longestChain = 100 * 1024

// chain yields o and then its prototypes.
func (r *reflector) chain(o *goja.Object) iter.Seq[*goja.Object] {
	return func(yield func(*goja.Object) bool) {
		for link, n := o, 0; link != nil && yield(link); link, n = link.Prototype(), n+1 {
			if n == longestChain {
				r.throwStackOverflow()
			}
		}
	}
}

func (r *reflector) inherits(o, prototype *goja.Object) bool {
	for link := range r.chain(o.Prototype()) {
		if link == prototype {
			return true
		}
	}
	return false
}
