package render

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/engine"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/layout"
	"evloop/hostbrowser/internal/profile"
)

// Reflow is the style and layout work that the browser owes. A frame does it, or a script that asks for its results.
type Reflow struct {
	clock engine.Clock
	tree  *dom.Document

	// nodes and prose are the whole document's, which bounds what is owed.
	nodes, prose int
	// inserted and restyled are measured only when it matters, since a script may change them many times before.
	inserted, restyled subtrees
	owed               layoutDebt
	// putOff is the most nanoseconds of work that was charged between two tasks, and that a later frame may do instead.
	putOff float64
	// styles is kept until the tree is past stylesVersion.
	styles        *layout.Page
	stylesVersion int
}

type layoutDebt struct {
	isChanged                    bool
	newNodes, newProse, restyled int
}

// Styles returns the looks of the document as it is now, and charges nothing.
func (r *Reflow) Styles() *layout.Page {
	if r.styles == nil || r.stylesVersion != r.tree.Version {
		r.stylesVersion = r.tree.Version
		r.styles = layout.New(r.tree)
	}
	return r.styles
}

// Owe takes a change to the document, with the extent of what it adds and removes.
func (r *Reflow) Owe(m dom.Mutation, added, removed dom.Extent) {
	r.owed.isChanged = true
	r.nodes, r.prose = r.nodes+added.Nodes-removed.Nodes, r.prose+added.Prose-removed.Prose
	for _, node := range m.Added {
		r.inserted.add(r.tree, node)
	}
	switch {
	case added.Sheets+removed.Sheets > 0 || dom.Is(m.Target, atom.Style) || dom.Is(m.Target.Parent, atom.Style):
		r.restyled.add(r.tree, dom.RootOf(m.Target))
	case m.Type == "attributes":
		r.restyled.add(r.tree, m.Target)
	case m.Type == "characterData" && dom.IsProse(m.Target):
		r.prose += len(m.Target.Data) - len(*m.OldValue)
		r.inserted.add(r.tree, m.Target)
	}
}

// OweRestyling takes a node of the document whose styles have changed, with all below it.
func (r *Reflow) OweRestyling(root *html.Node) {
	r.owed.isChanged = true
	r.restyled.add(r.tree, root)
}

type workItem struct {
	rate  engine.Rate
	units int
}

func (r *Reflow) owedItems() []workItem {
	owed := &r.owed
	if !owed.isChanged {
		return nil
	}
	inserted, restyled := r.inserted.take(r.tree), r.restyled.take(r.tree)
	owed.newNodes, owed.newProse = min(owed.newNodes+inserted.Nodes, r.nodes), min(owed.newProse+inserted.Prose, r.prose)
	owed.restyled = min(owed.restyled+restyled.Nodes, r.nodes-owed.newNodes)
	return []workItem{
		{profile.LayoutRate, 1}, {profile.ReflowRate, r.nodes}, {profile.RestyleRate, owed.restyled},
		{profile.LayOutNodeRate, owed.newNodes}, {profile.LayOutTextRate, owed.newProse},
	}
}

// owedTime is the owed work as one unit.
func (r *Reflow) owedTime() (total engine.Rate) {
	for _, item := range r.owedItems() {
		total.Typical += item.rate.Typical * float64(item.units)
		total.Max += item.rate.Max * float64(item.units)
	}
	return total
}

// chargeEarly does the owed work between two tasks, although a later frame may be the one to do it.
func (r *Reflow) chargeEarly(owed engine.Rate) {
	r.clock.Work(owed, 1)
	r.owed, r.putOff = layoutDebt{}, r.putOff+owed.Max
}

// LayOut does the work that is owed.
func (r *Reflow) LayOut() {
	for _, item := range r.owedItems() {
		r.clock.Work(item.rate, item.units)
	}
	if r.putOff > 0 {
		r.clock.Work(engine.Rate{Max: r.putOff}, 1)
	}
	r.owed, r.putOff = layoutDebt{}, 0
}

// Forget is for a page that has been quiet for so long that its frames have done the work.
func (r *Reflow) Forget() {
	r.inserted, r.restyled, r.owed, r.putOff = nil, nil, layoutDebt{}, 0
}

// subtrees holds their roots.
type subtrees map[*html.Node]bool

func (s subtrees) cover(tree *dom.Document, node *html.Node) bool {
	for node != nil && !s[node] {
		node = tree.ParentOrHost(node)
	}
	return node != nil
}

func (s *subtrees) add(tree *dom.Document, root *html.Node) {
	if *s == nil {
		*s = subtrees{}
	}
	if !s.cover(tree, root) {
		(*s)[root] = true
	}
}

// take measures what is still in the document, and forgets it.
func (s *subtrees) take(tree *dom.Document) dom.Extent {
	var roots []*html.Node
	for root := range *s {
		if tree.IsConnected(root) && !s.cover(tree, tree.ParentOrHost(root)) {
			roots = append(roots, root)
		}
	}
	*s = nil
	return tree.WholeExtentOf(roots...)
}
