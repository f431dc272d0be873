// Package dom is a page's node tree, on x/net/html's nodes, with the DOM standard's mutation algorithms.
// It knows no JavaScript. Read the nodes freely, but change them only through a Document, so that its hooks are told.
package dom

import (
	"iter"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// fragmentName tells a document fragment from the document, whose type it shares.
const fragmentName = "#document-fragment"

// Document is a tree, and the nodes that were made for it.
type Document struct {
	Root  *html.Node
	Hooks Hooks
	// Version grows with every change, connected or not.
	Version int
	// NamesVersion grows with those that may change which element has an id or a name.
	NamesVersion int
	// The page's loading keeps these two.
	ReadyState    string
	CurrentScript *html.Node
	// DisplacedSlotChangesFirst is the order in which a browser signals two slots when one takes the other's nodes.
	DisplacedSlotChangesFirst bool

	details                      map[*html.Node]*Details
	shadowsByHost, shadowsByRoot map[*html.Node]*Shadow
	modals                       []*html.Node
}

// Hooks are told of changes. All must be set before the first change, except for the last three.
type Hooks struct {
	// Connected gets each element that a script has put into the document, in tree order, once the insertion is whole.
	Connected func(element *html.Node)
	// ChildrenChanged follows it, for a parent in the document that a script gave children.
	ChildrenChanged func(parent *html.Node)
	// AttributeChanged gets every attribute that a script sets or removes, connected or not.
	AttributeChanged func(element *html.Node, name string)
	// Changed gets a short sentence for each change that a script makes to the document, and the node that changed.
	Changed func(sentence string, node *html.Node)

	// Parsed gets each element that the page's parser inserts.
	Parsed func(element *html.Node)
	// Recorded gets every change, before any code can hear of it.
	Recorded func(Mutation)
	// Restyled gets a node whose looks have changed with no mutation, with all below it.
	Restyled func(root *html.Node)
	// SlotChanged gets each slot that is due a slotchange event.
	SlotChanged func(slot *html.Node)
	// Mutated gets what mutation observers may see.
	Mutated func(Mutation)
	// Reacts gets the same, for custom elements.
	Reacts func(Mutation)
	// Removed gets each node that has left its parent.
	Removed func(node, parent *html.Node)
}

// Details is what x/net/html has no field for.
type Details struct {
	// Line is where the element's start tag is in the page, or 0.
	Line int
	// AlreadyStarted marks a script that must not run: it has, or innerHTML made it. Clones inherit it.
	AlreadyStarted bool
	// AsyncWasSet marks a script whose "force async" is off.
	AsyncWasSet bool
	// IsAwaited marks a link that has a listener for its loading.
	IsAwaited bool
	// Sheet is the text of the style sheet that a link has asked for, unless SheetIsUnknown.
	Sheet          string
	SheetIsUnknown bool
	// AdoptedSheets are the texts of the constructed style sheets of the document or of a shadow root.
	AdoptedSheets []string
	// WasShown marks a dialog that a script has shown.
	WasShown bool
	// IsInert marks the root of a tree that belongs to a template's document: its content, or a clone of some of that.
	IsInert bool

	// GuessedStyle is the text of a style attribute that a browser may have written otherwise.
	GuessedStyle string

	content *html.Node
}

// New returns a document with no children.
func New() *Document {
	return &Document{
		Root: &html.Node{Type: html.DocumentNode}, ReadyState: "loading", details: map[*html.Node]*Details{},
		shadowsByHost: map[*html.Node]*Shadow{}, shadowsByRoot: map[*html.Node]*Shadow{},
	}
}

// IsLoaded reports whether the load event has begun.
func (d *Document) IsLoaded() bool { return d.ReadyState == "complete" }

// Details returns a node's own details, for reading and writing.
func (d *Document) Details(node *html.Node) *Details {
	if d.details[node] == nil {
		d.details[node] = &Details{}
	}
	return d.details[node]
}

// HasGuessedStyle reports whether an element's style attribute is its GuessedStyle.
func (d *Document) HasGuessedStyle(element *html.Node) bool {
	style := Attribute(element, "style")
	return style != "" && d.details[element] != nil && d.details[element].GuessedStyle == style
}

// NewElement takes a name in lower case.
func NewElement(name, namespace string) *html.Node {
	return &html.Node{Type: html.ElementNode, Data: name, DataAtom: atom.Lookup([]byte(name)), Namespace: namespace}
}

// NewFragment makes a document fragment.
func NewFragment() *html.Node { return &html.Node{Type: html.DocumentNode, Data: fragmentName} }

// IsFragment reports whether a node is a document fragment.
func IsFragment(node *html.Node) bool {
	return node.Type == html.DocumentNode && node.Data == fragmentName
}

// Is reports whether a node is an HTML element of that name.
func Is(node *html.Node, name atom.Atom) bool {
	return node != nil && node.Type == html.ElementNode && node.DataAtom == name && node.Namespace == ""
}

// Content returns where a node's markup lives: in a fragment of its own for a template, and else in the node.
func (d *Document) Content(node *html.Node) *html.Node {
	if !Is(node, atom.Template) {
		return node
	}
	details := d.Details(node)
	if details.content == nil {
		details.content = NewFragment()
		d.Details(details.content).IsInert = true
	}
	return details.content
}

// Contains reports whether a node is the ancestor or is below it.
func Contains(ancestor, node *html.Node) bool {
	for node != nil && node != ancestor {
		node = node.Parent
	}
	return node != nil
}

// IsConnected reports whether a node is in the document.
func (d *Document) IsConnected(node *html.Node) bool { return d.Encloses(d.Root, node) }

// IsInert reports whether a node belongs to a template's document.
func (d *Document) IsInert(node *html.Node) bool {
	for d.ParentOrHost(node) != nil {
		node = d.ParentOrHost(node)
	}
	return d.details[node] != nil && d.details[node].IsInert
}

// Elements yields the elements at and below each of the roots, in tree order.
func Elements(roots ...*html.Node) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		for _, root := range roots {
			for node := root; node != nil; node = following(node, root) {
				if node.Type == html.ElementNode && !yield(node) {
					return
				}
			}
		}
	}
}

