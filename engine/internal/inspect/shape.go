package inspect

import (
	"fmt"
	"strings"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
)

// shape is the plan for printing one object.
type shape struct {
	frame
	object *goja.Object
	kind   kind
	class  class

	contents  func(at level) []string // what the object holds besides properties; may be nil
	keys      []goja.Value            // the properties to show after the contents
	inherited []string                // the prototypes' properties, printed already
	finished  bool                    // base is the whole text, at any depth
}

func (s *shape) bare() bool { return len(s.keys) == 0 && len(s.inherited) == 0 }

// finishIfBare makes text the whole of an object that has no property to show.
func (s *shape) finishIfBare(text string) {
	if s.bare() {
		s.base, s.finished = text, true
	}
}

func (s *shape) entitle(title string) { s.open = joinWords(title, s.open) }

func (p *printer) shapeOf(o *goja.Object, at level) *shape {
	s := &shape{object: o, kind: p.objects.kindOf(o), frame: frame{open: "{", close: "}"}}
	if s.kind == kindModule {
		p.shapeNamespace(s)
		return s
	}
	var holder *goja.Object
	s.class, holder = p.constructorOf(o, at)
	if p.showHidden && !p.style.legacy && !p.depth.exceededBy(at) && holder != nil {
		s.inherited = p.inheritedProperties(o, holder, at)
	}
	s.class.tag = p.tagOf(o)
	if !p.isIterable(s) || !p.shapeIterable(s) {
		s.keys = p.keysOf(o)
		p.shapeOther(s, at)
	}
	return s
}

func (p *printer) isIterable(s *shape) bool {
	if p.style.legacy {
		return js.OrUndefined(s.object.GetSymbol(goja.SymIterator)).ToBoolean() || s.class.null
	}
	return s.class.null || p.objects.has(s.object, goja.SymIterator)
}

func (p *printer) keysOf(o *goja.Object) []goja.Value {
	if p.showHidden {
		return p.objects.ownKeys(o)
	}
	return p.objects.onlyEnumerable(o, p.objects.ownKeys(o))
}

func (p *printer) shapeOther(s *shape, at level) {
	plain := s.class.name == "Object"
	switch {
	case js.IsFunction(s.object) && (!plain || p.style.functionsFirst):
		p.shapeFunction(s)
	case plain && s.kind == kindArguments:
		s.entitle("[Arguments]")
		s.finishIfBare(s.open + s.close)
	case plain:
		if s.class.tag != "" {
			s.entitle(p.pen.title(s.class, "Object", ""))
		}
		s.finishIfBare(s.open + s.close)
	case s.kind == kindRegExp:
		p.shapeRegExp(s, at)
	case s.kind == kindDate:
		s.base = p.titled(s, isoDate(s.object))
		s.finishIfBare(p.pen.paint(s.base, "date"))
	case p.objects.isError(s.object):
		errorShaper{p.setting, p.pen, p.objects, p.printStack}.shapeError(s)
	case s.kind == kindArrayBuffer:
		p.shapeArrayBuffer(s, true)
	case s.kind == kindDataView:
		s.entitle(p.pen.title(s.class, "DataView", ""))
		s.contents = func(at level) []string { return p.slots(s, at, "byteLength", "byteOffset", "buffer") }
	case s.kind == kindPromise:
		s.entitle(p.pen.title(s.class, "Promise", ""))
		s.contents = func(at level) []string { return []string{p.promiseState(s.object, at)} }
	case s.kind == kindWeakMap || s.kind == kindWeakSet:
		s.entitle(p.pen.title(s.class, string(s.kind), ""))
		s.contents = func(level) []string { return []string{p.weakContents(s.kind)} }
	case gojax.Unbox(s.object) != nil:
		p.shapeBoxed(s)
	case p.style.urlsAsText && s.class.tag == "URL" && goja.IsString(get(s.object, "href")) && !p.depth.exceededBy(at):
		s.base = get(s.object, "href").String()
		s.finishIfBare(s.base)
	default:
		s.entitle(p.plainTitle(s))
		s.finishIfBare(s.open + s.close)
	}
}

// titled puts the class before the text of a date or a regular expression, unless it is the usual one.
func (p *printer) titled(s *shape, text string) string {
	if title := p.pen.title(s.class, string(s.kind), ""); title != string(s.kind) && !p.style.legacy {
		return title + " " + text
	}
	return text
}

func (p *printer) shapeRegExp(s *shape, at level) {
	literal := gojax.RegExpLiteral(s.object)
	if !s.class.null || p.style.legacy {
		literal = "/" + get(s.object, "source").String() + "/" + get(s.object, "flags").String()
	}
	s.base = p.titled(s, literal)
	s.finished = s.bare() || p.depth.exceededBy(at)
	if s.finished || p.style.highlightsRegExps {
		s.base = p.pen.paint(s.base, "regexp")
	}
}

func isoDate(o *goja.Object) string {
	t, valid := o.Export().(time.Time)
	if !valid {
		return "Invalid Date"
	}
	t = t.UTC()
	year := "%04d"
	if t.Year() < 0 || t.Year() > 9999 {
		year = "%+07d"
	}
	return fmt.Sprintf(year, t.Year()) + t.Format("-01-02T15:04:05.000Z")
}

func (p *printer) shapeBoxed(s *shape) {
	inner := gojax.Unbox(s.object)
	if text, ok := inner.(goja.String); ok {
		s.keys = s.keys[min(text.Length(), len(s.keys)):]
	}
	name := string(s.kind)
	label, tag := name, ""
	if !p.style.legacy {
		if s.class.null {
			label += " (null prototype)"
		} else if s.class.name != name {
			label += " (" + s.class.name + ")"
		}
		tag = s.class.distinctTag()
	}
	s.base = "[" + label + ": " + p.pen.unpainted().primitive(inner) + "]" + tag
	if len(s.keys) == 0 {
		s.base = p.pen.paint(s.base, strings.ToLower(name))
	}
	s.finishIfBare(s.base)
}

func (p *printer) promiseState(o *goja.Object, at level) string {
	state, result, _ := p.host.PromiseState(o)
	switch state {
	case "pending":
		return p.pen.paint("<pending>", "special")
	case "rejected":
		return p.pen.paint("<rejected>", "special") + " " + p.indented(result, at, 2)
	}
	return p.indented(result, at, 2)
}

func (p *printer) weakContents(k kind) string {
	if p.showHidden {
		p.host.Refuse("listing the entries of a " + string(k))
	}
	if p.style.legacy {
		return p.pen.paint("[items unknown]", "special")
	}
	return p.pen.paint("<items unknown>", "special")
}

func (p *printer) shapeNamespace(s *shape) {
	s.class = class{null: true, tag: "Module"}
	if p.showHidden {
		s.class.tag, s.keys = "", []goja.Value{goja.SymToStringTag}
	}
	s.entitle(p.pen.title(s.class, "Module", ""))
	s.contents = func(at level) []string {
		names, values, _ := p.host.Namespace(s.object)
		entries := make([]string, len(names))
		for n, name := range names {
			if values[n] == nil {
				entries[n] = p.pen.key(p.text(name), true) + ": " + p.pen.paint("<uninitialized>", "special")
			} else {
				entries[n] = p.entry(s.object, p.text(name), dataDescriptor(values[n], true), at, false)
			}
		}
		return entries
	}
}
