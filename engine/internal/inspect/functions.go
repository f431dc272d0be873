package inspect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/lazy"
)

func (p *printer) shapeFunction(s *shape) {
	switch {
	case p.style.legacy:
		s.base = "[" + cmp.Or(s.class.name, s.class.tag, "Function")
		if name := get(s.object, "name"); goja.IsString(name) && name.ToBoolean() {
			s.base += ": " + name.String()
		}
		s.base += "]"
	case looksLikeClass(p.rt.Call(p.rt.Intrinsic("functionToString"), s.object).String()):
		s.base = p.classLabel(s)
	default:
		s.base = p.functionLabel(s)
	}
	if p.showHidden {
		p.orderFunctionKeys(s)
	}
	s.finishIfBare(p.pen.paint(s.base, "special"))
}

var comments = lazy.Regexp(`//.*\n|(?s:/\*.*?\*/)`)

// looksLikeClass is Node's guess from the source, by which `class A extends mixin(B) {}` is a plain function.
func looksLikeClass(source string) bool {
	rest, ok := strings.CutPrefix(source, "class")
	if !ok || !strings.HasSuffix(rest, "}") {
		return false
	}
	opensBeforeCall := func(text string) bool {
		head, _, found := strings.Cut(text, "{")
		return found && !strings.Contains(head, "(")
	}
	return opensBeforeCall(rest) ||
		strings.TrimSpace(rest[:1]) == "" && opensBeforeCall(comments().ReplaceAllString(rest, ""))
}

func (p *printer) classLabel(s *shape) string {
	label := "[class (anonymous)"
	if name := get(s.object, "name"); name.ToBoolean() && p.objects.hasOwn(s.object, p.text("name")) {
		label = "[class " + name.String()
	}
	if s.class.null {
		return label + s.class.distinctTag() + " extends [null prototype]]"
	}
	if s.class.name != "Function" {
		label += " [" + s.class.name + "]"
	}
	label += s.class.distinctTag()
	if parent := get(s.object.Prototype(), "name"); parent.ToBoolean() {
		label += " extends " + parent.String()
	}
	return label + "]"
}

func (p *printer) functionLabel(s *shape) string {
	flavour := p.functionFlavour(s.object)
	label := "[" + flavour
	if s.class.null {
		label += " (null prototype)"
	}
	switch name := get(s.object, "name"); {
	case !goja.IsString(name) && p.style.inspectsFunctionNames:
		label += ": " + p.value(name, noLevel)
	case name.String() == "":
		label += " (anonymous)"
	default:
		label += ": " + name.String()
	}
	label += "]"
	if s.class.name != flavour {
		label = joinWords(label, s.class.name)
	}
	return label + s.class.distinctTag()
}

// functionFlavour tells async functions and generators from plain ones.
func (p *printer) functionFlavour(fn *goja.Object) string {
	if gojax.FormOf(fn) == gojax.Bound || js.IsProxy(fn) {
		return "Function"
	}
	// The engine lowers async functions, so that only their prototype gives them away.
	for link := range p.objects.chain(fn.Prototype()) {
		tag, _ := p.objects.own(link, goja.SymToStringTag)
		if name := toText(tag.value); name == "AsyncFunction" || name == "AsyncGeneratorFunction" {
			return name
		}
	}
	if gojax.FormOf(fn) == gojax.Generator {
		return "GeneratorFunction"
	}
	return "Function"
}

// orderFunctionKeys gives a function the hidden properties that it has in V8, in V8's order.
func (p *printer) orderFunctionKeys(s *shape) {
	order := []string{"length", "name", "prototype"}
	if p.style.legacy && gojax.FormOf(s.object) == gojax.Class {
		order = []string{"length", "prototype", "name"}
	}
	var first []goja.Value
	for _, name := range order {
		n := indexOfKey(s.keys, name)
		if n < 0 {
			continue
		}
		if name == "prototype" && p.style.sloppyCallerKeys && gojax.FormOf(s.object) == gojax.Plain && gojax.IsSloppy(s.object) {
			first = append(first, p.text("arguments"), p.text("caller"))
		}
		first = append(first, s.keys[n])
		s.keys = slices.Delete(s.keys, n, n+1)
	}
	s.keys = append(first, s.keys...)
}
