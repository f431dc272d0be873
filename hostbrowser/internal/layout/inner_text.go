package layout

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/hostbrowser/internal/dom"
)

var (
	errStyledText = errors.New("innerText under these styles")
	changesText   = among("text-transform", "white-space", "white-space-collapse", "visibility", "content-visibility")
	// irregular elements have rules of their own for their text.
	irregular = strings.Fields("table tr td th select details textarea")

	spaces       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\t\n\r ]+`) })
	spacesAtEdge = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^ +| +$`) })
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
	for each := range lineage(element) {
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
