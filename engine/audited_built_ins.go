package engine

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/madeup"
)

// Most built-ins pass a made-up value on in their result, where other worlds show it. These are the ones that
// decide something by it, or whose result keeps its tag.

// auditBuiltIn is for a run whose code is audited.
func (a *agent) auditBuiltIn(b builtIn, function goja.Value) {
	tags := a.run.madeUp.tags
	after := func(change func(c goja.FunctionCall, result goja.Value) goja.Value) {
		gojax.Intercept(function, func(original gojax.Call) gojax.Call {
			return func(c goja.FunctionCall) goja.Value { return change(c, original(c)) }
		})
	}
	switch path := b.path(); {
	case path == "Math.random":
		after(func(_ goja.FunctionCall, number goja.Value) goja.Value { return a.tagRandom(number) })
	case path == "Date.now":
		after(func(_ goja.FunctionCall, number goja.Value) goja.Value { return tags.Tag(number, a.lastReading()) })
	case path == "Date":
		a.tagDates(function)
	case path == "Date.prototype.getTime" || path == "Date.prototype.valueOf":
		after(func(c goja.FunctionCall, time goja.Value) goja.Value { return a.withTagOfDate(c.This, time) })
	case madeup.Follows(path):
		after(func(c goja.FunctionCall, result goja.Value) goja.Value {
			if len(c.Arguments) == 1 && path != "BigInt" {
				c.Arguments = []goja.Value{a.timeOfDate(c.Arguments[0])}
			}
			return tags.Follow(a.Runtime(), path, c.Arguments, result, a.clockDecider(0), a.probeClock)
		})
	case isSearch(b):
		after(func(c goja.FunctionCall, result goja.Value) goja.Value {
			a.lookAtSearch(b, c, result)
			return result
		})
	case takesPredicate(b):
		gojax.Intercept(function, a.testingCallback)
	}
}

func isSearch(b builtIn) bool {
	names := ""
	switch b.owner {
	case "String.prototype":
		names = "endsWith includes indexOf lastIndexOf localeCompare match matchAll search startsWith"
	case "RegExp.prototype":
		names = "exec test"
	case "Array.prototype", "TypedArray.prototype":
		names = "at includes indexOf lastIndexOf"
	case "Map.prototype", "Set.prototype":
		names = "add delete get has set"
	case "Object", "Object.prototype", "Reflect":
		names = "get has hasOwn hasOwnProperty is"
	}
	return slices.Contains(strings.Fields(names), b.Name)
}

func takesPredicate(b builtIn) bool {
	return (b.owner == "Array.prototype" || b.owner == "TypedArray.prototype" || b.owner == "Iterator.prototype") &&
		slices.Contains([]string{"every", "filter", "find", "findIndex", "findLast", "findLastIndex", "some", "sort", "toSorted"}, b.Name)
}

// lookAtSearch leaves out the searches of libraries, which pass a port or a temporary name on and decide nothing by it.
func (a *agent) lookAtSearch(b builtIn, c goja.FunctionCall, result goja.Value) {
	// What a stack has, it also has with more frames.
	isStack := func(text goja.Value) bool { return goja.IsString(text) && strings.Contains(text.String(), frameStart) }
	isFoundInStack := a.run.madeUp.kinds.Has(madeup.StackFrames) && result.SameAs(a.realm.ToValue(true)) && (isStack(c.This) || isStack(c.Argument(0)))
	if isFoundInStack || !a.isCalledByAudited() {
		return
	}
	switch list, isObject := c.This.(*goja.Object); {
	case b.owner == "Object" || b.owner == "Reflect":
		a.lookAtKeys(c.Argument(0), c.Argument(1))
	case isObject && b.Name != "at" && (b.owner == "Array.prototype" || b.owner == "TypedArray.prototype"):
		a.lookAtKeys(append(gojax.Elements(list), c.Argument(0))...)
	case isObject && b.owner != "RegExp.prototype":
		a.lookAtKeys(c.Argument(0))
	default:
		a.lookAt(c.This, c.Argument(0))
	}
}

// isCalledByAudited looks past other built-ins, such as call or the constructor of Set.
func (a *agent) isCalledByAudited() bool {
	a.frames = a.realm.CaptureCallStack(4, a.frames[:0])
	for i := range a.frames {
		if source := a.frames[i].SrcName(); source != "<native>" {
			return a.scripts[source] != nil || slices.Contains(a.auditedLibraries, source)
		}
	}
	return false
}

func (a *agent) testingCallback(original gojax.Call) gojax.Call {
	return func(c goja.FunctionCall) goja.Value {
		if callback := js.Callable(c.Argument(0)); callback != nil && a.isCalledByAudited() {
			c.Arguments = slices.Clone(c.Arguments)
			c.Arguments[0] = a.realm.ToValue(func(c goja.FunctionCall) goja.Value {
				answer := js.OrUndefined(callback(c))
				if goja.IsString(answer) {
					return a.test(answer, 0)
				}
				a.lookAt(answer)
				return answer
			})
		}
		return original(c)
	}
}

// tagDates keeps the tagged number from which a date was made in its slot.
func (a *agent) tagDates(class goja.Value) {
	tags := a.run.madeUp.tags
	gojax.InterceptNew(class, func(original gojax.Construct) gojax.Construct {
		return func(args []goja.Value, newTarget *goja.Object) *goja.Object {
			date := original(args, newTarget)
			if len(args) == 0 && a.run.readings <= mostFollowedReadings {
				a.realm.SetSlot(date, tags.Tag(a.realm.ToValue(a.lastDate.UnixMilli()), a.lastReading()))
			} else if len(args) == 1 && tags.Of(args[0]) != nil {
				a.realm.SetSlot(date, args[0])
			}
			return date
		}
	})
}

// withTagOfDate returns time, with its tag if the date still holds the number from which it was made.
func (a *agent) withTagOfDate(date, time goja.Value) goja.Value {
	if object, ok := date.(*goja.Object); ok && object.ClassName() == "Date" {
		if tagged := a.realm.Slot(object); goja.IsNumber(tagged) && tagged.ToFloat() == time.ToFloat() {
			return tagged
		}
	}
	return time
}

// timeOfDate converts a date as arithmetic does, and returns any other value as it is.
func (a *agent) timeOfDate(value goja.Value) goja.Value {
	if object, ok := value.(*goja.Object); ok && object.ClassName() == "Date" {
		return a.withTagOfDate(object, object.ToNumber())
	}
	return value
}
