package surface

import (
	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/internal/js"
)

// Conform gives an object the members of the real one. What the release lacks goes, and what is not
// modelled refuses.
func (shape Shape) Conform(a *engine.Agent, object *goja.Object) {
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
func (member Member) DefineUnmodelled(a *engine.Agent, object *goja.Object, path string) {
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
