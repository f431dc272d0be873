package loader

import (
	"cmp"
	"path"
	"reflect"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/packages"
	"evloop/hostnode/internal/jserror"
	"evloop/hostnode/internal/resolve"
)

// commonJS is require, and the module objects that it makes.
type commonJS struct {
	*base
	esm *esModules
	// cache is require.cache, which a snippet may edit.
	cache     *goja.Object
	prototype *goja.Object
	modules   map[*goja.Object]*commonJSModule
	// main is require.main.
	main goja.Value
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
	return cmp.Or(m.object.Get("exports"), goja.Undefined())
}

func (l *commonJS) runWrapper(m *commonJSModule, body goja.Value) {
	exports := m.exports()
	l.agent.Call(body, exports, exports, l.requireFunction(m), m.object, l.vm.ToValue(m.file), l.vm.ToValue(path.Dir(m.file)))
}

func (l *commonJS) require(parent *commonJSModule, id goja.Value) goja.Value {
	specifier := l.checkString("id", id)
	if specifier == "" {
		panic(jserror.Make(l.agent, "invalidArgValue", "id", id, "must be a non-empty string"))
	}
	if strings.HasPrefix(specifier, "node:") && l.profile.HasNodeScheme && !l.builtins.Has(specifier) {
		panic(l.unknownBuiltin(specifier))
	}
	file := l.resolveRequire(specifier, parent, path.Dir(parent.file))
	if l.agent.Footprint.Accounted(); l.builtins.Has(file) {
		return l.builtins.Require(file)
	}
	l.noteRequire(file, parent)
	return l.requireFile(file, parent)
}

// noteRequire is for a loose run, in which a file that has been loaded is only looked up.
func (l *commonJS) noteRequire(file string, parent *commonJSModule) {
	if !l.agent.Loose.IsLoose() {
		return
	}
	l.agent.Touches.ReadProperty(l.cache, file)
	cached, _ := l.cache.Get(file).(*goja.Object)
	if m := l.modules[cached]; m == nil || m.running {
		l.agent.Loose.TouchAgent()
		return
	}
	l.agent.Touches.ReadProperty(cached, "exports")
	l.agent.Touches.ReadProperty(parent.object, "children")
}

func (l *commonJS) checkString(name string, value goja.Value) string {
	if !goja.IsString(value) {
		panic(jserror.Make(l.agent, "invalidArgType", name, "string", value))
	}
	return value.String()
}

// resolveRequire returns the real path that a specifier means from any of the folders, or a built-in's name.
func (l *commonJS) resolveRequire(specifier string, parent *commonJSModule, folders ...string) string {
	for _, folder := range folders {
		if found := l.resolver.FindRequired(specifier, parent.file, folder); found != "" {
			return found
		}
	}
	var stack []string
	for m := parent; m != nil; m = m.parent {
		stack = append(stack, m.file)
	}
	panic(l.notFound(specifier, stack))
}

// notFound takes the files that have led to the require, innermost first.
func (l *commonJS) notFound(specifier string, stack []string) *goja.Object {
	message := "Cannot find module '" + specifier + "'"
	if l.profile.ListsRequireStack && len(stack) > 0 {
		message += "\nRequire stack:\n- " + strings.Join(stack, "\n- ")
	}
	thrown, files := l.agent.NewError("Error", message), l.vm.NewArray()
	if l.put(thrown, "code", "MODULE_NOT_FOUND"); l.profile.ListsRequireStack {
		for _, file := range stack {
			l.invoke(files, "push", file)
		}
		l.put(thrown, "requireStack", files)
	}
	return thrown
}

// requireFile has no parent when an ES module imports the file.
func (l *commonJS) requireFile(file string, parent *commonJSModule) goja.Value {
	if cached, ok := l.cache.Get(file).(*goja.Object); ok {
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

func (l *commonJS) requireCycle(file string, parent *commonJSModule) *goja.Object {
	message := "Cannot require() ES Module " + file + " in a cycle."
	if parent != nil {
		message += " (from " + parent.file + ")"
	}
	return jserror.Coded(l.agent, "Error", "ERR_REQUIRE_CYCLE_MODULE", message+" A cycle involving require(esm) is not allowed to maintain invariants "+
		"mandated by the ECMAScript specification. Try making at least part of the dependency in the graph lazily loaded.")
}

// runCached keeps a module in the cache from before it runs, for cycles, unless it throws.
func (l *commonJS) runCached(m *commonJSModule, run func()) {
	l.put(l.cache, m.file, m.object)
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

func (l *commonJS) execute(m *commonJSModule) {
	format := l.resolver.FormatOf(m.file)
	source := engine.Source{Path: m.file, Text: l.resolver.Read(m.file)}
	l.chargeLoading(len(source.Text))
	if format == resolve.Undecided || format == resolve.Unknown && l.profile.DetectsModuleSyntax {
		format = l.resolver.FormatBySyntax(source)
	}
	switch format {
	case resolve.JSON:
		l.put(m.object, "exports", l.resolver.ParseJSON(m.file, source.Text))
	case resolve.ESModule:
		m.isESModule = true
		l.put(m.object, "exports", l.esm.requireESModule(source, m.parent))
	default:
		body, err := l.agent.Compiler.CompileFunction(source, resolve.WrapperParameters...)
		l.throwIfUncompiled(m.file, err)
		l.runWrapper(m, body)
	}
}

// isPlain is false for a proxy, whose traps the loader must not set off.
func isPlain(object *goja.Object) bool {
	return object.ClassName() == "Object" && object.ExportType() != reflect.TypeFor[goja.Proxy]()
}

// guardUnfinished makes exports warn when a cycle reads a name that is not there yet.
func (l *commonJS) guardUnfinished(value goja.Value) {
	exports, ok := value.(*goja.Object)
	base := l.vm.NewObject()
	if !ok || !l.profile.WarnsOfCycles || !isPlain(exports) || exports.Prototype() != base.Prototype() {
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
					jserror.Warn(l.agent, "Accessing non-existent property '"+name+"' of module exports inside circular dependency", "Warning")
				}
				return goja.Undefined()
			},
		})).ToObject(l.vm)
	}
	_ = exports.SetPrototype(l.cycleGuard) // Frozen exports go unguarded.
}

