package js

import (
	"reflect"
	"slices"

	"github.com/dop251/goja"
)

// goja makes a long array an element at a time and grows it by quarters, which leaves four times its size as garbage.
// The two methods with which snippets make most long arrays get its room at once.

// longArray is the length from which the checks pay.
const longArray = 256

// elements is the private state of one of goja's arrays that is not sparse.
type elements struct{ private reflect.Value }

func elementsOf(value goja.Value, prototype *goja.Object) (e elements, ok bool) {
	array, isObject := value.(*goja.Object)
	if !isObject || IsProxy(array) || array.ClassName() != "Array" || array.Prototype() != prototype {
		return e, false
	}
	e.private = implementationOf(array)
	return e, e.private.Type().Name() == "arrayObject"
}

func field[T any](e elements, name string) *T {
	private := e.private.FieldByName(name)
	return reflect.NewAt(private.Type(), private.Addr().UnsafePointer()).Interface().(*T)
}

func (e elements) values() []goja.Value { return *field[[]goja.Value](e, "values") }
func (e elements) length() int          { return int(*field[uint32](e, "length")) }

// isDense reports whether each element is there, as a plain value.
func (e elements) isDense() bool {
	return len(e.values()) == e.length() && *field[int](e, "objCount") == e.length() && *field[int](e, "propValueCount") == 0
}

// HastenFill speeds up new Array(n).fill(value).
func (r *Realm) HastenFill(prototype *goja.Object) {
	fill := Callable(prototype.Get("fill"))
	r.Method(prototype, "fill", 1, func(c goja.FunctionCall) goja.Value {
		e, ok := elementsOf(c.This, prototype)
		if !ok || len(c.Arguments) > 1 || e.length() < longArray || len(e.values()) > 0 || !*field[bool](e, "extensible") || hasElements(prototype) {
			return fill(c)
		}
		values := make([]goja.Value, e.length())
		for i := range values {
			values[i] = c.Argument(0)
		}
		*field[[]goja.Value](e, "values"), *field[int](e, "objCount") = values, len(values)
		return c.This
	})
}

// hasElements reports whether an array could inherit something for an index.
func hasElements(prototype *goja.Object) bool {
	top := prototype.Prototype()
	if top == nil || IsProxy(top) || top.Prototype() != nil || prototype.Get("length").ToInteger() > 0 {
		return true
	}
	return slices.ContainsFunc(top.GetOwnPropertyNames(), func(name string) bool { return name != "" && '0' <= name[0] && name[0] <= '9' })
}

// HastenConcat speeds up the joining of dense arrays.
func (r *Realm) HastenConcat(prototype *goja.Object) {
	concat := Callable(prototype.Get("concat"))
	r.Method(prototype, "concat", 1, func(c goja.FunctionCall) goja.Value {
		if e, ok := elementsOf(c.This, prototype); !ok || e.length() < longArray || !makesPlainArrays(c.This.(*goja.Object)) {
			return concat(c)
		}
		var parts [][]goja.Value
		for _, part := range slices.Concat([]goja.Value{c.This}, c.Arguments) {
			e, ok := elementsOf(part, prototype)
			if !ok || !e.isDense() || part.(*goja.Object).GetSymbol(goja.SymIsConcatSpreadable) != nil {
				return concat(c)
			}
			parts = append(parts, e.values())
		}
		joined, values := r.NewArray(), join(parts)
		e := elements{implementationOf(joined)}
		*field[[]goja.Value](e, "values"), *field[int](e, "objCount"), *field[uint32](e, "length") = values, len(values), uint32(len(values))
		return joined
	})
}

// join copies in pieces, because one large move cannot be preempted, and holds up the collector and the watch on memory.
func join(parts [][]goja.Value) []goja.Value {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	values := make([]goja.Value, 0, length)
	for _, part := range parts {
		for chunk := range slices.Chunk(part, longArray) {
			values = append(values, chunk...)
		}
	}
	return values
}

func makesPlainArrays(array *goja.Object) bool {
	class, ok := quietGet(array, constructorKey).(*goja.Object)
	return ok && !IsProxy(class) && class.Get("prototype") == goja.Value(array.Prototype()) && class.GetSymbol(goja.SymSpecies) == goja.Value(class)
}
