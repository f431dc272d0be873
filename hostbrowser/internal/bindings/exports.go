package bindings

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/css"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/profile"
)

// exports collects the functions of "native/dom". Most take a node's wrapper first.
type exports struct {
	agent   *engine.Agent
	profile *profile.Profile
	doc     *Document
	tree    *dom.Document
	native  web.Native
	// discarded holds each file and member of layout whose value is known to go unused.
	discarded map[[2]string]bool
}

// Exports is "native/dom". The markup is the file in which the handler attributes stand.
func (d *Document) Exports(p *profile.Profile, markup engine.Source) web.Native {
	e := &exports{d.agent, p, d, d.tree, web.Native{"quirks": p.Exports().In(d.agent)}, map[[2]string]bool{}}
	e.defineReading()
	e.defineMaking()
	e.defineChanging()
	e.defineSearching()
	e.definePage(markup)
	e.defineStyle()
	e.defineCustomElements()
	e.defineShadows()
	e.defineDialogs()
	e.defineInterfaces()
	e.defineGeometry()
	return e.native
}

func (e *exports) value(of any) goja.Value { return e.doc.value(of) }

func (e *exports) function(name string, body func(call) goja.Value) {
	if e.native[name] = body; e.doc.cells != nil {
		e.native[name] = func(c call) goja.Value {
			e.doc.noteCall(name, c)
			return body(c)
		}
	}
}

func (e *exports) method(name string, body func(*html.Node, call) goja.Value) {
	e.function(name, func(c call) goja.Value {
		node := e.doc.unwrap(c.Argument(0))
		if node == nil {
			panic(web.CallExport(e.agent, "host/errors", "invalidThis", e.value("Node")))
		}
		e.agent.Work(profile.DOMCallRate, 1)
		return body(node, c)
	})
}

func (e *exports) link(name string, follow func(*html.Node) *html.Node) {
	e.method(name, func(n *html.Node, _ call) goja.Value { return e.doc.Wrap(follow(n)) })
}

func (e *exports) text(name string, read func(*html.Node) string) {
	e.method(name, func(n *html.Node, _ call) goja.Value { return e.value(read(n)) })
}

// collect defines a text that is made of all that is below a node.
func (e *exports) collect(name string, read func(*html.Node) string) {
	e.text(name, func(n *html.Node) string {
		extent := dom.ExtentOf(e.tree.Content(n))
		e.agent.Work(profile.ReadNodeRate, extent.Nodes+extent.Attributes)
		e.agent.Work(profile.TextRate, extent.Bytes)
		return read(n)
	})
}

func (e *exports) action(name string, body func(*html.Node, call)) {
	e.method(name, func(n *html.Node, c call) goja.Value {
		body(n, c)
		return goja.Undefined()
	})
}

// change defines an action that custom elements react to.
func (e *exports) change(name string, body func(*html.Node, call)) {
	e.action(name, func(n *html.Node, c call) { e.doc.withReactions(func() { body(n, c) }) })
}

// stored is a script's text as the tree keeps it.
func (e *exports) stored(value goja.Value) string {
	text := value.String()
	e.agent.Work(profile.TextRate, len(text))
	return text
}

