package dom

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Modals lists the dialogs that are shown as modal. The last makes all outside it inert. It must not be changed.
func (d *Document) Modals() []*html.Node { return d.modals }

// SetModal is for a dialog in the document.
func (d *Document) SetModal(dialog *html.Node, isModal bool) {
	d.modals = slices.DeleteFunc(d.modals, func(each *html.Node) bool { return each == dialog })
	if d.Version++; isModal {
		d.modals = append(d.modals, dialog)
	}
}

func (d *Document) dropDisconnectedModals() {
	d.modals = slices.DeleteFunc(d.modals, func(dialog *html.Node) bool { return !d.IsConnected(dialog) })
}

// isAutofocusCandidate reports whether a frame may give an element the focus for its autofocus attribute.
// In a dialog that is closed it cannot, and one that a script shows has seen to that itself.
func (d *Document) isAutofocusCandidate(element *html.Node) bool {
	if !HasAttribute(element, "autofocus") {
		return false
	}
	for each := element; each != nil; each = d.FlatParent(each) {
		if Is(each, atom.Dialog) && (!HasAttribute(each, "open") || d.Details(each).WasShown) {
			return false
		}
	}
	return true
}

// AutofocusCandidates lists those of the document.
func (d *Document) AutofocusCandidates() (candidates []*html.Node) {
	for element := range d.AllElements(d.Root) {
		if d.isAutofocusCandidate(element) {
			candidates = append(candidates, element)
		}
	}
	return candidates
}
