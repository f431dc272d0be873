// Package builtins gives a snippet the built-in modules and the globals of its release, with exactly the members that
// the real one has. What is not modelled is a stand-in.
package builtins

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/surface"
	"evloop/engine/web"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/profile"
)

//go:embed node*.txt
var recorded embed.FS

var releases sync.Map

// Release lists what a major version really has: its globals, its modules and their members. scripts/record-surface writes that.
func Release(major int) *surface.List {
	release, ok := releases.Load(major)
	if !ok {
		text, err := recorded.ReadFile(fmt.Sprintf("node%d.txt", major))
		web.Must(err)
		release, _ = releases.LoadOrStore(major, surface.Parse(string(text)))
	}
	return release.(*surface.List)
}

// submodules are the members that are modules in their own right: fs.promises is "fs/promises".
var submodules = map[string]string{
	"dns": "promises", "fs": "promises", "readline": "promises", "stream": "promises", "timers": "promises", "util": "types",
}

// counterparts says which of Node's parts one of evloop's libraries stands for, where no require of it is needed.
var counterparts = map[string]string{
	"engine/blob": "blob", "fs/promises": "fs/promises", "internal/crypto/web": "webcrypto", "internal/fs/streams": "stream",
	"internal/zlib/stream":     "zlib streams",
	"internal/messaging/ports": cost.Messaging, "perf_hooks": "perf_hooks",
	"engine/streams/interfaces": "stream/web", "engine/streams/readers": "stream readers", "engine/streams/pipe": "pipeTo",
}

// publicPrefix starts the library name of a module as snippets get it. Libraries get the plain one.
const publicPrefix = "public/"

// Modules is one thread's built-in modules. A real module is modelled if the agent's Hooks.Scripts has a file for it.
type Modules struct {
	agent     *engine.Agent
	profile   *profile.Profile
	release   *surface.List
	libraries *cost.Libraries
}

// NewModules loads nothing yet.
func NewModules(agent *engine.Agent, version *profile.Profile, libraries *cost.Libraries) *Modules {
	return &Modules{agent, version, Release(version.Major), libraries}
}

// Modelled lists the modules of a release that are modelled, wholly or in part.
func Modelled(scripts fs.FS, major int) []string {
	return slices.DeleteFunc(Release(major).ModuleNames(), func(name string) bool { return !isModelled(scripts, name) })
}

func isModelled(scripts fs.FS, module string) bool {
	_, err := fs.Stat(scripts, strings.TrimPrefix(module, "node:")+".js")
	return err == nil
}

func (m *Modules) shapeOf(specifier string) (surface.Shape, bool) {
	name, prefixed := strings.CutPrefix(specifier, "node:")
	if prefixed && (m.profile.LacksNodePrefix || strings.HasPrefix(name, "node:")) {
		return surface.Shape{}, false
	}
	if shape, ok := m.release.Module(name); ok {
		return shape, true
	}
	return m.release.Module(specifier)
}

// Has reports whether a specifier, with or without "node:", names a built-in module, modelled or not.
func (m *Modules) Has(specifier string) bool {
	_, ok := m.shapeOf(specifier)
	return ok
}

// Require returns a module's exports, or undefined if the release has none of that name.
func (m *Modules) Require(specifier string) goja.Value {
	if shape, ok := m.shapeOf(specifier); ok {
		return m.agent.Require(publicPrefix + shape.Name)
	}
	return goja.Undefined()
}

// Import is Require for an import, which also pays for reading all the exports.
func (m *Modules) Import(specifier string) goja.Value {
	exports, module := m.Require(specifier), strings.TrimPrefix(specifier, "node:")
	if m.libraries.Charge(module, cost.AllExportsOf+module); module == "http" && !m.profile.OwnsMessageEvent {
		m.libraries.Charge("WebSocket, which http exports", cost.Undici)
	}
	return exports
}

// Load comes before any library runs, and charges for what Node would compile there. If the name is one that
// Require has asked for, it returns that module, and else nil.
func (m *Modules) Load(library string) goja.Value {
	module, isPublic := strings.CutPrefix(library, publicPrefix)
	switch counterpart := counterparts[library]; {
	case isPublic && m.profile.RequireReadsAllExports:
		m.libraries.Charge(module, module, cost.AllExportsOf+module)
	case isPublic:
		m.libraries.Charge(module, module)
	case counterpart != "":
		m.libraries.Charge(counterpart, counterpart)
	case library == "engine/message-event" && !m.profile.OwnsMessageEvent:
		m.libraries.Charge("MessageEvent", cost.Undici)
	}
	if !isPublic {
		return nil
	}
	return m.publish(module)
}

