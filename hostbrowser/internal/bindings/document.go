// Package bindings joins the page's tree to JavaScript. It is the Go side of js/dom and js/observers, and charges for
// their work. A node gets its wrapper, and those libraries run, only when a script or an event reaches it.
package bindings

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/events"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
	"evloop/hostbrowser/internal/render"
)

type call = goja.FunctionCall

const customElements = "dom/custom-elements"

// Document is a tree as scripts see it.
type Document struct {
	// OnListener is told of each listener or handler attribute of a node's or, with nil, of the window's.
	OnListener loop.Hook[func(eventType string, node *html.Node)]

	agent     *engine.Agent
	quirks    *profile.DOM
	loop      *loop.Loop
	listeners *events.Listeners
	renderer  *render.Renderer
	tree      *dom.Document
	cells     *treeCells

	wrappers map[*html.Node]*goja.Object
	nodes    map[*goja.Object]*html.Node
	// named holds the elements that were looked up at the tree's namesVersion, or nil for none.
	named        map[string]*html.Node
	namesVersion int
	// hasCustomElements is set once one is defined.
	hasCustomElements bool
	// hasStates is set once an element has had the focus or the mouse, and checkedVersion is the tree's when they were last checked.
	hasStates      bool
	checkedVersion int
	// awaitsMotion is set once an event of a transition or an animation has a listener.
	awaitsMotion bool
}

// New binds a tree, which may be empty.
func New(agent *engine.Agent, l *loop.Loop, quirks *profile.DOM, listeners *events.Listeners, renderer *render.Renderer, tree *dom.Document) *Document {
	d := &Document{agent: agent, quirks: quirks, loop: l, listeners: listeners, renderer: renderer, tree: tree, cells: newTreeCells(agent.Footprint, tree)}
	d.wrappers, d.nodes = map[*html.Node]*goja.Object{}, map[*goja.Object]*html.Node{}
	tree.Hooks.Parsed, tree.Hooks.Recorded = d.noteAttributes, d.chargeChange
	tree.Hooks.Restyled, tree.Hooks.SlotChanged = d.chargeRestyling, d.signalSlotChange
	tree.DisplacedSlotChangesFirst = quirks.DisplacedSlotChangesFirst
	l.Hooks.AfterTask.Add(d.checkStates)
	l.Hooks.AfterTask.Add(d.checkMotion)
	listeners.IsOutermost = d.isOutermost
	listeners.OnAdded.Add(func(eventType string, target goja.Value, isDelegate bool) {
		if node := d.unwrap(target); isDelegate {
			d.noteIfMotion(eventType)
		} else if node != nil || target == agent.Runtime().GlobalObject() {
			d.announceListener(eventType, node)
		}
	})
	return d
}

func (d *Document) value(of any) goja.Value { return d.agent.Runtime().ToValue(of) }

// Wrap returns a node's JavaScript object, or null for nil.
func (d *Document) Wrap(node *html.Node) goja.Value {
	if node == nil {
		return goja.Null()
	}
	if wrapper := d.wrappers[node]; wrapper != nil {
		return wrapper
	}
	d.agent.Work(profile.MakeNodeRate, 1)
	name := ""
	if node.Type == html.ElementNode {
		name = node.Data
	} else if node.Parent == nil && d.tree.ParentOrHost(node) != nil {
		name = "#shadow-root"
	}
	wrapper := web.CallExport(d.agent, "dom/wrappers", "create", d.value(nodeType(node)), d.value(name), d.value(node.Namespace)).(*goja.Object)
	d.wrappers[node], d.nodes[wrapper] = wrapper, node
	for _, attribute := range node.Attr {
		if strings.HasPrefix(attribute.Key, "on") {
			web.CallExport(d.agent, "dom/handlers", "attributeChanged", wrapper, d.value(attribute.Key))
		}
	}
	return wrapper
}

func (d *Document) wrapAll(nodes []*html.Node) goja.Value {
	wrappers := make([]any, len(nodes))
	for i, node := range nodes {
		wrappers[i] = d.Wrap(node)
	}
	return d.agent.Runtime().NewArray(wrappers...)
}

// unwrap returns the node behind a JavaScript value, or nil.
func (d *Document) unwrap(value goja.Value) *html.Node {
	object, _ := value.(*goja.Object)
	return d.nodes[object]
}

func (d *Document) textOrNull(text *string) goja.Value {
	if text == nil {
		return goja.Null()
	}
	return d.value(*text)
}

