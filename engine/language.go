package engine

import (
	"strings"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/fastloop"
	"evloop/engine/internal/js"
	"evloop/engine/internal/v8"
)

// goja's dates use the process's time zone and have no setting of their own, and a run must not depend on
// the machine. The name is the one that V8 prints.
func init() { time.Local = time.FixedZone("Coordinated Universal Time", 0) }

var (
	symbolDispose      = goja.NewSymbol("Symbol.dispose")
	symbolAsyncDispose = goja.NewSymbol("Symbol.asyncDispose")
)

// installLanguage sets up what code can reach without naming it.
func (a *Agent) installLanguage() {
	if !a.run.dialect.es2018 {
		symbol := a.realm.Intrinsic("Symbol")
		js.Must(symbol.DefineDataProperty("dispose", symbolDispose, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
		js.Must(symbol.DefineDataProperty("asyncDispose", symbolAsyncDispose, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	}
	v8.HideBuiltInSource(a.realm)
}

// replacingMath puts a function in the place of goja's, and tells the fast path of it.
func replacingMath(name string, length int, body func(*js.Realm) js.Native) feature {
	return namedBySnippet(name, func(a *Agent) {
		a.realm.Method(a.holder("Math."), name, length, body(a.realm))
		a.fast.Recognise(a.holder("Math."), func(each string) bool { return each == name })
	})
}

func mathLog10(realm *js.Realm) js.Native {
	return func(c goja.FunctionCall) goja.Value { return realm.ToValue(fastloop.Log10(c.Argument(0).ToFloat())) }
}

// languageFeatures turn goja's standard library into the dialect's. They are installed in this order.
func languageFeatures() []feature {
	var list []feature
	for _, name := range v8.ErrorClasses {
		list = append(list, named(name, func(a *Agent) { a.errors.Constructor(name) }))
	}
	list = append(list,
		named("JSON", func(a *Agent) { a.errors.WrapJSON(a.holder("JSON.")) }),
		namedBySnippet("sort toSorted", func(a *Agent) { v8.WrapSort(a.realm, a.holder("Array#"), a.run.dialect.node, a.Refuse) }),
		namedBySnippet("Math", func(a *Agent) {
			a.fast.Recognise(a.holder("Math."), func(name string) bool { return name != "pow" && name != "log10" })
		}),
		replacingMath("log10", 1, mathLog10),
		replacingMath("pow", 2, v8.MathPow),
		namedBySnippet("localeCompare", (*Agent).guardLocaleCompare),
		namedBySnippet("caller", func(a *Agent) { a.refuseFunctionProperty("caller") }),
		namedBySnippet("arguments", func(a *Agent) { a.refuseFunctionProperty("arguments") }),
		namedBySnippet("exec match matchAll RegExp source "+legacyRegExpNames, func(a *Agent) { a.Require("engine/regexp") }),
		namedBySnippet("Proxy", func(a *Agent) { a.Require("engine/proxy") }),
		fromLibrary(22, "from-async", "Array.fromAsync"),
		fromLibrary(18, "weak-references", "WeakRef"),
		fromLibrary(18, "weak-references", "FinalizationRegistry"),
		fromLibrary(10, "locale-dates", "Date#toLocaleString"),
		fromLibrary(10, "locale-dates", "Date#toLocaleDateString"),
		fromLibrary(10, "locale-dates", "Date#toLocaleTimeString"),
		fromLibrary(10, "locale-numbers", "Number#toLocaleString"),
		fromLibrary(10, "locale-numbers", "BigInt#toLocaleString"),
		fromLibrary(10, "atomics", "Atomics"),
		namedBySnippet("SharedArrayBuffer", (*Agent).installSharedMemory),
		unmodelledObject(10, "Intl"), unmodelledObject(10, "WebAssembly"),
		unmodelledObject(26, "Temporal"),
		unmodelledFunction(20, "ArrayBuffer#resize"),
		unmodelledFunction(24, "DisposableStack"), unmodelledFunction(24, "AsyncDisposableStack"),
		unmodelledFunction(24, "SuppressedError"),
	)
	return append(list, removals()...)
}

// refuseFunctionProperty covers a property that V8 takes from the running call, and goja leaves undefined.
func (a *Agent) refuseFunctionProperty(name string) {
	refuse := a.Function("", 0, func(goja.FunctionCall) goja.Value {
		a.Refuse("Function.prototype." + name)
		return nil
	})
	// Only a snippet that froze the prototype can make this fail.
	_ = a.holder("Function#").DefineAccessorProperty(name, refuse, refuse, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// guardLocaleCompare refuses the arguments that goja would ignore.
func (a *Agent) guardLocaleCompare() {
	prototype := a.holder("String#")
	original := prototype.Get("localeCompare")
	a.realm.Method(prototype, "localeCompare", 1, func(c goja.FunctionCall) goja.Value {
		if len(c.Arguments) > 1 {
			readOptions := a.Require("engine/locale").(*goja.Object).Get("readOptions")
			a.Call(readOptions, nil, a.realm.ToValue("localeCompare"), c.Argument(1), c.Argument(2), a.realm.CreateObject(nil))
		}
		return a.Call(original, c.This, c.Argument(0))
	})
}

const legacyRegExpNames = "$1 $2 $3 $4 $5 $6 $7 $8 $9 $& $_ $+ $` $' lastMatch lastParen leftContext rightContext"

func named(names string, install func(*Agent)) feature {
	return feature{names: strings.Fields(names), install: install}
}

func namedBySnippet(names string, install func(*Agent)) feature {
	return feature{names: strings.Fields(names), snippetOnly: true, install: install}
}

// fromLibrary defines a path, written as in newerBuiltIns, from a Node version on.
func fromLibrary(since int, library, path string) feature {
	owner, name := splitPath(path)
	return named(name, func(a *Agent) {
		if a.run.dialect.node >= since {
			// Only a snippet that froze the holder can make this throw.
			a.Try(func() {
				a.DefineLazily(a.holder(owner), name, false, func() goja.Value { return a.Require("engine/" + library).(*goja.Object).Get(name) })
			})
		}
	})
}

func unmodelledObject(since int, path string) feature   { return unmodelledFeature(since, path, false) }
func unmodelledFunction(since int, path string) feature { return unmodelledFeature(since, path, true) }

// unmodelledFeature gives way to a global that the host models.
func unmodelledFeature(since int, path string, isFunction bool) feature {
	owner, name := splitPath(path)
	return feature{names: []string{name}, snippetOnly: true, install: func(a *Agent) {
		if holder := a.holder(owner); a.run.dialect.node >= since && holder.Get(name) == nil {
			standIn := a.StandIn(strings.Replace(path, "#", ".prototype.", 1), isFunction)
			_ = holder.DefineDataProperty(name, standIn, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		}
	}}
}
