package hostnode

import (
	"embed"
	"io/fs"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/hostnode/internal/cryptonative"
	"evloop/hostnode/internal/fsnative"
	"evloop/hostnode/internal/releases"
)

//go:embed js
var embeddedLibraries embed.FS

// libraries holds the built-in JavaScript. A real module is modelled if it has a file here.
var libraries, _ = fs.Sub(embeddedLibraries, "js")

// submodules are the members that are modules in their own right: fs.promises is "fs/promises".
var submodules = map[string]string{
	"dns": "promises", "fs": "promises", "readline": "promises", "stream": "promises", "timers": "promises", "util": "types",
}

// publicPrefix starts the library name of a module as snippets get it. Libraries get the plain one.
const publicPrefix = "public/"

// native is the engine's Hooks.Native.
func (t *thread) native(name string) goja.Value {
	t.chargeLibrary(name)
	if module, ok := strings.CutPrefix(name, publicPrefix); ok {
		return t.publish(module)
	}
	switch name {
	case "internal/profile":
		profile := t.Runtime().NewObject()
		mustDefine(profile.Set("major", t.profile.major))
		mustDefine(profile.Set("release", t.profile.release))
		return profile
	case "native/console":
		return t.process.console
	case "native/crypto":
		return cryptonative.Exports(t.Agent)
	case "native/fork":
		return t.forkExports()
	case "native/fs":
		return fsnative.Exports(t.Agent, t.config.Dir)
	case "native/loader":
		return t.loader.Exports()
	case "native/meters":
		return t.meterExports()
	case "native/network":
		return t.networkExports()
	case "native/pool":
		return t.poolExports()
	case "native/ports":
		return t.portExports()
	case "native/signals":
		return t.signalExports()
	case "native/sockets":
		return t.socketExports()
	case "native/workers":
		return t.workerExports()
	case "native/process":
		return t.process.exports()
	case "native/scheduling":
		return t.scheduling()
	case "native/surface":
		return t.surfaceExports()
	}
	return nil
}

// builtin finds a built-in module of the thread's release, modelled or not.
func (t *thread) builtin(specifier string) (load func() goja.Value, ok bool) {
	name, prefixed := strings.CutPrefix(specifier, "node:")
	if prefixed && (t.profile.lacksNodePrefix || strings.HasPrefix(name, "node:")) {
		return nil, false
	}
	shape, ok := t.surface().Module(name)
	if !ok {
		shape, ok = t.surface().Module(specifier)
	}
	if !ok {
		return nil, false
	}
	return func() goja.Value { return t.Require(publicPrefix + shape.Name) }, true
}

// publish makes a module's exports, with exactly the members that the release has.
func (t *thread) publish(name string) goja.Value {
	shape, _ := t.surface().Module(name)
	switch {
	case !isModelled(name):
		return t.unmodelledModule(shape)
	case name == "console" || name == "process":
		// These two are globals, and have their members already.
		return t.Require(name)
	case name == "cluster" && t.isForked():
		// The recorded members are the primary's.
		return t.Require(name)
	}
	exports := t.Require(name).(*goja.Object)
	shape.Conform(t.Values, exports)
	for _, member := range shape.Members() {
		if member.Name == submodules[name] {
			t.Values.DefineLazily(exports, member.Name, member.Enumerable, func() goja.Value { return t.publishSubmodule(name, member.Name) })
		}
	}
	if name == "assert" {
		shape.Conform(t.Values, exports.Get("strict").(*goja.Object))
	}
	return exports
}

func (t *thread) publishSubmodule(parent, member string) goja.Value {
	name := parent + "/" + member
	if load, ok := t.builtin(name); ok {
		return load()
	}
	// Node 10 has the member and not the module.
	shape, ok := t.surface().Object(name)
	if !ok {
		return t.Values.StandIn(parent+"."+member, false)
	}
	exports := t.Require(name).(*goja.Object)
	shape.Conform(t.Values, exports)
	return exports
}

func isModelled(module string) bool {
	_, err := fs.Stat(libraries, module+".js")
	return err == nil
}

// modelledModules lists the built-in modules of a release that are modelled, wholly or in part.
func modelledModules(major int) []string {
	return slices.DeleteFunc(releases.Of(major).ModuleNames(), func(name string) bool { return !isModelled(name) })
}

// export reads one export of a library.
func (t *thread) export(library, name string) goja.Value {
	return t.Require(library).(*goja.Object).Get(name)
}
