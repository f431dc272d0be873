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
)

// boxedKinds holds the kind of a wrapper by the type of its primitive.
var boxedKinds = map[string]kind{"number": "Number", "string": "String", "boolean": "Boolean", "bigint": "BigInt", "symbol": "Symbol"}

func (r *reflector) kindOf(o *goja.Object) kind {
	if k := kind(gojax.BrandOf(o)); k != "" {
		if k != kindProxy {
			return k
		}
		if _, _, isNamespace := r.host.Namespace(o); isNamespace {
			return kindModule
		}
		return k
	}
	if primitive := gojax.Unbox(o); primitive != nil {
		return boxedKinds[js.TypeOf(primitive)]
	}
	if js.IsFunction(o) {
		return kindFunction
	}
	if k := kind(o.ClassName()); k == kindArray || k == kindArguments {
		return k
	}
	if _, _, ok := r.host.PromiseState(o); ok {
		return kindPromise
	}
	return kindObject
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
			r.host.Refuse(target.GetSymbol(symbol).String())
		}
	}
}

func (r *reflector) isError(v goja.Value) bool {
	o, ok := v.(*goja.Object)
	return ok && (kind(gojax.BrandOf(o)) == kindError || r.inherits(o, r.errorPrototype))
}
