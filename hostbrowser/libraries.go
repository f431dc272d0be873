package hostbrowser

import (
	"embed"
	"io/fs"

	"github.com/dop251/goja"
)

//go:embed js
var embeddedLibraries embed.FS

// libraries holds the built-in JavaScript.
var libraries, _ = fs.Sub(embeddedLibraries, "js")

// native is the engine's Hooks.Native.
func (l *loop) native(name string) goja.Value {
	switch name {
	case "native/loop":
		return l.loopExports()
	case "native/dom":
		return l.domExports()
	case "native/listeners":
		return l.listenerExports()
	case "native/scheduler":
		return l.schedulerExports()
	case "native/network":
		return l.networkExports()
	case "native/site":
		return l.siteExports()
	case "native/layout":
		return l.layoutExports()
	case "native/bindings":
		return l.bindingExports()
	case "native/work":
		return l.workExports()
	case "native/window":
		return l.windowExports()
	case "native/ports":
		return l.portExports()
	case "native/workers":
		return l.workerExports()
	case "native/object-urls":
		return l.objectURLExports()
	case "native/profile":
		return l.profileExports()
	}
	return nil
}

func (l *loop) profileExports() goja.Value {
	exports := l.Runtime().NewObject()
	must(exports.Set("name", l.profile.name))
	must(exports.Set("closedPortDrains", l.profile.closedPortDrains))
	must(exports.Set("terminatesAtOnce", l.profile.workers.grace == 0))
	must(exports.Set("windowMessagesWaitForLoad", l.profile.windowMessagesWaitForLoad))
	return exports
}

// export reads one export of a library.
func (l *loop) export(library, name string) goja.Value {
	return l.Require(library).(*goja.Object).Get(name)
}

func (l *loop) callLibrary(library, function string, args ...goja.Value) goja.Value {
	return l.Call(l.export(library, function), nil, args...)
}

func (l *loop) value(of any) goja.Value { return l.Runtime().ToValue(of) }

// must throws what defining a property threw.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
