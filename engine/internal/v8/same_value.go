package v8

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
)

// goja holds a whole number as an integer, but ++, --, negation and sums near 2⁵³ can leave it as a float. Its operators
// take the two for the same. The built-ins that compare by SameValue do not.

// numberMends holds, by path, how to call each of those built-ins so that it gives the right answer.
var numberMends = map[string]func(*js.Realm, goja.FunctionCall){
	"Object.is": normaliseArguments(2), "Number.isSafeInteger": normaliseArguments(1),
	"Map.prototype.get": normaliseArguments(1), "Map.prototype.set": normaliseArguments(1),
	"Map.prototype.has": normaliseArguments(1), "Map.prototype.delete": normaliseArguments(1),
	"Map.prototype.getOrInsert": normaliseArguments(1), "Map.prototype.getOrInsertComputed": normaliseArguments(1),
	"Set.prototype.add": normaliseArguments(1), "Set.prototype.has": normaliseArguments(1), "Set.prototype.delete": normaliseArguments(1),
	"Map.groupBy": normaliseGroups, "Array.prototype.includes": searchAsFloat,
}

// MendSameValue replaces a built-in if it is one of those. It is a new function, so that new Set and new Map call it.
func MendSameValue(realm *js.Realm, holder *goja.Object, name, path string) {
	prepare := numberMends[path]
	if prepare == nil {
		return
	}
	original := holder.Get(name).(*goja.Object)
	call := js.Callable(original)
	realm.Method(holder, name, int(original.Get("length").ToInteger()), func(c goja.FunctionCall) goja.Value {
		prepare(realm, c)
		return call(c)
	})
}

func normalised(realm *js.Realm, value goja.Value) goja.Value {
	if gojax.IsFloat(value) {
		return realm.ToValue(value.ToFloat())
	}
	return value
}

func normaliseArguments(count int) func(*js.Realm, goja.FunctionCall) {
	return func(realm *js.Realm, c goja.FunctionCall) {
		for i, argument := range c.Arguments[:min(count, len(c.Arguments))] {
			c.Arguments[i] = normalised(realm, argument)
		}
	}
}

func normaliseGroups(realm *js.Realm, c goja.FunctionCall) {
	if keyOf := js.Callable(c.Argument(1)); keyOf != nil {
		c.Arguments[1] = realm.ToValue(func(c goja.FunctionCall) goja.Value { return normalised(realm, keyOf(c)) })
	}
}

// searchAsFloat relies on a float knowing an integer for the same, though not the other way round.
func searchAsFloat(_ *js.Realm, c goja.FunctionCall) {
	if wanted := c.Argument(0); goja.IsNumber(wanted) {
		c.Arguments[0] = gojax.AsFloat(wanted.ToFloat())
	}
}