func following(node, root *html.Node) *html.Node {
	if node.FirstChild != nil {
		return node.FirstChild
	}
	for ; node != root; node = node.Parent {
		if node.NextSibling != nil {
			return node.NextSibling
		}
	}
	return nil
}

// Attribute returns the value of the attribute that has a qualified name, or "" if it is missing.
func Attribute(element *html.Node, name string) string {
	if i := attributeIndex(element, name); i >= 0 {
		return element.Attr[i].Val
	}
	return ""
}

// HasAttribute reports whether an element has an attribute, with any value.
func HasAttribute(element *html.Node, name string) bool { return attributeIndex(element, name) >= 0 }

// TrimmedAttribute is Attribute without the white space around it.
func TrimmedAttribute(element *html.Node, name string) string {
	return strings.TrimSpace(Attribute(element, name))
}

// AttributeName is the qualified name.
func AttributeName(attribute html.Attribute) string {
	if attribute.Namespace != "" {
		return attribute.Namespace + ":" + attribute.Key
	}
	return attribute.Key
}

func attributeIndex(element *html.Node, name string) int {
	for i, each := range element.Attr {
		if AttributeName(each) == name {
			return i
		}
	}
	return -1
}

// Extent is how much there is of a tree.
type Extent struct {
	Nodes, Attributes int
	// Sheets counts the elements that may bring a style sheet.
	Sheets int
	// Bytes counts all texts and attribute values, and Prose those of the nodes for which IsProse holds.
	Bytes, Prose int
}

// ExtentOf measures nodes with all that is below them.
func ExtentOf(roots ...*html.Node) (extent Extent) {
	for _, root := range roots {
		for node := root; node != nil; node = following(node, root) {
			extent.Nodes++
			extent.Attributes += len(node.Attr)
			for _, attribute := range node.Attr {
				extent.Bytes += len(attribute.Val)
			}
			if node.Type == html.TextNode || node.Type == html.CommentNode {
				extent.Bytes += len(node.Data)
			}
			if IsProse(node) {
				extent.Prose += len(node.Data)
			}
			if Is(node, atom.Style) || Is(node, atom.Link) {
				extent.Sheets++
			}
		}
	}
	return extent
}

// IsProse reports whether a node is text that a browser sets in type.
func IsProse(node *html.Node) bool {
	return node.Type == html.TextNode && !Is(node.Parent, atom.Script) && !Is(node.Parent, atom.Style)
}
