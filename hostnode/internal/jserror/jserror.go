// Package jserror makes Node's errors and warnings from Go, and rewords what was thrown.
package jserror

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
)

// Make calls one of the makers in the library internal/errors. The arguments are whatever goja's ToValue takes.
func Make(realm engine.Realm, maker string, args ...any) *goja.Object {
	return web.CallExport(realm, "internal/errors", maker, Values(realm, args)...).(*goja.Object)
}

// Coded makes an error of a standard class with one of Node's codes.
func Coded(realm engine.Realm, class, code, message string) *goja.Object {
	return Make(realm, "coded", realm.Runtime().Get(class), code, message)
}

// Warn is process.emitWarning, which takes a message, its type and optionally a code.
func Warn(realm engine.Realm, args ...string) {
	web.CallExport(realm, "internal/scheduling", "emitWarning", Values(realm, args)...)
}

// Values converts the arguments of a call.
func Values[T any](realm engine.Realm, args []T) (converted []goja.Value) {
	for _, arg := range args {
		converted = append(converted, realm.Runtime().ToValue(arg))
	}
	return converted
}

// MessageOf returns the message of a thrown error of that class, or "".
func MessageOf(thrown goja.Value, class string) string {
	object, ok := thrown.(*goja.Object)
	if !ok || object.ClassName() != "Error" || !goja.IsString(object.Get("message")) {
		return ""
	}
	if name := object.Get("name"); name == nil || name.String() != class {
		return ""
	}
	return object.Get("message").String()
}

// Reword changes an error's message, in its stack too.
func Reword(thrown goja.Value, message string) {
	object := thrown.(*goja.Object)
	if stack := object.Get("stack"); goja.IsString(stack) {
		_ = object.Set("stack", strings.Replace(stack.String(), object.Get("message").String(), message, 1))
	}
	_ = object.Set("message", message) // A frozen error keeps its words.
}
