// Package module links and evaluates ES modules. Functions carry the names of the specification's
// operations: https://tc39.es/ecma262/#sec-cyclic-module-records
package module

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/js"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/syntax"
	"evloop/engine/internal/touches"
)

// System is the modules of one realm.
type System struct {
	*js.Realm
	Touches   *touches.Tracker
	Promises  *promise.System
	Scheduler promise.Scheduler
	// ImportersRejectFirst rejects a failed module's own promise after those of its importers, as the standard once said.
	ImportersRejectFirst bool

	asyncOrder int
	progress   footprint.Cell
}

// change comes before each use of how far modules have got.
func (s *System) change() { s.Touches.Footprint().Write(&s.progress) }

type status int

const (
	unlinked status = iota
	linked
	evaluating
	evaluatingAsync
	evaluated
)

// Module is a Cyclic Module Record.
type Module struct {
	system *System
	name   string
	syntax.Clauses
	// Dependencies answers Requests, index by index. The host fills it before Link.
	Dependencies []*Module
	hasTLA       bool

	// instantiate makes the module's variables and returns a getter for each of Exports.
	instantiate func(imports *goja.Object) []func() goja.Value
	// execute runs the body. It returns the body's promise if the module has top-level await.
	execute func() *promise.Promise
	getters []func() goja.Value
	// These find Exports and Reexports by the name that importers use.
	exportIndex   map[string]int
	reexportNamed map[string]syntax.Import

	// open is set for a module that has every export, and gives the object that holds them.
	open func() *goja.Object

	status    status
	namespace *namespace
	evaluation
}

// FromSource makes a module from the function that lowered code evaluates to.
func (s *System) FromSource(name string, clauses syntax.Clauses, topLevelAwait bool, lowered goja.Value) *Module {
	m := &Module{system: s, name: name, Clauses: clauses, hasTLA: topLevelAwait}
	var body *goja.Object
	next := func() goja.Value { return s.Call(body.Get("next"), body) }
	m.instantiate = func(imports *goja.Object) (getters []func() goja.Value) {
		body = s.Call(s.Call(lowered, nil, imports), nil).(*goja.Object)
		for _, getter := range js.Items(next().(*goja.Object).Get("value")) {
			get := js.Callable(getter)
			getters = append(getters, func() goja.Value { return js.Invoke(get, nil) })
		}
		return getters
	}
	m.execute = func() *promise.Promise {
		if topLevelAwait {
			return s.Promises.Async.Drive(name, body)
		}
		next()
		return nil
	}
	return m
}

// Synthetic makes a module whose evaluation is a call of evaluate. Until then its exports are undefined.
func (s *System) Synthetic(names []string, evaluate func() (export func(index int) goja.Value)) *Module {
	m := &Module{system: s}
	export := func(int) goja.Value { return nil }
	var getters []func() goja.Value
	var hasRun footprint.Cell
	for i, name := range names {
		m.Exports = append(m.Exports, syntax.Export{Local: name, As: name})
		getters = append(getters, func() goja.Value {
			s.Touches.Footprint().Read(&hasRun)
			return js.OrUndefined(export(i))
		})
	}
	m.instantiate = func(*goja.Object) []func() goja.Value { return getters }
	m.execute = func() *promise.Promise {
		s.Touches.Footprint().Write(&hasRun)
		export = evaluate()
		return nil
	}
	return m
}

// Open makes a module whose exports are the properties of what evaluate returns. Until then they are undefined.
func (s *System) Open(evaluate func() *goja.Object) *Module {
	exports := s.CreateObject(nil)
	var hasRun footprint.Cell
	return &Module{
		system: s, instantiate: func(*goja.Object) []func() goja.Value { return nil },
		open: func() *goja.Object {
			s.Touches.Footprint().Read(&hasRun)
			return exports
		},
		execute: func() *promise.Promise {
			s.Touches.Footprint().Write(&hasRun)
			exports = evaluate()
			return nil
		},
	}
}

// Progress reports whether evaluation has reached the module, and whether that is still on the stack.
func (m *Module) Progress() (started, running bool) {
	m.system.change()
	return m.status >= evaluating, m.status == evaluating
}

// Graph lists the module and all that it depends on, each after its dependencies where cycles allow.
func (m *Module) Graph() []*Module {
	var order []*Module
	seen := map[*Module]bool{}
	var visit func(*Module)
	visit = func(m *Module) {
		if seen[m] {
			return
		}
		seen[m] = true
		for _, dependency := range m.Dependencies {
			visit(dependency)
		}
		order = append(order, m)
	}
	visit(m)
	return order
}

// HasTopLevelAwait reports whether the module's own code has.
func (m *Module) HasTopLevelAwait() bool { return m.hasTLA }

// IsAsync reports whether any module of the graph has top-level await.
func (m *Module) IsAsync() bool { return slices.ContainsFunc(m.Graph(), (*Module).HasTopLevelAwait) }
