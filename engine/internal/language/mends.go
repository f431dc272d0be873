package language

import (
	"embed"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/disposal"
	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/regex"
	"evloop/engine/internal/v8"
)

// fromLibraries says which of the engine's libraries exports a built-in, under its last name.
var fromLibraries = map[string]string{
	"Array.fromAsync": "from-async", "Atomics": "atomics", "SharedArrayBuffer": "shared-memory",
	"WeakRef": "weak-references", "FinalizationRegistry": "weak-references",
	"Date.prototype.toLocaleString": "locale-dates", "Date.prototype.toLocaleDateString": "locale-dates",
	"Date.prototype.toLocaleTimeString": "locale-dates",
	"Number.prototype.toLocaleString":   "locale-numbers", "BigInt.prototype.toLocaleString": "locale-numbers",
}

//go:embed js
var embedded embed.FS

// Libraries holds those, and what they need, under js/.
var Libraries fs.FS = embedded

// IsLibrary takes a name such as "engine/atomics", and reports whether that library is part of the language.
func IsLibrary(name string) bool {
	name, isShared := strings.CutPrefix(name, "engine/")
	return isShared && (name == "proxy" || name == "locale" || slices.Contains(slices.Collect(maps.Values(fromLibraries)), name))
}

// mend sets up a built-in that goja lacks, or has otherwise than V8. It reports whether it knows one that goja lacks.
func (l *Language) mend(b builtIn, gojaLacksIt bool) bool {
	switch path := b.Path; path {
	case "JSON":
		l.Errors.WrapJSON(b.Holder.Get(b.Name).(*goja.Object))
	case "Date":
		l.dates = universalDates{realm: l.Realm, reporter: l.Inventor.Thread.Reporter}
		l.dates.mendClass(b.Holder.Get(b.Name).(*goja.Object))
	case "eval":
		l.InstallEval()
	case "Object.getOwnPropertyNames", "Object.getOwnPropertyDescriptors", "Reflect.ownKeys":
		l.Errors.MendFunctionKeys(b.Holder.Get(b.Name))
	case "JSON.parse":
		gojax.Intercept(b.Holder.Get(b.Name), l.parsePlaceholders)
	case "Object.getOwnPropertyDescriptor", "Reflect.getOwnPropertyDescriptor":
		gojax.Intercept(b.Holder.Get(b.Name), l.StandIns.describeLazyGlobals)
	case "Proxy":
		gojax.InterceptNew(b.Holder.Get(b.Name), func(original gojax.Construct) gojax.Construct {
			return func(args []goja.Value, newTarget *goja.Object) *goja.Object {
				return original(l.mendHandler(args), newTarget)
			}
		})
	case "Proxy.revocable":
		gojax.Intercept(b.Holder.Get(b.Name), func(original gojax.Call) gojax.Call {
			return func(c goja.FunctionCall) goja.Value {
				return original(goja.FunctionCall{Arguments: l.mendHandler(c.Arguments)})
			}
		})
	case "RegExp":
		l.Errors.CheckPatterns(b.Holder.Get(b.Name))
		l.regExps = regex.Install(l.Realm, b.Holder.Get(b.Name).(*goja.Object), func(search regex.Search) { l.Meter.Search(l.regExps, search) })
	case "Array.prototype.sort", "Array.prototype.toSorted":
		v8.WrapSort(l.Realm, b.Holder, b.Name, l.Profile.Node, l.Profile.sorting, l.StandIns.Refuse)
	case "Number.prototype.toString":
		gojax.Intercept(b.Holder.Get(b.Name), l.spellTwoToThe63)
	case "Array.prototype.fill":
		l.Realm.HastenFill(b.Holder)
	case "Array.prototype.concat":
		l.Realm.HastenConcat(b.Holder)
	case "String.prototype.match", "String.prototype.matchAll", "String.prototype.search":
		l.TouchRegExp()
	case "String.prototype.localeCompare":
		l.guardLocaleCompare(b.Holder)
	case "Function.prototype.caller", "Function.prototype.arguments":
		// V8 takes these from the running call, and goja leaves them undefined.
		l.defineGetter(b, func(goja.Value) goja.Value { l.StandIns.Refuse(path); return nil })
	case "Symbol.dispose", "Symbol.asyncDispose":
		js.Must(b.Holder.DefineDataProperty(b.Name, l.disposalSymbol(b), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	case "DisposableStack", "AsyncDisposableStack":
		class := l.Disposal.NewStackClass(path == "AsyncDisposableStack")
		js.Hide(b.Holder, b.Name, class)
		l.reshapeClass(path, class)
	case "SuppressedError":
		l.reshapeClass(path, l.Errors.Constructor(path))
	case "RegExp.prototype.hasIndices", "RegExp.prototype.unicodeSets":
		l.defineGetter(b, func(receiver goja.Value) goja.Value {
			if receiver == goja.Value(b.Holder) {
				return goja.Undefined()
			}
			if object, ok := receiver.(*goja.Object); !ok || object.ClassName() != "RegExp" {
				l.StandIns.Refuse(path + " of another object")
			}
			return l.Realm.ToValue(false) // Making one for which this is true is refused.
		})
	case "ArrayBuffer.prototype.resizable":
		// Making one for which this is true is refused.
		l.defineGetter(b, func(goja.Value) goja.Value { return l.Realm.ToValue(false) })
	case "ArrayBuffer.prototype.maxByteLength":
		l.defineGetter(b, func(buffer goja.Value) goja.Value { return buffer.ToObject(l.Realm.Runtime).Get("byteLength") })
	case "Error.prepareStackTrace":
		js.Hide(b.Holder, b.Name, l.Errors.Stacks.DefaultPrepare())
	case "Error.prototype.stack":
		// Package v8 gives each error its own stack.
		js.Must(b.Holder.Delete(b.Name))
	default:
		return l.mendByKind(b, gojaLacksIt)
	}
	return true
}

func (l *Language) mendByKind(b builtIn, gojaLacksIt bool) bool {
	switch library := fromLibraries[b.Path]; {
	case library != "":
		l.StandIns.DefineLazily(b.Holder, b.Name, false, func() goja.Value {
			if strings.HasPrefix(library, "locale") {
				l.Meter.LoadLocaleData()
			}
			return l.Require("engine/" + library).(*goja.Object).Get(b.Name)
		})
	case b.Owner == "globalThis" && slices.Contains(v8.ErrorClasses, b.Name):
		l.Errors.Constructor(b.Name)
	case strings.HasSuffix(b.Path, "Error.prototype.toString") && gojaLacksIt:
		js.Hide(b.Holder, b.Name, b.Holder.Prototype().Get(b.Name)) // Node 10 repeats it in each class.
	case b.Owner == "RegExp" && gojaLacksIt && b.recorded.Getter:
		l.defineGetter(b, func(goja.Value) goja.Value { return l.regExps.Legacy(b.Name) })
	case strings.HasPrefix(b.Path, "Date") && !gojaLacksIt:
		l.dates.mendMember(b.BuiltIn)
	case b.Owner == "Math" && !gojaLacksIt:
		l.mendMath(b)
	case !gojaLacksIt:
		v8.MendSameValue(l.Realm, b.Holder, b.Name, b.Path)
	default:
		return false
	}
	return true
}

// disposalSymbol is a registered one of Node's own until the language has it.
func (l *Language) disposalSymbol(b builtIn) goja.Value {
	switch {
	case !l.Profile.HasUsing():
		return l.Realm.Call(b.Holder.Get("for"), nil, l.Realm.ToValue("nodejs."+b.Name))
	case b.Name == "dispose":
		return disposal.Symbol
	}
	return disposal.AsyncSymbol
}

// mendHandler takes the target and the handler of a new proxy.
func (l *Language) mendHandler(args []goja.Value) []goja.Value {
	c := goja.FunctionCall{Arguments: args}
	_, isFunction := goja.AssertFunction(c.Argument(0))
	if handler, ok := c.Argument(1).(*goja.Object); ok && isFunction {
		return []goja.Value{args[0], l.Realm.Call(l.Require("engine/proxy").(*goja.Object).Get("copyingArguments"), nil, handler)}
	}
	return args
}

// mendMath also tells the fast path which object a function is, before the snippet can replace it.
func (l *Language) mendMath(b builtIn) {
	if function := l.Math().Function(b.Name); function != nil {
		l.Realm.Method(b.Holder, b.Name, int(b.Holder.Get(b.Name).(*goja.Object).Get("length").ToInteger()), function)
	}
	l.Meter.Fast.Recognise(b.Holder, b.Name)
}

// Math is the dialect's.
func (l *Language) Math() v8.Math {
	return v8.Math{Realm: l.Realm, Library: l.Profile.Math, Inexact: l.Inventor.Inexact}
}

// defineGetter makes an accessor whose setter, if it has one, does what its getter does.
func (l *Language) defineGetter(b builtIn, get func(receiver goja.Value) goja.Value) {
	getter, setter := l.Realm.ToValue(func(c goja.FunctionCall) goja.Value { return get(c.This) }), goja.Undefined()
	if b.recorded.Setter {
		setter = getter
	}
	js.Must(b.Holder.DefineAccessorProperty(b.Name, getter, setter, goja.FLAG_TRUE, goja.ToFlag(b.recorded.Enumerable)))
}

// guardLocaleCompare refuses the arguments that goja would ignore.
func (l *Language) guardLocaleCompare(prototype *goja.Object) {
	original := prototype.Get("localeCompare")
	l.Realm.Method(prototype, "localeCompare", 1, func(c goja.FunctionCall) goja.Value {
		if len(c.Arguments) > 1 {
			readOptions := l.Require("engine/locale").(*goja.Object).Get("readOptions")
			l.Realm.Call(readOptions, nil, l.Realm.ToValue("localeCompare"), c.Argument(1), c.Argument(2), l.Realm.CreateObject(nil))
		}
		return l.Realm.Call(original, c.This, c.Argument(0))
	})
}

// parsePlaceholders lets JSON.parse take the body of a response that has no stub.
func (l *Language) parsePlaceholders(parse gojax.Call) gojax.Call {
	return func(c goja.FunctionCall) goja.Value {
		if l.Inventor.Used.Has(madeup.Response) {
			if c.Arguments = []goja.Value{c.Argument(0).ToString(), c.Argument(1)}; c.Arguments[0].String() == l.Inventor.Placeholder() {
				return l.Realm.Call(l.Require("engine/fetch/placeholder").(*goja.Object).Get("parsed"), nil)
			}
		}
		return parse(c)
	}
}

// spellTwoToThe63 is for the one number that goja takes for the largest int64, where a conversion saturates: on arm64 and in WebAssembly.
func (l *Language) spellTwoToThe63(toString gojax.Call) gojax.Call {
	return func(c goja.FunctionCall) goja.Value {
		const edge = 1 << 63
		text, radix := toString(c), c.Argument(0)
		if !goja.IsNumber(c.This) || math.Abs(c.This.ToFloat()) != edge || !goja.IsNumber(radix) || radix.ToInteger() == 10 {
			return text
		}
		digits := strconv.FormatUint(edge, int(radix.ToInteger()))
		if c.This.ToFloat() < 0 {
			digits = "-" + digits
		}
		return l.Realm.ToValue(digits)
	}
}
