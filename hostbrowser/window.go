package hostbrowser

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/dom"
)

// window is the global object, also of a worker. A page has about a thousand globals and a search starts thousands of agents, so each is
// defined only once a script names it, or a lookup has passed the window and reached its prototypes.
type window struct {
	// The prototypes are Window.prototype, then a proxy of namedProperties, then EventTarget.prototype.
	prototype, namedProperties *goja.Object
	settled                    map[string]bool
	// named holds the elements that were looked up at the tree's namesVersion, or nil for none.
	named        map[string]*html.Node
	namesVersion int
	// The snippet may replace these.
	hasOwnProperty, reflectGet, reflectSet, reflectHas goja.Value
}

func (l *loop) installWindow() {
	rt, w := l.Runtime(), &l.window
	reflect := rt.Get("Reflect").(*goja.Object)
	w.settled, w.namedProperties = map[string]bool{}, rt.NewObject()
	w.hasOwnProperty = w.namedProperties.Get("hasOwnProperty")
	w.reflectGet, w.reflectSet, w.reflectHas = reflect.Get("get"), reflect.Get("set"), reflect.Get("has")
	w.prototype = rt.CreateObject(l.value(rt.NewProxy(w.namedProperties, l.windowTraps())).(*goja.Object))

	for _, name := range []string{"addEventListener", "removeEventListener", "dispatchEvent"} {
		l.DefineLazily(w.prototype, name, true, func() goja.Value { return l.export("window", name) })
	}
	must(rt.GlobalObject().DeleteSymbol(goja.SymToStringTag))
	l.installScope()
	l.Hooks.Mention, l.Hooks.GlobalIsPrintable = l.defineMentioned, true
}

func (l *loop) defineMentioned(names []string) {
	mentions := func(name string) bool { return slices.Contains(names, name) }
	// Listing the window's properties shows globals that no script names.
	switch {
	case !mentions("window") && !mentions("globalThis") && (l.worker == nil || !mentions("self")):
	case mentions("getOwnPropertyNames") || mentions("ownKeys"):
		names = slices.Concat(l.surface().all, names)
	case mentions("keys") || mentions("entries") || mentions("values"):
		names = slices.Concat(l.surface().enumerable, names)
	}
	for _, name := range names {
		l.settleGlobal(name)
	}
}

// settleGlobal defines a global of the real browser's, once, and reports whether it just did.
func (l *loop) settleGlobal(name string) bool {
	member, isReal := l.surface().globals[name]
	if !isReal && name != "console" || l.window.settled[name] {
		return false
	}
	l.window.settled[name] = true
	global := l.Runtime().GlobalObject()
	switch {
	case name == "console":
		l.adaptConsole()
	case l.Call(l.window.hasOwnProperty, global, l.value(name)).ToBoolean():
	case l.surface().inherited[name]:
		l.defineGlobal(l.window.prototype, member)
	default:
		l.defineGlobal(global, member)
	}
	return true
}

func (l *loop) windowTraps() *goja.ProxyTrapConfig {
	global, w := l.Runtime().GlobalObject(), &l.window
	inherits := func(name string) bool {
		return l.Call(w.reflectHas, nil, w.namedProperties, l.value(name)).ToBoolean()
	}
	owns := func(object *goja.Object, name string) bool {
		return l.Call(w.hasOwnProperty, object, l.value(name)).ToBoolean()
	}
	return &goja.ProxyTrapConfig{
		Has: func(_ *goja.Object, name string) bool {
			return l.settleGlobal(name) || inherits(name) || l.namedElement(name) != nil
		},
		Get: func(target *goja.Object, name string, receiver goja.Value) goja.Value {
			// Reading a variable asks Has first, which may have just defined it.
			if l.settleGlobal(name) || w.settled[name] && (owns(global, name) || owns(w.prototype, name)) {
				return global.Get(name)
			}
			if inherits(name) {
				return l.Call(w.reflectGet, nil, target, l.value(name), receiver)
			}
			if element := l.namedElement(name); element != nil {
				return l.wrap(element)
			}
			return nil // goja tells an undeclared variable by this.
		},
		Set: func(target *goja.Object, name string, value, receiver goja.Value) bool {
			if l.settleGlobal(name) {
				target = global
			}
			return l.Call(w.reflectSet, nil, target, l.value(name), value, receiver).ToBoolean()
		},
		OwnKeys: func(*goja.Object) *goja.Object {
			l.Refuse("for...in over the window")
			return nil
		},
	}
}

// namedElement is https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
func (l *loop) namedElement(name string) *html.Node {
	w, tree := &l.window, l.dom.tree
	if tree == nil || name == "" {
		return nil
	}
	if w.named == nil || w.namesVersion != tree.NamesVersion {
		w.named, w.namesVersion = map[string]*html.Node{}, tree.NamesVersion
	}
	if _, isKnown := w.named[name]; !isKnown {
		w.named[name] = l.findNamedElement(name)
	}
	return w.named[name]
}

func (l *loop) findNamedElement(name string) (found *html.Node) {
	for element := range dom.Elements(l.dom.tree.Root) {
		id, _ := dom.Attribute(element, "id")
		given, _ := dom.Attribute(element, "name")
		if id != name && (given != name || !slices.Contains([]string{"embed", "form", "img", "object"}, element.Data)) {
			continue
		}
		if found != nil {
			l.Refuse("window." + name + " for several elements of that name")
		}
		found = element
	}
	return found
}

// windowExports is "native/window".
func (l *loop) windowExports() goja.Value {
	exports := l.Runtime().NewObject()
	must(exports.Set("prototype", l.window.prototype))
	must(exports.Set("namedProperties", l.window.namedProperties))
	must(exports.Set("scopeName", l.scopeName()))
	must(exports.Set("isWorker", l.worker != nil))
	must(exports.Set("cpus", l.config.CPUs))
	must(exports.Set("conform", l.conform))
	must(exports.Set("isListenedFor", l.isListenedFor))
	must(exports.Set("urlOf", func(file string) string {
		if address := l.page.modules.addresses[file]; address != nil && address.Opaque != "" {
			return address.String()
		}
		address := url.URL{Scheme: "http", Host: "localhost", Path: path.Join("/", strings.TrimPrefix(file, l.siteRoot()))}
		return address.String()
	}))
	return exports
}
