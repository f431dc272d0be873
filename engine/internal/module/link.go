package module

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/syntax"
)

// binding is a ResolvedBinding: one of a module's Exports, or its namespace.
type binding struct {
	module *Module
	export int
}

const wholeNamespace = -1

func (b binding) value() goja.Value {
	if b.export == wholeNamespace {
		return b.module.Namespace()
	}
	if b.module.open != nil {
		return js.OrUndefined(b.module.open().Get(b.module.Exports[b.export].As))
	}
	return b.module.getters[b.export]()
}

func (b binding) sameVariable(other binding) bool {
	if b.module != other.module || b.export == wholeNamespace || other.export == wholeNamespace {
		return b == other
	}
	return b.module.Exports[b.export].Local == b.module.Exports[other.export].Local
}

type resolution int

const (
	missing resolution = iota
	found
	ambiguous
)

type exportQuery struct {
	module *Module
	name   string
}

// Link throws a SyntaxError if an import of the graph cannot be resolved.
func (m *Module) Link() {
	m.system.change()
	pending := slices.DeleteFunc(m.Graph(), func(member *Module) bool { return member.status != unlinked })
	scopes := make([]*goja.Object, len(pending))
	for i, member := range pending {
		for _, entry := range member.Reexports {
			member.mustResolve(entry)
		}
		scopes[i] = member.importScope()
	}
	for i, member := range pending {
		member.getters = member.instantiate(scopes[i])
		member.status = linked
	}
}

func (m *Module) importScope() *goja.Object {
	s := m.system
	scope := s.CreateObject(nil)
	refuseAssignment := s.ToValue(func(goja.FunctionCall) goja.Value {
		panic(s.NewError("TypeError", "Assignment to constant variable."))
	})
	s.Touches.Settle(scope)
	for _, entry := range m.Imports {
		target := m.mustResolve(entry)
		get := s.ToValue(func(goja.FunctionCall) goja.Value { return target.value() })
		s.Touches.Trust(get)
		js.Must(scope.DefineAccessorProperty(entry.As, get, refuseAssignment, goja.FLAG_FALSE, goja.FLAG_FALSE))
	}
	return scope
}

func (m *Module) mustResolve(entry syntax.Import) binding {
	target, outcome := m.resolveImport(entry, map[exportQuery]bool{})
	if outcome == found {
		return target
	}
	problem := "does not provide an export named"
	if outcome == ambiguous {
		problem = "contains conflicting star exports for name"
	}
	message := fmt.Sprintf("The requested module '%s' %s '%s'", m.Requests[entry.Request].Specifier, problem, entry.Name)
	panic(m.system.NewError("SyntaxError", message))
}

func (m *Module) resolveImport(entry syntax.Import, asked map[exportQuery]bool) (binding, resolution) {
	source := m.Dependencies[entry.Request]
	if entry.Namespace {
		return binding{source, wholeNamespace}, found
	}
	return source.resolveExport(entry.Name, asked)
}

func (m *Module) resolveExport(name string, asked map[exportQuery]bool) (binding, resolution) {
	if asked[exportQuery{m, name}] {
		return binding{}, missing
	}
	asked[exportQuery{m, name}] = true
	m.indexExports()
	if _, isKnown := m.exportIndex[name]; !isKnown && m.open != nil {
		m.exportIndex[name], m.Exports = len(m.Exports), append(m.Exports, syntax.Export{Local: name, As: name})
	}
	if i, ok := m.exportIndex[name]; ok {
		return binding{m, i}, found
	}
	if entry, ok := m.reexportNamed[name]; ok {
		return m.resolveImport(entry, asked)
	}
	result, outcome := binding{}, missing
	if name == "default" {
		return result, outcome
	}
	for _, request := range m.Stars {
		switch candidate, how := m.Dependencies[request].resolveExport(name, asked); {
		case how == missing:
		case how == ambiguous, outcome == found && !candidate.sameVariable(result):
			return binding{}, ambiguous
		default:
			result, outcome = candidate, found
		}
	}
	return result, outcome
}

func (m *Module) indexExports() {
	if m.exportIndex != nil {
		return
	}
	m.exportIndex, m.reexportNamed = map[string]int{}, map[string]syntax.Import{}
	for i, export := range slices.Backward(m.Exports) {
		m.exportIndex[export.As] = i
	}
	for _, entry := range m.Reexports {
		m.reexportNamed[entry.As] = entry
	}
}

// exportedNames may list a name twice, and names that do not resolve.
func (m *Module) exportedNames(seen map[*Module]bool) (names []string) {
	if seen[m] {
		return nil
	}
	seen[m] = true
	for _, export := range m.Exports {
		names = append(names, export.As)
	}
	for _, export := range m.Reexports {
		names = append(names, export.As)
	}
	for _, request := range m.Stars {
		names = append(names, m.Dependencies[request].exportedNames(seen)...)
	}
	return names
}
