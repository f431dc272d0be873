package inspect

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
)

// kind is what an object is by its internal slots, whatever its prototype says. A typed array's kind is its name.
type kind string

const (
	kindObject      kind = "Object"
	kindArray       kind = "Array"
	kindFunction    kind = "Function"
	kindError       kind = "Error"
	kindDate        kind = "Date"
	kindRegExp      kind = "RegExp"
	kindMap         kind = "Map"
	kindSet         kind = "Set"
	kindWeakMap     kind = "WeakMap"
	kindWeakSet     kind = "WeakSet"
	kindMapIterator kind = "Map Iterator"
	kindSetIterator kind = "Set Iterator"
	kindPromise     kind = "Promise"
	kindProxy       kind = "Proxy"
	kindArguments   kind = "Arguments"
	kindGenerator   kind = "Generator"
	kindModule      kind = "Module"
	kindArrayBuffer kind = "ArrayBuffer"
	kindDataView    kind = "DataView"
	kindNumber      kind = "Number"
	kindString      kind = "String"
	kindBoolean     kind = "Boolean"
	kindBigInt      kind = "BigInt"
	kindSymbol      kind = "Symbol"
)

func (r *reflector) kindOf(o *goja.Object) kind {
	if k := kind(gojax.BrandOf(o)); k != "" {
		if k != kindProxy {
			return k
		}
		if _, _, isNamespace := r.realm.Namespace(o); isNamespace {
			return kindModule
		}
		return k
	}
	if primitive := gojax.Unbox(o); primitive != nil {
		return kindOfPrimitive(primitive)
	}
	if IsFunction(o) {
		return kindFunction
	}
	if k := kind(o.ClassName()); k == kindArray || k == kindArguments {
		return k
	}
	if _, _, ok := r.realm.PromiseState(o); ok {
		return kindPromise
	}
	return kindObject
}

// kindOfPrimitive returns the kind that v has once boxed. v is neither null nor undefined.
func kindOfPrimitive(v goja.Value) kind {
	switch _, isSymbol := v.(*goja.Symbol); {
	case isSymbol:
		return kindSymbol
	case goja.IsString(v):
		return kindString
	case goja.IsNumber(v):
		return kindNumber
	case goja.IsBigInt(v):
		return kindBigInt
	}
	return kindBoolean
}

// IsFunction reports whether typeof v is "function".
func IsFunction(v goja.Value) bool {
	_, ok := goja.AssertFunction(v)
	return ok
}

// IsArray is Array.isArray.
func IsArray(v goja.Value) bool {
	o, ok := v.(*goja.Object)
	for ok && o != nil {
		proxy, isProxy := asProxy(o)
		if !isProxy {
			return o.ClassName() == string(kindArray)
		}
		o = proxy.Target()
	}
	return false
}

func asProxy(o *goja.Object) (goja.Proxy, bool) {
	if !js.IsProxy(o) {
		return goja.Proxy{}, false
	}
	proxy, ok := o.Export().(goja.Proxy)
	return proxy, ok
}

// refuseStandIn ends the run if o is the proxy that stands in for an API which is not modelled.
func (r *reflector) refuseStandIn(o *goja.Object) {
	proxy, ok := asProxy(o)
	if !ok || proxy.Target() == nil {
		return
	}
	target := proxy.Target()
	if _, nested := asProxy(target); nested {
		return
	}
	for _, key := range r.ownKeys(target) {
		if symbol, ok := key.(*goja.Symbol); ok && symbol.String() == "evloop.unmodelled" {
			r.realm.Refuse(target.GetSymbol(symbol).String())
		}
	}
}

func (r *reflector) isError(v goja.Value) bool {
	o, ok := v.(*goja.Object)
	return ok && (kind(gojax.BrandOf(o)) == kindError || r.inherits(o, r.errorPrototype))
}
