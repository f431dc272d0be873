package layout

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/lazy"
)

// Box is an element's size in pixels. A length that needs real layout is NaN.
type Box struct {
	// Left and Top are the padding, where the content begins.
	Left, Top                                float64
	Width, Height, BorderWidth, BorderHeight float64
	// Basis stands for all that the unknown lengths depend on: while it stays the same, so do they.
	Basis string
}

var (
	// resizing are the properties by which a stated width or height may not hold, or may change by itself.
	resizing = lazy.Regexp(`^((min|max)-|(inline|block)-size|padding-(inline|block)|aspect-ratio|zoom|writing-mode|overflow|all$)`)
	moving   = lazy.Regexp(`^(transition|animation)`)
	// placing are those that may put a box anywhere.
	placing = lazy.Regexp(`^(position|transform|translate|scale|rotate|clip|font$|font-size|line-height|gap|margin-(inline|block))`)
	// styledByBrowser have padding or borders of their own.
	styledByBrowser = strings.Fields("ul ol fieldset legend dialog hr")
)

// pixels reads a length, which is 0 if it is not declared.
func pixels(value string) float64 {
	if value == "" || value == "0" {
		return 0
	}
	if number, ok := strings.CutSuffix(value, "px"); ok {
		if length, err := strconv.ParseFloat(number, 64); err == nil && length == math.Trunc(length) {
			return length
		}
	}
	return math.NaN() // Browsers round fractions each in their own way.
}

func (s style) has(matters func(property string) bool) bool {
	for name := range s {
		if matters(name) {
			return true
		}
	}
	return false
}

// edge is the padding and the border of one side.
func (s style) edge(side string) float64 {
	padding := pixels(s["padding-"+side])
	if line := s["border-"+side+"-style"]; line == "" || line == "none" || line == "hidden" {
		return padding
	}
	return padding + pixels(cmp.Or(s["border-"+side+"-width"], "3px"))
}

// IsRendered reports whether an element has a box.
func (p *Page) IsRendered(element *html.Node) bool {
	for ; element != nil && element.Type == html.ElementNode; element = p.tree.FlatParent(element) {
		if p.displayOf(element) == "none" {
			return false
		}
	}
	return element == p.tree.Root
}

// MayMove reports whether an element's size may change with no change to the document.
func (p *Page) MayMove(element *html.Node) bool {
	return p.IsRendered(element) && (p.HasUnreadStyles || p.styleOf(element).has(moving().MatchString))
}

// BoxOf is all zeros for an element that is inline or is not rendered, as a resize observer has it.
func (p *Page) BoxOf(element *html.Node) Box {
	if !p.IsRendered(element) || p.displayOf(element) == "inline" && !p.isTakenOutOfLine(element) {
		return Box{}
	}
	s, unknown := p.styleOf(element), math.NaN()
	across, down := s.edge("left")+s.edge("right"), s.edge("top")+s.edge("bottom")
	length := func(name string, edges float64) float64 {
		if s["box-sizing"] == "border-box" {
			return max(pixels(cmp.Or(s[name], "auto"))-edges, 0)
		}
		return pixels(cmp.Or(s[name], "auto"))
	}
	box := Box{Left: pixels(s["padding-left"]), Top: pixels(s["padding-top"]), Width: length("width", across), Height: length("height", down)}
	if s["height"] == "" && element.FirstChild == nil && p.tree.ShadowOf(element) == nil && !p.isSlot(element) && element.Data != "body" {
		box.Height = 0
	}
	if s.has(resizing().MatchString) || p.isArranged(element) || strings.Contains(s["display"], "table") || s["display"] == "contents" ||
		slices.Contains(widgets, element.Data) || slices.Contains(styledByBrowser, element.Data) {
		box = Box{Left: unknown, Top: unknown, Width: unknown, Height: unknown}
	}
	box.BorderWidth, box.BorderHeight = box.Width+across, box.Height+down
	if math.IsNaN(box.BorderWidth + box.BorderHeight) {
		box.Basis = p.basisOf(element, math.IsNaN(box.Height) || p.displayOf(element) != "block" || p.isTakenOutOfLine(element))
	}
	return box
}

// boxParent passes over slots, which have no box unless they are given one. The element must be rendered.
func (p *Page) boxParent(element *html.Node) *html.Node {
	parent := p.tree.FlatParent(element)
	for p.isSlot(parent) && p.styleOf(parent)["display"] == "" {
		parent = p.tree.FlatParent(parent)
	}
	return parent
}

// isArranged reports whether the parent is a flex or grid container.
func (p *Page) isArranged(element *html.Node) bool {
	display := p.styleOf(p.boxParent(element))["display"]
	return strings.HasSuffix(display, "flex") || strings.HasSuffix(display, "grid")
}

func (p *Page) isTakenOutOfLine(element *html.Node) bool {
	s := p.styleOf(element)
	return p.isArranged(element) || s["float"] != "" || s["position"] == "absolute" || s["position"] == "fixed"
}

func (p *Page) basisOf(element *html.Node, fitsContent bool) string {
	var basis strings.Builder
	content := element
	for each := element; each != p.tree.Root; each = p.tree.FlatParent(each) {
		s := maps.Clone(p.styleOf(each))
		maps.DeleteFunc(s, func(name, _ string) bool {
			return strings.HasSuffix(name, "color") || strings.HasPrefix(name, "background") || !fitsContent && name == "height"
		})
		fmt.Fprint(&basis, each.Data, s)
		if p.isArranged(each) {
			content, fitsContent = p.boxParent(each), true
		}
	}
	if fitsContent {
		p.writeContent(&basis, content)
	}
	return basis.String()
}

func (p *Page) writeContent(basis *strings.Builder, parent *html.Node) {
	for node := range p.tree.FlatChildren(parent) {
		fmt.Fprint(basis, node.Data, node.Attr, p.styleOf(node))
		p.writeContent(basis, node)
	}
}

// The least window in which a page is taken to be shown, and generous sizes for what has no stated one.
const (
	leastViewport = 560
	lineHeight    = 40
	lineLength    = 60
)

// FitsViewport reports whether the whole page is plainly so small that all of it is in view.
func (p *Page) FitsViewport() bool {
	height := 0.0
	for _, line := range p.VisibleText() {
		height += float64(lineHeight * (1 + len(line)/lineLength))
	}
	for _, element := range p.elementsFrom(p.tree.Root) {
		if !p.IsRendered(element) {
			continue
		}
		s := p.styleOf(element)
		if s.has(resizing().MatchString) || s.has(placing().MatchString) || s.has(moving().MatchString) || element.Data != "button" && slices.Contains(widgets, element.Data) {
			return false
		}
		width := pixels(s["width"])
		for i, side := range sides {
			margin := pixels(s["margin-"+side])
			if margin < 0 {
				return false
			}
			if i%2 == 0 {
				height += margin + s.edge(side)
			} else {
				width += margin + s.edge(side)
			}
		}
		if height += pixels(s["height"]); math.IsNaN(width) || width > leastViewport {
			return false
		}
	}
	return height <= leastViewport && !p.HasUnreadStyles
}
