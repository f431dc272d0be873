package engine

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/regex"
	"evloop/engine/internal/v8"
)

var (
	symbolDispose      = goja.NewSymbol("Symbol.dispose")
	symbolAsyncDispose = goja.NewSymbol("Symbol.asyncDispose")
)

// fromLibraries says which of the engine's libraries exports a built-in, under its last name.
var fromLibraries = map[string]string{
	"Array.fromAsync": "from-async", "Atomics": "atomics", "SharedArrayBuffer": "shared-memory",
	"WeakRef": "weak-references", "FinalizationRegistry": "weak-references",
	"Date.prototype.toLocaleString": "locale-dates", "Date.prototype.toLocaleDateString": "locale-dates",
	"Date.prototype.toLocaleTimeString": "locale-dates",
	"Number.prototype.toLocaleString":   "locale-numbers", "BigInt.prototype.toLocaleString": "locale-numbers",
}

// mend sets up a built-in that goja lacks, or has otherwise than V8. It reports whether it knows one that goja lacks.
func (a *agent) mend(b builtIn, gojaLacksIt bool) bool {
	switch path := b.path(); path {
	case "JSON":
		a.errors.WrapJSON(b.holder.Get(b.Name).(*goja.Object))
	case "eval":
		a.installEval()
	case "Object.getOwnPropertyNames", "Object.getOwnPropertyDescriptors", "Reflect.ownKeys":
		a.errors.MendFunctionKeys(b.holder.Get(b.Name))
	case "JSON.parse":
		gojax.Intercept(b.holder.Get(b.Name), a.parsePlaceholders)
	case "Object.getOwnPropertyDescriptor", "Reflect.getOwnPropertyDescriptor":
		gojax.Intercept(b.holder.Get(b.Name), a.describeLazyGlobals)
	case "Proxy":
		gojax.InterceptNew(b.holder.Get(b.Name), func(original gojax.Construct) gojax.Construct {
			return func(args []goja.Value, newTarget *goja.Object) *goja.Object {
				return original(a.mendHandler(args), newTarget)
			}
		})
	case "Proxy.revocable":
		gojax.Intercept(b.holder.Get(b.Name), func(original gojax.Call) gojax.Call {
			return func(c goja.FunctionCall) goja.Value {
				return original(goja.FunctionCall{Arguments: a.mendHandler(c.Arguments)})
			}
		})
	case "RegExp":
		a.errors.CheckPatterns(b.holder.Get(b.Name))
		a.regExps = regex.Install(a.realm, b.holder.Get(b.Name).(*goja.Object), a.meterSearch)
	case "Array.prototype.sort", "Array.prototype.toSorted":
		v8.WrapSort(a.realm, b.holder, b.Name, a.run.dialect.node, a.run.dialect.sorting, a.Refuse)
	case "Array.prototype.fill":
		a.realm.HastenFill(b.holder)
	case "Array.prototype.concat":
		a.realm.HastenConcat(b.holder)
	case "String.prototype.match", "String.prototype.matchAll", "String.prototype.search":
		a.touchRegExp()
	case "String.prototype.localeCompare":
		a.guardLocaleCompare(b.holder)
	case "Function.prototype.caller", "Function.prototype.arguments":
		// V8 takes these from the running call, and goja leaves them undefined.
		a.defineGetter(b, func(goja.Value) goja.Value { a.Refuse(path); return nil })
	case "Symbol.dispose":
		js.Must(b.holder.DefineDataProperty(b.Name, symbolDispose, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	case "Symbol.asyncDispose":
		js.Must(b.holder.DefineDataProperty(b.Name, symbolAsyncDispose, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	case "RegExp.prototype.hasIndices", "RegExp.prototype.unicodeSets":
		a.defineGetter(b, func(receiver goja.Value) goja.Value {
			if receiver == goja.Value(b.holder) {
				return goja.Undefined()
			}
			if object, ok := receiver.(*goja.Object); !ok || object.ClassName() != "RegExp" {
				a.Refuse(path + " of another object")
			}
			return a.realm.ToValue(false) // Making one for which this is true is refused.
		})
	case "ArrayBuffer.prototype.resizable":
		// Making one for which this is true is refused.
		a.defineGetter(b, func(goja.Value) goja.Value { return a.realm.ToValue(false) })
	case "ArrayBuffer.prototype.maxByteLength":
		a.defineGetter(b, func(buffer goja.Value) goja.Value { return buffer.ToObject(a.Runtime()).Get("byteLength") })
	case "Error.prepareStackTrace":
		js.Hide(b.holder, b.Name, a.errors.DefaultPrepare())
	case "Error.prototype.stack":
		// Package v8 gives each error its own stack.
		js.Must(b.holder.Delete(b.Name))
	default:
		return a.mendByKind(b, gojaLacksIt)
	}
	return true
}

func (a *agent) mendByKind(b builtIn, gojaLacksIt bool) bool {
	switch library := fromLibraries[b.path()]; {
	case library != "":
		a.DefineLazily(b.holder, b.Name, false, func() goja.Value {
			if strings.HasPrefix(library, "locale") {
				a.loadLocaleData()
			}
			return a.Require("engine/" + library).(*goja.Object).Get(b.Name)
		})
	case b.owner == "globalThis" && slices.Contains(v8.ErrorClasses, b.Name):
		a.errors.Constructor(b.Name)
	case strings.HasSuffix(b.path(), "Error.prototype.toString") && gojaLacksIt:
		js.Hide(b.holder, b.Name, b.holder.Prototype().Get(b.Name)) // Node 10 repeats it in each class.
	case b.owner == "RegExp" && gojaLacksIt && b.Getter:
		a.defineGetter(b, func(goja.Value) goja.Value { return a.regExps.Legacy(b.Name) })
	case strings.HasPrefix(b.path(), "Date") && !gojaLacksIt:
		a.noteTimeZone(b)
	case b.owner == "Math" && !gojaLacksIt:
		a.mendMath(b)
	case !gojaLacksIt:
		v8.MendSameValue(a.realm, b.holder, b.Name, b.path())
	default:
		return false
	}
	return true
}

// mendHandler takes the target and the handler of a new proxy.
func (a *agent) mendHandler(args []goja.Value) []goja.Value {
	c := goja.FunctionCall{Arguments: args}
	_, isFunction := goja.AssertFunction(c.Argument(0))
	if handler, ok := c.Argument(1).(*goja.Object); ok && isFunction {
		return []goja.Value{args[0], a.Call(a.Require("engine/proxy").(*goja.Object).Get("copyingArguments"), nil, handler)}
	}
	return args
}

// mendMath also tells the fast path which object a function is, before the snippet can replace it.
func (a *agent) mendMath(b builtIn) {
	if function := a.math().Function(b.Name); function != nil {
		a.realm.Method(b.holder, b.Name, int(b.holder.Get(b.Name).(*goja.Object).Get("length").ToInteger()), function)
	}
	a.fast.Recognise(b.holder, b.Name)
}

func (a *agent) math() v8.Math {
	return v8.Math{Realm: a.realm, Library: a.run.dialect.math, Inexact: a.inexact}
}

// defineGetter makes an accessor whose setter, if it has one, does what its getter does.
func (a *agent) defineGetter(b builtIn, get func(receiver goja.Value) goja.Value) {
	getter, setter := a.realm.ToValue(func(c goja.FunctionCall) goja.Value { return get(c.This) }), goja.Undefined()
	if b.Setter {
		setter = getter
	}
	js.Must(b.holder.DefineAccessorProperty(b.Name, getter, setter, goja.FLAG_TRUE, goja.ToFlag(b.Enumerable)))
}

// guardLocaleCompare refuses the arguments that goja would ignore.
func (a *agent) guardLocaleCompare(prototype *goja.Object) {
	original := prototype.Get("localeCompare")
	a.realm.Method(prototype, "localeCompare", 1, func(c goja.FunctionCall) goja.Value {
		if len(c.Arguments) > 1 {
			readOptions := a.Require("engine/locale").(*goja.Object).Get("readOptions")
			a.Call(readOptions, nil, a.realm.ToValue("localeCompare"), c.Argument(1), c.Argument(2), a.realm.CreateObject(nil))
		}
		return a.Call(original, c.This, c.Argument(0))
	})
}
