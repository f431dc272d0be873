package loader

import (
	"path"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
)

var wrapperParameters = []string{"exports", "require", "module", "__filename", "__dirname"}

type commonJSState struct {
	// cache is require.cache, which a snippet may edit.
	cache     *goja.Object
	prototype *goja.Object
	main      *commonJSModule
	modules   map[*goja.Object]*commonJSModule
	// cycleGuard is the prototype of exports that were handed out unfinished.
	cycleGuard *goja.Object
}

// commonJSModule is the loader's side of a "module" object.
type commonJSModule struct {
	object  *goja.Object
	file    string
	parent  *commonJSModule
	running bool
	// isESModule is set while require runs the file as an ES module.
	isESModule bool
}

func (m *commonJSModule) exports() goja.Value {
	if exports := m.object.Get("exports"); exports != nil {
		return exports
	}
	return goja.Undefined()
}

func (l *Loader) requireCache() *goja.Object {
	if l.cache == nil {
		l.cache = l.vm.CreateObject(nil)
	}
	return l.cache
}

func (l *Loader) runWrapper(m *commonJSModule, body goja.Value) {
	exports := m.exports()
	l.agent.Call(body, exports, exports, l.requireFunction(m), m.object, l.text(m.file), l.text(path.Dir(m.file)))
}

func (l *Loader) require(parent *commonJSModule, id goja.Value) goja.Value {
	specifier := l.checkString("id", id)
	if specifier == "" {
		panic(l.errorOf("invalidArgValue", l.text("id"), id, l.text("must be a non-empty string")))
	}
	if load, ok := l.host.Builtin(specifier); ok {
		return load()
	}
	if strings.HasPrefix(specifier, "node:") && l.profile.hasNodeScheme {
		panic(l.unknownBuiltin(specifier))
	}
	file := l.resolveRequire(specifier, parent, path.Dir(parent.file))
	if load, ok := l.host.Builtin(file); ok {
		return load()
	}
	return l.requireFile(file, parent)
}

// requireFile has no parent when an ES module imports the file.
func (l *Loader) requireFile(file string, parent *commonJSModule) goja.Value {
	if cached, ok := l.requireCache().Get(file).(*goja.Object); ok {
		l.adopt(parent, cached)
		m := l.modules[cached]
		switch {
		case m == nil:
			m = &commonJSModule{object: cached}
		case m.running && m.isESModule:
			panic(l.requireCycle(file, parent))
		case m.running:
			l.guardUnfinished(m.exports())
		}
		return m.exports()
	}
	m := l.newCommonJS(file, file, parent)
	l.adopt(parent, m.object)
	l.runCached(m, func() { l.execute(m) })
	return m.exports()
}

// runCached keeps a module in the cache from before it runs, for cycles, unless it throws.
func (l *Loader) runCached(m *commonJSModule, run func()) {
	l.put(l.requireCache(), m.file, m.object)
	m.running = true
	thrown := l.agent.Try(run)
	m.running = false
	if thrown != nil {
		_ = l.cache.Delete(m.file) // This fails only if the snippet froze the cache.
		l.disown(m)
		panic(thrown)
	}
	_ = m.object.Set("loaded", true)
	if exports, ok := m.exports().(*goja.Object); ok && l.cycleGuard != nil && isPlain(exports) && exports.Prototype() == l.cycleGuard {
		_ = exports.SetPrototype(l.vm.NewObject().Prototype())
	}
}

func (l *Loader) execute(m *commonJSModule) {
	format := l.formatOf(m.file)
	source := engine.Source{Path: m.file, Text: l.read(m.file)}
	l.host.Loading(len(source.Text))
	if format == undecided || format == unknownFormat && l.profile.detectsModuleSyntax {
		format = l.formatBySyntax(source)
	}
	switch format {
	case jsonModule:
		l.put(m.object, "exports", l.parseJSON(m.file, source.Text))
	case esModule:
		m.isESModule = true
		l.put(m.object, "exports", l.requireESModule(source, m.parent))
	default:
		body, err := l.agent.Compiler.CompileFunction(source, wrapperParameters...)
		l.throwIfUncompiled(m.file, err)
		l.runWrapper(m, body)
	}
}

// isPlain is false for a proxy, whose traps the loader must not set off.
func isPlain(object *goja.Object) bool {
	return object.ClassName() == "Object" && object.ExportType() != proxyType
}

// guardUnfinished makes exports warn when a cycle reads a name that is not there yet.
func (l *Loader) guardUnfinished(value goja.Value) {
	exports, ok := value.(*goja.Object)
	base := l.vm.NewObject()
	if !ok || !l.profile.warnsOfCycles || !isPlain(exports) || exports.Prototype() != base.Prototype() {
		return
	}
	if flag := exports.Get("__esModule"); flag != nil && flag.ToBoolean() {
		return
	}
	if l.cycleGuard == nil {
		l.cycleGuard = l.vm.ToValue(l.vm.NewProxy(base, &goja.ProxyTrapConfig{
			Get: func(target *goja.Object, name string, _ goja.Value) goja.Value {
				if inherited := target.Get(name); inherited != nil {
					return inherited
				}
				if name != "__esModule" {
					l.host.Warn("Accessing non-existent property '"+name+"' of module exports inside circular dependency", "Warning", "")
				}
				return goja.Undefined()
			},
		})).ToObject(l.vm)
	}
	_ = exports.SetPrototype(l.cycleGuard) // Frozen exports go unguarded.
}
