package hostbrowser

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/hostbrowser/internal/dom"
)

// defineSurface adds what "native/dom" knows of real browsers' interfaces.
func (e nodeExports) defineSurface() {
	e.function("addUnmodelledMembers", func(c call) goja.Value {
		return e.Runtime().NewArray(e.addUnmodelledMembers(c.Argument(0).(*goja.Object), c.Argument(1).String())...)
	})
	e.function("interfaceOfTag", func(c call) goja.Value { return e.value(dom.InterfacesByTag()[c.Argument(0).String()]) })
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
		"ui-events":         "FocusEvent InputEvent KeyboardEvent MouseEvent PointerEvent SubmitEvent ToggleEvent UIEvent",
		"options":           "HTMLOptionsCollection",
		"registry":          "CustomElementRegistry customElements",
	} {
		for name := range strings.FieldsSeq(names) {
			libraries[name] = "dom/" + library
		}
	}
	return libraries
}
