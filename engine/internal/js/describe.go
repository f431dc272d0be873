package js

import (
	"strconv"

	"github.com/dop251/goja"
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

// DescribeWithType shows a value as V8 does when it has no source text for it, such as `number 5`.
func DescribeWithType(v goja.Value) string {
	switch {
	case v == nil, goja.IsUndefined(v):
		return "undefined"
	case goja.IsNull(v):
		return "object null"
	case goja.IsString(v):
		return "string " + strconv.Quote(v.String())
	case goja.IsNumber(v):
		return "number " + v.String()
	case goja.IsBigInt(v):
		return "bigint"
	case Callable(v) != nil:
		return "function"
	}
	switch v.(type) {
	case *goja.Object:
		return "object"
	case *goja.Symbol:
		return "symbol"
	}
	return "boolean " + v.String()
}
