package hostbrowser

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/dom"
)

// defineSurface adds what "native/dom" knows of real browsers' interfaces.
func (e nodeExports) defineSurface() {
	e.function("addUnmodelledMembers", func(c call) goja.Value {
		return e.Runtime().NewArray(e.addUnmodelledMembers(c.Argument(0).(*goja.Object), c.Argument(1).String())...)
	})
	e.function("isStyleProperty", func(c call) goja.Value { return e.value(dom.IsStyleProperty(c.Argument(0).String(), e.profile.name)) })
	e.function("interfaceOfTag", func(c call) goja.Value { return e.value(dom.InterfacesByTag()[c.Argument(0).String()]) })
	e.function("addNamedElements", func(c call) goja.Value {
		e.addNamedElements(c.Argument(0).(*goja.Object), false)
		return goja.Undefined()
	})
}

// addUnmodelledMembers makes what a prototype lacks refuse by name. It leaves out the event handlers, and returns their types.
func (l *loop) addUnmodelledMembers(prototype *goja.Object, name string) (handlerTypes []any) {
	modelled := prototype.GetOwnPropertyNames()
	for _, member := range dom.Members(name, l.profile.name) {
		member, isMethod := strings.CutSuffix(member, "()")
		if slices.Contains(modelled, member) {
			continue
		}
		if eventType, ok := strings.CutPrefix(member, "on"); ok {
			handlerTypes = append(handlerTypes, eventType)
			continue
		}
		refuse := l.value(func(call) goja.Value {
			l.Refuse(name + "." + member)
			return nil
		})
		if isMethod {
			must(prototype.DefineDataProperty(member, refuse, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
		} else {
			must(prototype.DefineAccessorProperty(member, refuse, refuse, goja.FLAG_TRUE, goja.FLAG_TRUE))
		}
	}
	return handlerTypes
}

// namedElements gives the window its elements by id, and both it and the document their forms and images by name.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
type namedElements struct {
	loop *loop
	byID bool

	// found holds the elements by name, as of the tree's version.
	found   map[string][]*html.Node
	version int
}

// addNamedElements puts them between an object and its prototype.
func (l *loop) addNamedElements(object *goja.Object, byID bool) {
	named := l.Runtime().NewDynamicObject(&namedElements{loop: l, byID: byID})
	must(named.SetPrototype(object.Prototype()))
	must(object.SetPrototype(named))
}

func (n *namedElements) find(name string) []*html.Node {
	tree := n.loop.dom.tree
	if tree == nil || name == "" {
		return nil
	}
	if n.version != tree.Version {
		n.found, n.version = map[string][]*html.Node{}, tree.Version
		for element := range dom.Elements(tree.Root) {
			id, hasID := dom.Attribute(element, "id")
			if hasID = hasID && n.byID; hasID {
				n.found[id] = append(n.found[id], element)
			}
			if own, ok := dom.Attribute(element, "name"); ok && (element.Data == "form" || element.Data == "img") && (!hasID || own != id) {
				n.found[own] = append(n.found[own], element)
			}
		}
	}
	return n.found[name]
}

func (n *namedElements) Get(name string) goja.Value {
	switch elements := n.find(name); len(elements) {
	case 0:
		return nil
	case 1:
		return n.loop.wrap(elements[0])
	}
	return n.loop.callLibrary("dom/collections", "htmlCollection", n.loop.value(func(call) goja.Value { return n.loop.wrapAll(n.find(name)) }))
}

func (n *namedElements) Has(name string) bool      { return len(n.find(name)) > 0 }
func (*namedElements) Set(string, goja.Value) bool { return false }
func (*namedElements) Delete(string) bool          { return false }
func (*namedElements) Keys() []string              { return nil }

// withDOMGlobals adds the DOM's globals to a table of the library that exports each.
func withDOMGlobals(libraries map[string]string) map[string]string {
	for _, name := range dom.InterfacesByTag() {
		libraries[name] = "dom/globals"
	}
	for library, names := range map[string]string{
		"globals":           "HTMLElement HTMLMediaElement HTMLUnknownElement SVGElement Image Option",
		"node":              "Node",
		"element":           "Element",
		"document":          "Document HTMLDocument document",
		"small-nodes":       "CharacterData Comment DocumentFragment DocumentType Text",
		"collections":       "HTMLCollection NodeList",
		"attribute-map":     "Attr NamedNodeMap",
		"token-list":        "DOMTokenList",
		"dataset":           "DOMStringMap",
		"style":             "CSSStyleDeclaration getComputedStyle",
		"mutation-observer": "MutationObserver MutationRecord",
		"ui-events":         "FocusEvent InputEvent KeyboardEvent MouseEvent PointerEvent SubmitEvent UIEvent",
	} {
		for name := range strings.FieldsSeq(names) {
			libraries[name] = "dom/" + library
		}
	}
	return libraries
}
