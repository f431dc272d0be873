package realm

import (
	"github.com/dop251/goja"
	"slices"

	"evloop/engine/internal/module"
	"evloop/engine/internal/script"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/syntax"
)

// Module is an ES module of one agent. Finding and reading its dependencies is up to the host.
type Module struct{ record *module.Module }

// Request is a module that another one imports.
type Request struct {
	Specifier string
	// Type is the "type" import attribute.
	Type string
	// ExportsAll is set for "export * from".
	ExportsAll bool
}

func (c *Compiler) CompileModule(source snippet.Source) (*Module, error) {
	compiled, err := c.compile(script.Compilation{Source: source, Goal: syntax.Module})
	if err != nil {
		return nil, err
	}
	return &Module{c.realm.modules.FromSource(c.realm.thread.Run.ShortPath(source.Path), compiled.Clauses, compiled.TopLevelAwait, c.evaluate(compiled))}, nil
}

func (c *Compiler) SyntheticModule(names []string, evaluate func() (export func(index int) goja.Value)) *Module {
	return &Module{c.realm.modules.Synthetic(names, evaluate)}
}

func (c *Compiler) OpenModule(evaluate func() *goja.Object) *Module {
	return &Module{c.realm.modules.Open(evaluate)}
}

// Requests lists what the module imports, in source order.
func (m *Module) Requests() []Request {
	requests := make([]Request, len(m.record.Requests))
	for i, request := range m.record.Requests {
		requests[i] = Request{request.Specifier, request.Type, slices.Contains(m.record.Stars, i)}
	}
	return requests
}

// Provide answers Requests, index by index.
func (m *Module) Provide(dependencies []*Module) {
	m.record.Dependencies = nil
	for _, dependency := range dependencies {
		m.record.Dependencies = append(m.record.Dependencies, dependency.record)
	}
}

// Link binds the imports of a graph whose requests are all provided. It throws if an export is missing.
func (m *Module) Link() { m.record.Link() }

// HasTopLevelAwait reports whether the module's own code has.
func (m *Module) HasTopLevelAwait() bool { return m.record.HasTopLevelAwait() }

// IsAsync reports whether the graph has top-level await.
func (m *Module) IsAsync() bool { return m.record.IsAsync() }

// Progress reports whether evaluation has reached the module, and whether that is still on the stack.
func (m *Module) Progress() (started, running bool) { return m.record.Progress() }

// Evaluate runs a linked graph as far as it can, and returns the promise of its end.
func (m *Module) Evaluate() *goja.Object { return m.record.Evaluate().Object }

// EvaluateNow runs a linked graph that has no top-level await, and throws what it throws.
func (m *Module) EvaluateNow() { m.record.EvaluateNow() }

// Namespace returns what "import *" gives for a linked module.
func (m *Module) Namespace() *goja.Object { return m.record.Namespace() }
