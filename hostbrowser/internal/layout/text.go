package layout

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/lazy"
)

var (
	neverShown = strings.Fields("head title meta link script style template noscript datalist")
	blocks     = strings.Fields(`html body address article aside blockquote dd details dialog div dl dt fieldset figcaption figure
		footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary ul`)
	// widgets have boxes whose size their content or the browser decides.
	widgets = strings.Fields(`button canvas embed iframe img input meter object option progress select svg textarea video audio
		table caption thead tbody tfoot tr td th br`)
)

func typeOf(input *html.Node) string { return strings.ToLower(dom.Attribute(input, "type")) }

func (p *Page) displayOf(element *html.Node) string {
	switch declared := p.styleOf(element)["display"]; {
	case element.Data == "input" && typeOf(element) == "hidden":
		return "none"
	case declared != "":
		return declared
	case dom.HasAttribute(element, "hidden"), dom.HasAttribute(element, "popover"), slices.Contains(neverShown, element.Data),
		element.Data == "dialog" && !dom.HasAttribute(element, "open"), element.Data == "audio" && !dom.HasAttribute(element, "controls"):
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
		for node := range p.tree.FlatChildren(parent) {
			if isFolded(parent, node) {
				continue
			}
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
	visit(p.tree.Root, true)
	endLine()
	return lines
}

var (
	errStyledText   = errors.New("innerText under these styles")
	errComposedText = errors.New("innerText around a shadow tree or a slot")
	changesText     = among("text-transform", "white-space", "white-space-collapse", "visibility", "content-visibility")
	// irregular elements have rules of their own for their text.
	irregular = strings.Fields("table tr td th select details textarea")

	spaces       = lazy.Regexp(`[\t\n\r ]+`)
	spacesAtEdge = lazy.Regexp(`(?m)^ +| +$`)
)

// keptSpace stands for a space that does not collapse. The parser lets no text have it.
const keptSpace = "\x00"

// InnerText fails with the name of what it would need to know.
// https://html.spec.whatwg.org/multipage/dom.html#rendered-text-collection-steps
func (p *Page) InnerText(element *html.Node) (string, error) {
	if !p.IsRendered(element) {
		return dom.Text(element), nil
	}
	keepsSpaces := false
	for each := range p.lineage(element) {
		if p.HasUnknownSheets || p.mayHave(each, changesText) || p.mayGain(each, among("display")) {
			return "", errStyledText
		}
		keepsSpaces = keepsSpaces || dom.Is(each, atom.Pre)
	}
	c := textCollector{page: p}
	err := c.addChildren(element, keepsSpaces)
	return strings.ReplaceAll(spacesAtEdge().ReplaceAllString(c.text.String(), ""), keptSpace, " "), err
}

type textCollector struct {
	page *Page
	text strings.Builder
	// breaks is how many line breaks the blocks since the last text ask for.
	breaks int
}

func (c *textCollector) add(piece string) {
	if c.breaks > 0 || c.text.Len() == 0 || strings.HasSuffix(c.text.String(), " ") {
		piece = strings.TrimPrefix(piece, " ")
	}
	if piece == "" {
		return
	}
	if c.text.Len() > 0 {
		c.text.WriteString(strings.Repeat("\n", c.breaks))
	}
	c.text.WriteString(piece)
	c.breaks = 0
}

func (c *textCollector) addChildren(parent *html.Node, keepsSpaces bool) error {
	if c.page.tree.ShadowOf(parent) != nil || c.page.isSlot(parent) {
		return errComposedText
	}
	for node := range parent.ChildNodes() {
		switch {
		case node.Type == html.TextNode && keepsSpaces:
			c.add(strings.ReplaceAll(node.Data, " ", keptSpace))
		case node.Type == html.TextNode:
			c.add(spaces().ReplaceAllString(node.Data, " "))
		case node.Type == html.ElementNode:
			if err := c.addElement(node, keepsSpaces); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *textCollector) addElement(element *html.Node, keepsSpaces bool) error {
	display := c.page.displayOf(element)
	switch {
	case c.page.mayGain(element, among("display")):
		return errStyledText
	case display == "none":
		return nil
	case c.page.mayHave(element, changesText) || c.page.mayHave(element, among("display", "float", "position")) || c.page.isArranged(element):
		return errStyledText
	case slices.Contains(irregular, element.Data):
		return fmt.Errorf("innerText around this <%s>", element.Data)
	case dom.Is(element, atom.Br):
		c.add("\n")
		return nil
	}
	breaks := 0
	if dom.Is(element, atom.P) {
		breaks = 2
	} else if display == "block" {
		breaks = 1
	}
	c.breaks = max(c.breaks, breaks)
	err := c.addChildren(element, keepsSpaces || dom.Is(element, atom.Pre))
	c.breaks = max(c.breaks, breaks)
	return err
}
