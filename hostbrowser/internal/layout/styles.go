// Package layout tells what can be known of a page's looks without laying it out: which text shows, and the sizes
// that styles state in pixels. It says so where an answer would need real layout.
package layout

import (
	"maps"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/hostbrowser/internal/css"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/lazy"
)

// Page is a document at one moment.
type Page struct {
	root   *html.Node
	rules  []rule
	unread []unreadRule
	// HasUnreadStyles is set if a style sheet is missing, or has more than plain rules.
	HasUnreadStyles bool
	// HasUnknownSheets is set if one is missing.
	HasUnknownSheets bool
	// HasMotion is set if any style may have a transition or an animation.
	HasMotion bool
	// Elements is how many the document has.
	Elements int

	styles map[*html.Node]style
}

type rule struct {
	selector     cascadia.Sel
	declarations []css.Declaration
}

// style holds declared values by property. The shorthands of the box model are spread over their sides.
type style map[string]string

var (
	userAction  = lazy.Regexp(`:(hover|active|focus(-visible|-within)?|visited|checked)`)
	motion      = lazy.Regexp(`(?i)transition|animation|@import|\\[\w\s-]*:`)
	borderStyle = lazy.Regexp(`^(none|hidden|dotted|dashed|solid|double|groove|ridge|inset|outset)$`)
	borderWidth = lazy.Regexp(`^([.\d]+[a-z]*|thin|medium|thick|(calc|var)\(.*)$`)
	sides       = [4]string{"top", "right", "bottom", "left"}
)

// New reads a document's style sheets. The function gives the text of a link's, if it is a sheet that is known.
func New(root *html.Node, linked func(link *html.Node) (text string, isUnknown bool)) *Page {
	p := &Page{root: root, styles: map[*html.Node]style{}}
	for element := range dom.Elements(root) {
		p.HasMotion = p.HasMotion || hasMotion(dom.Attribute(element, "style"))
		if p.Elements++; dom.Is(element, atom.Style) {
			p.addSheet(element, dom.Text(element))
		} else if dom.Is(element, atom.Link) {
			text, isUnknown := linked(element)
			p.addSheet(element, text)
			p.HasUnknownSheets = p.HasUnknownSheets || isUnknown
		}
	}
	p.HasUnreadStyles, p.HasMotion = p.HasUnreadStyles || p.HasUnknownSheets, p.HasMotion || p.HasUnknownSheets
	slices.SortStableFunc(p.rules, func(a, b rule) int {
		x, y := a.selector.Specificity(), b.selector.Specificity()
		return slices.Compare(x[:], y[:])
	})
	return p
}

// hasMotion also takes an escape in a name for one.
func hasMotion(styles string) bool { return styles != "" && motion().MatchString(styles) }

func (p *Page) addSheet(owner *html.Node, text string) {
	p.HasMotion = p.HasMotion || hasMotion(text)
	add := p.addRule
	if media := dom.Attribute(owner, "media"); media != "" && media != "all" && media != "screen" {
		add = p.addUnreadRule
	}
	rules, rest := css.Rules(text)
	for _, each := range rules {
		add(each)
	}
	p.HasUnreadStyles = p.HasUnreadStyles || rest != ""
	p.HasUnknownSheets = p.HasUnknownSheets || strings.Contains(rest, "@import")
}

func (p *Page) addRule(given css.Rule) {
	group, err := cascadia.ParseGroup(given.Prelude)
	if nested, _ := css.Rules(given.Body); err != nil || nested != nil || userAction().MatchString(given.Prelude) {
		p.addUnreadRule(given)
		return
	}
	declarations := css.Declarations(given.Body)
	for _, selector := range group {
		p.rules = append(p.rules, rule{selector, declarations})
	}
}

func (p *Page) styleOf(element *html.Node) style {
	if len(p.rules) == 0 && len(element.Attr) == 0 || element.Type != html.ElementNode {
		return nil
	}
	if known := p.styles[element]; known != nil {
		return known
	}
	s, important := style{}, style{}
	apply := func(declarations []css.Declaration) {
		for _, each := range declarations {
			if value := strings.ToLower(each.Value); each.IsImportant {
				important.set(each.Name, value)
			} else {
				s.set(each.Name, value)
			}
		}
	}
	for _, each := range p.rules {
		if each.selector.Match(element) {
			apply(each.declarations)
		}
	}
	apply(css.Declarations(dom.Attribute(element, "style")))
	maps.Copy(s, important)
	p.styles[element] = s
	return s
}

func (s style) set(name, value string) {
	words := css.Words(value)
	if len(words) == 0 {
		return
	}
	side, isBorder := strings.CutPrefix(name, "border-")
	switch {
	case name == "margin", name == "padding":
		s.spread(name+"-", "", words)
	case name == "border-width", name == "border-style":
		s.spread("border-", "-"+side, words)
	case name == "border":
		for _, each := range sides {
			s.set("border-"+each, value)
		}
	case isBorder && slices.Contains(sides[:], side):
		s[name+"-width"], s[name+"-style"] = "3px", "none"
		for _, word := range words {
			if borderStyle().MatchString(word) {
				s[name+"-style"] = word
			} else if borderWidth().MatchString(word) {
				s[name+"-width"] = word
			}
		}
	default:
		s[name] = value
	}
}

// spread gives one to four values to the four sides.
func (s style) spread(prefix, suffix string, words []string) {
	for i, index := range [...][4]int{{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}}[min(len(words), 4)-1] {
		s[prefix+sides[i]+suffix] = words[index]
	}
}
