package inspect

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// custom lets an object print itself. The method is looked up on target and called on o, which may be its proxy.
func (p *printer) custom(o, target *goja.Object, at level) (string, bool) {
	if !p.customInspect || p.objects.kindOf(target) == kindModule {
		return "", false
	}
	method := js.OrUndefined(target.GetSymbol(p.customSymbol))
	if p.style.legacy && !method.ToBoolean() {
		method = get(target, "inspect")
	}
	if !js.IsFunction(method) || method == p.inspector.inspectObject() || p.isClassPrototype(target) {
		return "", false
	}

	depth := goja.Null()
	if !p.depth.null {
		depth = p.rt.ToValue(p.depth.value - at)
	}
	args := []goja.Value{depth, p.optionsForCustom(o != target || !p.objects.inherits(o, p.objectPrototype))}
	if !p.style.legacy {
		args = append(args, p.inspector.inspectObject())
	}
	switch result := p.rt.Call(method, o, args...); {
	case result == o:
		return "", false
	case !goja.IsString(result):
		return p.value(result, at), true
	case p.style.legacy:
		return result.String(), true
	default:
		return p.pen.indentLines(result.String()), true
	}
}

// isClassPrototype reports whether o's method is meant for instances, and not for o.
func (p *printer) isClassPrototype(o *goja.Object) bool {
	constructor, _ := p.objects.own(o, p.text("constructor"))
	return get(constructor.value, "prototype") == o
}

// optionsForCustom builds a custom method's second argument. Node hands no objects to a method that may be foreign.
func (p *printer) optionsForCustom(foreign bool) *goja.Object {
	o := p.rt.NewObject()
	stylize := p.pen.stylizeFunction()
	js.Put(o, "stylize", stylize)
	p.inspector.describeOptions(p.options, o)
	if p.unknown != nil {
		for _, name := range p.unknown.Keys() {
			js.Put(o, name, get(p.unknown, name))
		}
	}
	if foreign && !p.style.legacy {
		js.Must(o.SetPrototype(nil))
		for _, name := range o.Keys() {
			if _, isObject := o.Get(name).(*goja.Object); isObject {
				js.Must(o.Delete(name))
			}
		}
		js.Put(o, "stylize", stylize)
	}
	return o
}
