package dom

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	voidElements    = strings.Fields("area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr")
	rawTextElements = strings.Fields("style script xmp iframe noembed noframes plaintext noscript")

	textEscaper      = strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;")
	attributeEscaper = strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
)

// ParseFragment parses markup as the content of an element. Its scripts will not run.
func (d *Document) ParseFragment(context *html.Node, markup string) (*html.Node, error) {
	nodes, err := html.ParseFragment(strings.NewReader(markup), &html.Node{
		Type: html.ElementNode, Data: context.Data, DataAtom: atom.Lookup([]byte(context.Data)), Namespace: context.Namespace,
	})
	fragment := NewFragment()
	for _, node := range nodes {
		fragment.AppendChild(node)
	}
	for _, element := range slices.Collect(Elements(fragment)) {
		if Is(element, atom.Script) {
			d.Details(element).AlreadyStarted = true
		}
		for Is(element, atom.Template) && element.FirstChild != nil {
			child := element.FirstChild
			element.RemoveChild(child)
			d.Content(element).AppendChild(child)
		}
	}
	return fragment, err
}

// Clone is https://dom.spec.whatwg.org/#concept-node-clone
func (d *Document) Clone(node *html.Node, deep bool) *html.Node {
	clone := &html.Node{Type: node.Type, Data: node.Data, DataAtom: node.DataAtom, Namespace: node.Namespace, Attr: slices.Clone(node.Attr)}
	if details := d.details[node]; details != nil {
		d.details[clone] = &Details{Line: details.Line, AlreadyStarted: details.AlreadyStarted, GuessedStyle: details.GuessedStyle}
	}
	if deep {
		for child := range d.Content(node).ChildNodes() {
			d.Content(clone).AppendChild(d.Clone(child, true))
		}
	}
	return clone
}

// InnerHTML is https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
// html.Render writes void elements and quotes otherwise than browsers do.
func (d *Document) InnerHTML(node *html.Node) string {
	var out strings.Builder
	d.writeChildren(&out, node)
	return out.String()
}

// OuterHTML is InnerHTML with the node itself.
func (d *Document) OuterHTML(node *html.Node) string {
	var out strings.Builder
	d.write(&out, node)
	return out.String()
}

func (d *Document) writeChildren(out *strings.Builder, node *html.Node) {
	if !isAmong(node, voidElements) {
		for child := range d.Content(node).ChildNodes() {
			d.write(out, child)
		}
	}
}

func (d *Document) write(out *strings.Builder, node *html.Node) {
	switch {
	case node.Type == html.TextNode && isAmong(node.Parent, rawTextElements):
		out.WriteString(node.Data)
	case node.Type == html.TextNode:
		out.WriteString(textEscaper.Replace(node.Data))
	case node.Type == html.CommentNode:
		out.WriteString("<!--" + node.Data + "-->")
	case node.Type == html.DoctypeNode:
		out.WriteString("<!DOCTYPE " + node.Data + ">")
	case node.Type == html.ElementNode:
		out.WriteString("<" + node.Data)
		for _, attribute := range node.Attr {
			out.WriteString(" " + AttributeName(attribute) + `="` + attributeEscaper.Replace(attribute.Val) + `"`)
		}
		out.WriteString(">")
		if d.writeChildren(out, node); !isAmong(node, voidElements) {
			out.WriteString("</" + node.Data + ">")
		}
	default:
		d.writeChildren(out, node)
	}
}

func isAmong(node *html.Node, names []string) bool {
	return node != nil && node.Type == html.ElementNode && node.Namespace == "" && slices.Contains(names, node.Data)
}
