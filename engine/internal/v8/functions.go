package v8

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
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