func nodeType(node *html.Node) int {
	if dom.IsFragment(node) {
		return 11
	}
	return [...]int{html.ElementNode: 1, html.TextNode: 3, html.CommentNode: 8, html.DocumentNode: 9, html.DoctypeNode: 10}[node.Type]
}

// FireEvent fires a trusted plain event at a node or, for nil, at the window. Called from a task's body, each listener
// is a step with a checkpoint after it. It costs nothing if nothing listens.
func (d *Document) FireEvent(target *html.Node, eventType string, bubbles bool) {
	if d.listeners.Has(eventType) {
		web.CallExport(d.agent, "dom/host-events", "fire", d.Wrap(target), d.value(eventType), d.value(bubbles))
	}
}

func (d *Document) announceListener(eventType string, node *html.Node) {
	d.noteIfMotion(eventType)
	for _, hook := range d.OnListener {
		hook(eventType, node)
	}
}

// isOutermost reports whether a target is the window, the document, its root element or its body.
func (d *Document) isOutermost(target goja.Value) bool {
	node := d.unwrap(target)
	if d.cells != nil {
		d.cells.readAncestors(node)
	}
	if dom.Is(node, atom.Body) {
		node = node.Parent
	}
	return target == d.agent.Runtime().GlobalObject() || node != nil && (node == d.tree.Root || node.Parent == d.tree.Root)
}

// NoteDetails is told when an element's open attribute may have changed.
func (d *Document) NoteDetails(element *html.Node) {
	if !dom.Is(element, atom.Details) {
		return
	}
	if d.agent.Footprint.TouchAll(); d.wrappers[element] != nil || dom.HasAttribute(element, "open") {
		web.CallExport(d.agent, "dom/details", "noteState", d.Wrap(element))
	}
}

// noteAttributes is for those that an element has from markup or from its original.
func (d *Document) noteAttributes(element *html.Node) {
	d.NoteDetails(element)
	for _, attribute := range element.Attr {
		if eventType, ok := strings.CutPrefix(attribute.Key, "on"); ok {
			d.listeners.Note(eventType)
			d.announceListener(eventType, element)
			if dom.Is(element, atom.Body) || dom.Is(element, atom.Frameset) {
				d.Wrap(element) // Its handlers may be the window's, and take their place in that list now.
			}
		}
	}
}

// checkStates lets js/dom react after a task, if its changes may concern the element that has the focus or the mouse.
func (d *Document) checkStates() {
	if d.hasStates && d.checkedVersion != d.tree.Version {
		d.agent.Loose.GiveUpProof("the page changes after an element has had the focus")
		d.checkedVersion = d.tree.Version
		web.CallExport(d.agent, "dom/aftermath", "afterChanges")
	}
}

// NamedElement is https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
func (d *Document) NamedElement(name string) *html.Node {
	if d.cells != nil {
		d.cells.readNames(d.tree.Root)
	}
	if d.named == nil || d.namesVersion != d.tree.NamesVersion {
		d.named, d.namesVersion = map[string]*html.Node{}, d.tree.NamesVersion
	}
	if _, isKnown := d.named[name]; !isKnown && name != "" {
		d.named[name] = d.findNamedElement(name)
	}
	return d.named[name]
}

func (d *Document) findNamedElement(name string) (found *html.Node) {
	for element := range dom.Elements(d.tree.Root) {
		goesByName := slices.Contains([]string{"embed", "form", "img", "object"}, element.Data)
		if dom.Attribute(element, "id") != name && (!goesByName || dom.Attribute(element, "name") != name) {
			continue
		}
		if found != nil {
			d.agent.Refuse("window." + name + " for several elements of that name")
		}
		found = element
	}
	return found
}

// QuerySelector returns the first element that matches in the document, or else in an open shadow tree, or nil.
func (d *Document) QuerySelector(text string) (first *html.Node, isValid bool) {
	selector := d.selector(text)
	if selector == nil {
		return nil, false
	}
	return d.firstMatch(selector, d.tree.Root), true
}

func (d *Document) firstMatch(selector *dom.Selector, root *html.Node) *html.Node {
	first := cmp.Or(selector.Select(root, false, d.elementsInState)...)
	for element := range dom.Elements(root) {
		if shadow := d.tree.ShadowOf(element); first == nil && shadow != nil && !shadow.IsClosed {
			first = d.firstMatch(selector, shadow.Root)
		}
	}
	return first
}

