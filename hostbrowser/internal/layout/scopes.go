package layout

import (
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/css"
	"evloop/hostbrowser/internal/dom"
)

// sheet holds the rules of a style sheet, or of all those in one tree.
type sheet struct {
	rules  []rule
	unread []unreadRule
}

// reach says which elements a rule is for. https://drafts.csswg.org/css-scoping/#selectors
type reach int

const (
	ownTree reach = iota
	theHost
	slotted
)

type rule struct {
	reach reach
	// Each selector may be nil, and then matches anything: of the element, of its tree's host, and of its slot.
	selector, host, slot cascadia.Sel
	specificity          cascadia.Specificity
	declarations         []css.Declaration
}

func matches(selector cascadia.Sel, element *html.Node) bool {
	return selector == nil || selector.Match(element)
}

// parseRule takes one selector. It fails for one that cascadia cannot match even with :host and ::slotted taken out.
func parseRule(text string, isInShadow bool) (r rule, ok bool) {
	ok = true
	part := func(text string) cascadia.Sel {
		selector, err := cascadia.Parse(text)
		// cascadia takes a child of any fragment for the root.
		if err != nil || isInShadow && strings.Contains(text, ":root") {
			ok = false
			return nil
		}
		r.specificity = r.specificity.Add(selector.Specificity())
		return selector
	}
	if rest, isHost := strings.CutPrefix(text, ":host"); isHost && isInShadow {
		r.specificity = cascadia.Specificity{0, 1, 0}
		if argument, after, has := css.CutParentheses(rest); has {
			r.host, rest = part(argument), after
			ok = ok && len(css.Words(argument)) == 1
		}
		if rest == "" {
			r.reach = theHost
			return r, ok
		}
		if text = strings.TrimSpace(rest); text == rest {
			return r, false
		}
	}
	if slot, rest, isSlotted := strings.Cut(text, "::slotted"); isSlotted && isInShadow {
		argument, after, _ := css.CutParentheses(rest)
		if slot == "" || strings.ContainsAny(slot[len(slot)-1:], " \t\n>+~") {
			slot += "*"
		}
		r.reach, r.slot, r.selector = slotted, part(slot), part(argument)
		return r, ok && after == "" && len(css.Words(argument)) == 1
	}
	r.selector = part(text)
	return r, ok
}

// rulesFor returns the declarations that apply to an element, for each tree that has some, from the innermost tree outwards.
func (p *Page) rulesFor(element *html.Node) (byTree [][]css.Declaration) {
	collect := func(shadow *dom.Shadow, wanted reach, slot *html.Node) {
		var declarations []css.Declaration
		for _, each := range p.sheetOf(shadow).rules {
			if each.reach == wanted && matches(each.selector, element) && matches(each.slot, slot) && (shadow == nil || matches(each.host, shadow.Host)) {
				declarations = append(declarations, each.declarations...)
			}
		}
		byTree = append(byTree, declarations)
	}
	if slot := p.tree.AssignedSlot(element); slot != nil && !p.isSlot(element) {
		for ; slot != nil; slot = p.tree.AssignedSlot(slot) {
			collect(p.tree.ShadowAround(slot), slotted, slot)
		}
	}
	if shadow := p.tree.ShadowOf(element); shadow != nil {
		collect(shadow, theHost, nil)
	}
	slices.Reverse(byTree)
	collect(p.tree.ShadowAround(element), ownTree, nil)
	return byTree
}

// sheetOf takes nil for the document's own tree.
func (p *Page) sheetOf(shadow *dom.Shadow) *sheet {
	if p.sheets[shadow] == nil {
		p.sheets[shadow] = &sheet{}
	}
	return p.sheets[shadow]
}
