package hostbrowser

import (
	"slices"

	"github.com/dop251/goja"
)

// scopeMethods are the global functions, besides those that schedule, which are methods of the window or the worker.
var scopeMethods = []string{"atob", "btoa", "close", "fetch", "importScripts", "postMessage", "reportError", "structuredClone"}

// scopeMethod makes a global function that, like a browser's, cannot be called as a method of another object.
func (l *loop) scopeMethod(name string, length int, body func(call) goja.Value) goja.Value {
	return l.Function(name, length, func(c call) goja.Value {
		if c.This == nil || goja.IsUndefined(c.This) || goja.IsNull(c.This) || c.This == l.Runtime().GlobalObject() {
			return body(c)
		}
		if name != "fetch" {
			panic(l.callLibrary("host/errors", "invalidThis", l.value(l.scopeName()), l.value(name)))
		}
		promise, _, reject := l.NewPromise()
		reject(l.callLibrary("host/errors", "invalidThisOfPromise", l.value(l.scopeName()), l.value(name)))
		return promise
	})
}

// libraryGlobal reads a global from its library.
func (l *loop) libraryGlobal(library, name string) goja.Value {
	value := l.export(library, name)
	if !slices.Contains(scopeMethods, name) {
		return value
	}
	length := int(value.(*goja.Object).Get("length").ToInteger())
	return l.scopeMethod(name, length, func(c call) goja.Value { return l.Call(value, nil, c.Arguments...) })
}