// publish makes a module's exports, with exactly the members that the release has.
func (m *Modules) publish(name string) goja.Value {
	a := m.agent
	shape, _ := m.release.Module(name)
	switch {
	case !isModelled(a.Hooks.Scripts, name):
		return m.unmodelled(shape)
	case name == "console" || name == "process":
		return a.Require(name) // These two are globals, and have their members already.
	case name == "cluster" && web.Export(a, "native/process", "isForked").ToBoolean():
		return a.Require(name) // The recorded members are the primary's.
	}
	exports := a.Require(strings.TrimPrefix(name, "node:")).(*goja.Object)
	shape.Conform(a.Values, exports)
	for _, member := range shape.Members() {
		if member.Name == submodules[name] {
			a.Values.DefineLazily(exports, member.Name, member.Enumerable, func() goja.Value { return m.submodule(name, member.Name) })
		}
	}
	if name == "assert" {
		shape.Conform(a.Values, exports.Get("strict").(*goja.Object))
	}
	return exports
}

func (m *Modules) submodule(parent, member string) goja.Value {
	name := parent + "/" + member
	if m.Has(name) {
		return m.Require(name)
	}
	// Node 10 has the member and not the module.
	shape, ok := m.release.Object(name)
	if !ok {
		return m.agent.Values.StandIn(parent+"."+member, false)
	}
	exports := m.agent.Require(name).(*goja.Object)
	shape.Conform(m.agent.Values, exports)
	return exports
}

// unmodelled can be required and destructured, so that a snippet runs up to its first real use.
func (m *Modules) unmodelled(shape surface.Shape) goja.Value {
	rt, values, name := m.agent.Runtime(), m.agent.Values, strings.TrimPrefix(shape.Name, "node:")
	if len(shape.Members()) == 0 {
		return values.StandIn(name, shape.Kind == surface.Function)
	}
	exports := rt.NewObject()
	if shape.Kind == surface.Function {
		exports = rt.ToValue(func(goja.ConstructorCall) *goja.Object { return nil }).(*goja.Object)
	}
	for _, member := range shape.Members() {
		switch path := name + "." + member.Name; {
		case member.Name == "prototype":
			web.Must(exports.Set("prototype", values.StandIn(path, false)))
		// A module whose name begins with _ has the classes of one that may be modelled.
		case member.Kind == surface.Function && !strings.HasPrefix(name, "_") && name != "sys":
			define(exports, member, values.UnusedClass(path))
		case member.Kind == surface.Function || member.Kind == surface.Object:
			// Made at once, so that printing the module refuses too.
			define(exports, member, values.StandIn(path, member.Kind == surface.Function))
		default:
			member.DefineUnmodelled(values, exports, path)
		}
	}
	if shape.Kind != surface.Function {
		return exports
	}
	// The function itself must never run: goja reads the name of each function on a stack, and that refuses.
	refuse := func(target *goja.Object) *goja.Object {
		values.Refuse(name)
		return target
	}
	return rt.ToValue(rt.NewProxy(exports, &goja.ProxyTrapConfig{
		Apply:     func(target *goja.Object, _ goja.Value, _ []goja.Value) goja.Value { return refuse(target) },
		Construct: func(target *goja.Object, _ []goja.Value, _ *goja.Object) *goja.Object { return refuse(target) },
	}))
}

// Conform gives an object the members of a recorded object or module. They are refused under the alias, if there is one.
func (m *Modules) Conform(object *goja.Object, name, alias string) *goja.Object {
	shape, ok := m.release.Object(name)
	if !ok {
		shape, ok = m.release.Module(name)
	}
	if shape.Name = cmp.Or(alias, shape.Name); ok {
		shape.Conform(m.agent.Values, object)
	}
	return object
}

func define(object *goja.Object, member surface.Member, value goja.Value) {
	web.Must(object.DefineDataProperty(member.Name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.ToFlag(member.Enumerable)))
}
