// Package modules fetches, links and runs the module scripts of a page or a worker, and serves import() and import maps.
package modules

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/bundler"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/network"
	"evloop/hostbrowser/internal/profile"
)

// Map is https://html.spec.whatwg.org/multipage/webappapis.html#module-map
type Map struct {
	agent   *engine.Agent
	loop    *loop.Loop
	profile *profile.Loading
	client  *network.Client
	bundler *bundler.Bundler

	// built says by its path whether a module goes through the bundler.
	built     map[string]bool
	byAddress map[key]*Module
	// importMap is https://html.spec.whatwg.org/multipage/webappapis.html#import-maps, without scopes.
	// A key is a bare name or a whole URL. A nil address blocks its key.
	importMap map[string]*url.URL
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
	// isWrapped means that the bundler has made it from something else.
	isWrapped bool
}

// New gives an agent import() and import.meta.
func New(agent *engine.Agent, l *loop.Loop, p *profile.Loading, client *network.Client, b *bundler.Bundler) *Map {
	mm := &Map{agent: agent, loop: l, profile: p, client: client, bundler: b, built: map[string]bool{}, byAddress: map[key]*Module{}}
	b.RequireModule = mm.require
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
		if kind == "" && mm.isServedBuilt(address) {
			file.Source = mm.bundler.Built(file.Source)
		} else if file.IsFound && !mm.client.Site.IsEntry(address) {
			file.IsFound = kind == "json" && path.Ext(file.Path) == ".json" || kind == "" && mm.client.Site.IsJavaScript(file)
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
	mm.noteIfBuilt(m)
	for _, request := range m.record.Requests() {
		var dependency *Module
		if mm.isForBundler(request.Specifier, m.Path) {
			dependency = mm.addImported(request, m)
		} else if address := mm.resolveSpecifier(request.Specifier, m.Address); address != nil {
			dependency = mm.Fetch(address, request.Type, m.Arrives)
		} else {
			m.dependencies, m.fault = nil, sync.OnceValue(func() *goja.Object { return mm.unresolved(request.Specifier) })
			return
		}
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
	mm.loop.Step(func() {
		if m.Link(); m.record.IsAsync() {
			mm.agent.Values.WhenSettled(m.record.Evaluate(), "the module has ended", func(result goja.Value, isRejected bool) {
				if isRejected {
					mm.loop.ReportException(result)
				}
			})
		} else if thrown := mm.agent.Try(m.record.EvaluateNow); thrown != nil {
			mm.agent.QueueMicrotask("report the module's exception", mm.agent.Here(), func() { mm.loop.ReportException(thrown) })
		}
	})
}

// AddImportMap takes the text of a <script type="importmap">.
func (mm *Map) AddImportMap(text string) {
	var given struct {
		Imports   map[string]string          `json:"imports"`
		Scopes    map[string]json.RawMessage `json:"scopes"`
		Integrity map[string]string          `json:"integrity"`
	}
	if json.Unmarshal([]byte(text), &given) != nil || len(given.Scopes)+len(given.Integrity) > 0 || mm.importMap != nil {
		mm.loop.Refuse("an import map that has scopes or integrity, is not valid or follows another")
	}
	mm.importMap = map[string]*url.URL{}
	for key, target := range given.Imports {
		if address := mm.resolveURLLike(key, mm.client.Site.PageAddress); address != nil {
			key = address.String()
		}
		mm.importMap[key] = mm.resolveURLLike(target, mm.client.Site.PageAddress)
	}
}

// resolveURLLike returns nil for a bare name.
func (mm *Map) resolveURLLike(specifier string, base *url.URL) *url.URL {
	isRelative := strings.HasPrefix(specifier, "/") || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
	if scheme, _, ok := strings.Cut(specifier, ":"); !isRelative && (!ok || strings.ContainsAny(scheme, "/@")) {
		return nil
	}
	return mm.client.Site.Resolve(specifier, base)
}

// resolveSpecifier is https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier
func (mm *Map) resolveSpecifier(specifier string, base *url.URL) *url.URL {
	address, imports := mm.resolveURLLike(specifier, base), mm.importMap
	if address != nil {
		specifier = address.String()
	}
	if target, ok := imports[specifier]; ok {
		return target
	}
	for end := len(specifier); end > 0; end-- {
		if target, ok := imports[specifier[:end]]; ok && specifier[end-1] == '/' {
			if target == nil || !strings.HasSuffix(target.Path, "/") {
				return nil
			}
			return mm.client.Site.Resolve(specifier[end:], target)
		}
	}
	return address
}

func (mm *Map) unresolved(specifier string) *goja.Object {
	return mm.agent.NewError("TypeError", fmt.Sprintf(mm.profile.UnresolvedWording, specifier))
}

// importDynamically is the engine's Hooks.Import. Even a module that has run is given in a later task.
func (mm *Map) importDynamically(referrer string, specifier, options goja.Value) goja.Value {
	promise, resolve, reject := mm.agent.Values.NewPromise()
	if thrown := mm.agent.Try(func() {
		name := specifier.ToString().String()
		kind := web.CallExport(mm.agent, "internal/json-module", "typeIn", options).String()
		var m *Module
		if address := mm.resolveSpecifier(name, mm.client.BaseOf(referrer)); mm.isForBundler(name, referrer) {
			m = mm.addChunk(name, referrer)
		} else if address != nil {
			m = mm.Fetch(address, kind, mm.agent.Now())
		} else {
			panic(mm.unresolved(name))
		}
		t := mm.loop.NewTask(loop.ScriptSource, "import() of "+mm.client.Site.NameOf(m.Address), mm.agent.Here(), func() { mm.finishImport(m, resolve, reject) })
		if m.isDelivered {
			mm.loop.Post(t, "import")
		} else {
			mm.client.OnArrival(t.Trace, mm.FetchDescendants(m, mm.agent.Now()), t.Body)
		}
	}); thrown != nil {
		reject(thrown)
	}
	return promise
}

func (mm *Map) finishImport(m *Module, resolve, reject func(goja.Value)) {
	const label = "import() settles"
	var end *goja.Object
	settle := func(result goja.Value, isRejected bool) {
		if isRejected {
			reject(result)
		} else {
			resolve(m.record.Namespace())
		}
	}
	isLate := mm.profile.ImportWaitsForCheckpoint
	mm.loop.Step(func() {
		if !m.IsWhole() {
			reject(mm.agent.NewError("TypeError", mm.profile.UnfetchedWording+mm.client.Site.Shown(m.Address)))
			return
		}
		if thrown := mm.agent.Try(m.Link); thrown != nil {
			reject(thrown)
			return
		}
		if end = m.record.Evaluate(); !isLate {
			mm.agent.Values.WhenSettled(end, label, settle)
		}
	})
	if end != nil && isLate {
		mm.agent.Values.WhenSettled(end, label, settle)
	}
}

// importMeta is the engine's Hooks.ImportMeta.
func (mm *Map) importMeta(file string) goja.Value {
	base, meta := mm.client.BaseOf(file), mm.agent.Runtime().CreateObject(nil)
	web.Must(meta.Set("url", mm.client.Site.Shown(base)))
	web.Must(meta.Set("resolve", mm.agent.Function("resolve", 1, func(c goja.FunctionCall) goja.Value {
		specifier := c.Argument(0).ToString().String()
		address := mm.resolveSpecifier(specifier, base)
		if address == nil {
			panic(mm.unresolved(specifier))
		}
		return mm.agent.Runtime().ToValue(mm.client.Site.Shown(address))
	})))
	if mm.built[file] {
		web.Must(meta.Set("env", mm.bundler.Env()))
	}
	return meta
}