func (e *exports) defineReading() {
	e.function("isNode", func(c call) goja.Value { return e.value(e.doc.unwrap(c.Argument(0)) != nil) })
	e.function("version", func(call) goja.Value {
		e.doc.NoteWholeRead()
		return e.value(e.tree.Version)
	})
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
		e.doubtStyles(slices.Collect(e.tree.Content(n).ChildNodes())...)
		return e.tree.InnerHTML(n)
	})
	e.collect("outerHTML", func(n *html.Node) string {
		e.doubtStyles(n)
		return e.tree.OuterHTML(n)
	})
	e.method("type", func(n *html.Node, _ call) goja.Value { return e.value(nodeType(n)) })
	e.method("isConnected", func(n *html.Node, _ call) goja.Value { return e.value(e.tree.IsConnected(n)) })
	e.method("contains", func(n *html.Node, c call) goja.Value { return e.value(dom.Contains(n, e.doc.unwrap(c.Argument(1)))) })
	e.method("children", func(n *html.Node, _ call) goja.Value { return e.doc.wrapAll(slices.Collect(n.ChildNodes())) })
	e.method("childElements", func(n *html.Node, _ call) goja.Value {
		return e.doc.wrapAll(slices.DeleteFunc(slices.Collect(n.ChildNodes()), func(child *html.Node) bool { return child.Type != html.ElementNode }))
	})
	e.method("attribute", func(n *html.Node, c call) goja.Value {
		name := c.Argument(1).String()
		if name == "style" && e.tree.HasGuessedStyle(n) {
			e.doubtStyle(n)
		}
		if dom.HasAttribute(n, name) {
			return e.value(dom.Attribute(n, name))
		}
		return goja.Null()
	})
	e.method("attributeNames", func(n *html.Node, _ call) goja.Value {
		names := make([]any, len(n.Attr))
		for i, attribute := range n.Attr {
			names[i] = dom.AttributeName(attribute)
		}
		return e.agent.Runtime().NewArray(names...)
	})
}

func (e *exports) defineMaking() {
	maker := func(name string, create func(call) *html.Node) {
		e.function(name, func(c call) goja.Value { return e.doc.Wrap(create(c)) })
	}
	maker("createElement", func(c call) *html.Node { return dom.NewElement(c.Argument(0).String(), c.Argument(1).String()) })
	maker("createText", func(c call) *html.Node { return &html.Node{Type: html.TextNode, Data: e.stored(c.Argument(0))} })
	maker("createComment", func(c call) *html.Node { return &html.Node{Type: html.CommentNode, Data: e.stored(c.Argument(0))} })
	maker("createFragment", func(call) *html.Node { return dom.NewFragment() })
	e.method("clone", func(n *html.Node, c call) goja.Value {
		clone := e.noteHandlersBelow(e.tree.Clone(n, c.Argument(1).ToBoolean()))
		e.agent.Work(profile.MakeNodeRate, dom.ExtentOf(e.tree.Content(clone)).Nodes)
		if e.tree.IsInert(n) {
			e.tree.Details(clone).IsInert = true
		}
		return e.doc.Wrap(clone)
	})
	e.method("parse", func(context *html.Node, c call) goja.Value {
		fragment, err := e.tree.ParseFragment(context, c.Argument(1).String())
		if err != nil {
			e.agent.Refuse("this markup (" + err.Error() + ")")
		}
		e.agent.Work(profile.StartParserRate, 1)
		e.doc.ChargeParsing(fragment)
		if e.noteHandlersBelow(fragment); e.doc.hasCustomElements {
			web.CallExport(e.agent, customElements, "upgradeParsed", e.doc.Wrap(context), e.doc.Wrap(fragment), c.Argument(2))
		}
		return e.doc.Wrap(fragment)
	})
}

// noteHandlersBelow is for nodes that a script makes from markup or by cloning.
func (e *exports) noteHandlersBelow(root *html.Node) *html.Node {
	for element := range dom.Elements(root) {
		e.doc.noteAttributes(element)
	}
	return root
}

func (e *exports) defineChanging() {
	node := func(c call, index int) *html.Node { return e.doc.unwrap(c.Argument(index)) }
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
	e.native["watchMutations"] = e.watchMutations
}

func (e *exports) watchMutations(mutated, removed goja.Value) {
	hooks := &e.tree.Hooks
	hooks.Removed = func(node, parent *html.Node) { e.agent.Call(removed, nil, e.doc.Wrap(node), e.doc.Wrap(parent)) }
	hooks.Mutated = func(m dom.Mutation) {
		e.agent.Call(mutated, nil, e.value(m.Type), e.doc.Wrap(m.Target), e.value(m.Attribute), e.doc.textOrNull(m.OldValue),
			e.doc.wrapAll(m.Added), e.doc.wrapAll(m.Removed), e.doc.Wrap(m.Previous), e.doc.Wrap(m.Next))
	}
}

