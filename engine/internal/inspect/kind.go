package inspect

import "github.com/dop251/goja"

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

var kindOfImplementation = map[string]kind{
	"errorObject":       kindError,
	"dateObject":        kindDate,
	"regexpObject":      kindRegExp,
	"mapObject":         kindMap,
	"setObject":         kindSet,
	"weakMapObject":     kindWeakMap,
	"weakSetObject":     kindWeakSet,
	"mapIterObject":     kindMapIterator,
	"setIterObject":     kindSetIterator,
	"generatorObject":   kindGenerator,
	"arrayBufferObject": kindArrayBuffer,
	"dataViewObject":    kindDataView,
}

func (i *Inspector) kindOf(o *goja.Object) kind {
	name := implementationName(o)
	if k, ok := kindOfImplementation[name]; ok {
		return k
	}
	switch name {
	case "proxyObject":
		if _, _, ok := i.realm.Namespace(o); ok {
			return kindModule
		}
		return kindProxy
	case "typedArrayObject":
		return kind(typedArrayName(o))
	case "primitiveValueObject", "stringObject":
		return kindOfPrimitive(unbox(o))
	}
	if IsFunction(o) {
		return kindFunction
	}
	if k := kind(o.ClassName()); k == kindArray || k == kindArguments {
		return k
	}
	if _, _, ok := i.realm.PromiseState(o); ok {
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
	if implementationName(o) != "proxyObject" {
		return goja.Proxy{}, false
	}
	proxy, ok := o.Export().(goja.Proxy)
	return proxy, ok
}

// refuseStandIn ends the run if o is the proxy that stands in for an API which is not modelled.
func (i *Inspector) refuseStandIn(o *goja.Object) {
	proxy, ok := asProxy(o)
	if !ok || proxy.Target() == nil {
		return
	}
	target := proxy.Target()
	if _, nested := asProxy(target); nested {
		return
	}
	for _, key := range i.ownKeys(target) {
		if symbol, ok := key.(*goja.Symbol); ok && symbol.String() == "evloop.unmodelled" {
			i.realm.Refuse(target.GetSymbol(symbol).String())
		}
	}
}

func (i *Inspector) isError(v goja.Value) bool {
	o, ok := v.(*goja.Object)
	return ok && (implementationName(o) == "errorObject" || i.inherits(o, i.errorPrototype))
}
