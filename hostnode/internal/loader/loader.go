// Package loader is Node's two module loaders: require, and import with its exact count of microtasks.
package loader

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/builtins"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/jserror"
	"evloop/hostnode/internal/profile"
	"evloop/hostnode/internal/resolve"
	"evloop/hostnode/internal/ticks"
	"evloop/hostnode/internal/uv"
)

// Loader compiles the files that a thread starts with. Those load all others.
type Loader struct {
	*base
	cjs *commonJS
	esm *esModules
}

// base is what Node's two loaders both stand on.
type base struct {
	agent     *engine.Agent
	vm        *goja.Runtime
	profile   *profile.Modules
	resolver  *resolve.Resolver
	builtins  *builtins.Modules
	entryPath string
}

// New makes a thread's loaders, and gives the agent import() and import.meta.
func New(a *engine.Agent, version *profile.Modules, entryPath string, modules *builtins.Modules, pool *uv.Pool, queue *ticks.Queue) *Loader {
	b := &base{a, a.Runtime(), version, resolve.New(a, version, modules.Has, entryPath), modules, entryPath}
	cjs := &commonJS{base: b, main: goja.Undefined(), cache: b.vm.CreateObject(nil), modules: map[*goja.Object]*commonJSModule{}}
	cjs.esm = &esModules{base: b, cjs: cjs, pool: pool, ticks: queue, jobs: map[jobKey]*job{}, compiledAs: map[string]resolve.Location{}}
	a.Hooks.Import, a.Hooks.ImportMeta = cjs.esm.dynamicImport, cjs.esm.importMeta
	return &Loader{b, cjs, cjs.esm}
}

// Exports is native/loader, on which the library "module" stands.
func (l *Loader) Exports() web.Native {
	return web.Native{"isBuiltin": l.builtins.Has, "requireFrom": func(from string) goja.Value {
		if strings.HasSuffix(from, "/") {
			from = path.Join(from, "noop.js")
		}
		return l.cjs.requireFunction(l.cjs.newCommonJS(from, from, nil))
	}}
}

// Entry compiles the run's entry. The caller runs CommonJS inside the script's step, and an ES module outside any step.
func (l *Loader) Entry(entry engine.Source, asModule bool) (run func(), isModule bool, err error) {
	if run, err = l.compile(entry, asModule); err != nil && !asModule && l.resolver.RetriesAsModule(entry) {
		l.agent.Note("the snippet declares one of CommonJS's own names, so Node runs it as an ES module")
		return l.Entry(entry, true)
	}
	return run, asModule, err
}

func (l *Loader) compile(source engine.Source, isModule bool) (run func(), err error) {
	if isModule {
		return l.esm.compileEntry(source)
	}
	body, err := l.agent.Compiler.CompileFunction(source, resolve.WrapperParameters...)
	return func() {
		main := l.cjs.newCommonJS(".", source.Path, nil)
		l.cjs.main = main.object
		l.cjs.runCached(main, func() { l.cjs.runWrapper(main, body) })
	}, err
}

// EntryUnsettled reports whether the thread's first file still waits at a top-level await.
func (l *Loader) EntryUnsettled() bool {
	l.agent.Footprint.Read(&l.esm.entryEnd)
	return l.esm.entryJob != nil && !l.esm.entryEnded
}

// Prelude compiles a prelude, whose declarations become global when it runs.
func (l *Loader) Prelude(source engine.Source) (run func(), err error) {
	body, err := l.agent.Compiler.CompilePrelude(source, resolve.WrapperParameters...)
	return func() { l.cjs.runWrapper(l.cjs.newCommonJS(source.Path, source.Path, nil), body) }, err
}

// Main is Entry for the file that a worker starts with, and throws what Node would.
// The run's own entry keeps the format that it was given, as entryIsModule says.
func (l *Loader) Main(specifier string, entryIsModule bool) (run func(), isModule bool) {
	file := l.resolver.FindRequired(specifier, specifier, "/")
	if file == "" {
		panic(l.cjs.notFound(specifier, nil))
	}
	source := engine.Source{Path: file, Text: l.resolver.Read(file)}
	switch format := l.resolver.FormatOf(file); {
	case file == l.entryPath:
		isModule = entryIsModule
	case format == resolve.Undecided, format == resolve.CommonJS && entryIsModule && path.Ext(file) == ".js" && path.Ext(l.entryPath) == ".js":
		isModule = l.resolver.FormatBySyntax(source) == resolve.ESModule
	case format == resolve.CommonJS || format == resolve.ESModule:
		isModule = format == resolve.ESModule
	default:
		l.agent.Refuse("a worker that starts from a " + path.Ext(file) + " file")
	}
	return l.compileMain(source, isModule), isModule
}

func (l *Loader) compileMain(source engine.Source, isModule bool) func() {
	run, err := l.compile(source, isModule)
	l.throwIfUncompiled(source.Path, err)
	return run
}

// Eval is Main for a worker that is given its code. That is a classic script, with CommonJS's names as globals.
func (l *Loader) Eval(source engine.Source) (run func(), isModule bool) {
	if l.profile.StripsTypes && engine.HasModuleSyntax(source) {
		return l.compileMain(source, true), true
	}
	run, err := l.agent.CompileScript(source)
	l.throwIfUncompiled(source.Path, err)
	name, global := path.Base(source.Path), l.vm.GlobalObject()
	m := l.cjs.newCommonJS(name, source.Path, nil)
	l.put(global, "module", m.object)
	l.put(global, "exports", m.exports())
	l.put(global, "__dirname", ".")
	l.put(global, "require", l.cjs.requireFunction(m))
	l.put(global, "__filename", name)
	return run, false
}

// put adds a plain property to an object of the loader's own, which cannot fail.
func (l *base) put(object *goja.Object, name string, value any) {
	_ = object.DefineDataProperty(name, l.vm.ToValue(value), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
}

// chargeLoading is for reading and compiling one file.
func (l *base) chargeLoading(bytes int) {
	l.agent.Work(cost.CompileRate, bytes)
	l.agent.Spend(cost.LoadFile)
}

func (l *base) invoke(receiver goja.Value, method string, args ...any) goja.Value {
	return l.agent.Call(receiver.ToObject(l.vm).Get(method), receiver, jserror.Values(l.agent, args)...)
}

func isMissing(value goja.Value) bool { return value == nil || goja.IsUndefined(value) }

func (l *base) unknownBuiltin(specifier string) *goja.Object {
	return jserror.Coded(l.agent, "Error", "ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: "+specifier)
}

// throwIfUncompiled throws a dependency's syntax error, with the faulty line above its stack as in Node.
func (l *base) throwIfUncompiled(file string, err error) {
	if err == nil {
		return
	}
	fault, ok := errors.AsType[*engine.SyntaxError](err)
	if !ok {
		l.agent.Refuse(fmt.Sprintf("%s (%v)", path.Base(file), err))
	}
	thrown := l.agent.NewError("SyntaxError", fault.Message)
	_ = thrown.Set("stack", fmt.Sprintf("%s:%d\n%s\n%s^\n\n%s",
		file, fault.Place.Line, fault.Text, strings.Repeat(" ", fault.Column), thrown.Get("stack")))
	panic(thrown)
}
