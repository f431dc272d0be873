package engine

import (
	"cmp"
	"embed"
	"io/fs"
	"reflect"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/internal/encoding"
	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/syntax"
	"evloop/engine/internal/work"
)

//go:embed js
var sharedScripts embed.FS

// builtinPrefix starts the source name of a built-in library's stack frames.
const builtinPrefix = "builtin:"

// auditDirective, after 'use strict', has a library audited like the snippet's own code. It is for one that computes
// with a made-up number, or decides by the snippet's values.
const auditDirective = "'use audit';"

// Require returns the exports of a built-in library, and runs it on first use. The name is one of the
// host's (see Hooks), or starts with "engine/" for what hosts share. It panics on an unknown name.
func (a *agent) Require(name string) goja.Value {
	if module := a.builtins[name]; module != nil {
		return module.Get("exports")
	}
	module := a.realm.NewObject()
	a.builtins[name] = module
	if exports := a.native(name); exports != nil {
		js.Put(module, "exports", exports)
		return exports
	}
	a.run.libraries++
	js.Put(module, "exports", a.realm.NewObject())
	require := a.realm.ToValue(func(c goja.FunctionCall) goja.Value { return a.Require(c.Argument(0).String()) })
	a.loadingLibraries++
	defer func() { a.loadingLibraries-- }()
	library := a.builtinScript(name)
	if library.isAudited {
		a.auditedLibraries = append(a.auditedLibraries, builtinPrefix+name)
	}
	a.Call(a.evaluate(library), nil, module.Get("exports"), require, module)
	return module.Get("exports")
}

func (a *agent) native(name string) goja.Value {
	switch {
	case name == "engine/runtime":
		return a.runtimeExports()
	case name == "engine/encoding":
		return encoding.Exports(a.Runtime(), func(bytes int) { a.Work(work.Byte, bytes) })
	case name == "engine/made-up":
		return a.madeUpExports()
	case name == "engine/parcels":
		return a.parcelExports()
	case name == "engine/network":
		return a.networkExports()
	case name == "engine/shared-blocks":
		return a.sharedMemoryExports()
	case name == "engine/inspect":
		return a.inspector.Exports()
	case a.Hooks.Native != nil:
		return a.Hooks.Native(name)
	}
	return nil
}

// libraryKey names a built-in library by where it is, which spares each agent reading and hashing its text.
type libraryKey struct {
	folder         fs.FS
	file, borrowed string
	isAudited      bool
}

var libraries sync.Map

func (a *agent) builtinScript(name string) *script {
	folder, file := a.Hooks.Scripts, name+".js"
	if shared, ok := strings.CutPrefix(file, "engine/"); ok {
		folder, file = sharedScripts, "js/"+shared
	}
	key := libraryKey{folder, file, a.run.dialect.borrowed, a.run.isAudited}
	canBeKey := folder != nil && reflect.ValueOf(folder).Comparable()
	if canBeKey {
		if library, ok := libraries.Load(key); ok {
			return library.(*script)
		}
	}
	text, err := fs.ReadFile(folder, file)
	if err != nil {
		panic("no built-in library " + name)
	}
	library, err := compilation{
		source: Source{Path: builtinPrefix + name, Text: string(text)},
		goal:   syntax.Function, parameters: "exports,require,module", options: lower.Options{
			Builtin: true, Borrowed: key.borrowed,
			Audited: key.isAudited && strings.Contains(string(text), auditDirective),
		},
	}.cached()
	if err != nil {
		panic("built-in library " + name + ": " + err.Error())
	}
	if canBeKey {
		libraries.Store(key, library)
	}
	return library
}

// runtimeExports is "engine/runtime": what built-in libraries need from the engine.
func (a *agent) runtimeExports() goja.Value {
	type call = goja.FunctionCall
	realm := a.realm
	exports := realm.NewObject()
	js.Put(exports, "Promise", a.promises.Constructor)
	realm.Method(exports, "refuse", 1, func(c call) goja.Value {
		a.Refuse(c.Argument(0).String())
		return nil
	})
	realm.Method(exports, "then", 3, func(c call) goja.Value { return a.promises.Then(c.Argument(0), c.Argument(1), c.Argument(2)) })
	realm.Method(exports, "openAsync", 1, func(c call) goja.Value { return a.promises.OpenAsync(c.Argument(0)) })
	realm.Method(exports, "promiseState", 1, func(c call) goja.Value {
		if p := a.promises.Of(c.Argument(0)); p != nil {
			return realm.ToValue(string(p.State))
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
				if made, ok := a.Call(instead, nil, realm.Array(args), target).(*goja.Object); ok {
					return made
				}
				return original(args, newTarget)
			}
		})
		return goja.Undefined()
	})
	realm.Method(exports, "locate", 1, func(c call) goja.Value {
		if at, ok := a.errors.Locate(c.Argument(0)); ok {
			return realm.NewArray(at.File.Path, at.Line, at.Column)
		}
		return goja.Undefined()
	})
	realm.Method(exports, "reporting", 1, func(c call) (text goja.Value) {
		a.errors.Reporting(func() { text = a.Call(c.Argument(0), nil) })
		return text
	})
	realm.Method(exports, "guessedWords", 1, func(c call) goja.Value { return realm.ToValue(a.guessedWords(c.Argument(0).String())) })
	realm.Method(exports, "tasksRun", 0, func(call) goja.Value { return realm.ToValue(a.tasksRun) })
	a.addClockExports(exports)
	a.exportContext(exports)
	return exports
}
