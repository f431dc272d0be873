package js

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
)

// goja makes a long array an element at a time and grows it by quarters, which leaves four times its size as garbage.
// The two methods with which snippets make most long arrays get its room at once.

// longArray is the length from which the checks pay.
const longArray = 256

func arrayOf(value goja.Value, prototype *goja.Object) (array gojax.Array, ok bool) {
	if object, isObject := value.(*goja.Object); isObject && !IsProxy(object) && object.Prototype() == prototype {
		return gojax.ArrayOf(object)
	}
	return array, false
}

// HastenFill speeds up new Array(n).fill(value).
func (r *Realm) HastenFill(prototype *goja.Object) {
	fill := Callable(prototype.Get("fill"))
	r.Method(prototype, "fill", 1, func(c goja.FunctionCall) goja.Value {
		e, ok := arrayOf(c.This, prototype)
		if !ok || len(c.Arguments) > 1 || e.Length() < longArray || len(e.Values()) > 0 || !e.IsExtensible() || hasElements(prototype) {
			return fill(c)
		}
		values := make([]goja.Value, e.Length())
		for i := range values {
			values[i] = c.Argument(0)
		}
		e.SetValues(values)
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
		if e, ok := arrayOf(c.This, prototype); !ok || e.Length() < longArray || !makesPlainArrays(c.This.(*goja.Object)) {
			return concat(c)
		}
		var parts [][]goja.Value
		for _, part := range slices.Concat([]goja.Value{c.This}, c.Arguments) {
			e, ok := arrayOf(part, prototype)
			if !ok || !e.IsDense() || part.(*goja.Object).GetSymbol(goja.SymIsConcatSpreadable) != nil {
				return concat(c)
			}
			parts = append(parts, e.Values())
		}
		joined := r.NewArray()
		array, _ := gojax.ArrayOf(joined)
		array.SetValues(join(parts))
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
	class, ok := quietGet(array, "constructor").(*goja.Object)
	return ok && !IsProxy(class) && class.Get("prototype") == goja.Value(array.Prototype()) && class.GetSymbol(goja.SymSpecies) == goja.Value(class)
}
