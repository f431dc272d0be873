package inspect

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
)

func (p *printer) property(o *goja.Object, key goja.Value, at level, inList bool) string {
	d, ok := p.objects.own(o, key)
	name := toText(key)
	switch {
	case !ok && (name == "arguments" || name == "caller") && gojax.FormOf(o) == gojax.Plain && gojax.IsSloppy(o):
		d = dataDescriptor(goja.Null(), false)
	case !ok: // inherited, or deleted by a getter
		d = dataDescriptor(get(o, name), true)
	case name == "stack" && p.style.stackIsAccessor && !d.enumerable && kind(gojax.BrandOf(o)) == kindError:
		stack := d.value
		accessor := p.rt.ToValue(func(goja.FunctionCall) goja.Value { return stack })
		d = descriptor{value: goja.Undefined(), getter: accessor, setter: accessor}
	}
	return p.entry(o, key, d, at, inList)
}

// entry prints "key: value". receiver is what a getter is called on.
func (p *printer) entry(receiver *goja.Object, key goja.Value, d descriptor, at level, inList bool) string {
	if !p.pen.dense() || inList || goja.IsUndefined(d.value) {
		value := p.propertyValue(receiver, d, at, 2)
		return p.pen.key(key, d.enumerable) + ": " + value
	}
	// The dense layout hangs a long value below its key.
	value, gap := p.propertyValue(receiver, d, at, 3), " "
	width := p.pen.visibleLength
	if !p.style.legacy {
		width = p.pen.visibleWidth
	}
	if float64(width(value)) > p.breakLength {
		gap = p.pen.newline(3)
	}
	return p.pen.key(key, d.enumerable) + ":" + gap + value
}

func (p *printer) propertyValue(receiver *goja.Object, d descriptor, at level, indent int) string {
	gets, sets := !goja.IsUndefined(d.getter), !goja.IsUndefined(d.setter)
	label, selector := "Getter", "get"
	switch {
	case !gets && !sets:
		return p.indented(d.value, at, indent)
	case !gets:
		return p.pen.paint("[Setter]", "special")
	case sets:
		label, selector = "Getter/Setter", "set"
	}
	if p.getters.StrictEquals(p.rt.ToValue(true)) || p.getters.StrictEquals(p.text(selector)) {
		return p.getterResult(receiver, d.getter, label, at)
	}
	return p.pen.paint("["+label+"]", "special")
}

func (p *printer) getterResult(receiver *goja.Object, getter goja.Value, label string, at level) (text string) {
	enclose := func(inner string) string {
		return p.pen.paint("["+label+":", "special") + " " + inner + p.pen.paint("]", "special")
	}
	thrown := p.rt.Try(func() {
		result := p.rt.Call(getter, receiver)
		if js.IsFunction(result) && !p.style.inspectsGotFunctions {
			// Node takes the function for a symbol.
			panic(p.rt.NewTypeError("Symbol.prototype.toString requires that 'this' be a Symbol"))
		}
		if _, isObject := result.(*goja.Object); isObject {
			text = p.pen.paint("["+label+"]", "special") + " " + p.indented(result, at, 2)
		} else {
			text = enclose(p.indented(result, at, 2))
		}
	})
	switch {
	case thrown == nil:
		return text
	case p.style.inspectsGetterErrors:
		return enclose("<Inspection threw (" + p.indented(thrown.Value(), at, 2) + ")>")
	}
	return enclose("<Inspection threw (" + get(thrown.Value(), "message").String() + ")>")
}

// inheritedProperties prints, for showHidden, what up to three of a snippet's own prototypes hold besides methods.
// holder is where o's constructor was found.
func (p *printer) inheritedProperties(o, holder *goja.Object, at level) (entries []string) {
	defer func(open []*goja.Object) { p.open = open }(p.open)
	p.open = append(p.open, o)

	nearer := []*goja.Object{o}
	for prototype := range p.objects.chain(o.Prototype()) {
		// Node checks the first prototype only if the constructor was found on it or before it.
		checked := len(nearer) > 1 || holder == prototype || holder == o
		if len(nearer) > 3 || checked && p.objects.isBuiltInPrototype(prototype) {
			break
		}
		for _, key := range p.objects.ownKeys(prototype) {
			if slices.ContainsFunc(nearer, func(link *goja.Object) bool { return p.objects.hasOwn(link, key) }) {
				continue
			}
			d, _ := p.objects.own(prototype, key)
			if toText(key) == "constructor" || js.IsFunction(d.value) {
				continue
			}
			text := p.entry(o, key, d, at, false)
			if p.colors {
				text = "\x1b[2m" + text + "\x1b[22m"
			}
			entries = append(entries, text)
		}
		nearer = append(nearer, prototype)
	}
	return entries
}
