package surface

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// Definer is an agent's engine.Values, as far as this package needs it.
type Definer interface {
	DefineLazily(object *goja.Object, name string, enumerable bool, create func() goja.Value)
	StandIn(name string, isFunction bool) goja.Value
	Refuse(name string)
}

// Extend adds the members to the global object. Each is there for every kind of access, and define is called for it
// just before the first: a page has a thousand globals, and a search starts thousands of agents.
func (shape Shape) Extend(rt *goja.Runtime, define func(Member)) {
	members := shape.Members()
	shape.outline(true).Apply(rt, rt.GlobalObject(), func(i int, isNew bool) {
		if isNew {
			define(members[i])
		}
	})
}

// Reshape is Extend for any of the language's objects, which loses its other properties. For a member that
// the object has, define is called too.
func (shape Shape) Reshape(rt *goja.Runtime, object *goja.Object, define func(member Member, isNew bool)) {
	members := shape.Members()
	shape.outline(false).Apply(rt, object, func(i int, isNew bool) { define(members[i], isNew) })
}

// Conform gives an object the members of the real one. What the release lacks goes, and what is not
// modelled refuses.
func (shape Shape) Conform(a Definer, object *goja.Object) {
	modelled := map[string]bool{}
	for o := object; o != nil && o.Prototype() != nil || o == object; o = o.Prototype() {
		for _, name := range o.GetOwnPropertyNames() {
			modelled[name] = true
		}
	}
	own, isReal := object.GetOwnPropertyNames(), map[string]bool{}
	for _, member := range shape.Members() {
		isReal[member.Name] = true
		if !modelled[member.Name] {
			member.DefineUnmodelled(a, object, shape.Name+"."+member.Name)
		}
	}
	for _, name := range own {
		if !isReal[name] {
			// This fails only for what every function has.
			_ = object.Delete(name)
		}
	}
}

// DefineUnmodelled defines a member that refuses under the name path. Nothing can stand in for a
// primitive, so reading one refuses.
func (member Member) DefineUnmodelled(a Definer, object *goja.Object, path string) {
	if member.Kind == Undefined {
		js.Must(object.DefineDataProperty(member.Name, goja.Undefined(), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.ToFlag(member.Enumerable)))
		return
	}
	a.DefineLazily(object, member.Name, member.Enumerable, func() goja.Value {
		if member.Kind == Primitive {
			a.Refuse(path)
		}
		return a.StandIn(path, member.Kind == Function)
	})
}
