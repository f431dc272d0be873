package dom

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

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
