package hostnode

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/surface"
	"evloop/hostnode/internal/releases"
)

func (t *thread) surface() *surface.List { return releases.Of(t.profile.major) }

// unmodelledModule can be required and destructured, so that a snippet runs up to its first real use.
func (t *thread) unmodelledModule(shape surface.Shape) goja.Value {
	name := strings.TrimPrefix(shape.Name, "node:")
	if len(shape.Members()) == 0 {
		return t.Values.StandIn(name, shape.Kind == surface.Function)
	}
	exports := t.Runtime().NewObject()
	if shape.Kind == surface.Function {
		exports = t.Runtime().ToValue(func(goja.ConstructorCall) *goja.Object { return nil }).(*goja.Object)
	}
	for _, member := range shape.Members() {
		switch path := name + "." + member.Name; {
		case member.Name == "prototype":
			mustDefine(exports.Set("prototype", t.Values.StandIn(path, false)))
		case member.Kind == surface.Function || member.Kind == surface.Object:
			// Made at once, so that printing the module refuses too.
			defineMember(exports, member, t.Values.StandIn(path, member.Kind == surface.Function))
		default:
			member.DefineUnmodelled(t.Values, exports, path)
		}
	}
	if shape.Kind != surface.Function {
		return exports
	}
	// The function itself must never run: goja reads the name of each function on a stack, and that refuses.
	refuse := func() *goja.Object {
		t.Refuse(name)
		return nil
	}
	return t.Runtime().ToValue(t.Runtime().NewProxy(exports, &goja.ProxyTrapConfig{
		Apply:     func(*goja.Object, goja.Value, []goja.Value) goja.Value { return refuse() },
		Construct: func(*goja.Object, []goja.Value, *goja.Object) *goja.Object { return refuse() },
	}))
}

// surfaceExports is native/surface. Its conform(object, name, alias) takes the name of a recorded object
// or module, and optionally another to refuse under.
func (t *thread) surfaceExports() goja.Value {
	exports := t.Runtime().NewObject()
	mustDefine(exports.Set("conform", func(c goja.FunctionCall) goja.Value {
		name := c.Argument(1).String()
		shape, ok := t.surface().Object(name)
		if !ok {
			shape, ok = t.surface().Module(name)
		}
		if alias := c.Argument(2); !goja.IsUndefined(alias) {
			shape.Name = alias.String()
		}
		if ok {
			shape.Conform(t.Values, c.Argument(0).(*goja.Object))
		}
		return c.Argument(0)
	}))
	return exports
}

func defineMember(object *goja.Object, member surface.Member, value goja.Value) {
	mustDefine(object.DefineDataProperty(member.Name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.ToFlag(member.Enumerable)))
}

// mustDefine throws what defining a property threw.
func mustDefine(err error) {
	if err != nil {
		panic(err)
	}
}
