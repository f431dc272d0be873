package bindings

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/engine/web"
	"evloop/hostbrowser/internal/dom"
)

// defineShadows adds what "native/dom" has for shadow trees and slots.
func (e *exports) defineShadows() {
	tree := e.tree
	e.function("hasShadows", func(call) goja.Value { return e.value(tree.HasShadows()) })
	e.method("mayBeHost", func(n *html.Node, _ call) goja.Value { return e.value(dom.MayBeHost(n)) })
	// attachShadow(host, isClosed, delegatesFocus)
	e.action("attachShadow", func(n *html.Node, c call) {
		tree.AttachShadow(&dom.Shadow{Host: n, IsClosed: c.Argument(1).ToBoolean(), DelegatesFocus: c.Argument(2).ToBoolean()})
	})
	e.link("shadowRoot", func(n *html.Node) *html.Node {
		if shadow := tree.ShadowOf(n); shadow != nil {
			return shadow.Root
		}
		return nil
	})
	// host is null for any node but a shadow root.
	e.link("host", func(n *html.Node) *html.Node {
		if n.Parent != nil {
			return nil
		}
		return tree.ParentOrHost(n)
	})
	flag := func(name string, read func(*dom.Shadow) bool) {
		e.method(name, func(n *html.Node, _ call) goja.Value { return e.value(read(tree.ShadowAround(n))) })
	}
	flag("isClosed", func(s *dom.Shadow) bool { return s.IsClosed })
	flag("delegatesFocus", func(s *dom.Shadow) bool { return s.DelegatesFocus })
	// claimDeclared is true once, for a root that the parser made.
	flag("claimDeclared", func(s *dom.Shadow) bool {
		defer func() { s.IsDeclared = false }()
		return s.IsDeclared
	})
	e.link("root", dom.RootOf)
	e.link("assignedSlot", tree.AssignedSlot)
	e.method("assignedNodes", func(n *html.Node, _ call) goja.Value { return e.doc.wrapAll(tree.AssignedNodes(n)) })
	// outerParent is the next node on the way of an event.
	e.link("outerParent", func(n *html.Node) *html.Node {
		if slot := tree.AssignedSlot(n); slot != nil {
			return slot
		}
		return tree.ParentOrHost(n)
	})
	e.method("encloses", func(n *html.Node, c call) goja.Value { return e.value(tree.Encloses(n, e.doc.unwrap(c.Argument(1)))) })
	e.method("allElements", func(n *html.Node, _ call) goja.Value { return e.doc.wrapAll(slices.Collect(tree.AllElements(n))) })
	e.native["adoptSheets"] = func(root goja.Value, texts []string) { tree.AdoptSheets(e.doc.unwrap(root), texts) }
}

// defineDialogs adds what "native/dom" has for them.
func (e *exports) defineDialogs() {
	e.function("modals", func(call) goja.Value { return e.doc.wrapAll(e.tree.Modals()) })
	e.action("setModal", func(n *html.Node, c call) { e.tree.SetModal(n, c.Argument(1).ToBoolean()) })
	e.action("markShown", func(n *html.Node, _ call) { e.tree.Details(n).WasShown = true })
	e.function("autofocusCandidates", func(call) goja.Value { return e.doc.wrapAll(e.tree.AutofocusCandidates()) })
	e.native["fireInFrame"] = func(label string, body goja.Value) {
		e.doc.renderer.FireInFrame(label, func() { e.agent.Call(body, nil) })
	}
}

func (d *Document) signalSlotChange(slot *html.Node) {
	web.CallExport(d.agent, "dom/mutation-observer", "signalSlotChange", d.Wrap(slot))
}

// chargeRestyling is the document's Hooks.Restyled.
func (d *Document) chargeRestyling(root *html.Node) {
	d.agent.Loose.GiveUpProof("the page has a shadow tree or an adopted style sheet")
	if d.tree.IsConnected(root) {
		d.renderer.Reflow.OweRestyling(root)
	}
}

// refuseUnmodelledShadow takes a template that declares a shadow tree.
func (d *Document) refuseUnmodelledShadow(parent, template *html.Node) {
	if d.tree.IsInert(d.tree.Content(parent)) {
		d.loop.Refuse("a shadow root that is declared within a template")
	}
	for _, attribute := range template.Attr {
		if name := attribute.Key; strings.HasPrefix(name, "shadowroot") && name != "shadowrootmode" && name != "shadowrootdelegatesfocus" {
			d.loop.Refuse("<template " + name + ">")
		}
	}
}
