package hostbrowser

import (
	"slices"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/dom"
)

// nodeExports collects the functions of "native/dom". Most take a node's wrapper first.
type nodeExports struct {
	*loop
	object *goja.Object
	tree   *dom.Document
}

func (l *loop) domExports() goja.Value {
	e := nodeExports{l, l.Runtime().NewObject(), l.document()}
	e.defineReading()
	e.defineMaking()
	e.defineChanging()
	e.defineSearching()
	e.definePage()
	e.defineLooks()
	e.defineStyle()
	e.defineSurface()
	e.defineCustomElements()
	must(e.object.Set("quirks", l.profile.dom.exports(l.Runtime())))
	return e.object
}

func (e nodeExports) function(name string, body func(call) goja.Value) {
	must(e.object.Set(name, body))
}

func (e nodeExports) method(name string, body func(*html.Node, call) goja.Value) {
	e.function(name, func(c call) goja.Value {
		node := e.unwrap(c.Argument(0))
		if node == nil {
			panic(e.callLibrary("host/errors", "invalidThis", e.value("Node")))
		}
		e.Work(domCallRate, 1)
		return body(node, c)
	})
}

func (e nodeExports) link(name string, follow func(*html.Node) *html.Node) {
	e.method(name, func(n *html.Node, _ call) goja.Value { return e.wrap(follow(n)) })
}

func (e nodeExports) text(name string, read func(*html.Node) string) {
	e.method(name, func(n *html.Node, _ call) goja.Value { return e.value(read(n)) })
}

// collect defines a text that is made of all that is below a node.
func (e nodeExports) collect(name string, read func(*html.Node) string) {
	e.text(name, func(n *html.Node) string {
		e.chargeReading(n)
		return read(n)
	})
}

// stored is a script's text as the tree keeps it.
func (l *loop) stored(value goja.Value) string {
	text := value.String()
	l.Work(textRate, len(text))
	return text
}

func (e nodeExports) action(name string, body func(*html.Node, call)) {
	e.method(name, func(n *html.Node, c call) goja.Value {
		body(n, c)
		return goja.Undefined()
	})
}

// change defines an action that custom elements react to.
func (e nodeExports) change(name string, body func(*html.Node, call)) {
	e.action(name, func(n *html.Node, c call) { e.withReactions(func() { body(n, c) }) })
}

func (l *loop) textOrNull(text *string) goja.Value {
	if text == nil {
		return goja.Null()
	}
	return l.value(*text)
}

func (l *loop) wrapAll(nodes []*html.Node) goja.Value {
	wrappers := make([]any, len(nodes))
	for i, node := range nodes {
		wrappers[i] = l.wrap(node)
	}
	return l.Runtime().NewArray(wrappers...)
}

func (e nodeExports) defineReading() {
	e.function("isNode", func(c call) goja.Value { return e.value(e.unwrap(c.Argument(0)) != nil) })
	e.function("version", func(call) goja.Value { return e.value(e.tree.Version) })
	e.link("parent", func(n *html.Node) *html.Node { return n.Parent })
	e.link("firstChild", func(n *html.Node) *html.Node { return n.FirstChild })
	e.link("lastChild", func(n *html.Node) *html.Node { return n.LastChild })
	e.link("next", func(n *html.Node) *html.Node { return n.NextSibling })
	e.link("previous", func(n *html.Node) *html.Node { return n.PrevSibling })
	e.link("content", e.tree.Content)
	// The data of an element is its name.
	e.text("data", func(n *html.Node) string { return n.Data })
	e.text("namespace", func(n *html.Node) string { return n.Namespace })
	e.collect("text", dom.Text)
	e.collect("innerHTML", func(n *html.Node) string {
		e.showStyles(slices.Collect(e.tree.Content(n).ChildNodes())...)
		return e.tree.InnerHTML(n)
	})
	e.collect("outerHTML", func(n *html.Node) string {
		e.showStyles(n)
		return e.tree.OuterHTML(n)
	})
	e.method("type", func(n *html.Node, _ call) goja.Value { return e.value(nodeType(n)) })
	e.method("isConnected", func(n *html.Node, _ call) goja.Value { return e.value(e.tree.IsConnected(n)) })
	e.method("contains", func(n *html.Node, c call) goja.Value { return e.value(dom.Contains(n, e.unwrap(c.Argument(1)))) })
	e.method("children", func(n *html.Node, _ call) goja.Value { return e.wrapAll(slices.Collect(n.ChildNodes())) })
	e.method("childElements", func(n *html.Node, _ call) goja.Value {
		return e.wrapAll(slices.DeleteFunc(slices.Collect(n.ChildNodes()), func(child *html.Node) bool { return child.Type != html.ElementNode }))
	})
	e.method("attribute", func(n *html.Node, c call) goja.Value {
		name := c.Argument(1).String()
		if name == "style" && e.tree.HasGuessedStyle(n) {
			e.doubtStyle(n)
		}
		if value, ok := dom.Attribute(n, name); ok {
			return e.value(value)
		}
		return goja.Null()
	})
	e.method("attributeNames", func(n *html.Node, _ call) goja.Value {
		names := make([]any, len(n.Attr))
		for i, attribute := range n.Attr {
			names[i] = dom.AttributeName(attribute)
		}
		return e.Runtime().NewArray(names...)
	})
}

