package inspect

import "github.com/dop251/goja"

// custom lets an object print itself. The method is looked up on target and called on o, which may be its proxy.
func (p *printer) custom(o, target *goja.Object, at level) (string, bool) {
	if !p.customInspect || p.kindOf(target) == kindModule {
		return "", false
	}
	method := defined(target.GetSymbol(p.customSymbol))
	if p.style.legacy && !method.ToBoolean() {
		method = get(target, "inspect")
	}
	if !IsFunction(method) || method == p.inspectObject() || p.isClassPrototype(target) {
		return "", false
	}

	depth := goja.Null()
	if !p.depth.null {
		depth = p.rt.ToValue(p.depth.value - at)
	}
	args := []goja.Value{depth, p.optionsForCustom(o != target || !p.inherits(o, p.objectPrototype))}
	if !p.style.legacy {
		args = append(args, p.inspectObject())
	}
	switch result := Call(method, o, args...); {
	case result == o:
		return "", false
	case !goja.IsString(result):
		return p.value(result, at), true
	case p.style.legacy:
		return result.String(), true
	default:
		return p.indentLines(result.String()), true
	}
}

// isClassPrototype reports whether o's method is meant for instances, and not for o.
func (p *printer) isClassPrototype(o *goja.Object) bool {
	constructor, _ := p.own(o, p.text("constructor"))
	return get(constructor.value, "prototype") == o
}

// optionsForCustom builds a custom method's second argument. Node hands no objects to a method that may be foreign.
func (p *printer) optionsForCustom(foreign bool) *goja.Object {
	o := p.rt.NewObject()
	stylize := p.stylizeFunction()
	Put(o, "stylize", stylize)
	p.describeOptions(&p.options, o)
	if p.unknown != nil {
		for _, name := range p.unknown.Keys() {
			Put(o, name, get(p.unknown, name))
		}
	}
	if foreign && !p.style.legacy {
		Must(o.SetPrototype(nil))
		for _, name := range o.Keys() {
			if _, isObject := o.Get(name).(*goja.Object); isObject {
				Must(o.Delete(name))
			}
		}
		Put(o, "stylize", stylize)
	}
	return o
}
