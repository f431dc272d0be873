// Package window is the global object of a page or a worker. It has the properties of the real one, converts the
// arguments of its functions as Web IDL does, and hands the work on to a feature or a library.
package window

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/surface"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/bindings"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/events"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/render"
	"evloop/hostbrowser/internal/scheduler"
	"evloop/hostbrowser/internal/timers"
)

type call = goja.FunctionCall

// Global is a global object. Set its exported fields, and then call Install.
type Global struct {
	Agent     *engine.Agent
	Loop      *loop.Loop
	Surface   *surface.List
	Listeners *events.Listeners
	Timers    *timers.Timers
	Scheduler *scheduler.Scheduler
	CPUs      int
	// A page has these, and a worker has only its name.
	Idle       *scheduler.Idle
	Renderer   *render.Renderer
	Document   *bindings.Document
	WorkerName string

	// The prototypes are Window.prototype, then a proxy of namedProperties, then EventTarget.prototype.
	prototype, namedProperties *goja.Object
}

func (g *Global) isWorker() bool { return g.Document == nil }

func (g *Global) value(of any) goja.Value { return g.Agent.Runtime().ToValue(of) }

// Install runs no library. Each global is made when it is first touched.
func (g *Global) Install() {
	rt := g.Agent.Runtime()
	g.namedProperties = rt.NewObject()
	named := g.value(rt.NewProxy(g.namedProperties, g.namedPropertyTraps())).(*goja.Object)
	g.Agent.Touches.Trust(named)
	g.prototype = rt.CreateObject(named)
	for _, name := range []string{"addEventListener", "removeEventListener", "dispatchEvent"} {
		g.Agent.Values.DefineLazily(g.prototype, name, true, func() goja.Value { return web.Export(g.Agent, "window", name) })
	}
	web.Must(rt.GlobalObject().DeleteSymbol(goja.SymToStringTag))
	g.installInterface()
	g.Agent.Hooks.GlobalIsPrintable = true
	g.adaptConsole()
	own, _ := g.Surface.Object("globalThis")
	own.Extend(rt, func(member surface.Member) { g.defineGlobal(rt.GlobalObject(), member) })
	if inherited, ok := g.Surface.Object("WorkerGlobalScope"); ok {
		for _, member := range inherited.Members() {
			g.defineGlobal(g.prototype, member)
		}
	}
}

func (g *Global) namedPropertyTraps() *goja.ProxyTrapConfig {
	// These are read now, since the snippet may replace them.
	reflect := g.Agent.Runtime().Get("Reflect").(*goja.Object)
	get, has := reflect.Get("get"), reflect.Get("has")
	inherits := func(name string) bool { return g.Agent.Call(has, nil, g.namedProperties, g.value(name)).ToBoolean() }
	namesElement := func(name string) bool { return !g.isWorker() && g.Document.NamedElement(name) != nil }
	return &goja.ProxyTrapConfig{
		Has: func(_ *goja.Object, name string) bool { return inherits(name) || namesElement(name) },
		Get: func(target *goja.Object, name string, receiver goja.Value) goja.Value {
			if inherits(name) {
				return g.Agent.Call(get, nil, target, g.value(name), receiver)
			}
			if namesElement(name) {
				return g.Document.Wrap(g.Document.NamedElement(name))
			}
			return nil // goja tells an undeclared variable by this.
		},
		OwnKeys: func(*goja.Object) *goja.Object {
			g.Agent.Refuse("for...in over the window")
			return nil
		},
	}
}

// scopeName is the interface that has the functions of both a window and a worker.
func (g *Global) scopeName() string {
	if g.isWorker() {
		return "WorkerGlobalScope"
	}
	return "Window"
}

// installInterface gives the global object its own interface: the window's prototype, or one more under it.
func (g *Global) installInterface() {
	own, library := g.prototype, "window"
	if g.isWorker() {
		own, library = g.Agent.Runtime().CreateObject(g.prototype), "workers/scope"
		g.nameInterface(own, "DedicatedWorkerGlobalScope", library)
	}
	g.nameInterface(g.prototype, g.scopeName(), library)
	web.Must(g.Agent.Runtime().GlobalObject().SetPrototype(own))
}

