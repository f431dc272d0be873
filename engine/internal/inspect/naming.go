package inspect

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dop251/goja"
)

// class is how an object names itself.
type class struct {
	name string // of its constructor
	null bool   // it has no prototype, and so no name
	tag  string // its Symbol.toStringTag
}

// builtInNames are the globals that exist when Node loads its inspector, which takes any class of such a name as V8's.
var builtInNames = strings.Fields(`Object Function Array Number Boolean String Symbol Date Promise RegExp Error
	AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError JSON Math Intl ArrayBuffer
	Uint8Array Int8Array Uint16Array Int16Array Uint32Array Int32Array Float32Array Float64Array Uint8ClampedArray
	BigUint64Array BigInt64Array DataView Map BigInt Set WeakMap WeakSet Proxy Reflect FinalizationRegistry WeakRef`)

// reflector asks objects what they are and what they hold.
type reflector struct {
	*setting
	// wellKnown is built when first needed.
	wellKnown map[*goja.Object]string
}

// ownConstructor returns o's own constructor property if that is a function, or nil.
func (r *reflector) ownConstructor(o *goja.Object) *goja.Object {
	if d, _ := r.own(o, r.text("constructor")); IsFunction(d.value) {
		return d.value.ToObject(r.rt)
	}
	return nil
}

func (r *reflector) isBuiltInPrototype(o *goja.Object) bool {
	constructor := r.ownConstructor(o)
	return constructor != nil && slices.Contains(builtInNames, toText(get(constructor, "name")))
}

// wellKnownName returns the name that a built-in prototype gives its instances whatever a snippet did to it, or "".
func (r *reflector) wellKnownName(prototype *goja.Object) string {
	if r.wellKnown == nil {
		r.wellKnown = map[*goja.Object]string{}
		if r.style.trustsBasePrototypes {
			r.wellKnown[r.objectPrototype], r.wellKnown[r.functionPrototype] = "Object", "Function"
		}
		if r.style.trustsOtherPrototypes {
			r.wellKnown[r.rt.NewArray().Prototype()], r.wellKnown[r.errorPrototype] = "Array", "Error"
		}
	}
	return r.wellKnown[prototype]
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
		if name := toText(get(constructor, "name")); name != "" && (p.style.legacy || p.isInstance(o, constructor)) {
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
		return class{name: p.engineName(o) + " <Complex prototype>"}, nil
	}
	inner, _ := p.constructorOf(prototype, at+1)
	if inner.null {
		opts := *p.options
		opts.customInspect, opts.depth = false, limit{value: -1}
		inner.name = p.inspector.print(opts, prototype)
	}
	return class{name: p.engineName(o) + " <" + inner.name + ">"}, nil
}

func (p *printer) isInstance(o, constructor *goja.Object) (is bool) {
	return p.rt.Try(func() { is = p.rt.InstanceOf(o, constructor) }) == nil && is
}

// engineName is V8's name for an object that has no usable constructor.
func (p *printer) engineName(o *goja.Object) string {
	switch k := p.objects.kindOf(o); k {
	case kindObject, kindArguments, kindProxy, kindGenerator:
	default:
		return string(k)
	}
	for link := range p.objects.chain(o) {
		if tag, _ := p.objects.own(link, goja.SymToStringTag); goja.IsString(tag.value) {
			return tag.value.String()
		}
		if constructor := p.objects.ownConstructor(link); constructor != nil && link != o {
			if name := toText(get(constructor, "name")); name != "" {
				return name
			}
		}
	}
	return "Object"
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

// title is what precedes an object's braces, such as "Registry(2) [Map]". fallback names an object with no prototype.
func (p *pen) title(c class, fallback, size string) string {
	if p.style.legacy {
		size = ""
	}
	tag := ""
	if c.tag != "" {
		tag = " [" + c.tag + "]"
	}
	switch {
	case c.null && c.tag == fallback && !p.style.legacy:
		return "[" + fallback + size + ": null prototype]"
	case c.null:
		return "[" + fallback + size + ": null prototype]" + tag
	case c.name == "":
		return ""
	case c.name == c.tag || p.style.elidesContainedTag && containsWord(c.name, c.tag):
		return c.name + size
	case p.style.qualifiedTags && strings.HasSuffix(c.tag, "."+c.name) && len(c.tag) > len(c.name)+1:
		return c.tag + size
	}
	return c.name + size + tag
}

// containsWord reports whether the first word in name ends it, or is followed by a capital.
func containsWord(name, word string) bool {
	_, after, found := strings.Cut(name, word)
	next, _ := utf8.DecodeRuneInString(after)
	return found && (after == "" || unicode.ToLower(next) != next)
}

// plainTitle is the title of an object whose kind does not show in it.
func (p *printer) plainTitle(s *shape) string {
	fallback := "Object"
	if s.class.null && !p.style.legacy {
		if name := p.engineName(s.object); name != s.class.tag {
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
	return s.class.nameOr("Object")
}

func (c class) nameOr(fallback string) string {
	switch {
	case c.name != "":
		return c.name
	case c.tag != "":
		return c.tag
	}
	return fallback
}
