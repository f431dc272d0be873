package bindings

import (
	"slices"

	"golang.org/x/net/html"

	"evloop/engine"
	"evloop/hostbrowser/internal/dom"
)

// treeCells tells a loose run which parts of the tree an event reads and changes. It is nil in any other run.
type treeCells struct {
	footprint *engine.Footprint
	tree      *dom.Document
	nodes     map[*html.Node]*nodeCells
	// Every change adds to whole, and one that concerns an id or a name to names. So changes conflict only at their nodes.
	whole, names engine.Cell
}

// nodeCells has a node's parent in place, and its children, text and attributes in content.
type nodeCells struct{ place, content engine.Cell }

func newTreeCells(footprint *engine.Footprint, tree *dom.Document) *treeCells {
	if footprint == nil {
		return nil
	}
	return &treeCells{footprint: footprint, tree: tree, nodes: map[*html.Node]*nodeCells{}}
}

func (c *treeCells) of(node *html.Node) *nodeCells {
	if c.nodes[node] == nil {
		c.nodes[node] = &nodeCells{}
	}
	return c.nodes[node]
}

func (c *treeCells) readContent(node *html.Node) { c.footprint.Read(&c.of(node).content) }

func (c *treeCells) readSiblings(node *html.Node) {
	if c.footprint.Read(&c.of(node).place); node.Parent != nil {
		c.readContent(node.Parent)
	}
}

func (c *treeCells) readAncestors(node *html.Node) {
	for ; node != nil; node = node.Parent {
		c.footprint.Read(&c.of(node).place)
	}
}

func (c *treeCells) readSubtree(node *html.Node) {
	c.readContent(node)
	if content := c.tree.Content(node); content != node {
		c.readSubtree(content)
	}
	for child := range node.ChildNodes() {
		c.readSubtree(child)
	}
}

func (c *treeCells) readWhole(*html.Node) { c.footprint.Read(&c.whole) }

func (c *treeCells) readNames(root *html.Node) {
	if root == c.tree.Root {
		c.footprint.Read(&c.names)
	} else {
		c.readSubtree(root)
	}
}

// noteChange also reads what the page's hooks look at: whether the target is connected, and all that comes or goes.
func (c *treeCells) noteChange(m dom.Mutation) {
	if c.footprint.Add(&c.whole, 1); m.ConcernsNames() {
		c.footprint.Add(&c.names, 1)
	}
	c.footprint.Write(&c.of(m.Target).content)
	if c.readAncestors(m.Target); m.Type == "attributes" {
		c.readSubtree(m.Target) // Restyling it takes time.
	}
	for _, node := range slices.Concat(m.Added, m.Removed) {
		c.footprint.Write(&c.of(node).place)
		c.readSubtree(node)
	}
}

// reads lists functions of "native/dom" by what they read of each node among their arguments. Their changes are noted
// as they are recorded. Any function that is not listed touches everything.
var reads = []struct {
	functions []string
	read      func(*treeCells, *html.Node)
}{
	// These note their own reads, or use what never changes, or what only an event that touches everything can change.
	{[]string{
		"version", "isNode", "type", "namespace", "content", "createElement", "createText", "createComment", "createFragment", "announce", "document",
		"readyState", "currentScript", "isListenedFor", "isListenedForDirectly", "isInScript", "originOf", "declarations", "isStyleProperty", "hasCustomElements", "interfaceOfTag",
		"hasShadows", "shadowRoot", "host",
	}, func(*treeCells, *html.Node) {}},
	{[]string{
		"data", "attribute", "attributeNames", "style", "firstChild", "lastChild", "children", "childElements",
		"insert", "gather", "replace", "replaceAll", "setData", "setAttribute", "removeAttribute", "setStyle",
	}, (*treeCells).readContent},
	{[]string{"next", "previous"}, (*treeCells).readSiblings},
	{[]string{"parent", "outerParent", "root", "isConnected", "contains", "encloses", "isInert", "remove", "parse", "clone"}, (*treeCells).readAncestors},
	{[]string{"text", "innerHTML", "outerHTML", "byTag", "clone"}, (*treeCells).readSubtree},
	{[]string{"byId"}, (*treeCells).readNames},
	{[]string{"select", "closest", "allElements"}, (*treeCells).readWhole},
}

// noteCall is for a function of "native/dom".
func (d *Document) noteCall(name string, c call) {
	for _, row := range reads {
		if !slices.Contains(row.functions, name) {
			continue
		}
		d.agent.Footprint.Accounted()
		for _, argument := range c.Arguments {
			if node := d.unwrap(argument); node != nil {
				row.read(d.cells, node)
			}
		}
	}
}

// NoteWholeRead is for something that depends on all of the tree, such as the page's text.
func (d *Document) NoteWholeRead() {
	if d.cells != nil {
		d.cells.readWhole(d.tree.Root)
	}
}
