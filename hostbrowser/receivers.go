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
		promise, _, reject := l.Values.NewPromise()
		reject(l.callLibrary("host/errors", "invalidThisOfPromise", l.value(l.scopeName()), l.value(name)))
		return promise
	})
}

// bindingExports is "native/bindings".
func (l *loop) bindingExports() goja.Value {
	exports := l.Runtime().NewObject()
	must(exports.Set("checked", func(c call) goja.Value {
		return l.checkedMethod(c.Argument(0).(*goja.Object), c.Argument(1), c.Argument(2), c.Argument(3).(*goja.Object))
	}))
	return exports
}

// checkedMethod makes a method throw as a browser's does for a receiver of another interface, or too few arguments.
func (l *loop) checkedMethod(prototype *goja.Object, class, name goja.Value, method *goja.Object) goja.Value {
	length := int(method.Get("length").ToInteger())
	return l.Function(name.String(), length, func(c call) goja.Value {
		receiver, _ := c.This.(*goja.Object)
		if c.This == nil || goja.IsUndefined(c.This) || goja.IsNull(c.This) {
			receiver = l.Runtime().GlobalObject()
		}
		if !inherits(receiver, prototype) {
			panic(l.callLibrary("host/errors", "invalidThis", class, name))
		}
		if given := len(c.Arguments); given < length {
			panic(l.callLibrary("host/errors", "tooFewArguments", l.Runtime().NewArray(class, name), l.value(length), l.value(given)))
		}
		return l.Call(method, receiver, c.Arguments...)
	})
}

func inherits(object, prototype *goja.Object) bool {
	for object != nil {
		if object = object.Prototype(); object == prototype {
			return true
		}
	}
	return false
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
