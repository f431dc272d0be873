package inspect

import (
	"iter"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
)

// reflector asks objects what they are and what they hold.
type reflector struct {
	*setting
	// wellKnown is built when first needed.
	wellKnown map[*goja.Object]string
}

// intrinsics are what the inspector compares with, taken before a snippet can replace them.
type intrinsics struct {
	objectPrototype, functionPrototype, errorPrototype *goja.Object
	customSymbol                                       *goja.Symbol
}

func captureIntrinsics(rt *js.Realm) intrinsics {
	functionPrototype := rt.Intrinsic("functionToString").Prototype()
	custom, _ := rt.Call(rt.Get("Symbol").(*goja.Object).Get("for"), nil, rt.ToValue("nodejs.util.inspect.custom")).(*goja.Symbol)
	return intrinsics{
		objectPrototype:   functionPrototype.Prototype(),
		functionPrototype: functionPrototype,
		errorPrototype:    rt.Intrinsic("Error").Get("prototype").(*goja.Object),
		customSymbol:      custom,
	}
}

// get is v?.[name], where a primitive has no properties.
func get(v goja.Value, name string) goja.Value {
	if o, ok := v.(*goja.Object); ok {
		return js.OrUndefined(o.Get(name))
	}
	return goja.Undefined()
}

// descriptor is an own property. Its absent parts are undefined.
type descriptor struct {
	value, getter, setter goja.Value
	enumerable            bool
}

func dataDescriptor(value goja.Value, enumerable bool) descriptor {
	return descriptor{value, goja.Undefined(), goja.Undefined(), enumerable}
}

func (r *reflector) own(o *goja.Object, key goja.Value) (descriptor, bool) {
	d, ok := r.rt.Call(r.rt.Intrinsic("getOwnPropertyDescriptor"), nil, o, key).(*goja.Object)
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
	return r.rt.Call(r.rt.Intrinsic("has"), nil, o, key).ToBoolean()
}

func (r *reflector) ownKeys(o *goja.Object) []goja.Value {
	return js.Items(r.rt.Call(r.rt.Intrinsic("ownKeys"), nil, o))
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

// builtInNames are the globals that exist when Node loads its inspector, which takes any class of such a name as V8's.
var builtInNames = strings.Fields(`Object Function Array Number Boolean String Symbol Date Promise RegExp Error
	AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError JSON Math Intl ArrayBuffer
	Uint8Array Int8Array Uint16Array Int16Array Uint32Array Int32Array Float32Array Float64Array Uint8ClampedArray
	BigUint64Array BigInt64Array DataView Map BigInt Set WeakMap WeakSet Proxy Reflect FinalizationRegistry WeakRef`)

// ownConstructor returns o's own constructor property if that is a function, or nil.
func (r *reflector) ownConstructor(o *goja.Object) *goja.Object {
	if d, _ := r.own(o, r.text("constructor")); js.IsFunction(d.value) {
		return d.value.ToObject(r.rt.Runtime)
	}
	return nil
}

func (r *reflector) isBuiltInPrototype(o *goja.Object) bool {
	constructor := r.ownConstructor(o)
	return constructor != nil && slices.Contains(builtInNames, toText(get(constructor, "name")))
}

// wellKnownName returns the name that a built-in prototype gives its instances whatever a snippet did to it, or "".
func (r *reflector) wellKnownName(prototype *goja.Object) string {
	if r.wellKnown == nil {
		r.wellKnown = map[*goja.Object]string{}
		if r.style.trustsBasePrototypes {
			r.wellKnown[r.objectPrototype], r.wellKnown[r.functionPrototype] = "Object", "Function"
		}
		if r.style.trustsOtherPrototypes {
			r.wellKnown[r.rt.NewArray().Prototype()], r.wellKnown[r.errorPrototype] = "Array", "Error"
		}
	}
	return r.wellKnown[prototype]
}

func (r *reflector) isInstance(o, constructor *goja.Object) (is bool) {
	return r.rt.Try(func() { is = r.rt.InstanceOf(o, constructor) }) == nil && is
}

// engineName is V8's name for an object that has no usable constructor.
func (r *reflector) engineName(o *goja.Object) string {
	switch k := r.kindOf(o); k {
	case kindObject, kindArguments, kindProxy, kindGenerator:
	default:
		return string(k)
	}
	for link := range r.chain(o) {
		if tag, _ := r.own(link, goja.SymToStringTag); goja.IsString(tag.value) {
			return tag.value.String()
		}
		if constructor := r.ownConstructor(link); constructor != nil && link != o {
			if name := toText(get(constructor, "name")); name != "" {
				return name
			}
		}
	}
	return "Object"
}

// eachMember walks a map or a set with its own iterator, which a subclass may have replaced.
func (r *reflector) eachMember(o *goja.Object, visit func(gojax.Entry) bool) {
	if o.Prototype() == nil {
		for _, member := range gojax.StoredEntries(o) {
			if !visit(member) {
				break
			}
		}
		return
	}
	isMap := r.kindOf(o) == kindMap
	r.rt.ForOf(o, func(item goja.Value) bool {
		if !isMap {
			return visit(gojax.Entry{Value: item})
		}
		return visit(gojax.Entry{Key: get(item, "0"), Value: get(item, "1")})
	})
}

func (r *reflector) indices(array *goja.Object) (indices []int) {
	for _, key := range r.ownKeys(array) {
		if n, ok := arrayIndex(key); ok {
			indices = append(indices, n)
		}
	}
	return indices
}
