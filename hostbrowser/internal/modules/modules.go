// Package modules fetches, links and runs the module scripts of a page or a worker, and serves import() and import maps.
package modules

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/network"
	"evloop/hostbrowser/internal/profile"
)

// Map is https://html.spec.whatwg.org/multipage/webappapis.html#module-map
type Map struct {
	agent   *engine.Agent
	loop    *loop.Loop
	profile *profile.Loading
	site    *network.Site
	client  *network.Client

	byAddress map[key]*Module
	importMap importMap
}

type key struct{ address, kind string }

// Module is a file that was asked for as a module, whether or not it was found.
type Module struct {
	network.File
	// SyntaxError is for reading.
	SyntaxError error

	record *engine.Module
	// fault is the error that keeps the module from being linked, made when it is first thrown.
	fault        func() *goja.Object
	dependencies []*Module
	// isDelivered is set once the whole graph has arrived.
	isResolved, isDelivered bool
	failedIntegrity         bool
}

// New gives an agent import() and import.meta.
func New(agent *engine.Agent, l *loop.Loop, p *profile.Loading, site *network.Site, client *network.Client) *Map {
	mm := &Map{agent: agent, loop: l, profile: p, site: site, client: client, byAddress: map[key]*Module{}}
	agent.Hooks.Import, agent.Hooks.ImportMeta = mm.importDynamically, mm.importMeta
	return mm
}

// Fetch returns the module at an address, and asks for it if it is new. Its kind is the "type" import attribute.
func (mm *Map) Fetch(address *url.URL, kind string, at engine.Instant) *Module {
	m := mm.byAddress[key{address.String(), kind}]
	if m == nil {
		if kind != "" && kind != "json" {
			mm.agent.Refuse("modules of the type " + kind)
		}
		file := mm.client.RequestScript(address, at)
		// A browser takes a module only with the content type that its import states.
		if file.IsFound && !mm.site.IsEntry(address) {
			file.IsFound = kind == "json" && path.Ext(file.Path) == ".json" || kind == "" && mm.site.IsJavaScript(file)
		}
		m = mm.Add(file, kind)
	}
	if m.failedIntegrity { // Chromium asks for it again, and Firefox does not.
		mm.loop.Refuse("a second request for a module that failed its integrity check")
	}
	return m
}

// FetchWithIntegrity is for a script element, whose integrity attribute counts if it is the first to ask for the module.
func (mm *Map) FetchWithIntegrity(address *url.URL, integrity string, at engine.Instant) *Module {
	isFirst := mm.byAddress[key{address.String(), ""}] == nil
	m := mm.Fetch(address, "", at)
	if !mm.client.PassesIntegrity(m.File, integrity, true) {
		if !isFirst {
			mm.loop.Refuse("a second request for a module, with an integrity attribute that it fails")
		}
		m.IsFound, m.record, m.failedIntegrity = false, nil, true
	}
	return m
}

// Add compiles a file that is at hand, for others to import.
func (mm *Map) Add(file network.File, kind string) *Module {
	m := mm.Compile(file, kind)
	mm.byAddress[key{file.Address.String(), kind}] = m
	return m
}

// Compile makes a module that is not in the map, as an inline one is.
func (mm *Map) Compile(file network.File, kind string) *Module {
	m := &Module{File: file}
	switch {
	case !file.IsFound:
	case kind == "json":
		var value goja.Value
		if thrown := mm.agent.Try(func() {
			value = web.CallExport(mm.agent, "internal/json-module", "parse", mm.agent.Runtime().ToValue(file.Text))
		}); thrown != nil {
			m.fault = func() *goja.Object { return thrown.(*goja.Object) }
		}
		m.record = mm.agent.Compiler.SyntheticModule([]string{"default"}, func() func(int) goja.Value { return func(int) goja.Value { return value } })
	default:
		if m.record, m.SyntaxError = mm.agent.Compiler.CompileModule(file.Source); m.SyntaxError != nil {
			m.fault = sync.OnceValue(func() *goja.Object { return SyntaxErrorValue(mm.agent, m.SyntaxError) })
		}
	}
	return m
}

// SyntaxErrorValue returns what a script that does not compile throws. It also notes the line, which that error lacks.
func SyntaxErrorValue(agent *engine.Agent, err error) *goja.Object {
	message := err.Error()
	if fault, ok := errors.AsType[*engine.SyntaxError](err); ok {
		message = fault.Message
		agent.Note(fmt.Sprintf("a script did not run, because line %d of %s has a syntax error: %s.", fault.Place.Line, fault.Place.File, message))
	}
	return agent.NewError("SyntaxError", message)
}

// FetchDescendants returns when the whole graph has arrived.
func (mm *Map) FetchDescendants(root *Module, requested engine.Instant) engine.Instant {
	arrives := requested
	root.walk(func(m *Module) {
		if m.Arrives != arrives {
			arrives = mm.agent.Later(arrives, m.Arrives)
		}
		if !m.isResolved && m.record != nil {
			m.isResolved = true
			mm.resolveRequests(m)
		}
	})
	return arrives
}

func (mm *Map) resolveRequests(m *Module) {
	var records []*engine.Module
	for _, request := range m.record.Requests() {
		address := mm.resolveSpecifier(request.Specifier, m.Address)
		if address == nil {
			m.dependencies, m.fault = nil, sync.OnceValue(func() *goja.Object { return mm.unresolved(request.Specifier) })
			return
		}
		dependency := mm.Fetch(address, request.Type, m.Arrives)
		m.dependencies, records = append(m.dependencies, dependency), append(records, dependency.record)
	}
	if !slices.Contains(records, nil) {
		m.record.Provide(records)
	}
}

// walk visits each module of a graph once, before its dependencies.
func (m *Module) walk(visit func(*Module)) {
	seen := map[*Module]bool{}
	var from func(*Module)
	from = func(each *Module) {
		if !seen[each] {
			seen[each] = true
			visit(each)
			for _, dependency := range each.dependencies {
				from(dependency)
			}
		}
	}
	from(m)
}

// IsWhole reports whether every module of the graph could be fetched.
func (m *Module) IsWhole() bool {
	isWhole := true
	m.walk(func(each *Module) { isWhole = isWhole && each.IsFound })
	return isWhole
}

// Link throws the first fault of a graph that was fetched whole.
func (m *Module) Link() {
	m.walk(func(each *Module) {
		if each.isDelivered = true; each.fault != nil {
			panic(each.fault())
		}
	})
	m.record.Link()
}

// Run is https://html.spec.whatwg.org/multipage/webappapis.html#run-a-module-script
// What the code throws is reported from a microtask, as the rejection of a promise.
func (mm *Map) Run(m *Module) {
	const label = "report the module's exception"
	mm.loop.Step(func() {
		if m.Link(); m.record.IsAsync() {
			mm.agent.Values.WhenSettled(m.record.Evaluate(), "the module has ended", func(result goja.Value, isRejected bool) {
				if isRejected {
					mm.loop.ReportException(result)
				}
			})
		} else if thrown := mm.agent.Try(m.record.EvaluateNow); thrown != nil {
			mm.agent.QueueMicrotask(label, mm.agent.Here(), func() { mm.loop.ReportException(thrown) })
		}
	})
}
