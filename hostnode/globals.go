package hostnode

import (
	"slices"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/surface"
)

// libraryGlobals says which library exports each global of that name.
var libraryGlobals = map[string]string{
	"Buffer": "buffer", "atob": "engine/base64", "btoa": "engine/base64",
	"TextDecoder": "engine/text-codecs", "TextEncoder": "engine/text-codecs",
	"URL": "url", "URLSearchParams": "url",
	"Blob": "engine/blob", "File": "engine/blob", "FormData": "engine/fetch/form-data", "Headers": "engine/fetch/headers",
	"fetch": "engine/fetch/fetch", "Request": "engine/fetch/request", "Response": "engine/fetch/response",
	"CustomEvent": "engine/event", "Event": "engine/event", "EventTarget": "engine/event-target",
	"AbortController": "engine/abort", "AbortSignal": "engine/abort",
	"DOMException": "engine/dom-exception", "structuredClone": "engine/structured-clone",
	"performance": "perf_hooks", "Performance": "perf_hooks", "PerformanceEntry": "perf_hooks",
	"PerformanceMark": "perf_hooks", "PerformanceMeasure": "perf_hooks",
	"PerformanceObserver": "perf_hooks", "PerformanceObserverEntryList": "perf_hooks",
	"MessageChannel": "internal/messaging/ports", "MessagePort": "internal/messaging/ports",
	"BroadcastChannel": "internal/messaging/broadcast", "MessageEvent": "engine/message-event",
	"crypto": "internal/crypto/web", "Crypto": "internal/crypto/web",
}

var schedulingGlobals = []string{
	"setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate", "queueMicrotask",
}

// installGlobals sees to it that code finds the globals of its release. It runs no library.
func (t *thread) installGlobals() {
	t.Hooks.Scripts, t.Hooks.Native = libraries, t.native
	t.Hooks.Warn = func(message string) { t.warn(message, "Warning", "") }
	t.Hooks.GlobalIsPrintable = true
	t.process = newProcess(t)
	if !t.profile.promisifySymbolIsPrivate {
		t.definePromisifiedTimers()
	}

	global := t.Runtime().GlobalObject()
	mustDefine(global.DefineDataPropertySymbol(goja.SymToStringTag, t.Runtime().ToValue("global"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	shape, _ := t.surface().Object("globalThis")
	shape.Extend(t.Runtime(), func(member surface.Member) { t.defineGlobal(global, member) })
}

// defineGlobal makes an enumerable global the same kind of property as in Node, because puzzles about
// `this` print the global object.
func (t *thread) defineGlobal(global *goja.Object, member surface.Member) {
	name := member.Name
	library, inLibrary := libraryGlobals[name]
	switch {
	case name == "global":
		defineMember(global, member, global)
	case name == "process":
		defineMember(global, member, t.process.object)
	case slices.Contains(schedulingGlobals, name):
		defineMember(global, member, t.scheduling().Get(name))
	case name == "fetch" && t.profile.fetchIsAsyncFunction:
		defineMember(global, member, t.export("internal/async-fetch", name))
	case member.Enumerable && member.Getter:
		t.defineGlobalAccessor(global, member)
	case !inLibrary && (!member.Enumerable || member.Kind != surface.Function):
		member.DefineUnmodelled(t.Values, global, name)
	case !inLibrary:
		defineMember(global, member, t.unmodelledGlobalFunction(name))
	case member.Enumerable && name != "Buffer":
		defineMember(global, member, t.Function(name, 1, func(c goja.FunctionCall) goja.Value {
			return t.Call(t.export(library, name), nil, c.Arguments...)
		}))
	default:
		t.Values.DefineLazily(global, name, member.Enumerable, func() goja.Value { return t.export(library, name) })
	}
}

func (t *thread) defineGlobalAccessor(global *goja.Object, member surface.Member) {
	value := sync.OnceValue(func() goja.Value { return t.Values.StandIn(member.Name, member.Kind == surface.Function) })
	access := t.Runtime().ToValue(func(c goja.FunctionCall) goja.Value {
		if len(c.Arguments) > 0 {
			defineMember(global, member, c.Arguments[0])
			return goja.Undefined()
		}
		if library, ok := libraryGlobals[member.Name]; ok {
			return t.export(library, member.Name)
		}
		return value()
	})
	setter := goja.Undefined()
	if member.Setter {
		setter = access
	}
	mustDefine(global.DefineAccessorProperty(member.Name, access, setter, goja.FLAG_TRUE, goja.FLAG_TRUE))
}

// unmodelledGlobalFunction can be printed, unlike a stand-in.
func (t *thread) unmodelledGlobalFunction(name string) goja.Value {
	return t.Function(name, 1, func(goja.FunctionCall) goja.Value {
		t.Refuse(name)
		return nil
	})
}

// definePromisifiedTimers lets util.promisify find the functions of timers/promises.
func (t *thread) definePromisifiedTimers() {
	rt := t.Runtime()
	key := t.Call(rt.Get("Symbol").(*goja.Object).Get("for"), nil, rt.ToValue("nodejs.util.promisify.custom")).(*goja.Symbol)
	for _, name := range []string{"setTimeout", "setImmediate"} {
		get := rt.ToValue(func(goja.FunctionCall) goja.Value { return t.export("timers/promises", name) })
		mustDefine(t.scheduling().Get(name).(*goja.Object).DefineAccessorPropertySymbol(key, get, nil, goja.FLAG_FALSE, goja.FLAG_TRUE))
	}
}
