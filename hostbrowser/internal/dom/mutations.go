package dom

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// Mutation is a mutation record. https://dom.spec.whatwg.org/#queue-a-mutation-record
type Mutation struct {
	// Type is "childList", "attributes" or "characterData".
	Type           string
	Target         *html.Node
	Added, Removed []*html.Node
	Previous, Next *html.Node
	Attribute      string
	// OldValue is nil for an attribute that is new.
	OldValue *string
}

// ConcernsNames reports whether it may change which element has an id or a name.
func (m Mutation) ConcernsNames() bool {
	for element := range Elements(slices.Concat(m.Added, m.Removed)...) {
		if HasAttribute(element, "id") || HasAttribute(element, "name") {
			return true
		}
	}
	return m.Attribute == "id" || m.Attribute == "name"
}

// InsertParsed is the parser's insertion of a node without children, at the end of its parent.
// Observers see it, and the hooks for scripts' changes do not. Text joins the text before it.
func (d *Document) InsertParsed(parent, node *html.Node) {
	parent = d.Content(parent)
	if d.declareShadow(parent, node) {
		return
	}
	previous := parent.LastChild
	if node.Type == html.TextNode && previous != nil && previous.Type == html.TextNode {
		d.replaceData(previous, previous.Data+node.Data)
		return
	}
	parent.AppendChild(node)
	d.record(Mutation{Type: "childList", Target: parent, Added: []*html.Node{node}, Previous: previous})
	if node.Type == html.ElementNode {
		d.Hooks.Parsed(node)
	}
}

// Insert puts a node, or a fragment's children, before a child or at the end. The caller has checked that it may.
// https://dom.spec.whatwg.org/#concept-node-insert
func (d *Document) Insert(parent, node, before *html.Node) {
	if before == node {
		before = node.NextSibling
	}
	added := d.take(node)
	previous := parent.LastChild
	if before != nil {
		previous = before.PrevSibling
	}
	d.splice(Mutation{Target: parent, Added: added, Previous: previous, Next: before})
}

// Remove takes a node from its parent, if it has one.
func (d *Document) Remove(node *html.Node) {
	if node.Parent != nil {
		d.splice(Mutation{Target: node.Parent, Removed: []*html.Node{node}, Previous: node.PrevSibling, Next: node.NextSibling})
	}
}

// Replace is https://dom.spec.whatwg.org/#concept-node-replace
func (d *Document) Replace(child, node *html.Node) {
	if child == node {
		d.Insert(child.Parent, node, child)
		return
	}
	added := d.take(node)
	d.splice(Mutation{Target: child.Parent, Added: added, Removed: []*html.Node{child}, Previous: child.PrevSibling, Next: child.NextSibling})
}

// ReplaceAll takes nil for no node. https://dom.spec.whatwg.org/#concept-node-replace-all
func (d *Document) ReplaceAll(parent, node *html.Node) {
	var added []*html.Node
	if node != nil {
		added = d.take(node)
	}
	d.splice(Mutation{Target: parent, Added: added, Removed: slices.Collect(parent.ChildNodes())})
}

// take frees what inserting a node inserts.
func (d *Document) take(node *html.Node) []*html.Node {
	if !IsFragment(node) {
		d.Remove(node)
		return []*html.Node{node}
	}
	children := slices.Collect(node.ChildNodes())
	d.splice(Mutation{Target: node, Removed: children})
	return children
}

// splice carries out a change of children.
func (d *Document) splice(change Mutation) {
	if len(change.Added)+len(change.Removed) == 0 {
		return
	}
	parent := change.Target
	for _, node := range change.Removed {
		parent.RemoveChild(node)
		d.dropDisconnectedModals()
		if d.Hooks.Removed != nil {
			d.Hooks.Removed(node, parent)
		}
	}
	for _, node := range change.Added {
		parent.InsertBefore(node, change.Next)
		if details := d.details[node]; details != nil {
			details.IsInert = false
		}
	}
	change.Type = "childList"
	d.record(change)
	d.Announce(parent, func() string { return d.describeSplice(change) })
	if len(change.Added) > 0 && d.IsConnected(parent) {
		d.finishInsertion(parent, change.Added)
	}
}

func (d *Document) finishInsertion(parent *html.Node, added []*html.Node) {
	for _, element := range slices.Collect(d.AllElements(added...)) {
		// An earlier one may be a script that removed it.
		if d.IsConnected(element) {
			d.Hooks.Connected(element)
		}
	}
	d.Hooks.ChildrenChanged(parent)
}

// SetData changes a text or a comment.
func (d *Document) SetData(node *html.Node, data string) {
	d.replaceData(node, data)
	if node.Type == html.TextNode && node.Parent != nil {
		d.Announce(node.Parent, func() string { return d.describeText(node.Parent) })
	}
}

func (d *Document) replaceData(node *html.Node, data string) {
	old := node.Data
	node.Data = data
	d.record(Mutation{Type: "characterData", Target: node, OldValue: &old})
}

// SetAttribute adds or changes an attribute.
func (d *Document) SetAttribute(element *html.Node, name, value string) {
	var old *string
	if i := attributeIndex(element, name); i >= 0 {
		old, element.Attr[i].Val = new(element.Attr[i].Val), value
	} else {
		element.Attr = append(element.Attr, html.Attribute{Key: name, Val: value})
	}
	d.attributeChanged(element, name, old, func() string { return Describe(element) + " gets " + name + "=" + Quote(value) })
}

