package module

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// namespace is a Module Namespace Exotic Object, made from a proxy.
type namespace struct {
	js.Opaque
	object   *goja.Object
	names    []string
	bindings map[string]binding
}

// Namespace returns what "import *" gives. The module must be linked.
func (m *Module) Namespace() *goja.Object {
	if m.open != nil {
		return m.open()
	}
	if m.namespace != nil {
		return m.namespace.object
	}
	s := m.system
	n := &namespace{Opaque: js.NewOpaque(), bindings: map[string]binding{}}
	target := s.CreateObject(nil)
	names := m.exportedNames(map[*Module]bool{})
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if resolved, outcome := m.resolveExport(name, map[exportQuery]bool{}); outcome == found {
			n.names, n.bindings[name] = append(n.names, name), resolved
			js.Must(target.DefineDataProperty(name, goja.Undefined(), goja.FLAG_TRUE, goja.FLAG_FALSE, goja.FLAG_TRUE))
		}
	}
	js.Must(target.DefineDataPropertySymbol(goja.SymToStringTag, s.ToValue("Module"), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	n.object = s.ToValue(s.NewProxy(target, n.traps(s))).(*goja.Object)
	s.State.Add(n.object, n)
	s.Touches.Trust(n.object)
	s.Call(s.Intrinsic("preventExtensions"), nil, target)
	m.namespace = n
	return n.object
}

func (n *namespace) traps(s *System) *goja.ProxyTrapConfig {
	return &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, name string, _ goja.Value) goja.Value {
			if export, ok := n.bindings[name]; ok {
				return export.value()
			}
			return goja.Undefined()
		},
		GetOwnPropertyDescriptor: func(_ *goja.Object, name string) goja.PropertyDescriptor {
			export, ok := n.bindings[name]
			if !ok {
				return goja.PropertyDescriptor{}
			}
			return goja.PropertyDescriptor{Value: export.value(), Writable: goja.FLAG_TRUE, Enumerable: goja.FLAG_TRUE, Configurable: goja.FLAG_FALSE}
		},
		Set: func(_ *goja.Object, name string, _, _ goja.Value) bool {
			if _, ok := n.bindings[name]; ok {
				s.ThrowTypeError("Cannot assign to read only property '%s' of object '[object Module]'", name)
			}
			s.ThrowTypeError("Cannot add property %s, object is not extensible", name)
			return false
		},
		DefineProperty: func(*goja.Object, string, goja.PropertyDescriptor) bool { return false },
	}
}

// Bindings lists a namespace's exports, with nil for one that is not initialised yet.
func (s *System) Bindings(object *goja.Object) (names []string, values []goja.Value, ok bool) {
	n, ok := s.State.Of(object).(*namespace)
	if !ok {
		return nil, nil, false
	}
	values = make([]goja.Value, len(n.names))
	for i, name := range n.names {
		s.Catch(func() { values[i] = n.bindings[name].value() })
	}
	return n.names, values, true
}
