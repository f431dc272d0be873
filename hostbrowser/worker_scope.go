package hostbrowser

import "github.com/dop251/goja"

// workerGlobals overrides libraryGlobals in a worker.
var workerGlobals = map[string]string{
	"DedicatedWorkerGlobalScope": "workers/scope", "WorkerGlobalScope": "workers/scope",
	"postMessage": "workers/scope", "close": "workers/scope", "importScripts": "workers/scope",
	"location": "workers/location", "WorkerLocation": "workers/location", "origin": "workers/location",
	"WorkerNavigator": "window/navigator", "FormData": "engine/fetch/form-data",
}

// windowOnlyFunctions are scheduling functions that a worker lacks, or has for a canvas.
var windowOnlyFunctions = []string{"requestAnimationFrame", "cancelAnimationFrame", "requestIdleCallback", "cancelIdleCallback"}

// scopeName is the interface that has the functions of both a window and a worker.
func (l *loop) scopeName() string {
	if l.worker == nil {
		return "Window"
	}
	return "WorkerGlobalScope"
}

// installScope gives the global object its own interface: the window's prototype, or one more under it.
func (l *loop) installScope() {
	if l.worker == nil {
		l.nameInterface(l.window.prototype, "Window", "window")
		must(l.Runtime().GlobalObject().SetPrototype(l.window.prototype))
		return
	}
	dedicated := l.Runtime().CreateObject(l.window.prototype)
	l.nameInterface(dedicated, "DedicatedWorkerGlobalScope", "workers/scope")
	l.nameInterface(l.window.prototype, "WorkerGlobalScope", "workers/scope")
	must(l.Runtime().GlobalObject().SetPrototype(dedicated))
}

func (l *loop) nameInterface(prototype *goja.Object, name, library string) {
	hide := func(key *goja.Symbol, value goja.Value) {
		must(prototype.DefineDataPropertySymbol(key, value, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	hide(goja.SymToStringTag, l.value(name))
	hide(l.Call(l.Runtime().Get("Symbol").(*goja.Object).Get("for"), nil, l.value("nodejs.util.inspect.custom")).(*goja.Symbol),
		l.value(func(call) goja.Value { return l.value("[object " + name + "]") }))
	l.Values.DefineLazily(prototype, "constructor", false, func() goja.Value { return l.export(library, name) })
}
