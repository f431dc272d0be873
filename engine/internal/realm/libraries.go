package realm

import (
	"cmp"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/encoding"
	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/language"
	"evloop/engine/internal/script"
	"evloop/engine/internal/weburl"
	"evloop/engine/internal/work"
)

// libraries loads an agent's built-in libraries on first use. Each is a CommonJS file, or is written in Go.
type libraries struct {
	realm   *Realm
	modules map[string]*goja.Object
}

func (l *libraries) require(name string) goja.Value {
	if l.modules[name] == nil {
		l.realm.Touches.Unnoted(func() { l.load(name) })
	}
	return l.modules[name].Get("exports")
}

func (l *libraries) load(name string) {
	r := l.realm
	module := r.js.NewObject()
	l.modules[name] = module
	if exports := l.native(name); exports != nil {
		r.Touches.AccountLibrary(name, exports)
		js.Put(module, "exports", exports)
		return
	}
	r.run.Libraries++
	js.Put(module, "exports", r.js.NewObject())
	require := r.js.ToValue(func(c goja.FunctionCall) goja.Value { return l.require(c.Argument(0).String()) })
	r.Touches.Trust(require)
	r.thread.Clock.LoadingLibraries++
	defer func() { r.thread.Clock.LoadingLibraries-- }()
	library := l.locate(name).Cached()
	if library.IsAudited {
		r.scripts.AuditedLibraries = append(r.scripts.AuditedLibraries, script.LibraryPrefix+name)
	}
	r.Call(r.Compiler.evaluate(library), nil, module.Get("exports"), require, module)
}

func (l *libraries) locate(name string) script.Library {
	run := l.realm.run
	found := script.Library{
		Folder: l.realm.hooks.Scripts, File: name + ".js", Name: name, Borrowed: run.Profile.Borrowed,
		IsAudited: run.MadeUp.IsAudited(), IsWatched: l.realm.Touches != nil,
	}
	if file, isShared := strings.CutPrefix(found.File, "engine/"); language.IsLibrary(name) {
		found.Folder, found.File = language.Libraries, "js/"+file
	} else if isShared {
		found.Folder, found.File = run.WebLibraries, "web/js/"+file
	}
	return found
}

func (l *libraries) native(name string) goja.Value {
	switch r := l.realm; {
	case name == "engine/runtime":
		return r.runtimeExports()
	case name == "engine/encoding":
		return encoding.Exports(r.Runtime(), func(bytes int) { r.thread.Clock.Work(work.Byte, bytes) })
	case name == "engine/url/parser":
		return weburl.Exports(r.Runtime(), r.Touches, r.thread.Reporter.Refuse, r.thread.Clock.Work)
	case name == "engine/made-up":
		return r.Inventor.Exports(&r.Values)
	case name == "engine/parcels":
		return serializationExports(r.js)
	case name == "engine/network":
		return r.networkExports()
	case name == "engine/shared-blocks":
		return r.memory.Exports(r.Runtime(), r.hooks.WaitAsync)
	case name == "engine/inspect":
		return r.inspector.Exports()
	case r.hooks.Native != nil:
		return r.hooks.Native(name)
	}
	return nil
}

// runtimeExports is "engine/runtime": what built-in libraries need from the engine.
func (r *Realm) runtimeExports() goja.Value {
	type call = goja.FunctionCall
	realm := r.js
	exports := realm.NewObject()
	js.Put(exports, "Promise", r.promises.Constructor)
	realm.Method(exports, "refuse", 1, func(c call) goja.Value {
		r.thread.Reporter.Refuse(c.Argument(0).String())
		return nil
	})
	realm.Method(exports, "then", 3, func(c call) goja.Value { return r.promises.Then(c.Argument(0), c.Argument(1), c.Argument(2)) })
	realm.Method(exports, "upon", 4, func(c call) goja.Value {
		return r.promises.Upon(r.promises.Of(c.Argument(0)), c.Argument(1).String(), c.Argument(2), c.Argument(3))
	})
	realm.Method(exports, "markHandled", 1, func(c call) goja.Value {
		r.promises.MarkHandled(r.promises.Of(c.Argument(0)))
		return c.Argument(0)
	})
	realm.Method(exports, "chargeStreamCall", 0, func(call) goja.Value {
		r.thread.Clock.Work(work.StreamCall, 1)
		return goja.Undefined()
	})
	realm.Method(exports, "doubt", 1, func(c call) goja.Value {
		r.thread.Reporter.Doubt(c.Argument(0).String())
		return goja.Undefined()
	})
	realm.Method(exports, "openAsync", 1, func(c call) goja.Value { return r.promises.Async.OpenAsync(c.Argument(0)) })
	realm.Method(exports, "promiseState", 1, func(c call) goja.Value {
		if state, _, isPromise := r.promises.Look(c.Argument(0)); isPromise {
			return realm.ToValue(string(state))
		}
		return goja.Undefined()
	})
	realm.Method(exports, "detach", 1, func(c call) goja.Value {
		return realm.ToValue(c.Argument(0).Export().(goja.ArrayBuffer).Detach())
	})
	// interceptNew(Class, make) lets make(args, newTarget) return another object than the class would, or undefined.
	realm.Method(exports, "interceptNew", 2, func(c call) goja.Value {
		class, instead := c.Argument(0), c.Argument(1)
		gojax.InterceptNew(class, func(original gojax.Construct) gojax.Construct {
			return func(args []goja.Value, newTarget *goja.Object) *goja.Object {
				target := cmp.Or(newTarget, class.(*goja.Object))
				if made, ok := r.Call(instead, nil, realm.Array(args), target).(*goja.Object); ok {
					return made
				}
				return original(args, newTarget)
			}
		})
		return goja.Undefined()
	})
	realm.Method(exports, "locate", 1, func(c call) goja.Value {
		if at, ok := r.errors.Stacks.Locate(c.Argument(0)); ok {
			return realm.NewArray(at.File.Path, at.Line, at.Column)
		}
		return goja.Undefined()
	})
	realm.Method(exports, "reporting", 1, func(c call) (text goja.Value) {
		r.errors.Reporting(func() { text = r.Call(c.Argument(0), nil) })
		return text
	})
	realm.Method(exports, "guessedWords", 1, func(c call) goja.Value { return realm.ToValue(r.Inventor.GuessedWords(c.Argument(0).String())) })
	realm.Method(exports, "tasksRun", 0, func(call) goja.Value { return realm.ToValue(r.Steps.tasksRun) })
	if r.Touches.MayLeavePool() {
		r.addPoolExports(exports)
	}
	r.clocks.AddExports(exports)
	r.Contexts.AddExports(exports, func(label string, job func()) { r.Steps.QueueMicrotask(label, r.Here(), job) })
	return exports
}
