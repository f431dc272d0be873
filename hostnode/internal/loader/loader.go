// Package loader is Node's two module loaders: require, and import with its exact count of microtasks.
package loader

import (
	"path"

	"github.com/dop251/goja"

	"evloop/engine"
)

// Host is what the loaders need from the event loop.
type Host interface {
	// Builtin finds a built-in module by specifier, with or without "node:"; load makes its exports.
	Builtin(specifier string) (load func() goja.Value, ok bool)
	// Submit starts one operation of that many consecutive pool requests; done runs as an io step in poll.
	Submit(label string, requests int, done func())
	// Uncaught starts the uncaught-exception life cycle; it returns only if a listener handled it.
	Uncaught(thrown goja.Value, fromPromise bool)
	// Warn is process.emitWarning.
	Warn(message, kind, code string)
	// Loading charges the clock for reading and compiling one file.
	Loading(bytes int)
	// Importing charges it for reading all the exports of a built-in module.
	Importing(module string)
}

// Loader is the modules of one agent.
type Loader struct {
	agent   *engine.Agent
	vm      *goja.Runtime
	host    Host
	profile profile
	entry   engine.Source

	commonJSState
	moduleState
	// manifests holds each package.json that was asked for, by folder; nil if there is none.
	manifests map[string]*manifest
}

// New makes a loader for a major version of Node, and gives the agent import() and import.meta.
func New(a *engine.Agent, host Host, major int, config engine.Config) *Loader {
	l := &Loader{
		agent: a, vm: a.Runtime(), host: host, profile: profileOf(major), entry: config.Entry,
		moduleState: moduleState{jobs: map[jobKey]*job{}, compiledAs: map[string]location{}},
		manifests:   map[string]*manifest{},
	}
	a.Hooks.Import, a.Hooks.ImportMeta = l.dynamicImport, l.importMeta
	return l
}

// Prelude compiles a prelude, whose declarations become global when it runs.
func (l *Loader) Prelude(source engine.Source) (run func(), err error) {
	body, err := l.agent.Compiler.CompilePrelude(source, wrapperParameters...)
	if err != nil {
		return nil, err
	}
	return func() { l.runWrapper(l.newCommonJS(source.Path, source.Path, nil), body) }, nil
}

// CommonJS compiles the entry. The caller runs it inside the script's step.
func (l *Loader) CommonJS(entry engine.Source) (run func(), err error) {
	body, err := l.agent.Compiler.CompileFunction(entry, wrapperParameters...)
	if err != nil {
		return nil, err
	}
	return func() {
		l.main = l.newCommonJS(".", entry.Path, nil)
		l.runCached(l.main, func() { l.runWrapper(l.main, body) })
	}, nil
}

// Require returns a require function for the file at from.
func (l *Loader) Require(from string) goja.Value {
	if from[len(from)-1] == '/' {
		from = path.Join(from, "noop.js")
	}
	return l.requireFunction(l.newCommonJS(from, from, nil))
}

// Exports is native/loader, on which the library "module" stands.
func (l *Loader) Exports() goja.Value {
	exports := l.vm.NewObject()
	l.put(exports, "requireFrom", l.vm.ToValue(l.Require))
	l.put(exports, "isBuiltin", l.vm.ToValue(func(specifier string) bool {
		_, ok := l.host.Builtin(specifier)
		return ok
	}))
	return exports
}

// put adds a plain property to an object of the loader's own, which cannot fail.
func (l *Loader) put(object *goja.Object, name string, value goja.Value) {
	_ = object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
}

func (l *Loader) text(s string) goja.Value { return l.vm.ToValue(s) }

func (l *Loader) list(items []string) *goja.Object {
	array := l.vm.NewArray()
	for _, item := range items {
		l.invoke(array, "push", l.text(item))
	}
	return array
}

func (l *Loader) invoke(receiver goja.Value, method string, args ...goja.Value) goja.Value {
	return l.agent.Call(receiver.ToObject(l.vm).Get(method), receiver, args...)
}

func isMissing(value goja.Value) bool { return value == nil || goja.IsUndefined(value) }
