package dom

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func isSlottable(node *html.Node) bool {
	return node.Type == html.ElementNode || node.Type == html.TextNode
}

// firstSlot is the one that gets the nodes which ask for a name, or nil.
func firstSlot(slots []*html.Node, name string) *html.Node {
	if i := slices.IndexFunc(slots, func(slot *html.Node) bool { return Attribute(slot, "name") == name }); i >= 0 {
		return slots[i]
	}
	return nil
}

func slotsIn(roots ...*html.Node) (slots []*html.Node) {
	for element := range Elements(roots...) {
		if Is(element, atom.Slot) {
			slots = append(slots, element)
		}
	}
	return slots
}

// askingFor returns the host's children that ask for the slot of a name.
func (s *Shadow) askingFor(name string) (nodes []*html.Node) {
	for child := range s.Host.ChildNodes() {
		if isSlottable(child) && Attribute(child, "slot") == name {
			nodes = append(nodes, child)
		}
	}
	return nodes
}

// AssignedSlot is https://dom.spec.whatwg.org/#find-a-slot
func (d *Document) AssignedSlot(node *html.Node) *html.Node {
	if shadow := d.ShadowOf(node.Parent); shadow != nil && isSlottable(node) {
		return firstSlot(shadow.slots, Attribute(node, "slot"))
	}
	return nil
}

// AssignedNodes is https://dom.spec.whatwg.org/#find-slotables
func (d *Document) AssignedNodes(slot *html.Node) []*html.Node {
	if !Is(slot, atom.Slot) {
		return nil
	}
	shadow, name := d.ShadowAround(slot), Attribute(slot, "name")
	if shadow == nil || firstSlot(shadow.slots, name) != slot {
		return nil
	}
	return shadow.askingFor(name)
}

// assignSlots follows a change, and tells the SlotChanged hook of each slot whose content it alters.
func (d *Document) assignSlots(m Mutation) {
	oldValue := ""
	if m.OldValue != nil {
		oldValue = *m.OldValue
	}
	isRenamed := func(attribute string) bool {
		return m.Attribute == attribute && oldValue != Attribute(m.Target, attribute)
	}
	if shadow := d.ShadowOf(m.Target.Parent); shadow != nil && isRenamed("slot") {
		d.signal(firstSlot(shadow.slots, oldValue), d.AssignedSlot(m.Target))
	}
	if shadow := d.ShadowOf(m.Target); shadow != nil {
		for _, node := range slices.Concat(m.Removed, m.Added) {
			if isSlottable(node) {
				d.signal(firstSlot(shadow.slots, Attribute(node, "slot")))
			}
		}
	}
	switch shadow := d.ShadowAround(m.Target); {
	case shadow == nil:
	case Is(m.Target, atom.Slot) && isRenamed("name"):
		d.dropSlot(shadow, m.Target, oldValue)
		d.addSlots(shadow, []*html.Node{m.Target})
	case m.Type == "childList":
		if Is(m.Target, atom.Slot) && len(d.AssignedNodes(m.Target)) == 0 {
			d.signal(m.Target)
		}
		for _, slot := range slotsIn(m.Removed...) {
			d.dropSlot(shadow, slot, Attribute(slot, "name"))
		}
		d.addSlots(shadow, slotsIn(m.Added...))
	}
}

// dropSlot takes the name that the slot has had.
func (d *Document) dropSlot(shadow *Shadow, slot *html.Node, name string) {
	at := slices.Index(shadow.slots, slot)
	shadow.slots = slices.Delete(shadow.slots, at, at+1)
	if firstSlot(shadow.slots[:at], name) == nil && len(shadow.askingFor(name)) > 0 {
		d.signal(slot, firstSlot(shadow.slots, name))
	}
}

func (d *Document) addSlots(shadow *Shadow, added []*html.Node) {
	if len(added) == 0 {
		return
	}
	before := shadow.slots
	shadow.slots = slotsIn(shadow.Root)
	for _, slot := range added {
		switch displaced := firstSlot(before, Attribute(slot, "name")); {
		case len(d.AssignedNodes(slot)) == 0:
		case d.DisplacedSlotChangesFirst:
			d.signal(displaced, slot)
		default:
			d.signal(slot, displaced)
		}
	}
}

func (d *Document) signal(slots ...*html.Node) {
	for _, slot := range slots {
		if slot != nil {
			d.Hooks.SlotChanged(slot)
		}
	}
}
