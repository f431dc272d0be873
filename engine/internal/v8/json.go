package v8

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

const (
	circular         = "Converting circular structure to JSON"
	circleShownSince = 12
	sourceTextSince  = 22
)

const widestIndent = 10

// WrapJSON gives JSON.parse and JSON.stringify V8's errors, which need the argument.
func (e *Errors) WrapJSON(json *goja.Object) {
	parse, stringify := json.Get("parse"), json.Get("stringify")
	e.Method(json, "parse", 2, func(c goja.FunctionCall) goja.Value {
		text := c.Argument(0).ToString()
		if _, isSymbol := text.(*goja.Symbol); isSymbol {
			e.ThrowTypeError("Cannot convert a Symbol value to a string")
		}
		if message := jsonFault(text.String(), e.Node); message != "" {
			panic(e.NewError("SyntaxError", message))
		}
		if reviver, ok := c.Argument(1).(*goja.Object); ok && e.Node >= sourceTextSince && !js.IsProxy(reviver) {
			if length := e.OwnValue(reviver, e.ToValue("length")); length != nil && goja.IsNumber(length) && length.ToInteger() > 2 {
				e.Refuse("the third argument of a reviver")
			}
		}
		return e.Call(parse, c.This, text, c.Argument(1))
	})
	e.Method(json, "stringify", 3, func(c goja.FunctionCall) (text goja.Value) {
		value, space := c.Argument(0), c.Argument(2)
		// goja turns the number into an int64 before it caps it.
		if goja.IsNumber(space) && space.ToFloat() > widestIndent {
			space = e.ToValue(widestIndent)
		}
		exception := e.Try(func() { text = e.Call(stringify, c.This, value, c.Argument(1), space) })
		if exception == nil {
			return text
		}
		thrown, ok := exception.Value().(*goja.Object)
		if ok && e.Node >= circleShownSince && e.isRaw(thrown) && js.Get(thrown, "message").String() == circular {
			circle := e.findCircle([]link{{value: value}}, map[goja.Value]bool{})
			panic(e.languageError("TypeError", circular+describeCircle(circle), knownIf(circle != nil || e.SpiderMonkey), frame{}))
		}
		panic(exception)
	})
}

// link is a value and the key by which it was reached.
type link struct {
	key   string
	value goja.Value
}

// findCircle extends a path until its end repeats, and returns it from the first visit on.
// It runs no getter and no toJSON, so it may find nothing.
func (e *Errors) findCircle(path []link, seen map[goja.Value]bool) []link {
	object, ok := path[len(path)-1].value.(*goja.Object)
	if !ok || js.IsProxy(object) || js.Callable(object) != nil {
		return nil
	}
	if seen[object] {
		if circle := path[slices.IndexFunc(path, func(l link) bool { return l.value == goja.Value(object) }):]; len(circle) > 1 {
			return circle
		}
		return nil
	}
	seen[object] = true
	for _, key := range object.Keys() {
		label := "property '" + key + "'"
		if object.ClassName() == "Array" {
			label = "index " + key
		}
		if circle := e.findCircle(append(path, link{label, e.OwnValue(object, e.ToValue(key))}), seen); circle != nil {
			return circle
		}
	}
	return nil
}

func describeCircle(circle []link) string {
	if circle == nil {
		return ""
	}
	object := func(l link) string {
		return "object with constructor '" + js.FunctionName(l.value.(*goja.Object).Get("constructor")) + "'"
	}
	text, between := "\n    --> starting at "+object(circle[0]), circle[1:len(circle)-1]
	for i, l := range between {
		if i < 2 || i == len(between)-1 {
			text += "\n    |     " + l.key + " -> " + object(l)
		} else if i == 2 {
			text += "\n    |     ..."
		}
	}
	return text + "\n    --- " + circle[len(circle)-1].key + " closes the circle"
}