// selector returns nil for a selector that is invalid.
func (d *Document) selector(text string) *dom.Selector {
	selector, err := dom.ParseSelector(text)
	if err != nil && !errors.Is(err, dom.ErrInvalidSelector) {
		d.agent.Refuse(err.Error())
	}
	return selector
}

func (d *Document) elementsInState(state string, root *html.Node) (elements []*html.Node) {
	d.agent.Runtime().ForOf(web.CallExport(d.agent, "dom/states", "elementsInState", d.value(state), d.Wrap(root)), func(each goja.Value) bool {
		elements = append(elements, d.unwrap(each))
		return true
	})
	return elements
}

// InsertParsed is the parser's insertion of a node, to which custom elements react.
func (d *Document) InsertParsed(parent, node *html.Node) {
	if dom.Is(node, atom.Template) && dom.HasAttribute(node, "shadowrootmode") {
		d.refuseUnmodelledShadow(parent, node)
	}
	d.constructParsed(parent, node)
	d.withReactions(func() { d.tree.InsertParsed(parent, node) })
}

// constructParsed lets a defined element's constructor run before the element has its attributes.
// https://html.spec.whatwg.org/multipage/parsing.html#create-an-element-for-the-token
func (d *Document) constructParsed(parent, element *html.Node) {
	if !d.hasCustomElements || !dom.MayBeCustom(element) || d.tree.IsInert(d.tree.Content(parent)) {
		return
	}
	wrapper, attributes := d.Wrap(element), element.Attr
	if !web.CallExport(d.agent, customElements, "isDefined", wrapper).ToBoolean() {
		return
	}
	d.loop.Checkpoint()
	element.Attr = nil
	web.CallExport(d.agent, customElements, "constructParsed", wrapper)
	element.Attr = attributes
	d.withReactions(func() {
		for _, attribute := range attributes {
			d.enqueueReactions(dom.Mutation{Type: "attributes", Target: element, Attribute: dom.AttributeName(attribute)})
		}
	})
}

// withReactions makes a change, and then calls the custom elements that it concerns.
func (d *Document) withReactions(change func()) {
	if !d.hasCustomElements {
		change()
		return
	}
	web.CallExport(d.agent, "dom/reactions", "withReactions", d.value(change))
}

func (d *Document) enqueueReactions(m dom.Mutation) {
	switch {
	case m.Type == "attributes" && dom.MayBeCustom(m.Target):
		web.CallExport(d.agent, customElements, "attributeChanged", d.Wrap(m.Target), d.value(m.Attribute), d.textOrNull(m.OldValue))
	case m.Type == "childList" && d.tree.IsConnected(m.Target):
		leaving := d.tree.AllElements(m.Removed...)
		if d.quirks.DisconnectsShadowsLast {
			leaving = slices.Values(d.tree.ElementsWithShadowsLast(m.Removed...))
		}
		if removed, added := customAmong(leaving), customAmong(d.tree.AllElements(m.Added...)); len(removed)+len(added) > 0 {
			web.CallExport(d.agent, customElements, "childrenChanged", d.wrapAll(removed), d.wrapAll(added))
		}
	}
}

func customAmong(elements iter.Seq[*html.Node]) (found []*html.Node) {
	for element := range elements {
		if dom.MayBeCustom(element) {
			found = append(found, element)
		}
	}
	return found
}

// ChargeParsing is for the nodes that markup has become.
func (d *Document) ChargeParsing(root *html.Node) {
	extent := dom.ExtentOf(root)
	d.agent.Work(profile.ParseNodeRate, extent.Nodes)
	d.agent.Work(profile.ParseAttributeRate, extent.Attributes)
	d.agent.Work(profile.TextRate, extent.Bytes)
}

// chargeChange is the document's Hooks.Recorded.
func (d *Document) chargeChange(m dom.Mutation) {
	if d.cells != nil {
		d.cells.noteChange(m)
	}
	if d.loop.InScript { // The parser's rates include its insertions.
		d.agent.Work(profile.ChangeRate, 1)
	}
	if !d.tree.IsConnected(m.Target) {
		return
	}
	added, removed := d.tree.WholeExtentOf(m.Added...), d.tree.WholeExtentOf(m.Removed...)
	d.agent.Work(profile.ConnectRate, added.Nodes)
	d.agent.Work(profile.DisconnectRate, removed.Nodes)
	d.renderer.Reflow.Owe(m, added, removed)
}
