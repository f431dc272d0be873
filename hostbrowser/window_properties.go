package hostbrowser

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/surface"
)

// unforgeable globals cannot be declared again, which is why `let top` is a syntax error.
var unforgeable = []string{"document", "location", "top", "window"}

// defineGlobal makes a global the same kind of property as in the real browser.
func (l *loop) defineGlobal(holder *goja.Object, member surface.Member) {
	name, global := member.Name, l.Runtime().GlobalObject()
	accessor := func(get func() goja.Value, set func(goja.Value)) {
		setter := goja.Undefined()
		if set != nil {
			setter = l.value(func(c call) goja.Value {
				set(c.Argument(0))
				return goja.Undefined()
			})
		}
		// This fails only on a window that the snippet has made inextensible, which no browser allows.
		_ = holder.DefineAccessorProperty(name, l.value(func(call) goja.Value { return get() }), setter,
			goja.ToFlag(!slices.Contains(unforgeable, name)), goja.FLAG_TRUE)
	}
	replace := func(value goja.Value) {
		must(global.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
	if function := l.schedulingFunction(name); function != nil {
		must(holder.DefineDataProperty(name, function, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
		return
	}
	create := func() goja.Value { return l.globalValue(member) }
	switch eventType, isHandler := strings.CutPrefix(name, "on"); {
	case isHandler:
		accessor(func() goja.Value { return l.callLibrary("window", "getEventHandler", global, l.value(eventType)) },
			func(handler goja.Value) {
				l.callLibrary("window", "setEventHandler", global, l.value(eventType), handler)
			})
	case name == "name" && l.worker != nil:
		accessor(func() goja.Value { return l.value(l.worker.givenName) }, replace)
	case name == "name" || name == "status":
		text := l.value("")
		accessor(func() goja.Value { return text }, func(value goja.Value) { text = l.value(value.String()) })
	case name == "location" && l.worker == nil:
		accessor(create, func(address goja.Value) { must(create().(*goja.Object).Set("href", address)) })
	case name == "event":
		accessor(func() goja.Value { return l.callLibrary("window", "currentEvent") }, replace)
	case member.Getter && !member.Setter:
		var value goja.Value
		accessor(func() goja.Value {
			if value == nil {
				value = create()
			}
			return value
		}, nil)
	default:
		l.Values.DefineLazily(holder, name, member.Enumerable, create)
	}
}

// globalValue is what a global holds at first. The page is alone in its tab, and comes from localhost.
func (l *loop) globalValue(member surface.Member) goja.Value {
	name := member.Name
	if library, ok := workerGlobals[name]; ok && l.worker != nil {
		return l.libraryGlobal(library, name)
	}
	if library, ok := libraryGlobals[name]; ok {
		return l.libraryGlobal(library, name)
	}
	switch name {
	case "window", "self", "top", "parent", "frames":
		return l.Runtime().GlobalObject()
	case "length":
		return l.value(0)
	case "closed", "crossOriginIsolated":
		return l.value(false)
	case "isSecureContext":
		return l.value(true)
	case "opener", "frameElement":
		return goja.Null()
	case "alert", "confirm", "prompt":
		return l.scopeMethod(name, 0, func(c call) goja.Value { return l.showDialog(name, c) })
	}
	if member.Kind == surface.Primitive {
		l.Refuse("window." + name)
	}
	return l.Values.StandIn(name, member.Kind == surface.Function)
}
