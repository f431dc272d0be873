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

// window is the global object, also of a worker.
type window struct {
	// The prototypes are Window.prototype, then a proxy of namedProperties, then EventTarget.prototype.
	prototype, namedProperties *goja.Object
	// named holds the elements that were looked up at the tree's namesVersion, or nil for none.
	named        map[string]*html.Node
	namesVersion int
	// The snippet may replace these.
	reflectGet, reflectHas goja.Value
}

func (l *loop) installWindow() {
	rt, w := l.Runtime(), &l.window
	reflect := rt.Get("Reflect").(*goja.Object)
	w.namedProperties = rt.NewObject()
	w.reflectGet, w.reflectHas = reflect.Get("get"), reflect.Get("has")
	w.prototype = rt.CreateObject(l.value(rt.NewProxy(w.namedProperties, l.windowTraps())).(*goja.Object))

	for _, name := range []string{"addEventListener", "removeEventListener", "dispatchEvent"} {
		l.Values.DefineLazily(w.prototype, name, true, func() goja.Value { return l.export("window", name) })
	}
	must(rt.GlobalObject().DeleteSymbol(goja.SymToStringTag))
	l.installScope()
	l.Hooks.GlobalIsPrintable = true
}

func (l *loop) windowTraps() *goja.ProxyTrapConfig {
	w := &l.window
	inherits := func(name string) bool {
		return l.Call(w.reflectHas, nil, w.namedProperties, l.value(name)).ToBoolean()
	}
	return &goja.ProxyTrapConfig{
		Has: func(_ *goja.Object, name string) bool {
			return inherits(name) || l.namedElement(name) != nil
		},
		Get: func(target *goja.Object, name string, receiver goja.Value) goja.Value {
			if inherits(name) {
				return l.Call(w.reflectGet, nil, target, l.value(name), receiver)
			}
			if element := l.namedElement(name); element != nil {
				return l.wrap(element)
			}
			return nil // goja tells an undeclared variable by this.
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
