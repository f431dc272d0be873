package layout

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

// unreadRule is one that applies only at times, such as under @media or :hover. A nil selector may match anything.
type unreadRule struct {
	selector   cascadia.Sel
	properties []string
}

// always is a pseudo-class that matches every element.
const always = ":not(:not(*))"

var (
	propertyName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[;{}])\s*([\w-]+)\s*:`) })
	conditional  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^@(media|supports|layer|container)\b[^;]*$`) })
)

func (p *Page) addUnreadRule(selectors, body string) {
	p.HasUnreadStyles = true
	switch selectors = strings.TrimSpace(selectors); {
	case conditional().MatchString(selectors):
		splitSheet(body, p.addUnreadRule)
		return
	case strings.Contains(selectors, "@import"):
		p.HasUnknownSheets = true
	case strings.HasPrefix(selectors, "@font-face"), strings.HasPrefix(selectors, "@keyframes"):
		return
	}
	var properties []string
	for _, match := range propertyName().FindAllStringSubmatch(strings.ToLower(body), -1) {
		properties = append(properties, match[1])
	}
	group, err := cascadia.ParseGroupWithPseudoElements(userAction().ReplaceAllString(selectors, always))
	if err != nil || strings.Contains(body, "{") || strings.Contains(selectors, ":not(") {
		p.unread = append(p.unread, unreadRule{nil, properties})
		return
	}
	for _, selector := range group {
		if selector.PseudoElement() == "" {
			p.unread = append(p.unread, unreadRule{selector, properties})
		} else if slices.Contains(properties, "content") { // Its other properties are not the element's.
			p.unread = append(p.unread, unreadRule{selector, []string{"content"}})
		}
	}
}

// mayGain reports whether an unread rule may give an element a property that matters.
func (p *Page) mayGain(element *html.Node, matters func(property string) bool) bool {
	return slices.ContainsFunc(p.unread, func(each unreadRule) bool {
		return slices.ContainsFunc(each.properties, matters) && (each.selector == nil || each.selector.Match(element))
	})
}

// mayHave is mayGain for the element's known styles too.
func (p *Page) mayHave(element *html.Node, matters func(property string) bool) bool {
	for name := range p.styleOf(element) {
		if matters(name) {
			return true
		}
	}
	return p.mayGain(element, matters)
}

func among(names ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(names, name) }
}
