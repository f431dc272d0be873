package dom

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Shadow is a shadow tree. Its root is a fragment without a parent, so no walk of the nodes leads into it or out of it.
type Shadow struct {
	Host, Root               *html.Node
	IsClosed, DelegatesFocus bool
	// IsDeclared is set for one that the parser made, until a script attaches it again.
	IsDeclared bool

	// slots are in tree order.
	slots []*html.Node
}

var builtInHosts = strings.Fields("article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span")

// MayBeHost is https://dom.spec.whatwg.org/#valid-shadow-host-name
func MayBeHost(node *html.Node) bool { return isAmong(node, builtInHosts) || MayBeCustom(node) }

// MayBeCustom reports whether a node has the name of a custom element.
func MayBeCustom(node *html.Node) bool {
	return node.Type == html.ElementNode && node.Namespace == "" && strings.Contains(node.Data, "-")
}

// AttachShadow takes a shadow without a root, whose host has none yet.
func (d *Document) AttachShadow(shadow *Shadow) {
	shadow.Root = NewFragment()
	d.shadowsByHost[shadow.Host], d.shadowsByRoot[shadow.Root] = shadow, shadow
	d.restyle(shadow.Host, "gets a shadow tree")
}

// HasShadows reports whether any element has had a shadow tree, connected or not.
func (d *Document) HasShadows() bool { return len(d.shadowsByHost) > 0 }

// ShadowOf returns a host's shadow tree, or nil.
func (d *Document) ShadowOf(host *html.Node) *Shadow { return d.shadowsByHost[host] }

// ShadowAround returns the shadow tree that a node is in, or nil.
func (d *Document) ShadowAround(node *html.Node) *Shadow {
	if !d.HasShadows() {
		return nil
	}
	return d.shadowsByRoot[RootOf(node)]
}

// RootOf returns the top of a node's own tree.
func RootOf(node *html.Node) *html.Node {
	for node.Parent != nil {
		node = node.Parent
	}
	return node
}

// ParentOrHost leads out of a shadow tree too.
func (d *Document) ParentOrHost(node *html.Node) *html.Node {
	if node.Parent == nil && d.shadowsByRoot[node] != nil {
		return d.shadowsByRoot[node].Host
	}
	return node.Parent
}

// Encloses is Contains, through shadow roots.
func (d *Document) Encloses(ancestor, node *html.Node) bool {
	for node != nil && node != ancestor {
		node = d.ParentOrHost(node)
	}
	return node != nil
}

// AllElements is Elements with those of shadow trees, which come before their host's children.
// https://dom.spec.whatwg.org/#concept-shadow-including-tree-order
func (d *Document) AllElements(roots ...*html.Node) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) { d.yieldAll(roots, yield) }
}

func (d *Document) yieldAll(roots []*html.Node, yield func(*html.Node) bool) bool {
	for element := range Elements(roots...) {
		if !yield(element) {
			return false
		}
		if shadow := d.ShadowOf(element); shadow != nil && !d.yieldAll([]*html.Node{shadow.Root}, yield) {
			return false
		}
	}
	return true
}

// ElementsWithShadowsLast is AllElements with each shadow tree after its host's children.
func (d *Document) ElementsWithShadowsLast(roots ...*html.Node) (elements []*html.Node) {
	for _, node := range roots {
		if node.Type == html.ElementNode {
			elements = append(elements, node)
		}
		below := slices.Collect(node.ChildNodes())
		if shadow := d.ShadowOf(node); shadow != nil {
			below = append(below, shadow.Root)
		}
		elements = append(elements, d.ElementsWithShadowsLast(below...)...)
	}
	return elements
}

// WholeExtentOf is ExtentOf with the shadow trees.
func (d *Document) WholeExtentOf(roots ...*html.Node) Extent {
	if !d.HasShadows() {
		return ExtentOf(roots...)
	}
	all := slices.Clone(roots)
	for element := range d.AllElements(roots...) {
		if shadow := d.ShadowOf(element); shadow != nil {
			all = append(all, shadow.Root)
		}
	}
	return ExtentOf(all...)
}

// declareShadow makes a template that the parser inserts fill its parent's shadow tree, if it asks for that and may.
func (d *Document) declareShadow(parent, template *html.Node) bool {
	mode := strings.ToLower(Attribute(template, "shadowrootmode"))
	if !Is(template, atom.Template) || mode != "open" && mode != "closed" || !MayBeHost(parent) || d.ShadowOf(parent) != nil {
		return false
	}
	shadow := &Shadow{Host: parent, IsClosed: mode == "closed", DelegatesFocus: HasAttribute(template, "shadowrootdelegatesfocus"), IsDeclared: true}
	d.AttachShadow(shadow)
	d.Details(template).content = shadow.Root
	return true
}

// FlatParent is the parent in the tree that is rendered. It is nil for a node that no slot shows.
// https://drafts.csswg.org/css-scoping/#flattening
func (d *Document) FlatParent(node *html.Node) *html.Node {
	switch parent := node.Parent; {
	case parent == nil || !d.HasShadows():
		return parent
	case d.ShadowOf(parent) != nil:
		return d.AssignedSlot(node)
	case d.shadowsByRoot[parent] != nil:
		return d.shadowsByRoot[parent].Host
	case len(d.AssignedNodes(parent)) > 0:
		return nil
	}
	return node.Parent
}

// FlatChildren are the children in the tree that is rendered.
func (d *Document) FlatChildren(node *html.Node) iter.Seq[*html.Node] {
	if shadow := d.ShadowOf(node); shadow != nil {
		return shadow.Root.ChildNodes()
	}
	if assigned := d.AssignedNodes(node); len(assigned) > 0 {
		return slices.Values(assigned)
	}
	return node.ChildNodes()
}
