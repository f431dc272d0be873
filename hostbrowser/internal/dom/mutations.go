package dom

import (
	"slices"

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

func (m Mutation) concernsNames() bool {
	hasNames := func(root *html.Node) bool {
		for element := range Elements(root) {
			if attributeIndex(element, "id") >= 0 || attributeIndex(element, "name") >= 0 {
				return true
			}
		}
		return false
	}
	return m.Attribute == "id" || m.Attribute == "name" || slices.ContainsFunc(m.Added, hasNames) || slices.ContainsFunc(m.Removed, hasNames)
}

// InsertParsed is the parser's insertion of a node without children, before a child or, if that is nil, at the end.
// Observers see it, and the hooks for scripts' changes do not. Text joins the text before it.
func (d *Document) InsertParsed(parent, node, before *html.Node) {
	parent = d.Content(parent)
	previous := previousOf(parent, before)
	if node.Type == html.TextNode && previous != nil && previous.Type == html.TextNode {
		d.replaceData(previous, previous.Data+node.Data)
		return
	}
	parent.InsertBefore(node, before)
	d.record(Mutation{Type: "childList", Target: parent, Added: []*html.Node{node}, Previous: previous, Next: before})
	if node.Type == html.ElementNode && d.Hooks.Parsed != nil {
		d.Hooks.Parsed(node)
	}
}

func previousOf(parent, before *html.Node) *html.Node {
	if before == nil {
		return parent.LastChild
	}
	return before.PrevSibling
}

// Insert puts a node, or a fragment's children, before a child or at the end. The caller has checked that it may.
// https://dom.spec.whatwg.org/#concept-node-insert
func (d *Document) Insert(parent, node, before *html.Node) {
	if before == node {
		before = node.NextSibling
	}
	added := d.take(node)
	d.splice(Mutation{Target: parent, Added: added, Previous: previousOf(parent, before), Next: before})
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
	d.Announce(parent, func() string { return describeSplice(change) })
	if len(change.Added) > 0 && d.IsConnected(parent) {
		d.finishInsertion(parent, change.Added)
	}
}

func (d *Document) finishInsertion(parent *html.Node, added []*html.Node) {
	if d.Hooks.Connected != nil {
		var elements []*html.Node
		for _, node := range added {
			elements = slices.AppendSeq(elements, Elements(node))
		}
		for _, element := range elements {
			// An earlier one may be a script that removed it.
			if d.IsConnected(element) {
				d.Hooks.Connected(element)
			}
		}
	}
	if d.Hooks.ChildrenChanged != nil {
		d.Hooks.ChildrenChanged(parent)
	}
}

// SetData changes a text or a comment.
func (d *Document) SetData(node *html.Node, data string) {
	d.replaceData(node, data)
	if node.Type == html.TextNode && node.Parent != nil {
		d.Announce(node.Parent, func() string { return describeText(node.Parent) })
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
	if d.Hooks.AttributeChanged != nil {
		d.Hooks.AttributeChanged(element, name)
	}
}

func (d *Document) record(mutation Mutation) {
	if d.Version++; mutation.concernsNames() {
		d.NamesVersion++
	}
	if d.Hooks.Recorded != nil {
		d.Hooks.Recorded(mutation)
	}
	if d.Hooks.Mutated != nil {
		d.Hooks.Mutated(mutation)
	}
	if d.Hooks.Reacts != nil {
		d.Hooks.Reacts(mutation)
	}
}

// Announce tells the Changed hook of a change to a node, if that is in the document.
func (d *Document) Announce(node *html.Node, sentence func() string) {
	if d.Hooks.Changed != nil && d.IsConnected(node) {
		d.Hooks.Changed(sentence(), node)
	}
}