func (l *commonJS) newCommonJS(id, file string, parent *commonJSModule) *commonJSModule {
	if l.prototype == nil {
		l.prototype = l.modulePrototype()
	}
	object := l.vm.CreateObject(l.prototype)
	m := &commonJSModule{object: object, file: file, parent: parent}
	l.modules[object] = m
	l.put(object, "id", id)
	if !l.profile.LegacyModuleObject {
		l.put(object, "path", path.Dir(file))
	}
	l.put(object, "exports", l.vm.NewObject())
	if l.profile.LegacyModuleObject {
		l.put(object, "parent", l.parentOf(m))
	}
	l.put(object, "filename", file)
	l.put(object, "loaded", false)
	l.put(object, "children", l.vm.NewArray())
	var paths []any
	for _, folder := range packages.Folders(path.Dir(file)) {
		paths = append(paths, folder)
	}
	l.put(object, "paths", l.vm.NewArray(paths...))
	return m
}

func (l *commonJS) modulePrototype() *goja.Object {
	prototype := l.vm.NewObject()
	receiver := func(c goja.FunctionCall, member string) *commonJSModule {
		object, _ := c.This.(*goja.Object)
		if l.modules[object] == nil {
			l.agent.Refuse("module." + member + " on something other than a loaded module")
		}
		return l.modules[object]
	}
	l.agent.Values.DefineLazily(prototype, "require", true, func() goja.Value {
		return l.agent.Function("", 1, func(c goja.FunctionCall) goja.Value { return l.require(receiver(c, "require"), c.Argument(0)) })
	})
	l.agent.Values.DefineLazily(prototype, "constructor", false, func() goja.Value { return l.builtins.Require("module") })
	parent := l.vm.ToValue(func(c goja.FunctionCall) goja.Value { return l.parentOf(receiver(c, "parent")) })
	_ = prototype.DefineAccessorProperty("parent", parent, nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
	return prototype
}

func (l *commonJS) parentOf(m *commonJSModule) goja.Value {
	switch {
	case m.parent != nil:
		return m.parent.object
	case m.object.Get("id").String() == ".":
		return goja.Null()
	}
	return goja.Undefined()
}

func (l *commonJS) requireFunction(m *commonJSModule) goja.Value {
	require := l.agent.Function("require", 1, func(c goja.FunctionCall) goja.Value { return l.require(m, c.Argument(0)) })
	l.agent.Values.DefineLazily(require, "resolve", true, func() goja.Value { return l.resolveFunction(m) })
	l.put(require, "main", l.main)
	l.agent.Values.DefineLazily(require, "extensions", true, func() goja.Value { return l.agent.Values.StandIn("require.extensions", false) })
	l.put(require, "cache", l.cache)
	return require
}

// resolveFunction makes require.resolve.
func (l *commonJS) resolveFunction(m *commonJSModule) goja.Value {
	function := l.agent.Function("resolve", 2, func(c goja.FunctionCall) goja.Value {
		specifier, folders := l.checkString("request", c.Argument(0)), []string{path.Dir(m.file)}
		if options, ok := c.Argument(1).(*goja.Object); ok && !isMissing(options.Get("paths")) {
			folders = nil
			paths := options.Get("paths").ToObject(l.vm)
			for _, index := range paths.Keys() {
				folders = append(folders, l.invoke(l.agent.Require("path"), "resolve", paths.Get(index)).String())
			}
		}
		return l.vm.ToValue(l.resolveRequire(specifier, m, folders...))
	})
	// The real list ends in folders that depend on the machine.
	l.put(function, "paths", l.agent.Values.StandIn("require.resolve.paths", true))
	return function
}

func childrenOf(parent *commonJSModule) *goja.Object {
	if parent == nil {
		return nil
	}
	if children, ok := parent.object.Get("children").(*goja.Object); ok && children.ClassName() == "Array" {
		return children
	}
	return nil
}

func (l *commonJS) adopt(parent *commonJSModule, child *goja.Object) {
	if children := childrenOf(parent); children != nil && l.invoke(children, "indexOf", child).ToInteger() < 0 {
		l.invoke(children, "push", child)
	}
}

func (l *commonJS) disown(m *commonJSModule) {
	if children := childrenOf(m.parent); children != nil {
		if index := l.invoke(children, "indexOf", m.object); index.ToInteger() >= 0 {
			l.invoke(children, "splice", index, 1)
		}
	}
}
