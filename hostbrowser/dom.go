package hostbrowser

import (
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/hostbrowser/internal/dom"
)

// documentState joins the page's tree to JavaScript. The tree stands alone: a node gets its wrapper, and the
// libraries in js/dom run, only when a script or an event reaches it.
type documentState struct {
	tree *dom.Document

	// The page's loading keeps these, and the document object shows them. A nil write refuses document.write.
	readyState    string
	currentScript *html.Node
	write         func(markup string)

	wrappers map[*html.Node]*goja.Object
	nodes    map[*goja.Object]*html.Node
	// listened holds the event types that have had a listener or a handler attribute, anywhere.
	listened map[string]bool
	// hasCustomElements is set once one is defined.
	hasCustomElements bool
	// hasStates is set once an element has had the focus or the mouse, and checkedVersion is the tree's when they were last checked.
	hasStates      bool
	checkedVersion int
	// discarded holds each file and member of layout whose value is known to go unused.
	discarded map[[2]string]bool
}

// document returns the page's tree, which starts empty. The page's loading fills it with InsertParsed, and sets its
// hooks Connected, ChildrenChanged, AttributeChanged and Changed.
func (l *loop) document() *dom.Document {
	if l.dom.tree == nil {
		l.dom.tree = dom.New()
		l.dom.tree.Hooks.Parsed, l.dom.tree.Hooks.Recorded = l.noteAttributes, l.chargeChange
	}
	return l.dom.tree
}

// wrap returns a node's JavaScript object, or null for nil.
func (l *loop) wrap(node *html.Node) goja.Value {
	if node == nil {
		return goja.Null()
	}
	if wrapper := l.dom.wrappers[node]; wrapper != nil {
		return wrapper
	}
	if l.dom.wrappers == nil {
		l.dom.wrappers, l.dom.nodes = map[*html.Node]*goja.Object{}, map[*goja.Object]*html.Node{}
	}
	l.Work(makeNodeRate, 1)
	name := ""
	if node.Type == html.ElementNode {
		name = node.Data
	}
	wrapper := l.callLibrary("dom/wrappers", "create", l.value(nodeType(node)), l.value(name), l.value(node.Namespace)).(*goja.Object)
	l.dom.wrappers[node], l.dom.nodes[wrapper] = wrapper, node
	for _, attribute := range node.Attr {
		if strings.HasPrefix(attribute.Key, "on") {
			l.callLibrary("dom/handlers", "attributeChanged", wrapper, l.value(attribute.Key))
		}
	}
	return wrapper
}

// unwrap returns the node behind a JavaScript value, or nil.
func (l *loop) unwrap(value goja.Value) *html.Node {
	object, _ := value.(*goja.Object)
	return l.dom.nodes[object]
}

func nodeType(node *html.Node) int {
	if dom.IsFragment(node) {
		return 11
	}
	return [...]int{html.ElementNode: 1, html.TextNode: 3, html.CommentNode: 8, html.DocumentNode: 9, html.DoctypeNode: 10}[node.Type]
}

// fireEvent fires a trusted plain event at a node or, for nil, at the window. Called from a task's body, each listener
// is a step with a checkpoint after it. It costs nothing if nothing listens.
func (l *loop) fireEvent(target *html.Node, eventType string, bubbles bool) {
	if l.isListenedFor(eventType) {
		l.callLibrary("dom/host-events", "fire", l.wrap(target), l.value(eventType), l.value(bubbles))
	}
}

// isListenedFor is false if no event of a type can reach the snippet, so that its task can be left out.
func (l *loop) isListenedFor(eventType string) bool { return l.dom.listened[eventType] }

func (l *loop) noteListener(eventType string) {
	if l.dom.listened == nil {
		l.dom.listened = map[string]bool{}
	}
	l.dom.listened[eventType] = true
}

// notePageListener takes nil for the window.
func (l *loop) notePageListener(eventType string, node *html.Node) {
	l.refuseUnfired(eventType, node)
	l.hintAtInput(eventType, node)
}

// listenerExports is "native/listeners".
func (l *loop) listenerExports() goja.Value {
	exports := l.Runtime().NewObject()
	must(exports.Set("note", func(c call) goja.Value {
		eventType, node := c.Argument(0).String(), l.unwrap(c.Argument(1))
		l.noteListener(eventType)
		l.hearWorkers(eventType, c.Argument(1))
		if node != nil || c.Argument(1) == l.Runtime().GlobalObject() {
			l.notePageListener(eventType, node)
		}
		return goja.Undefined()
	}))
	must(exports.Set("isOutermost", func(target goja.Value) bool {
		return l.worker == nil && (target == l.Runtime().GlobalObject() || l.isOutermost(l.unwrap(target)))
	}))
	return exports
}

// isOutermost reports whether a node is the document, its root element or its body.
func (l *loop) isOutermost(node *html.Node) bool {
	if dom.Is(node, atom.Body) {
		node = node.Parent
	}
	return node != nil && (node == l.document().Root || node.Parent == l.document().Root)
}

// noteDetails is told when an element's open attribute may have changed.
func (l *loop) noteDetails(element *html.Node) {
	if dom.Is(element, atom.Details) && (l.dom.wrappers[element] != nil || hasAttribute(element, "open")) {
		l.callLibrary("dom/details", "noteState", l.wrap(element))
	}
}

// noteAttributes is for those that an element has from markup or from its original.
func (l *loop) noteAttributes(element *html.Node) {
	l.noteDetails(element)
	for _, attribute := range element.Attr {
		if eventType, ok := strings.CutPrefix(attribute.Key, "on"); ok {
			l.noteListener(eventType)
			l.notePageListener(eventType, element)
			if dom.Is(element, atom.Body) {
				l.wrap(element) // Its handlers may be the window's, and take their place in that list now.
			}
		}
	}
}
