package v8

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
)

// HideBuiltInSource makes the engine's own classes, and bound functions, print as V8's do.
func HideBuiltInSource(realm *js.Realm) {
	original := realm.Intrinsic("functionToString")
	realm.Method(original.Prototype(), "toString", 0, func(c goja.FunctionCall) goja.Value {
		source := realm.Call(original, c.This)
		switch text := source.String(); {
		case strings.Contains(text, js.ClassMark):
			return realm.ToValue("function " + js.FunctionName(c.This) + "() { [native code] }")
		case strings.HasPrefix(text, "function bound ") && strings.HasSuffix(text, "{ [native code] }"):
			return realm.ToValue("function () { [native code] }")
		}
		return source
	})
}

// ownCallerUntil is the last Node version in which a sloppy function has arguments and caller of its own.
const ownCallerUntil = 24

// MendFunctionKeys makes a built-in that lists its argument's keys see those of a function as V8 has them.
func (e *Errors) MendFunctionKeys(list goja.Value) {
	gojax.Intercept(list, func(original gojax.Call) gojax.Call {
		return func(c goja.FunctionCall) goja.Value {
			if function, ok := c.Argument(0).(*goja.Object); ok && js.Callable(function) != nil && e.Code(gojax.FileOf(function)) != nil {
				e.arrangeKeys(function)
			}
			return original(c)
		}
	})
}

func (e *Errors) arrangeKeys(function *goja.Object) {
	// The engine itself lists a class's keys, in any order, to find its async methods.
	if top := e.Stacks.CaptureCallStack(1, nil); len(top) > 0 && top[0].FuncName() == lower.MarkMethods {
		return
	}
	_, constructs := goja.AssertConstructor(function)
	// Firefox orders them by which the code happened to touch first, and Node 10 puts the name of a class last.
	if (e.SpiderMonkey || e.Node < modernWordingSince && constructs && !gojax.IsSloppy(function)) && e.Code(e.Stacks.Caller().at.source) != nil {
		e.Refuse("the order of a function's own properties on this host")
	}
	if constructs && gojax.IsSloppy(function) && e.Node <= ownCallerUntil {
		for _, name := range []string{"arguments", "caller"} {
			// This fails on a frozen function.
			_ = function.DefineDataProperty(name, goja.Null(), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
		}
	}
	e.OwnValue(function, e.ToValue("prototype")) // goja makes it on first touch.
	gojax.ListFirst(function, "length", "name", "arguments", "caller", "prototype")
}
