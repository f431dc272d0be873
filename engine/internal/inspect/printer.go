package inspect

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// level is how deep a value lies. It is a float because Node prints a few values at level NaN, which never reaches the
// depth limit and never shares a line.
type level = float64

var noLevel = math.NaN()

const (
	// maxNesting is about where Node's own stack runs out.
	maxNesting = 930
	// maxTextPerIndent is how much text Node makes at one indentation before it stops descending.
	maxTextPerIndent = 1 << 27
)

// printer is the state of one call of util.inspect.
type printer struct {
	*setting
	// options are shared with the pen.
	*options
	inspector *Inspector
	objects   *reflector
	pen       *pen

	open       []*goja.Object // the objects being printed, outermost first
	referenced []*goja.Object // the targets of cycles, in the order of their numbers
	written    map[int]int    // the length of the text made at each indentation
}

func (p *printer) value(v goja.Value, at level) string {
	p.host.Formatting()
	o, ok := v.(*goja.Object)
	if !ok {
		return p.pen.primitive(v)
	}
	if p.inspector.nesting >= maxNesting {
		p.throwStackOverflow()
	}
	p.inspector.nesting++
	defer func() { p.inspector.nesting-- }()

	target, proxies := o, 0
	for target != nil && p.objects.kindOf(target) == kindProxy {
		p.objects.refuseStandIn(target)
		proxy, _ := asProxy(target)
		if p.showProxy && proxy.Target() != nil {
			return p.proxyParts(proxy, at)
		}
		// Older versions leave a proxy in place, and so run its traps.
		if p.style.legacy || proxies == 1 && !p.style.marksProxies {
			break
		}
		target, proxies = proxy.Target(), proxies+1
	}
	if target == nil {
		return p.markProxies(p.pen.paint("<Revoked Proxy>", "special"), proxies-1)
	}
	if target == p.rt.GlobalObject() && !p.host.GlobalIsPrintable() {
		p.host.Refuse("printing globalThis")
	}
	if text, ok := p.custom(o, target, at); ok {
		return text
	}
	if slices.Contains(p.open, target) {
		return p.circular(target)
	}
	return p.markProxies(p.object(target, at), proxies)
}

// indented prints a value that lies inside another.
func (p *printer) indented(v goja.Value, at level, by int) string {
	p.pen.indent += by
	defer func() { p.pen.indent -= by }()
	return p.value(v, at)
}

func (p *printer) printStack(e *goja.Object, stack goja.Value) string {
	defer func(open []*goja.Object) { p.open = open }(p.open)
	p.open = append(p.open, e)
	return p.indented(stack, noLevel, 4)
}

func (p *printer) markProxies(text string, count int) string {
	if !p.style.marksProxies || count == 0 {
		return text
	}
	return strings.Repeat(p.pen.paint("Proxy(", "special"), count) + text + strings.Repeat(p.pen.paint(")", "special"), count)
}

func (p *printer) proxyParts(proxy goja.Proxy, at level) string {
	if p.depth.exceededBy(at) {
		return p.pen.paint("Proxy [Array]", "special")
	}
	parts := []string{p.indented(proxy.Target(), at+1, 2), p.indented(proxy.Handler(), at+1, 2)}
	if p.style.legacy {
		return "Proxy " + p.pen.layOut(frame{open: "[", close: "]"}, parts, at+1)
	}
	return p.pen.layOut(frame{open: "Proxy [", close: "]"}, parts, at+1)
}

func (p *printer) circular(o *goja.Object) string {
	if p.style.legacy {
		return p.pen.paint("[Circular]", "special")
	}
	if !slices.Contains(p.referenced, o) {
		p.referenced = append(p.referenced, o)
	}
	return p.pen.paint("[Circular *"+strconv.Itoa(slices.Index(p.referenced, o)+1)+"]", "special")
}

func (p *printer) object(o *goja.Object, at level) string {
	s := p.shapeOf(o, at)
	if s.finished {
		return s.base
	}
	if p.depth.exceededBy(at) {
		name := p.shortName(s)
		if !s.class.null || p.style.legacy {
			name = "[" + name + "]"
		}
		return p.pen.paint(name, "special")
	}

	entries, ok := p.entries(s, at+1)
	if !ok {
		return p.pen.paint("["+p.shortName(s)+": Inspection interrupted prematurely. "+stackOverflowMessage+".]", "special")
	}
	if n := slices.Index(p.referenced, o); n >= 0 {
		mark := p.pen.paint("<ref *"+strconv.Itoa(n+1)+">", "special")
		if p.pen.dense() {
			s.open = mark + " " + s.open
		} else {
			s.base = joinWords(mark, s.base)
		}
	}
	p.sortEntries(s, entries)
	text := p.pen.layOut(s.frame, entries, at+1)

	if p.written == nil {
		p.written = map[int]int{}
	}
	if p.written[p.pen.indent] += len(text); p.written[p.pen.indent] > maxTextPerIndent {
		p.depth = limit{value: -1}
	}
	return text
}

// entries prints what goes between an object's braces. It reports false if the stack ran out.
func (p *printer) entries(s *shape, at level) (entries []string, ok bool) {
	open, indent := p.open, p.pen.indent
	p.open, p.pen.lastOpened = append(p.open, s.object), at
	thrown := p.rt.Try(func() {
		if s.contents != nil {
			entries = s.contents(at)
		}
		for _, key := range s.keys {
			entries = append(entries, p.property(s.object, key, at, s.list != nil))
		}
	})
	p.open, p.pen.indent = open, indent
	switch {
	case thrown == nil:
		return append(entries, s.inherited...), true
	case isStackOverflow(thrown.Value()):
		return nil, false
	case p.style.nestedThrowIsInternal:
		panic(p.internalAssertion(thrown.Value()))
	}
	panic(thrown)
}

func (p *printer) sortEntries(s *shape, entries []string) {
	if !p.sorted.ToBoolean() {
		return
	}
	if s.list != nil {
		entries = entries[len(entries)-len(s.keys):]
	}
	slices.SortStableFunc(entries, func(a, b string) int {
		if !js.IsFunction(p.sorted) {
			return slices.Compare(codeUnits(a), codeUnits(b))
		}
		if order := p.rt.Call(p.sorted, nil, p.text(a), p.text(b)).ToFloat(); !math.IsNaN(order) {
			return cmp.Compare(order, 0)
		}
		return 0
	})
}

func joinWords(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + " " + b
}

func counted(n int, noun string) string {
	if n > 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
