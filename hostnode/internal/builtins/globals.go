package builtins

import (
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/surface"
	"evloop/engine/web"
	"evloop/hostnode/internal/profile"
)

var libraryGlobals = web.Globals{
	"Buffer": "buffer", "URL": "url", "URLSearchParams": "url", "crypto": "internal/crypto/web", "Crypto": "internal/crypto/web",
	"performance": "perf_hooks", "Performance": "perf_hooks", "PerformanceEntry": "perf_hooks", "PerformanceMark": "perf_hooks",
	"PerformanceMeasure": "perf_hooks", "PerformanceObserver": "perf_hooks", "PerformanceObserverEntryList": "perf_hooks",
	"MessageChannel": "internal/messaging/ports", "MessagePort": "internal/messaging/ports", "BroadcastChannel": "internal/messaging/broadcast",
}

var schedulingGlobals = []string{
	"setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate", "queueMicrotask",
}

// InstallGlobals sees to it that code finds the globals of its release. It runs no library.
// scheduling has setTimeout and its kin.
func InstallGlobals(a *engine.Agent, version *profile.Profile, process, scheduling *goja.Object) {
	if !version.PromisifySymbolIsPrivate {
		definePromisifiedTimers(a, scheduling)
	}
	global := a.Runtime().GlobalObject()
	web.Must(global.DefineDataPropertySymbol(goja.SymToStringTag, a.Runtime().ToValue("global"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	a.Hooks.GlobalIsPrintable = true
	shape, _ := Release(version.Major).Object("globalThis")
	shape.Extend(a.Runtime(), func(member surface.Member) {
		switch name := member.Name; {
		case name == "global":
			define(global, member, global)
		case name == "process":
			define(global, member, process)
		case slices.Contains(schedulingGlobals, name):
			define(global, member, scheduling.Get(name))
		case name == "fetch" && version.FetchIsAsyncFunction:
			define(global, member, web.Export(a, "internal/async-fetch", name))
		default:
			defineGlobal(a, global, member)
		}
	})
}

// defineGlobal makes an enumerable global the same kind of property as in Node, because puzzles about
// `this` print the global object.
func defineGlobal(a *engine.Agent, global *goja.Object, member surface.Member) {
	name := member.Name
	library, isModelled := libraryGlobals.LibraryOf(name)
	load := func() goja.Value { return web.Export(a, library, name) }
	switch {
	case member.Enumerable && member.Getter:
		get := func() goja.Value {
			a.Footprint.Accounted()
			a.Touches.ReadProperty(a.Require(library).(*goja.Object), name)
			return load()
		}
		if !isModelled {
			get = sync.OnceValue(func() goja.Value { return a.Values.StandIn(name, member.Kind == surface.Function) })
		}
		defineAccessor(a.Runtime(), global, member, get)
	case !isModelled && strings.HasSuffix(name, "Stream"):
		a.Values.DefineLazily(global, name, member.Enumerable, func() goja.Value { return a.Values.UnusedClass(name) })
	case !isModelled && (!member.Enumerable || member.Kind != surface.Function):
		member.DefineUnmodelled(a.Values, global, name)
	case member.Enumerable && name != "Buffer":
		// This can be printed, unlike a stand-in.
		define(global, member, a.Function(name, 1, func(c goja.FunctionCall) goja.Value {
			if a.Footprint.Accounted(); !isModelled {
				a.Refuse(name)
			}
			return a.Call(load(), nil, c.Arguments...)
		}))
	default:
		a.Values.DefineLazily(global, name, member.Enumerable, load)
	}
}

func defineAccessor(rt *goja.Runtime, global *goja.Object, member surface.Member, get func() goja.Value) {
	access := rt.ToValue(func(c goja.FunctionCall) goja.Value {
		if len(c.Arguments) == 0 {
			return get()
		}
		define(global, member, c.Arguments[0])
		return goja.Undefined()
	})
	setter := goja.Undefined()
	if member.Setter {
		setter = access
	}
	web.Must(global.DefineAccessorProperty(member.Name, access, setter, goja.FLAG_TRUE, goja.FLAG_TRUE))
}

// definePromisifiedTimers lets util.promisify find the functions of timers/promises.
func definePromisifiedTimers(realm engine.Realm, scheduling *goja.Object) {
	rt := realm.Runtime()
	key := realm.Call(rt.Get("Symbol").(*goja.Object).Get("for"), nil, rt.ToValue("nodejs.util.promisify.custom")).(*goja.Symbol)
	for _, name := range []string{"setTimeout", "setImmediate"} {
		get := rt.ToValue(func(goja.FunctionCall) goja.Value { return web.Export(realm, "timers/promises", name) })
		web.Must(scheduling.Get(name).(*goja.Object).DefineAccessorPropertySymbol(key, get, nil, goja.FLAG_FALSE, goja.FLAG_TRUE))
	}
}
