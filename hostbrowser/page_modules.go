package hostbrowser

import (
	"net/url"
	"path"
	"slices"
	"sync"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/engine"
)

// modules is https://html.spec.whatwg.org/multipage/webappapis.html#module-map
type modules struct {
	byAddress map[moduleKey]*moduleFile
	// addresses finds the base of a file's imports. Code that is not in it has the page's.
	addresses map[string]*url.URL
	importMap importMap
}

type moduleKey struct{ address, kind string }

type moduleFile struct {
	pageFile
	record      *engine.Module
	syntaxError error
	// fault is the error that keeps the module from being linked, made when it is first thrown.
	fault        func() *goja.Object
	dependencies []*moduleFile
	// isDelivered is set once the whole graph has arrived.
	isResolved, isDelivered bool
	failedIntegrity         bool
}

// fetchModule takes the "type" import attribute as its kind.
func (l *loop) fetchModule(address *url.URL, kind string, at engine.Instant) *moduleFile {
	m, key := &l.page.modules, moduleKey{address.String(), kind}
	if m.byAddress == nil {
		m.byAddress = map[moduleKey]*moduleFile{}
	}
	if m.byAddress[key] == nil {
		if kind != "" && kind != "json" {
			l.Refuse("modules of the type " + kind)
		}
		file := l.requestScript(address, at)
		// A browser takes a module only with the content type that its import states.
		if file.isFound && !l.isEntry(address) {
			file.isFound = kind == "json" && path.Ext(file.Path) == ".json" || kind == "" && l.isJavaScript(file)
		}
		m.byAddress[key] = l.compileModule(file, kind)
	}
	if m.byAddress[key].failedIntegrity { // Chromium asks for it again, and Firefox does not.
		l.refuseInPage("a second request for a module that failed its integrity check")
	}
	return m.byAddress[key]
}

// fetchModuleOf is for a script element, whose integrity attribute counts if it is the first to ask for the module.
func (l *loop) fetchModuleOf(element *html.Node, address *url.URL, at engine.Instant) *moduleFile {
	isFirst := l.page.modules.byAddress[moduleKey{address.String(), ""}] == nil
	m := l.fetchModule(address, "", at)
	if !isFirst && hasAttribute(element, "integrity") && !l.passesIntegrity(element, m.pageFile) {
		l.refuseInPage("a second request for a module, with an integrity attribute that it fails")
	}
	if isFirst && !l.passesIntegrity(element, m.pageFile) {
		m.isFound, m.record, m.failedIntegrity = false, nil, true
	}
	return m
}

func (l *loop) compileModule(file pageFile, kind string) *moduleFile {
	m := &moduleFile{pageFile: file}
	switch {
	case !file.isFound:
	case kind == "json":
		var value goja.Value
		if thrown := l.Try(func() { value = l.callLibrary("internal/json-module", "parse", l.value(file.Text)) }); thrown != nil {
			m.fault = func() *goja.Object { return thrown.(*goja.Object) }
		}
		m.record = l.Compiler.SyntheticModule([]string{"default"}, func() func(int) goja.Value { return func(int) goja.Value { return value } })
	default:
		if m.record, m.syntaxError = l.Compiler.CompileModule(file.Source); m.syntaxError != nil {
			m.fault = sync.OnceValue(func() *goja.Object { return l.syntaxErrorValue(m.syntaxError) })
		}
	}
	return m
}

// fetchDescendants returns when the whole graph has arrived.
func (l *loop) fetchDescendants(root *moduleFile, requested engine.Instant) engine.Instant {
	arrives := requested
	root.walk(func(m *moduleFile) {
		if m.arrives != arrives {
			arrives = l.Later(arrives, m.arrives)
		}
		if !m.isResolved && m.record != nil {
			m.isResolved = true
			l.resolveRequests(m)
		}
	})
	return arrives
}

func (l *loop) resolveRequests(m *moduleFile) {
	var records []*engine.Module
	for _, request := range m.record.Requests() {
		address := l.resolveSpecifier(request.Specifier, m.address)
		if address == nil {
			m.dependencies, m.fault = nil, sync.OnceValue(func() *goja.Object { return l.unresolved(request.Specifier) })
			return
		}
		dependency := l.fetchModule(address, request.Type, m.arrives)
		m.dependencies, records = append(m.dependencies, dependency), append(records, dependency.record)
	}
	if !slices.Contains(records, nil) {
		m.record.Provide(records)
	}
}

// walk visits each module of a graph once, before its dependencies.
func (m *moduleFile) walk(visit func(*moduleFile)) {
	seen := map[*moduleFile]bool{}
	var from func(*moduleFile)
	from = func(each *moduleFile) {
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

// missing returns a module of the graph that could not be fetched, or nil.
func (m *moduleFile) missing() (found *moduleFile) {
	m.walk(func(each *moduleFile) {
		if found == nil && !each.isFound {
			found = each
		}
	})
	return found
}

// link throws the first fault of a graph that was fetched whole.
func (m *moduleFile) link() {
	m.walk(func(each *moduleFile) {
		if each.isDelivered = true; each.fault != nil {
			panic(each.fault())
		}
	})
	m.record.Link()
}

// runModuleScript is https://html.spec.whatwg.org/multipage/webappapis.html#run-a-module-script
// What the code throws is reported from a microtask, as the rejection of a promise.
func (l *loop) runModuleScript(m *moduleFile) {
	const label = "report the module's exception"
	l.page.scripts.ignoresWrites++
	defer func() { l.page.scripts.ignoresWrites-- }()
	l.step(func() {
		if m.link(); m.record.IsAsync() {
			l.Values.WhenSettled(m.record.Evaluate(), "the module has ended", func(result goja.Value, isRejected bool) {
				if isRejected {
					l.reportException(result)
				}
			})
		} else if thrown := l.Try(m.record.EvaluateNow); thrown != nil {
			l.QueueMicrotask(label, l.Here(), func() { l.reportException(thrown) })
		}
	})
}
