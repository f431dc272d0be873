package inspect

import (
	"cmp"

	"github.com/dop251/goja"
)

// class is how an object names itself.
type class struct {
	name string // of its constructor
	null bool   // it has no prototype, and so no name
	tag  string // its Symbol.toStringTag
}

// constructorOf finds the first constructor on o's chain that o is an instance of, and the object that holds it.
func (p *printer) constructorOf(o *goja.Object, at level) (c class, holder *goja.Object) {
	for link := range p.objects.chain(o) {
		if name := p.objects.wellKnownName(link); name != "" && link != o {
			return class{name: name}, link
		}
		constructor := p.objects.ownConstructor(link)
		if constructor == nil {
			continue
		}
		if name := toText(get(constructor, "name")); name != "" && (p.style.legacy || p.objects.isInstance(o, constructor)) {
			return class{name: name}, link
		}
	}

	prototype := o.Prototype()
	switch {
	case prototype == nil:
		return class{null: true}, nil
	case p.style.legacy:
		return class{}, nil
	case p.depth.exceededBy(at) || at > maxNesting:
		return class{name: p.objects.engineName(o) + " <Complex prototype>"}, nil
	}
	inner, _ := p.constructorOf(prototype, at+1)
	if inner.null {
		opts := *p.options
		opts.customInspect, opts.depth = false, limit{value: -1}
		inner.name = p.inspector.print(opts, prototype)
	}
	return class{name: p.objects.engineName(o) + " <" + inner.name + ">"}, nil
}

// tagOf returns o's Symbol.toStringTag, unless that will be shown among its properties.
func (p *printer) tagOf(o *goja.Object) string {
	var tag goja.Value
	if thrown := p.rt.Try(func() { tag = o.GetSymbol(goja.SymToStringTag) }); thrown != nil && !p.style.guardsTag {
		panic(thrown)
	}
	if !goja.IsString(tag) {
		return ""
	}
	if !p.style.legacy {
		if d, own := p.objects.own(o, goja.SymToStringTag); d.enumerable || own && p.showHidden {
			return ""
		}
	}
	return tag.String()
}

// plainTitle is the title of an object whose kind does not show in it.
func (p *printer) plainTitle(s *shape) string {
	fallback := "Object"
	if s.class.null && !p.style.legacy {
		if name := p.objects.engineName(s.object); name != s.class.tag {
			fallback = name
		}
	}
	return p.pen.title(s.class, fallback, "")
}

// shortName stands for an object that is too deep to show.
func (p *printer) shortName(s *shape) string {
	if !p.style.legacy {
		return p.plainTitle(s)
	}
	return cmp.Or(s.class.name, s.class.tag, "Object")
}

// distinctTag is " [tag]", or "" if the tag says nothing new.
func (c class) distinctTag() string {
	if c.tag == "" || c.tag == c.name {
		return ""
	}
	return " [" + c.tag + "]"
}
