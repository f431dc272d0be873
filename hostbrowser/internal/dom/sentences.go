package dom

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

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

// Describe names a node for the reader, as in "#status" or "<li>".
func Describe(node *html.Node) string {
	switch node.Type { //nolint:exhaustive // The other types are the parser's own.
	case html.ElementNode:
		if id, _ := Attribute(node, "id"); id != "" {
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

func describeText(parent *html.Node) string {
	return Describe(parent) + " reads " + Quote(Text(parent))
}

func describeSplice(change Mutation) string {
	parent := Describe(change.Target)
	isWhole := change.Previous == nil && change.Next == nil
	switch {
	case len(change.Added) == 0 && isWhole:
		return parent + " is emptied"
	case len(change.Added) == 0:
		return parent + " loses " + describeNodes(change.Removed)
	case isWhole && len(change.Added) == 1 && change.Added[0].Type == html.TextNode:
		return describeText(change.Target)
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