// The searches by selector return undefined for one that is invalid.
func (e *exports) defineSearching() {
	search := func(name string, run func(*dom.Selector, *html.Node, call) goja.Value) {
		e.method(name, func(n *html.Node, c call) goja.Value {
			if selector := e.doc.selector(c.Argument(1).String()); selector != nil {
				return run(selector, n, c)
			}
			return goja.Undefined()
		})
	}
	search("select", func(s *dom.Selector, n *html.Node, c call) goja.Value {
		all := !c.Argument(2).ToBoolean()
		found := s.Select(n, all, e.doc.elementsInState)
		var last *html.Node
		if !all && len(found) > 0 {
			last = found[0]
		}
		e.chargeSearch(n, last)
		return e.doc.wrapAll(found)
	})
	search("closest", func(s *dom.Selector, n *html.Node, _ call) goja.Value {
		return e.doc.Wrap(s.Closest(n, e.doc.elementsInState))
	})
	e.method("byId", func(n *html.Node, c call) goja.Value { return e.doc.Wrap(dom.ByID(n, c.Argument(1).String())) })
	e.method("byTag", func(n *html.Node, c call) goja.Value {
		name := c.Argument(1).String()
		e.chargeSearch(n, nil)
		return e.doc.wrapAll(slices.DeleteFunc(slices.Collect(dom.Elements(n)), func(each *html.Node) bool {
			isNamed := each.Data == name || each.Namespace == "" && strings.EqualFold(each.Data, name)
			return each == n || name != "*" && !isNamed
		}))
	})
}

// chargeSearch is for matching the elements below a root, up to the last if that is not nil.
func (e *exports) chargeSearch(root, last *html.Node) {
	count := 0
	for element := range dom.Elements(root) {
		if count++; element == last {
			break
		}
	}
	e.agent.Work(profile.MatchRate, count)
}

// definePage adds what "native/dom" knows of the page that the tree came from.
func (e *exports) definePage(markup engine.Source) {
	e.function("document", func(call) goja.Value { return e.doc.Wrap(e.tree.Root) })
	e.function("readyState", func(call) goja.Value { return e.value(e.tree.ReadyState) })
	e.function("currentScript", func(call) goja.Value { return e.doc.Wrap(e.tree.CurrentScript) })
	e.function("isListenedFor", func(c call) goja.Value { return e.value(e.doc.listeners.Has(c.Argument(0).String())) })
	e.function("isListenedForDirectly", func(c call) goja.Value { return e.value(e.doc.listeners.HasDirect(c.Argument(0).String())) })
	e.function("isInScript", func(call) goja.Value { return e.value(e.doc.loop.InScript) })
	e.native["watchStates"] = func() { e.doc.hasStates = true }
	e.method("isForcedAsync", func(n *html.Node, _ call) goja.Value { return e.value(!e.tree.Details(n).AsyncWasSet) })
	e.action("stopForcingAsync", func(n *html.Node, _ call) { e.tree.Details(n).AsyncWasSet = true })
	e.method("originOf", func(n *html.Node, _ call) goja.Value {
		if line := e.tree.Details(n).Line; line > 0 {
			return e.value(engine.StartOf(markup).AtLine(line))
		}
		return e.value(e.agent.Here())
	})
	// compileHandler(element, name, parameters, code) pads the code so that it stands on the element's line.
	e.method("compileHandler", func(n *html.Node, c call) goja.Value {
		text := fmt.Sprintf("%sreturn function () { with (this[0]) with (this[1]) with (this[2]) return function %s(%s) { %s\n} }",
			strings.Repeat("\n", max(e.tree.Details(n).Line-1, 0)), c.Argument(1).String(), c.Argument(2).String(), c.Argument(3).String())
		function, err := e.agent.Compiler.CompileFunction(engine.Source{Path: markup.Path, Text: text})
		if fault, ok := errors.AsType[*engine.SyntaxError](err); ok {
			panic(e.agent.NewError("SyntaxError", fault.Message))
		}
		web.Must(err)
		return e.agent.Call(function, nil)
	})
}