// RemoveAttribute removes an attribute, if it is there.
func (d *Document) RemoveAttribute(element *html.Node, name string) {
	if i := attributeIndex(element, name); i >= 0 {
		old := element.Attr[i].Val
		element.Attr = slices.Delete(element.Attr, i, i+1)
		d.attributeChanged(element, name, &old, func() string { return Describe(element) + " loses its " + name + " attribute" })
	}
}

func (d *Document) attributeChanged(element *html.Node, name string, old *string, sentence func() string) {
	d.record(Mutation{Type: "attributes", Target: element, Attribute: name, OldValue: old})
	d.Announce(element, sentence)
	d.Hooks.AttributeChanged(element, name)
}

func (d *Document) record(mutation Mutation) {
	if d.Version++; mutation.ConcernsNames() {
		d.NamesVersion++
	}
	d.Hooks.Recorded(mutation)
	if d.HasShadows() {
		d.assignSlots(mutation)
	}
	if d.Hooks.Mutated != nil {
		d.Hooks.Mutated(mutation)
	}
	if d.Hooks.Reacts != nil {
		d.Hooks.Reacts(mutation)
	}
}

// AdoptSheets replaces the constructed style sheets of the document or of a shadow root.
func (d *Document) AdoptSheets(root *html.Node, texts []string) {
	if details := d.Details(root); !slices.Equal(details.AdoptedSheets, texts) {
		details.AdoptedSheets = texts
		d.restyle(root, "gets other style sheets")
	}
}

func (d *Document) restyle(node *html.Node, predicate string) {
	d.Version++
	d.Hooks.Restyled(node)
	d.Announce(node, func() string { return d.describeParent(node) + " " + predicate })
}

// Announce tells the Changed hook of a change to a node, if that is in the document.
func (d *Document) Announce(node *html.Node, sentence func() string) {
	if d.IsConnected(node) {
		d.Hooks.Changed(sentence(), node)
	}
}

// longestQuote is how many characters of a text a sentence shows.
const longestQuote = 40

// Text is a node's textContent.
func Text(node *html.Node) string {
	if node.Type == html.TextNode || node.Type == html.CommentNode {
		return node.Data
	}
	var text strings.Builder
	for each := node; each != nil; each = following(each, node) {
		if each.Type == html.TextNode {
			text.WriteString(each.Data)
		}
	}
	return text.String()
}

// ChildText is the text of a node's own children, as a script or a style sheet has it.
func ChildText(node *html.Node) string {
	var text strings.Builder
	for child := range node.ChildNodes() {
		if child.Type == html.TextNode {
			text.WriteString(child.Data)
		}
	}
	return text.String()
}

// Describe names a node for the reader, as in "#status" or "<li>".
func Describe(node *html.Node) string {
	switch node.Type {
	case html.ElementNode:
		if id := Attribute(node, "id"); id != "" {
			return "#" + id
		}
		return "<" + node.Data + ">"
	case html.TextNode:
		return Quote(node.Data)
	case html.CommentNode:
		return "a comment"
	case html.DoctypeNode:
		return "the doctype"
	}
	return "the document"
}

// Quote shortens a text to one line in quotes.
func Quote(text string) string {
	short := []rune(strings.Join(strings.Fields(text), " "))
	if len(short) > longestQuote {
		short = append(short[:longestQuote-1], '…')
	}
	return strconv.Quote(string(short))
}

func (d *Document) describeParent(node *html.Node) string {
	if shadow := d.shadowsByRoot[node]; shadow != nil {
		return "the shadow tree of " + Describe(shadow.Host)
	}
	return Describe(node)
}

func (d *Document) describeText(parent *html.Node) string {
	return d.describeParent(parent) + " reads " + Quote(Text(parent))
}

func (d *Document) describeSplice(change Mutation) string {
	parent := d.describeParent(change.Target)
	isWhole := change.Previous == nil && change.Next == nil
	switch {
	case len(change.Added) == 0 && isWhole:
		return parent + " is emptied"
	case len(change.Added) == 0:
		return parent + " loses " + describeNodes(change.Removed)
	case isWhole && len(change.Added) == 1 && change.Added[0].Type == html.TextNode:
		return d.describeText(change.Target)
	case len(change.Removed) == 0:
		return parent + " gains " + describeNodes(change.Added)
	case isWhole:
		return parent + " now holds " + describeNodes(change.Added)
	}
	return parent + " gains " + describeNodes(change.Added) + " in place of " + describeNodes(change.Removed)
}

func describeNodes(nodes []*html.Node) string {
	if len(nodes) == 1 && nodes[0].Type != html.ElementNode {
		return Describe(nodes[0])
	}
	name, text := fmt.Sprintf("%d nodes", len(nodes)), ""
	if len(nodes) == 1 {
		name = Describe(nodes[0])
	}
	for _, node := range nodes {
		if node.Type != html.CommentNode && len(text) < 100*longestQuote {
			text += Text(node)
		}
	}
	if strings.TrimSpace(text) == "" {
		return name
	}
	return name + " " + Quote(text)
}
