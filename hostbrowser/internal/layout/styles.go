// Package layout tells what can be known of a page's looks without laying it out: which text shows, and the sizes
// that styles state in pixels. It says so where an answer would need real layout.
package layout

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/hostbrowser/internal/css"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/lazy"
)

// Page is a document at one moment.
type Page struct {
	tree *dom.Document
	// sheets has all the rules of each tree, and nil stands for the document's own.
	sheets   map[*dom.Shadow]*sheet
	parsed   map[sheetSource]*sheet
	hasRules bool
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

type sheetSource struct {
	text                      string
	isConditional, isInShadow bool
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

// New reads a document's style sheets, and those of its shadow trees.
func New(tree *dom.Document) *Page {
	p := &Page{tree: tree, sheets: map[*dom.Shadow]*sheet{}, parsed: map[sheetSource]*sheet{}, styles: map[*html.Node]style{}}
	p.readTree(tree.Root)
	p.HasUnreadStyles, p.HasMotion = p.HasUnreadStyles || p.HasUnknownSheets, p.HasMotion || p.HasUnknownSheets
	return p
}

func (p *Page) readTree(root *html.Node) {
	shadow := p.tree.ShadowAround(root)
	all := p.sheetOf(shadow)
	add := func(text, media string) {
		given := p.parse(sheetSource{text, media != "" && media != "all" && media != "screen", shadow != nil})
		all.rules, all.unread = append(all.rules, given.rules...), append(all.unread, given.unread...)
	}
	for element := range dom.Elements(root) {
		p.HasMotion = p.HasMotion || hasMotion(dom.Attribute(element, "style"))
		if p.Elements++; dom.Is(element, atom.Style) {
			add(dom.ChildText(element), dom.Attribute(element, "media"))
		} else if dom.Is(element, atom.Link) {
			add(p.tree.Details(element).Sheet, dom.Attribute(element, "media"))
			p.HasUnknownSheets = p.HasUnknownSheets || p.tree.Details(element).SheetIsUnknown
		} else if inner := p.tree.ShadowOf(element); inner != nil {
			p.readTree(inner.Root)
		}
	}
	for _, text := range p.tree.Details(root).AdoptedSheets {
		add(text, "")
	}
	p.hasRules = p.hasRules || len(all.rules) > 0
	slices.SortStableFunc(all.rules, func(a, b rule) int { return slices.Compare(a.specificity[:], b.specificity[:]) })
}

// hasMotion also takes an escape in a name for one.
func hasMotion(styles string) bool { return styles != "" && motion().MatchString(styles) }

// parse reads each source once, since every instance of a component has the same.
func (p *Page) parse(source sheetSource) *sheet {
	if known := p.parsed[source]; known != nil {
		return known
	}
	s := &sheet{}
	rules, rest := css.Rules(source.text)
	for _, each := range rules {
		if source.isConditional || !s.addRule(each, source.isInShadow) {
			p.addUnreadRule(s, each)
		}
	}
	p.HasMotion = p.HasMotion || hasMotion(source.text)
	p.HasUnreadStyles = p.HasUnreadStyles || rest != ""
	p.HasUnknownSheets = p.HasUnknownSheets || strings.Contains(rest, "@import")
	p.parsed[source] = s
	return s
}

// addRule reports whether the rule is a plain one.
func (s *sheet) addRule(given css.Rule, isInShadow bool) bool {
	if nested, _ := css.Rules(given.Body); nested != nil || userAction().MatchString(given.Prelude) {
		return false
	}
	var rules []rule
	declarations := css.Declarations(given.Body)
	for _, selector := range css.Selectors(given.Prelude) {
		if isInShadow && strings.HasPrefix(selector, ":root") {
			continue
		}
		r, ok := parseRule(selector, isInShadow)
		if !ok {
			return false
		}
		r.declarations = declarations
		rules = append(rules, r)
	}
	s.rules = append(s.rules, rules...)
	return true
}

// styleOf lets an outer tree's declarations win, unless an inner tree's are important.
func (p *Page) styleOf(element *html.Node) style {
	if !p.hasRules && len(element.Attr) == 0 || element.Type != html.ElementNode {
		return nil
	}
	if known := p.styles[element]; known != nil {
		return known
	}
	s, byTree := style{}, p.rulesFor(element)
	own := &byTree[len(byTree)-1]
	*own = append(*own, css.Declarations(dom.Attribute(element, "style"))...)
	for _, isImportant := range []bool{false, true} {
		for _, each := range slices.Concat(byTree...) {
			if each.IsImportant == isImportant {
				s.set(each.Name, strings.ToLower(each.Value))
			}
		}
		slices.Reverse(byTree)
	}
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