// defineStyle adds what "native/dom" has for js/dom/css.js, whose own reading of a style raises no doubt.
func (e *exports) defineStyle() {
	e.text("style", func(n *html.Node) string { return dom.TrimmedAttribute(n, "style") })
	// setStyle(element, text, isGuessed)
	e.change("setStyle", func(n *html.Node, c call) {
		text := e.stored(c.Argument(1))
		if c.Argument(2).ToBoolean() {
			e.tree.Details(n).GuessedStyle = text
		}
		e.tree.SetAttribute(n, "style", text)
	})
	e.function("declarations", func(c call) goja.Value {
		var list []any
		for _, each := range css.Declarations(c.Argument(0).String()) {
			list = append(list, e.agent.Runtime().NewArray(each.Name, each.Value, each.IsImportant))
		}
		return e.agent.Runtime().NewArray(list...)
	})
	e.action("doubtStyle", func(n *html.Node, _ call) { e.doubtStyle(n) })
	e.function("isStyleProperty", func(c call) goja.Value { return e.value(dom.IsStyleProperty(c.Argument(0).String(), e.profile.Name)) })
}

// doubtStyles is told of the trees whose style attributes a script gets to see.
func (e *exports) doubtStyles(roots ...*html.Node) {
	for element := range dom.Elements(roots...) {
		if e.tree.HasGuessedStyle(element) {
			e.doubtStyle(element)
		}
	}
}

func (e *exports) doubtStyle(element *html.Node) {
	e.agent.Doubt("the style of " + dom.Describe(element) + " is used, and has a value that a browser may drop or write otherwise")
}

// defineCustomElements adds what "native/dom" has for them. It costs a page nothing until it defines one.
func (e *exports) defineCustomElements() {
	e.native["watchCustomElements"] = func() { e.doc.hasCustomElements, e.tree.Hooks.Reacts = true, e.doc.enqueueReactions }
	e.function("hasCustomElements", func(call) goja.Value { return e.value(e.doc.hasCustomElements) })
	e.method("isInert", func(n *html.Node, _ call) goja.Value { return e.value(e.tree.IsInert(n)) })
	// adopt takes a node that has no parent out of a template's document.
	e.action("adopt", func(n *html.Node, _ call) { e.tree.Details(n).IsInert = false })
	e.method("customElementsIn", func(n *html.Node, _ call) goja.Value { return e.doc.wrapAll(customAmong(e.tree.AllElements(n))) })
}

// defineInterfaces adds what "native/dom" knows of real browsers' interfaces.
func (e *exports) defineInterfaces() {
	e.native["addUnmodelledMembers"] = e.addUnmodelledMembers
	e.function("interfaceOfTag", func(c call) goja.Value { return e.value(dom.InterfacesByTag()[c.Argument(0).String()]) })
}

// addUnmodelledMembers makes what a prototype lacks refuse by name. It leaves out the event handlers, and returns their types.
func (e *exports) addUnmodelledMembers(prototype *goja.Object, name string) goja.Value {
	var handlerTypes []any
	modelled := prototype.GetOwnPropertyNames()
	for _, member := range dom.Members(name, e.profile.Name) {
		member, isMethod := strings.CutSuffix(member, "()")
		if slices.Contains(modelled, member) {
			continue
		}
		if eventType, ok := strings.CutPrefix(member, "on"); ok {
			handlerTypes = append(handlerTypes, eventType)
			continue
		}
		refuse := e.value(func(call) goja.Value {
			e.agent.Refuse(name + "." + member)
			return nil
		})
		if isMethod {
			web.Must(prototype.DefineDataProperty(member, refuse, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
		} else {
			web.Must(prototype.DefineAccessorProperty(member, refuse, refuse, goja.FLAG_TRUE, goja.FLAG_TRUE))
		}
	}
	return e.agent.Runtime().NewArray(handlerTypes...)
}
