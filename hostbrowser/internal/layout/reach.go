package layout

import (
	"iter"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/hostbrowser/internal/css"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/lazy"
)

// showOwnContent are the elements whose children are a fallback, which browsers do not show.
var showOwnContent = strings.Fields("audio video progress meter")

// lineage yields an element and those above it. Like all here, it goes by the flat tree, which is the one that is rendered.
func (p *Page) lineage(element *html.Node) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		for element != nil && element.Type == html.ElementNode && yield(element) {
			element = p.tree.FlatParent(element)
		}
	}
}

// elementsFrom lists a node, if it is an element, and the elements below it.
func (p *Page) elementsFrom(node *html.Node) (elements []*html.Node) {
	var visit func(*html.Node)
	visit = func(each *html.Node) {
		if each.Type == html.ElementNode {
			elements = append(elements, each)
		}
		for child := range p.tree.FlatChildren(each) {
			visit(child)
		}
	}
	visit(node)
	return elements
}

// textOf is all the text below a node, whether it shows or not, but for that of scripts and style sheets.
func (p *Page) textOf(node *html.Node) string {
	if dom.IsProse(node) {
		return node.Data
	}
	var text strings.Builder
	for child := range p.tree.FlatChildren(node) {
		text.WriteString(p.textOf(child))
	}
	return text.String()
}

func (p *Page) isSlot(node *html.Node) bool {
	return dom.Is(node, atom.Slot) && p.tree.ShadowAround(node) != nil
}

// inherited is the value of a property that children take from their parents, or "".
func (p *Page) inherited(element *html.Node, property string) string {
	for each := range p.lineage(element) {
		if value := p.styleOf(each)[property]; value != "" && value != "inherit" && value != "unset" {
			return value
		}
	}
	return ""
}

// IsSummary reports whether an element is the one that opens and closes its <details>.
func IsSummary(element *html.Node) bool {
	for before := element.PrevSibling; before != nil; before = before.PrevSibling {
		if dom.Is(before, atom.Summary) {
			return false
		}
	}
	return dom.Is(element, atom.Summary) && dom.Is(element.Parent, atom.Details)
}

func isFolded(parent, child *html.Node) bool {
	return dom.Is(parent, atom.Details) && !dom.HasAttribute(parent, "open") && !IsSummary(child)
}

// IsInReach reports whether the user could get at an element: it has a box, shows, and is neither inert nor behind a modal dialog.
func (p *Page) IsInReach(element *html.Node) bool {
	visibility := p.inherited(element, "visibility")
	if !p.IsRendered(element) || p.displayOf(element) == "contents" || visibility == "hidden" || visibility == "collapse" {
		return false
	}
	modals := p.tree.Modals()
	for each := range p.lineage(element) {
		parent := p.tree.FlatParent(each)
		if dom.HasAttribute(each, "inert") || isFolded(parent, each) || p.styleOf(parent)["content-visibility"] == "hidden" || slices.Contains(showOwnContent, parent.Data) {
			return false
		}
		if len(modals) > 0 && each == modals[len(modals)-1] {
			return true
		}
	}
	return len(modals) == 0
}

// ReachIsUnread reports whether a rule that applies only at times may overturn IsInReach.
func (p *Page) ReachIsUnread(element *html.Node) bool {
	for each := range p.lineage(element) {
		if p.mayGain(each, among("display", "visibility", "content-visibility")) {
			return true
		}
	}
	return false
}

// MayScroll reports whether an element has scroll bars if its content is too large.
func (p *Page) MayScroll(element *html.Node) bool {
	s := p.styleOf(element)
	overflow := s["overflow"] + s["overflow-x"] + s["overflow-y"]
	return !dom.Is(element, atom.Html) && !dom.Is(element, atom.Body) && (strings.Contains(overflow, "auto") || strings.Contains(overflow, "scroll"))
}

// TakesPointer reports whether a click on an element's box goes to it.
func (p *Page) TakesPointer(element *html.Node) bool {
	return p.IsInReach(element) && p.inherited(element, "pointer-events") != "none"
}

// unreadRule is one that applies only at times, such as under @media or :hover. A nil selector may match anything.
type unreadRule struct {
	selector   cascadia.Sel
	properties []string
}

// always is a pseudo-class that matches every element.
const always = ":not(:not(*))"

var conditional = lazy.Regexp(`^@(media|supports|layer|container)\b[^;]*$`)

// propertiesIn names what the body of a rule sets, with the rules that are nested in it.
func propertiesIn(body string) (properties []string) {
	nested, own := css.Rules(body)
	for _, each := range nested {
		own += ";" + each.Prelude
		properties = append(properties, propertiesIn(each.Body)...)
	}
	for _, each := range css.Declarations(own) {
		properties = append(properties, each.Name)
	}
	return properties
}

func (p *Page) addUnreadRule(s *sheet, given css.Rule) {
	p.HasUnreadStyles = true
	selectors := given.Prelude
	nested, _ := css.Rules(given.Body)
	switch {
	case conditional().MatchString(selectors):
		for _, each := range nested {
			p.addUnreadRule(s, each)
		}
		return
	case strings.Contains(selectors, "@import"):
		p.HasUnknownSheets = true
	case strings.HasPrefix(selectors, "@font-face"), strings.HasPrefix(selectors, "@keyframes"):
		return
	}
	properties := propertiesIn(given.Body)
	group, err := cascadia.ParseGroupWithPseudoElements(userAction().ReplaceAllString(selectors, always))
	if err != nil || nested != nil || strings.Contains(selectors, ":not(") {
		s.unread = append(s.unread, unreadRule{nil, properties})
		return
	}
	for _, selector := range group {
		if selector.PseudoElement() == "" {
			s.unread = append(s.unread, unreadRule{selector, properties})
		} else if slices.Contains(properties, "content") { // Its other properties are not the element's.
			s.unread = append(s.unread, unreadRule{selector, []string{"content"}})
		}
	}
}

// mayGain reports whether an unread rule may give an element a property that matters.
func (p *Page) mayGain(element *html.Node, matters func(property string) bool) bool {
	if !p.HasUnreadStyles {
		return false
	}
	own := p.tree.ShadowAround(element)
	mayApply := func(shadow *dom.Shadow) bool {
		return slices.ContainsFunc(p.sheetOf(shadow).unread, func(each unreadRule) bool {
			return slices.ContainsFunc(each.properties, matters) && (each.selector == nil || shadow == own && each.selector.Match(element))
		})
	}
	// A selector that was not understood may reach a host, what is slotted, or a part.
	for each := range p.lineage(element) {
		if shadow := p.tree.ShadowOf(each); shadow != nil && mayApply(shadow) {
			return true
		}
	}
	return mayApply(nil)
}

// mayHave is mayGain for the element's known styles too.
func (p *Page) mayHave(element *html.Node, matters func(property string) bool) bool {
	return p.styleOf(element).has(matters) || p.mayGain(element, matters)
}

func among(names ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(names, name) }
}
