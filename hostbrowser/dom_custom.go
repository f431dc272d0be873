package hostbrowser

import (
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/dom"
)

const customElements = "dom/custom-elements"

// defineCustomElements adds what "native/dom" has for them. It costs a page nothing until it defines one.
func (e nodeExports) defineCustomElements() {
	e.function("watchCustomElements", func(call) goja.Value {
		e.dom.hasCustomElements, e.tree.Hooks.Reacts = true, e.enqueueReactions
		return goja.Undefined()
	})
	e.function("hasCustomElements", func(call) goja.Value { return e.value(e.dom.hasCustomElements) })
	e.method("isInert", func(n *html.Node, _ call) goja.Value { return e.value(e.tree.IsInert(n)) })
	// adopt takes a node that has no parent out of a template's document.
	e.action("adopt", func(n *html.Node, _ call) { e.tree.Details(n).IsInert = false })
	e.method("customElementsIn", func(n *html.Node, _ call) goja.Value { return e.wrapAll(customElementsIn(n)) })
}

func mayBeCustom(node *html.Node) bool {
	return node.Type == html.ElementNode && node.Namespace == "" && strings.Contains(node.Data, "-")
}

func customElementsIn(roots ...*html.Node) (found []*html.Node) {
	for _, root := range roots {
		for element := range dom.Elements(root) {
			if mayBeCustom(element) {
				found = append(found, element)
			}
		}
	}
	return found
}

func (l *loop) enqueueReactions(m dom.Mutation) {
	switch {
	case m.Type == "attributes" && mayBeCustom(m.Target):
		l.callLibrary(customElements, "attributeChanged", l.wrap(m.Target), l.value(m.Attribute), l.textOrNull(m.OldValue))
	case m.Type == "childList" && l.document().IsConnected(m.Target):
		if removed, added := customElementsIn(m.Removed...), customElementsIn(m.Added...); len(removed)+len(added) > 0 {
			l.callLibrary(customElements, "childrenChanged", l.wrapAll(removed), l.wrapAll(added))
		}
	}
}

// withReactions makes a change, and then calls the custom elements that it concerns.
func (l *loop) withReactions(change func()) {
	if !l.dom.hasCustomElements {
		change()
		return
	}
	l.callLibrary("dom/reactions", "withReactions", l.value(change))
}

// constructParsed lets a defined element's constructor run before the element has its attributes.
// https://html.spec.whatwg.org/multipage/parsing.html#create-an-element-for-the-token
func (l *loop) constructParsed(parent, element *html.Node) {
	tree := l.document()
	if !l.dom.hasCustomElements || !mayBeCustom(element) || tree.IsInert(tree.Content(parent)) {
		return
	}
	wrapper, attributes := l.wrap(element), element.Attr
	if !l.callLibrary(customElements, "isDefined", wrapper).ToBoolean() {
		return
	}
	l.checkpoint()
	element.Attr = nil
	l.callLibrary(customElements, "constructParsed", wrapper)
	element.Attr = attributes
	l.withReactions(func() {
		for _, attribute := range attributes {
			l.enqueueReactions(dom.Mutation{Type: "attributes", Target: element, Attribute: dom.AttributeName(attribute)})
		}
	})
}
