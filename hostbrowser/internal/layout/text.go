package layout

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/dom"
)

var (
	neverShown = strings.Fields("head title meta link script style template noscript datalist")
	blocks     = strings.Fields(`html body address article aside blockquote dd details dialog div dl dt fieldset figcaption figure
		footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary ul`)
	// widgets have boxes whose size their content or the browser decides.
	widgets = strings.Fields(`button canvas embed iframe img input meter object option progress select svg textarea video audio
		table caption thead tbody tfoot tr td th br`)
)

func typeOf(input *html.Node) string {
	kind, _ := dom.Attribute(input, "type")
	return strings.ToLower(kind)
}

func (p *Page) displayOf(element *html.Node) string {
	switch declared := p.styleOf(element)["display"]; {
	case element.Data == "input" && typeOf(element) == "hidden":
		return "none"
	case declared != "":
		return declared
	case has(element, "hidden"), has(element, "popover"), slices.Contains(neverShown, element.Data),
		element.Data == "dialog" && !has(element, "open"), element.Data == "audio" && !has(element, "controls"):
		return "none"
	case slices.Contains(blocks, element.Data):
		return "block"
	case slices.Contains(widgets, element.Data):
		return "inline-block"
	}
	return "inline"
}

// VisibleText returns the text that shows, with a line for each run of it that stands apart.
func (p *Page) VisibleText() (lines []string) {
	var line strings.Builder
	endLine := func() {
		if words := strings.Fields(line.String()); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
		line.Reset()
	}
	var visit func(parent *html.Node, isVisible bool)
	visit = func(parent *html.Node, isVisible bool) {
		for node := range parent.ChildNodes() {
			if node.Type == html.TextNode && isVisible {
				line.WriteString(node.Data)
			}
			if node.Type != html.ElementNode {
				continue
			}
			display, s := p.displayOf(node), p.styleOf(node)
			if display == "none" || s["opacity"] == "0" {
				continue
			}
			if display != "inline" {
				endLine()
			}
			visit(node, s["visibility"] == "visible" || isVisible && s["visibility"] == "")
			if display != "inline" {
				endLine()
			}
		}
	}
	visit(p.root, true)
	endLine()
	return lines
}
