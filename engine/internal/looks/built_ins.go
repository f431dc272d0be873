package looks

import (
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/invent"
	"evloop/engine/internal/js"
	"evloop/engine/internal/madeup"
)

// Most built-ins pass a made-up value on in their result, where other worlds show it. These are the ones that
// decide something by it, or whose result keeps its tag.

const httpDate = "Mon, 02 Jan 2006 15:04:05 GMT"

// Audit makes a built-in report its looks, or pass tags on.
func (l *Looker) Audit(b js.BuiltIn, function goja.Value) {
	tags := l.inventor.Tags
	after := func(change func(c goja.FunctionCall, result goja.Value) goja.Value) {
		gojax.Intercept(function, func(original gojax.Call) gojax.Call {
			return func(c goja.FunctionCall) goja.Value { return change(c, original(c)) }
		})
	}
	switch path := b.Path; {
	case path == "Math.random":
		after(func(_ goja.FunctionCall, number goja.Value) goja.Value { return l.inventor.TagRandom(number) })
	case path == "Date.now":
		after(func(_ goja.FunctionCall, number goja.Value) goja.Value { return tags.Tag(number, l.clocks.Last()) })
	case path == "Date":
		l.tagDates(function)
	case path == "Date.prototype.getTime" || path == "Date.prototype.valueOf":
		after(func(c goja.FunctionCall, time goja.Value) goja.Value { return l.withTagOfDate(c.This, time) })
	case path == "String.prototype.charCodeAt":
		after(l.withTagOfDateEnd)
	case madeup.Follows(path):
		after(func(c goja.FunctionCall, result goja.Value) goja.Value {
			if len(c.Arguments) == 1 && path != "BigInt" {
				c.Arguments = []goja.Value{l.timeOfDate(c.Arguments[0])}
			}
			return tags.Follow(l.realm.Runtime, path, c.Arguments, result, l.clocks.Decider(0), l.clocks.Probe)
		})
	case isSearch(b):
		after(func(c goja.FunctionCall, result goja.Value) goja.Value {
			l.lookAtSearch(b, c, result)
			return result
		})
	case takesPredicate(b):
		gojax.Intercept(function, l.testingCallback)
	}
}

func isSearch(b js.BuiltIn) bool {
	names := ""
	switch b.Owner {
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

func takesPredicate(b js.BuiltIn) bool {
	return (b.Owner == "Array.prototype" || b.Owner == "TypedArray.prototype" || b.Owner == "Iterator.prototype") &&
		slices.Contains([]string{"every", "filter", "find", "findIndex", "findLast", "findLastIndex", "some", "sort", "toSorted"}, b.Name)
}

// lookAtSearch leaves out the searches of libraries, which pass a port or a temporary name on and decide nothing by it.
func (l *Looker) lookAtSearch(b js.BuiltIn, c goja.FunctionCall, result goja.Value) {
	// What a stack has, it also has with more frames.
	isStack := func(text goja.Value) bool {
		return goja.IsString(text) && strings.Contains(text.String(), invent.FrameStart)
	}
	isFoundInStack := l.inventor.Used.Has(madeup.StackFrames) && result.SameAs(l.realm.ToValue(true)) && (isStack(c.This) || isStack(c.Argument(0)))
	if isFoundInStack || !l.scripts.IsCalledByAudited() {
		return
	}
	switch list, isObject := c.This.(*goja.Object); {
	case b.Owner == "Object" || b.Owner == "Reflect":
		l.AtKeys(c.Argument(0), c.Argument(1))
	case isObject && b.Name != "at" && (b.Owner == "Array.prototype" || b.Owner == "TypedArray.prototype"):
		l.AtKeys(append(gojax.Elements(list), c.Argument(0))...)
	case isObject && b.Owner != "RegExp.prototype":
		l.AtKeys(c.Argument(0))
	default:
		l.At(c.This, c.Argument(0))
	}
}

func (l *Looker) testingCallback(original gojax.Call) gojax.Call {
	return func(c goja.FunctionCall) goja.Value {
		if callback := js.Callable(c.Argument(0)); callback != nil && l.scripts.IsCalledByAudited() {
			c.Arguments = slices.Clone(c.Arguments)
			c.Arguments[0] = l.realm.ToValue(func(c goja.FunctionCall) goja.Value {
				answer := js.OrUndefined(callback(c))
				if goja.IsString(answer) {
					return l.Test(answer, 0)
				}
				l.At(answer)
				return answer
			})
		}
		return original(c)
	}
}

// tagDates keeps the tagged number from which a date was made in its slot.
func (l *Looker) tagDates(class goja.Value) {
	tags := l.inventor.Tags
	gojax.InterceptNew(class, func(original gojax.Construct) gojax.Construct {
		return func(args []goja.Value, newTarget *goja.Object) *goja.Object {
			date := original(args, newTarget)
			if len(args) == 0 && l.clocks.IsFollowed() {
				l.realm.State.Add(date, tags.Tag(l.realm.ToValue(l.clocks.LastDate().UnixMilli()), l.clocks.Last()))
			} else if len(args) == 1 && tags.Of(args[0]) != nil {
				l.realm.State.Add(date, args[0])
			}
			return date
		}
	})
}

// withTagOfDate returns time, with its tag if the date still holds the number from which it was made.
func (l *Looker) withTagOfDate(date, time goja.Value) goja.Value {
	if object, ok := date.(*goja.Object); ok && object.ClassName() == "Date" {
		if tagged := l.realm.State.Of(object); goja.IsNumber(tagged) && tagged.ToFloat() == time.ToFloat() {
			return tagged
		}
	}
	return time
}

// withTagOfDateEnd gives the first and last characters of a date in HTTP's form their ranges. Clients test those to trim a header.
func (l *Looker) withTagOfDateEnd(c goja.FunctionCall, code goja.Value) goja.Value {
	text, isText := c.This.(goja.String)
	if !isText || text.Length() != len(httpDate) || !goja.IsNumber(c.Argument(0)) {
		return code
	}
	if _, err := time.Parse(httpDate, text.String()); err != nil {
		return code
	}
	switch int(c.Argument(0).ToInteger()) {
	case 0:
		return l.inventor.Tag(madeup.Clock, int(code.ToInteger()), 'F', 'W')
	case len(httpDate) - 1:
		return l.inventor.Tag(madeup.Clock, 'T', 'T', 'T')
	}
	return code
}

// timeOfDate converts a date as arithmetic does, and returns any other value as it is.
func (l *Looker) timeOfDate(value goja.Value) goja.Value {
	if object, ok := value.(*goja.Object); ok && object.ClassName() == "Date" {
		return l.withTagOfDate(object, object.ToNumber())
	}
	return value
}
