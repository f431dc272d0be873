package js

import (
	"strconv"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
)

// Describe shows a value as V8's error messages do, such as #<Object>.
func Describe(v goja.Value) string {
	switch v := OrUndefined(v).(type) {
	case *goja.Symbol:
		return "Symbol(" + v.String() + ")"
	case *goja.Object:
		return describeObject(v)
	default:
		return v.String()
	}
}

func describeObject(object *goja.Object) string {
	switch {
	case IsProxy(object):
		return "#<Object>"
	case object.ClassName() == "Array", object.ClassName() == "RegExp", object.ClassName() == "Date":
		return "[object " + object.ClassName() + "]"
	case object.ClassName() == "Error", Callable(object) != nil:
		return object.String()
	}
	if name := ConstructorName(object); name != "" {
		return "#<" + name + ">"
	}
	return "[object Object]"
}

// TypeOf is the typeof operator.
func TypeOf(v goja.Value) string {
	_, isObject := v.(*goja.Object)
	switch _, isSymbol := v.(*goja.Symbol); {
	case v == nil, goja.IsUndefined(v):
		return "undefined"
	case IsFunction(v):
		return "function"
	case isObject, goja.IsNull(v):
		return "object"
	case isSymbol:
		return "symbol"
	case goja.IsString(v):
		return "string"
	case goja.IsNumber(v):
		return "number"
	case goja.IsBigInt(v):
		return "bigint"
	}
	return "boolean"
}

// DescribeWithType shows a value as V8 does when it has no source text for it, such as `number 5`.
func DescribeWithType(v goja.Value) string {
	kind := TypeOf(v)
	switch {
	case kind == "string":
		return "string " + strconv.Quote(v.String())
	case kind == "number", kind == "boolean", goja.IsNull(v):
		return kind + " " + v.String()
	}
	return kind
}

// FunctionName returns the name of a function, or "". It runs no getter and no proxy's trap: a label must not change
// what the snippet does.
func FunctionName(fn goja.Value) string {
	object, ok := fn.(*goja.Object)
	if !ok {
		return ""
	}
	if name := quietGet(object, "name"); name != nil && goja.IsString(name) {
		return name.String()
	}
	return ""
}

// ConstructorName is FunctionName for an object's constructor.
func ConstructorName(object *goja.Object) string {
	return FunctionName(quietGet(object, "constructor"))
}

// quietGet reads a property, or returns nil if that would run a getter or a proxy's trap.
func quietGet(object *goja.Object, key string) goja.Value {
	for link := object; link != nil; link = link.Prototype() {
		if IsProxy(link) {
			return nil
		}
		if found, isAccessor := gojax.OwnProperty(link, key); isAccessor {
			return nil
		} else if found {
			break
		}
	}
	return object.Get(key)
}