func (g *Global) nameInterface(prototype *goja.Object, name, library string) {
	hide := func(key *goja.Symbol, value goja.Value) {
		web.Must(prototype.DefineDataPropertySymbol(key, value, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	hide(goja.SymToStringTag, g.value(name))
	hide(g.Agent.Call(g.Agent.Runtime().Get("Symbol").(*goja.Object).Get("for"), nil, g.value("nodejs.util.inspect.custom")).(*goja.Symbol),
		g.value(func(call) goja.Value { return g.value("[object " + name + "]") }))
	g.Agent.Values.DefineLazily(prototype, "constructor", false, func() goja.Value { return web.Export(g.Agent, library, name) })
}

// conform gives an object the members of the recorded one of that name.
func (g *Global) conform(object *goja.Object, name string) {
	shape, _ := g.Surface.Object(name)
	shape.Conform(g.Agent.Values, object)
}

// Exports is "native/window".
func (g *Global) Exports() web.Native {
	return web.Native{
		"prototype": g.prototype, "namedProperties": g.namedProperties, "scopeName": g.scopeName(), "isWorker": g.isWorker(),
		"cpus": g.CPUs, "conform": g.conform, "checked": g.checkedMethod, "isListenedFor": g.Listeners.Has,
	}.Accounted(g.Agent.Footprint, "isListenedFor")
}

// unforgeable globals cannot be declared again, which is why `let top` is a syntax error.
var unforgeable = []string{"document", "location", "top", "window"}

// defineGlobal makes a global the same kind of property as in the real browser.
func (g *Global) defineGlobal(holder *goja.Object, member surface.Member) {
	name, global := member.Name, g.Agent.Runtime().GlobalObject()
	accessor := func(get func() goja.Value, set func(goja.Value)) {
		setter := goja.Undefined()
		if set != nil {
			setter = g.value(func(c call) goja.Value {
				g.Agent.Footprint.Accounted()
				set(c.Argument(0))
				return goja.Undefined()
			})
		}
		getter := g.value(func(call) goja.Value {
			g.Agent.Footprint.Accounted()
			return get()
		})
		// This fails only on a window that the snippet has made inextensible, which no browser allows.
		_ = holder.DefineAccessorProperty(name, getter, setter, goja.ToFlag(!slices.Contains(unforgeable, name)), goja.FLAG_TRUE)
	}
	replace := func(value goja.Value) {
		g.Agent.Footprint.TouchAll()
		web.Must(global.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
	if length, body := g.schedulingFunction(name); body != nil {
		web.Must(holder.DefineDataProperty(name, g.scopeMethod(name, length, body), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
		return
	}
	create := func() goja.Value { return g.globalValue(member) }
	switch eventType, isHandler := strings.CutPrefix(name, "on"); {
	case isHandler:
		kind := g.value(eventType)
		accessor(func() goja.Value { return web.CallExport(g.Agent, "window", "getEventHandler", global, kind) },
			func(handler goja.Value) { web.CallExport(g.Agent, "window", "setEventHandler", global, kind, handler) })
	case name == "name" && g.isWorker():
		accessor(func() goja.Value { return g.value(g.WorkerName) }, replace)
	case name == "name" || name == "status":
		text := g.value("")
		accessor(func() goja.Value { return text }, func(value goja.Value) {
			g.Agent.Footprint.TouchAll()
			text = g.value(value.String())
		})
	case name == "location" && !g.isWorker():
		accessor(create, func(address goja.Value) {
			g.Agent.Footprint.TouchAll()
			web.Must(create().(*goja.Object).Set("href", address))
		})
	case name == "event":
		accessor(func() goja.Value { return cmp.Or(g.Loop.Event, goja.Undefined()) }, replace)
	case member.Getter && !member.Setter:
		var value goja.Value
		accessor(func() goja.Value {
			if value == nil {
				value = create()
			}
			return value
		}, nil)
	default:
		g.Agent.Values.DefineLazily(holder, name, member.Enumerable, create)
	}
}

// globalValue is what a global holds at first. The page is alone in its tab, and comes from localhost.
func (g *Global) globalValue(member surface.Member) goja.Value {
	name := member.Name
	if library, ok := workerGlobals()[name]; ok && g.isWorker() {
		return g.libraryGlobal(library, name)
	}
	if library, ok := libraryGlobals().LibraryOf(name); ok {
		return g.libraryGlobal(library, name)
	}
	switch name {
	case "window", "self", "top", "parent", "frames":
		return g.Agent.Runtime().GlobalObject()
	case "length":
		return g.value(0)
	case "closed", "crossOriginIsolated":
		return g.value(false)
	case "isSecureContext":
		return g.value(true)
	case "opener", "frameElement":
		return goja.Null()
	case "chrome":
		// Code asks it for the members that only an extension has.
		chrome := g.Agent.Runtime().NewObject()
		for _, key := range []string{"loadTimes", "csi", "app"} {
			web.Must(chrome.Set(key, g.Agent.Values.StandIn("chrome."+key, key != "app")))
		}
		return chrome
	case "alert", "confirm", "prompt":
		return g.scopeMethod(name, 0, func(c call) goja.Value { return g.showDialog(name, c) })
	}
	if member.Kind == surface.Primitive {
		g.Agent.Refuse("window." + name)
	}
	if member.Kind == surface.Function && !member.Enumerable {
		return g.Agent.Values.ClassStandIn(name, func(value goja.Value) bool {
			return web.CallExport(g.Agent, "window/instances", "isInstance", value, g.value(name)).ToBoolean()
		})
	}
	return g.Agent.Values.StandIn(name, member.Kind == surface.Function)
}

// libraryGlobal reads a global from its library.
func (g *Global) libraryGlobal(library, name string) goja.Value {
	value := web.Export(g.Agent, library, name)
	if !slices.Contains(scopeMethods, name) {
		return value
	}
	length := int(value.(*goja.Object).Get("length").ToInteger())
	return g.scopeMethod(name, length, func(c call) goja.Value {
		g.Agent.Footprint.Accounted()
		return g.Agent.Call(value, nil, c.Arguments...)
	})
}

// scopeMethods are the global functions, besides those that schedule, which are methods of the window or the worker.
var scopeMethods = []string{"atob", "btoa", "close", "fetch", "importScripts", "postMessage", "reportError", "structuredClone"}

// libraryGlobals are those that the host's own libraries export.
var libraryGlobals = sync.OnceValue(func() web.Globals {
	return byGlobal(map[string]string{
		"window": "Window EventTarget", "window/events": "ErrorEvent PromiseRejectionEvent HashChangeEvent PopStateEvent",
		"window/performance": "performance Performance", "window/location": "location Location origin", "window/history": "history History",
		"window/navigator": "navigator Navigator", "window/crypto": "crypto Crypto", "window/storage": "localStorage sessionStorage Storage",
		"window/trusted-types":   "trustedTypes TrustedHTML TrustedScript TrustedScriptURL TrustedTypePolicy TrustedTypePolicyFactory",
		"internal/error-reports": "reportError", "internal/idle-deadline": "IdleDeadline",

		"messaging/ports": "MessageChannel MessagePort", "messaging/broadcast": "BroadcastChannel", "messaging/transfer": "structuredClone",
		"messaging/window-messages": "postMessage", "workers/worker": "Worker",
		"scheduler": "scheduler Scheduler", "task-signal": "TaskController TaskSignal TaskPriorityChangeEvent",
		"network/xhr": "XMLHttpRequest XMLHttpRequestEventTarget XMLHttpRequestUpload", "network/progress": "ProgressEvent",
		"network/file-reader": "FileReader", "network/file-reader-sync": "FileReaderSync",

		"observers/resize":       "ResizeObserver ResizeObserverEntry ResizeObserverSize",
		"observers/intersection": "IntersectionObserver IntersectionObserverEntry",

		"dom/globals": "HTMLElement HTMLMediaElement HTMLUnknownElement MathMLElement SVGElement Image Option " +
			strings.Join(slices.Collect(maps.Values(dom.InterfacesByTag())), " "),
		"dom/node": "Node", "dom/element": "Element", "dom/document": "Document HTMLDocument document",
		"dom/small-nodes": "CharacterData Comment DocumentFragment DocumentType Text", "dom/collections": "HTMLCollection NodeList",
		"dom/attribute-map": "Attr NamedNodeMap", "dom/token-list": "DOMTokenList", "dom/dataset": "DOMStringMap",
		"dom/style": "CSSStyleDeclaration getComputedStyle", "dom/mutation-observer": "MutationObserver MutationRecord",
		"dom/ui-events":   "FocusEvent InputEvent KeyboardEvent MouseEvent PointerEvent SubmitEvent ToggleEvent UIEvent",
		"dom/shadow-root": "ShadowRoot", "dom/style-sheets": "CSSStyleSheet StyleSheet", "dom/tree-walker": "NodeFilter TreeWalker",
		"dom/options": "HTMLOptionsCollection", "dom/registry": "CustomElementRegistry customElements", "dom/form-data": "FormData",
	})
})

// workerGlobals overrides libraryGlobals in a worker.
var workerGlobals = sync.OnceValue(func() web.Globals {
	return byGlobal(map[string]string{
		"workers/scope":    "DedicatedWorkerGlobalScope WorkerGlobalScope postMessage close importScripts",
		"workers/location": "location WorkerLocation origin", "window/navigator": "WorkerNavigator", "engine/fetch/form-data": "FormData",
	})
})

// byGlobal inverts a table of the globals that each library exports.
func byGlobal(byLibrary map[string]string) web.Globals {
	globals := web.Globals{}
	for library, names := range byLibrary {
		for name := range strings.FieldsSeq(names) {
			globals[name] = library
		}
	}
	return globals
}
