package modules

import (
	"net/url"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/hostbrowser/internal/bundler"
	"evloop/hostbrowser/internal/network"
)

// A module is built if no browser could run it as it is: by its extension, or because it imports a package that the
// import map lacks. So is all that it imports by a path or from a package, which arrives with it, as in one bundle.

// noteIfBuilt compiles a module again if its imports show that it is built, and that changes its code.
func (mm *Map) noteIfBuilt(m *Module) {
	isBuilt := m.NodeEnv != "" || slices.ContainsFunc(m.record.Requests(), func(request engine.Request) bool {
		// A script that is given alone has no page, and so no import map, that could be meant.
		return mm.resolveSpecifier(request.Specifier, m.Address) == nil && !mm.isMapped(request.Specifier) &&
			(mm.client.Site.IsAlone(m.Address) || mm.bundler.IsInstalled(request.Specifier, m.Path))
	})
	if mm.built[m.Path] = isBuilt; isBuilt && m.NodeEnv == "" && strings.Contains(m.Text, "NODE_ENV") {
		m.record, _ = mm.agent.Compiler.CompileModule(mm.bundler.Built(m.Source)) // It has compiled before.
	}
	var specifiers []string
	for _, request := range m.record.Requests() {
		if mm.isForBundler(request.Specifier, m.Path) {
			specifiers = append(specifiers, request.Specifier)
		}
	}
	mm.bundler.RequireInstalled(specifiers, m.Path)
}

func (mm *Map) isMapped(specifier string) bool {
	for key := range mm.importMap {
		if key == specifier || strings.HasSuffix(key, "/") && strings.HasPrefix(specifier, key) {
			return true
		}
	}
	return false
}

// isForBundler reports whether an import in a file is resolved by the build.
func (mm *Map) isForBundler(specifier, from string) bool {
	if !mm.built[from] || mm.isMapped(specifier) {
		return false
	}
	address := mm.resolveURLLike(specifier, mm.client.Site.PageAddress)
	isPath := strings.HasPrefix(specifier, ".") || strings.HasPrefix(specifier, "/") && !strings.HasPrefix(specifier, "//")
	return address == nil || isPath || address.Scheme == "node"
}

// addBuilt returns the module of a file that the bundler has found, which arrives at an instant unless it is known.
func (mm *Map) addBuilt(path string, arrives func() engine.Instant) *Module {
	address := network.AddressOfPath(path)
	if m := mm.byAddress[key{address.String(), ""}]; m != nil {
		return m
	}
	source, isModule := mm.bundler.Load(path)
	file := network.File{Source: source, Address: address, IsFound: true, Arrives: arrives()}
	mm.client.ExpectScript(file)
	if isModule {
		return mm.Add(file, "")
	}
	m := &Module{File: file, record: mm.bundler.Wrap(source), isWrapped: true}
	mm.byAddress[key{address.String(), ""}] = m
	return m
}

func (mm *Map) addImported(request engine.Request, importer *Module) *Module {
	m := mm.addBuilt(mm.bundler.Resolve(request.Specifier, importer.Path), func() engine.Instant { return importer.Arrives })
	if request.ExportsAll && m.isWrapped {
		mm.loop.Refuse("export * from " + request.Specifier + ", which is no ES module")
	}
	return m
}

// addChunk is for import(), whose file a bundler leaves to a request of its own.
func (mm *Map) addChunk(specifier, from string) *Module {
	return mm.addBuilt(mm.bundler.Resolve(specifier, from), func() engine.Instant { return mm.agent.After(mm.agent.Now(), mm.client.NextFileCost()) })
}

// require is the bundler's RequireModule.
func (mm *Map) require(path string) goja.Value {
	m := mm.addBuilt(path, mm.agent.Now)
	mm.FetchDescendants(m, mm.agent.Now())
	if !m.IsWhole() {
		mm.loop.Refuse("require of a module that imports from the network")
	}
	if m.Link(); m.record.IsAsync() {
		mm.loop.Refuse("require of a module with top-level await")
	}
	if started, _ := m.record.Progress(); !started {
		m.record.EvaluateNow()
	}
	return m.record.Namespace()
}

func (mm *Map) isServedBuilt(address *url.URL) bool {
	return network.IsOnSite(address) && bundler.NeedsBuilding(address.Path)
}
