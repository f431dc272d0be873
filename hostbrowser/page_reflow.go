package hostbrowser

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/engine"
	"evloop/hostbrowser/internal/dom"
)

// longLayout is the least typical time for which a frame that only renders is a task. A shorter one counts as a stall.
const longLayout = 1 * ms

// reflow is the style and layout work that the browser owes. A frame does it, or a script that asks for its results.
type reflow struct {
	// nodes and prose are the whole document's, which bounds what is owed.
	nodes, prose int
	// inserted and restyled are measured only when it matters, since a script may change them many times before.
	inserted, restyled subtrees
	owed               layoutDebt
	// putOff is the most nanoseconds of work that was charged between two tasks, and that a later frame may do instead.
	putOff   float64
	hasFrame bool
}

type layoutDebt struct {
	isChanged                    bool
	newNodes, newProse, restyled int
}

// subtrees holds their roots.
type subtrees map[*html.Node]bool

func (s subtrees) cover(node *html.Node) bool {
	for node != nil && !s[node] {
		node = node.Parent
	}
	return node != nil
}

func (s *subtrees) add(root *html.Node) {
	if *s == nil {
		*s = subtrees{}
	}
	if !s.cover(root) {
		(*s)[root] = true
	}
}

// take measures what is still in the document, and forgets it.
func (s *subtrees) take(tree *dom.Document) dom.Extent {
	var roots []*html.Node
	for root := range *s {
		if tree.IsConnected(root) && !s.cover(root.Parent) {
			roots = append(roots, root)
		}
	}
	*s = nil
	return dom.ExtentOf(roots...)
}

// oweLayout takes a change to the document, with the extent of what it adds and removes.
func (l *loop) oweLayout(m dom.Mutation, added, removed dom.Extent) {
	r := &l.page.reflow
	r.owed.isChanged = true
	r.nodes, r.prose = r.nodes+added.Nodes-removed.Nodes, r.prose+added.Prose-removed.Prose
	for _, node := range m.Added {
		r.inserted.add(node)
	}
	switch {
	case added.Sheets+removed.Sheets > 0 || dom.Is(m.Target, atom.Style) || dom.Is(m.Target.Parent, atom.Style):
		r.restyled.add(l.document().Root)
	case m.Type == "attributes":
		r.restyled.add(m.Target)
	case m.Type == "characterData" && dom.IsProse(m.Target):
		r.prose += len(m.Target.Data) - len(*m.OldValue)
		r.inserted.add(m.Target)
	}
}

type workItem struct {
	rate  engine.Rate
	units int
}

func (l *loop) owedLayout() []workItem {
	r, owed := &l.page.reflow, &l.page.reflow.owed
	if !owed.isChanged {
		return nil
	}
	inserted, restyled := r.inserted.take(l.document()), r.restyled.take(l.document())
	owed.newNodes, owed.newProse = min(owed.newNodes+inserted.Nodes, r.nodes), min(owed.newProse+inserted.Prose, r.prose)
	owed.restyled = min(owed.restyled+restyled.Nodes, r.nodes-owed.newNodes)
	return []workItem{
		{layoutRate, 1}, {reflowRate, r.nodes}, {restyleRate, owed.restyled}, {layOutNodeRate, owed.newNodes}, {layOutTextRate, owed.newProse},
	}
}

// layOut does the work that is owed.
func (l *loop) layOut() {
	r := &l.page.reflow
	for _, item := range l.owedLayout() {
		l.Work(item.rate, item.units)
	}
	if r.putOff > 0 {
		l.Work(engine.Rate{Max: r.putOff}, 1)
	}
	r.owed, r.putOff = layoutDebt{}, 0
}

// renderLargeChange is called after each task. It gives rendering its time where that would hold other tasks up.
func (l *loop) renderLargeChange() {
	r := &l.page.reflow
	if r.hasFrame || !l.hasRivals() {
		return
	}
	var owed engine.Rate
	for _, item := range l.owedLayout() {
		owed.Typical += item.rate.Typical * float64(item.units)
		owed.Max += item.rate.Max * float64(item.units)
	}
	switch isLong := owed.Typical >= float64(longLayout); {
	case !isLong && r.putOff == 0:
	case !l.isInChain():
		r.hasFrame = true
		l.addToFrame(&l.frames.observations, "rendering a large change", func() { r.hasFrame = false })
	case isLong:
		// Nothing can overtake the next task, so a search need not try a frame on both sides of it.
		l.Work(owed, 1)
		r.owed, r.putOff = layoutDebt{}, r.putOff+owed.Max
	}
}

// isInChain reports whether just one task is waiting, which may come before the next frame.
func (l *loop) isInChain() bool {
	lanes := l.tasks.lanes
	if !l.Reduces() || len(l.family.workers) > 0 || len(l.timers.byID) > 1 || len(lanes) > 1 || len(lanes) == 1 && len(lanes[0].tasks) > 1 {
		return false
	}
	for _, t := range l.timers.byID {
		return t.wait < framePeriod && len(lanes) == 0
	}
	return lanes[0].tasks[0].isPosted()
}

// forgetLayout is for a page that has been quiet for so long that its frames have done the work.
func (l *loop) forgetLayout() {
	r := &l.page.reflow
	r.inserted, r.restyled, r.owed, r.putOff = nil, nil, layoutDebt{}, 0
}
