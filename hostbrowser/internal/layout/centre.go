package layout

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/lazy"
)

// decorative properties move nothing. The others of plainProperty are those of the box model, which is followed here.
var (
	decorative    = lazy.Regexp(`^(--|background|outline|text-decoration|transition)|color$|radius$|shadow$|^(cursor|opacity|user-select|pointer-events|font-(family|style|weight))$`)
	plainProperty = lazy.Regexp(`^((margin|padding)-(top|right|bottom|left)|border-(top|right|bottom|left)-(width|style)|width|height|box-sizing|display|font-size|text-align)$`)
)

// AtCentre tells where a click on the centre of an element lands: on the target, or else on one of its rivals, which
// are the descendants that only real layout could rule out.
func (p *Page) AtCentre(element *html.Node) (target *html.Node, rivals []*html.Node) {
	for _, each := range p.elementsFrom(element) {
		if each != element && p.isSolid(each) {
			rivals = append(rivals, each)
		}
	}
	if len(rivals) == 0 || !p.isPlain(element) {
		return element, rivals
	}
	content := p.contentOf(element)
	if len(content) == 1 && content[0] == rivals[0] && p.fills(element, content[0]) {
		return p.AtCentre(content[0])
	}
	if p.keepsCentreClear(element, content) {
		return element, nil
	}
	return element, rivals
}

// isSolid reports whether an element may have an area that takes a click.
func (p *Page) isSolid(element *html.Node) bool {
	if p.HasUnknownSheets || p.ReachIsUnread(element) {
		return !slices.Contains(neverShown, element.Data)
	}
	if !p.TakesPointer(element) || dom.Is(element, atom.Br) || dom.Is(element, atom.Option) || dom.Is(element, atom.Optgroup) {
		return false
	}
	return len(p.contentOf(element)) > 0 || slices.Contains(widgets, element.Data) || slices.Contains(styledByBrowser, element.Data) ||
		dom.Is(element, atom.Li) || element.Namespace != "" || p.mayHave(element, isGeometric)
}

func isGeometric(property string) bool { return !decorative().MatchString(property) }

// contentOf leaves out white space, comments and what is not displayed.
func (p *Page) contentOf(element *html.Node) []*html.Node {
	return slices.DeleteFunc(slices.Collect(p.tree.FlatChildren(element)), func(node *html.Node) bool {
		if node.Type == html.ElementNode {
			return p.displayOf(node) == "none"
		}
		return node.Type != html.TextNode || strings.TrimSpace(node.Data) == ""
	})
}

// isPlain reports whether an element and all below it are in normal flow, with no styles but those of the box model.
func (p *Page) isPlain(element *html.Node) bool {
	for _, each := range p.elementsFrom(element) {
		if !p.isInFlow(each) {
			return false
		}
	}
	return !p.isArranged(element)
}

func (p *Page) isInFlow(element *html.Node) bool {
	for name, value := range p.styleOf(element) {
		if isGeometric(name) && (!plainProperty().MatchString(name) || strings.HasPrefix(value, "-")) {
			return false
		}
	}
	isWidget := slices.Contains(widgets, element.Data) && !dom.Is(element, atom.Button) && !dom.Is(element, atom.Input)
	return slices.Contains([]string{"block", "inline", "inline-block", "none"}, p.displayOf(element)) && !isWidget && element.Namespace == "" &&
		!slices.Contains(styledByBrowser, element.Data) && !p.HasUnknownSheets && !p.mayGain(element, isGeometric)
}

func (s style) isEven(prefix, suffix string) bool {
	return s[prefix+"top"+suffix] == s[prefix+"bottom"+suffix] && s[prefix+"left"+suffix] == s[prefix+"right"+suffix]
}

func (s style) hasEvenEdges() bool {
	return s.isEven("padding-", "") && s.isEven("border-", "-width") && s.isEven("border-", "-style")
}

// fills reports whether an only child is at its parent's centre, and that is its own centre as far as its children go.
func (p *Page) fills(parent, child *html.Node) bool {
	outer, inner := p.styleOf(parent), p.styleOf(child)
	text := strings.TrimSpace(p.textOf(child))
	if !outer.hasEvenEdges() || !inner.isEven("margin-", "") || text == "" && !p.hasHeight(child) {
		return false
	}
	if p.displayOf(child) == "block" {
		return p.displayOf(parent) != "inline" && p.spans(parent, child)
	}
	isOneLine := len(text) <= lineLength/2 && !slices.ContainsFunc(p.elementsFrom(child), p.isBlock)
	if dom.Is(parent, atom.Button) { // It centres its content.
		return isOneLine && (outer["text-align"] == "" || outer["text-align"] == "center")
	}
	return isOneLine && !p.isBlock(parent) && outer["width"]+outer["height"] == "" && (p.displayOf(child) == "inline" || p.displayOf(parent) != "inline")
}

func (p *Page) isBlock(element *html.Node) bool {
	return element.Type == html.ElementNode && p.displayOf(element) == "block"
}