func (e nodeExports) defineMaking() {
	e.function("createElement", func(c call) goja.Value {
		element := dom.NewElement(c.Argument(0).String())
		element.Namespace = c.Argument(1).String()
		return e.wrap(element)
	})
	e.function("createText", func(c call) goja.Value { return e.wrap(&html.Node{Type: html.TextNode, Data: e.stored(c.Argument(0))}) })
	e.function("createComment", func(c call) goja.Value {
		return e.wrap(&html.Node{Type: html.CommentNode, Data: e.stored(c.Argument(0))})
	})
	e.function("createFragment", func(call) goja.Value { return e.wrap(dom.NewFragment()) })
	e.method("clone", func(n *html.Node, c call) goja.Value {
		clone := e.noteHandlersBelow(e.tree.Clone(n, c.Argument(1).ToBoolean()))
		e.Work(makeNodeRate, dom.ExtentOf(e.tree.Content(clone)).Nodes)
		if e.tree.IsInert(n) {
			e.tree.Details(clone).IsInert = true
		}
		return e.wrap(clone)
	})
	e.method("parse", func(context *html.Node, c call) goja.Value {
		fragment, err := e.tree.ParseFragment(context, c.Argument(1).String())
		if err != nil {
			e.Refuse("this markup (" + err.Error() + ")")
		}
		e.Work(startParserRate, 1)
		e.chargeParsing(fragment)
		if e.noteHandlersBelow(fragment); e.dom.hasCustomElements {
			e.callLibrary(customElements, "upgradeParsed", e.wrap(context), e.wrap(fragment), c.Argument(2))
		}
		return e.wrap(fragment)
	})
}

func (e nodeExports) defineChanging() {
	node := func(c call, index int) *html.Node { return e.unwrap(c.Argument(index)) }
	e.change("insert", func(n *html.Node, c call) { e.tree.Insert(n, node(c, 1), node(c, 2)) })
	// gather fills a fragment for the next change, whose reactions its own join.
	e.action("gather", func(n *html.Node, c call) { e.tree.Insert(n, node(c, 1), nil) })
	e.change("remove", func(n *html.Node, _ call) { e.tree.Remove(n) })
	e.change("replace", func(n *html.Node, c call) { e.tree.Replace(n, node(c, 1)) })
	e.change("replaceAll", func(n *html.Node, c call) { e.tree.ReplaceAll(n, node(c, 1)) })
	e.action("setData", func(n *html.Node, c call) { e.tree.SetData(n, e.stored(c.Argument(1))) })
	e.change("setAttribute", func(n *html.Node, c call) { e.tree.SetAttribute(n, c.Argument(1).String(), e.stored(c.Argument(2))) })
	e.change("removeAttribute", func(n *html.Node, c call) { e.tree.RemoveAttribute(n, c.Argument(1).String()) })
	// announce(node, predicate, text) is for what a user sees and the tree does not hold, such as a field's value.
	e.action("announce", func(n *html.Node, c call) {
		e.tree.Announce(n, func() string {
			sentence := dom.Describe(n) + " " + c.Argument(1).String()
			if len(c.Arguments) > 2 {
				sentence += " " + dom.Quote(c.Argument(2).String())
			}
			return sentence
		})
	})
	e.function("watchMutations", func(c call) goja.Value {
		e.watchMutations(c.Argument(0), c.Argument(1))
		return goja.Undefined()
	})
}

func (l *loop) watchMutations(mutated, removed goja.Value) {
	hooks := &l.document().Hooks
	hooks.Removed = func(node, parent *html.Node) { l.Call(removed, nil, l.wrap(node), l.wrap(parent)) }
	hooks.Mutated = func(m dom.Mutation) {
		l.Call(mutated, nil, l.value(m.Type), l.wrap(m.Target), l.value(m.Attribute), l.textOrNull(m.OldValue),
			l.wrapAll(m.Added), l.wrapAll(m.Removed), l.wrap(m.Previous), l.wrap(m.Next))
	}
}
