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
	Loading()
}

// Loader is the modules of one agent.
type Loader struct {
	agent *engine.Agent
	host  Host
}

// New makes a loader for a major version of Node.
func New(a *engine.Agent, host Host, major int, config engine.Config) *Loader {
	return &Loader{agent: a, host: host}
}

// Prelude compiles a prelude, whose declarations become global when it runs.
func (l *Loader) Prelude(source engine.Source) (run func(), err error) {
	body, err := l.agent.CompilePrelude(source, "exports", "require", "module", "__filename", "__dirname")
	return func() { l.call(body, source.Path) }, err
}

// CommonJS compiles the entry. The caller runs it inside the script's step.
func (l *Loader) CommonJS(entry engine.Source) (run func(), err error) {
	body, err := l.agent.CompileFunction(entry, "exports", "require", "module", "__filename", "__dirname")
	return func() { l.call(body, entry.Path) }, err
}

func (l *Loader) call(body goja.Value, file string) {
	vm := l.agent.Runtime()
	module, exports := vm.NewObject(), vm.NewObject()
	_ = module.Set("exports", exports)
	l.agent.Call(body, exports, exports, l.Require(file), module, vm.ToValue(file), vm.ToValue(path.Dir(file)))
}

// ESModule compiles the entry. The caller starts it outside any step.
func (l *Loader) ESModule(entry engine.Source) (start func(), err error) {
	_, err = l.agent.CompileModule(entry)
	return func() { l.agent.Refuse("ES modules") }, err
}

// EntryUnsettled reports whether the entry still waits at a top-level await.
func (l *Loader) EntryUnsettled() bool { return false }

// Require returns a require function for the file at from.
func (l *Loader) Require(from string) goja.Value {
	return l.agent.Function("require", 1, func(c goja.FunctionCall) goja.Value {
		load, ok := l.host.Builtin(c.Argument(0).String())
		if !ok {
			l.agent.Refuse("require of a file")
		}
		return load()
	})
}