// hasHeight is for an element without text.
func (p *Page) hasHeight(element *html.Node) bool {
	s := p.styleOf(element)
	return p.isBlock(element) && (pixels(s["height"]) > 0 || s.edge("top") > 0 ||
		s["height"] == "" && slices.ContainsFunc(p.contentOf(element), p.hasHeight))
}

// spans is fills for a child that is a block.
func (p *Page) spans(parent, child *html.Node) bool {
	outer, inner := p.styleOf(parent), p.styleOf(child)
	isCentredAcross := inner["width"] == "" || inner["margin-left"] == "auto" || !p.isBlock(parent) && outer["width"] == ""
	if isCentredAcross && outer["height"] == "" {
		return true
	}
	// A child that covers the centre from a corner has a centre of its own, so it must have no elements to pass the click to.
	room, box := p.BoxOf(parent), p.BoxOf(child)
	return child.Data == "div" && inner["margin-top"] == "" && len(p.elementsFrom(child)) == 1 &&
		(isCentredAcross || inner["margin-left"] == "" && box.BorderWidth > room.Width/2+1) &&
		(outer["height"] == "" || box.BorderHeight > room.Height/2+1)
}

// Bounds in pixels for text in the default font, whose letters are 7 wide on average, and for a checkbox with its margins.
const (
	narrowLetter, wideLetter = 4.5, 10
	checkboxWidth            = 22
	buttonEdges              = 20
	// browserIndent bounds what a browser's own styles take from the width of a block's content.
	browserIndent = 50
)

// keepsCentreClear reports whether every child element plainly lies to one side of the centre.
func (p *Page) keepsCentreClear(element *html.Node, content []*html.Node) bool {
	s := p.styleOf(element)
	for each := range p.lineage(element) {
		if dom.HasAttribute(each, "dir") || dom.HasAttribute(each, "align") || dom.Is(each, atom.Center) || p.mayHave(each, among("direction", "text-align")) {
			return false
		}
	}
	if !s.hasEvenEdges() || p.isBlock(element) && dom.Is(element, atom.Button) {
		return false
	}
	if !p.isBlock(element) {
		return s["width"] == "" && !slices.ContainsFunc(content, p.isBlock) && p.hasTextAtCentre(content)
	}
	half, line := p.leastWidth(element)/2, 0.0
	for _, node := range content {
		reach := p.mostWidth(node)
		if p.isBlock(node) {
			line = 0
		} else {
			line += reach
			reach = line
		}
		if node.Type == html.ElementNode && !(reach < half) {
			return false
		}
	}
	return true
}

// hasTextAtCentre is for one line, in which text outweighs all that is before it or after it.
func (p *Page) hasTextAtCentre(line []*html.Node) bool {
	for i, node := range line {
		if node.Type == html.TextNode && len(node.Data) <= lineLength {
			if p.mostWidth(line[:i]...)+p.mostWidth(line[i+1:]...) < narrowLetter*float64(letters(node)) {
				return true
			}
		}
	}
	return false
}

func letters(text *html.Node) int { return len([]rune(strings.Join(strings.Fields(text.Data), " "))) }

// leastWidth is that of a block's content, or NaN.
func (p *Page) leastWidth(block *html.Node) float64 {
	if block.Type != html.ElementNode {
		return leastViewport
	}
	if width := p.BoxOf(block).Width; p.isBlock(block) && !math.IsNaN(width) {
		return width
	}
	s := p.styleOf(block)
	taken := s.edge("left") + s.edge("right") + pixels(s["margin-left"]) + pixels(s["margin-right"])
	switch {
	case !p.isBlock(block) || s["width"] != "" || p.mayHave(block, func(name string) bool { return isGeometric(name) && !plainProperty().MatchString(name) }):
		return math.NaN()
	case !slices.Contains([]string{"html", "div", "p", "li", "section", "main", "form"}, block.Data):
		taken += browserIndent
	}
	return p.leastWidth(p.boxParent(block)) - taken
}

// mostWidth bounds nodes that stand side by side, with their margins. It may be NaN.
func (p *Page) mostWidth(nodes ...*html.Node) (width float64) {
	for _, node := range nodes {
		if node.Type == html.TextNode {
			width += wideLetter * float64(len(strings.Join(strings.Fields(node.Data), " "))+1)
			for each := range p.lineage(p.tree.FlatParent(node)) {
				if p.mayHave(each, among("font", "font-size", "letter-spacing")) || slices.Contains([]string{"h1", "h2", "h3"}, each.Data) {
					return math.NaN()
				}
			}
			continue
		}
		s := p.styleOf(node)
		width += pixels(s["margin-left"]) + pixels(s["margin-right"])
		switch kind := typeOf(node); {
		case p.isBlock(node) || s["width"] != "":
			width += p.BoxOf(node).BorderWidth
		case dom.Is(node, atom.Input) && (kind == "checkbox" || kind == "radio"):
			width += checkboxWidth
		case dom.Is(node, atom.Input):
			return math.NaN()
		case dom.Is(node, atom.Button):
			width += buttonEdges
			fallthrough
		default:
			width += s.edge("left") + s.edge("right") + p.mostWidth(p.contentOf(node)...)
		}
	}
	return width
}
