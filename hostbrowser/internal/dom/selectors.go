package dom

import (
	"errors"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/lazy"
)

// ErrInvalidSelector says that a browser would reject a selector too.
var ErrInvalidSelector = errors.New("not a valid selector")

// UnmodelledError names what a browser may know in a selector, and this package does not.
type UnmodelledError string

func (e UnmodelledError) Error() string { return "the selector " + string(e) }

// statePrefix starts the attributes that stand for a state while cascadia matches. The parser makes no such name.
const statePrefix = "state/"

var (
	structuralClasses = strings.Fields(`not has nth-child nth-last-child nth-of-type nth-last-of-type first-child last-child
		first-of-type last-of-type only-child only-of-type root link lang enabled disabled visited`)
	stateClasses = strings.Fields("scope empty checked focus focus-within hover modal")
	// jQueryClasses are in no browser, though cascadia knows some of them.
	jQueryClasses = strings.Fields("contains containsown haschild matches matchesown input first last eq visible hidden selected")

	selectorToken = lazy.Regexp(`\\.|\[(?:"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|[^\]])*\]|::?[\w-]+|#-?\d|[()]`)
	// beyondCascadia finds relative selectors, "of" lists and namespaces.
	beyondCascadia = lazy.Regexp(`[(,]\s*[>+~]|\sof\s|\||&`)
	// cascadiaOnly finds its extra operators, and numbers without quotes.
	cascadiaOnly = lazy.Regexp(`^\[[^="']*(?:[!#]=|=\s*-?\d)`)
)

// Selector is a compiled selector list.
type Selector struct {
	group  cascadia.SelectorGroup
	states []string
}

// States returns the elements under a root that are :checked or :modal, or have :focus, :focus-within or :hover.
type States func(name string, root *html.Node) []*html.Node

// ParseSelector fails with ErrInvalidSelector or an UnmodelledError.
func ParseSelector(text string) (*Selector, error) {
	var (
		selector Selector
		fault    error
		closers  []string
	)
	closer := ")"
	rewritten := selectorToken().ReplaceAllStringFunc(text, func(token string) string {
		class := strings.ToLower(token[1:])
		switch {
		case token == "(":
			closers, closer = append(closers, closer), ")"
		case token == ")" && len(closers) > 0:
			token, closers = closers[len(closers)-1], closers[:len(closers)-1]
		case token[0] == '#' || cascadiaOnly().MatchString(token) || token[0] == ':' && slices.Contains(jQueryClasses, class):
			fault = ErrInvalidSelector
		case token[0] != ':' || slices.Contains(structuralClasses, class):
		case class == "is" || class == "where":
			token, closer = ":not(:not", "))"
		case slices.Contains(stateClasses, class):
			selector.states = append(selector.states, class)
			token = "[" + strings.ReplaceAll(statePrefix, "/", `\/`) + class + "]"
		default:
			fault = UnmodelledError(token)
		}
		return token
	})
	if fault != nil {
		return nil, fault
	}
	var err error
	if selector.group, err = cascadia.ParseGroup(rewritten); err == nil {
		return &selector, nil
	}
	if beyondCascadia().MatchString(text) {
		return nil, UnmodelledError(text)
	}
	return nil, ErrInvalidSelector
}

// Select returns the matching elements below scope, in tree order: all of them, or else at most one.
func (s *Selector) Select(scope *html.Node, all bool, states States) (found []*html.Node) {
	defer s.mark(scope, states)()
	for element := range Elements(scope) {
		if element != scope && s.group.Match(element) {
			if found = append(found, element); !all {
				break
			}
		}
	}
	return found
}

// Closest returns the element or its nearest ancestor that matches, or nil.
func (s *Selector) Closest(element *html.Node, states States) *html.Node {
	defer s.mark(element, states)()
	for ; element != nil && element.Type == html.ElementNode; element = element.Parent {
		if s.group.Match(element) {
			return element
		}
	}
	return nil
}

// mark gives the elements their states as attributes, which is all that cascadia can see.
func (s *Selector) mark(scope *html.Node, states States) (unmark func()) {
	var marked []*html.Node
	var names []string
	for _, state := range s.states {
		for _, element := range inState(state, scope, states) {
			marked, names = append(marked, element), append(names, statePrefix+state)
		}
	}
	for i, element := range marked {
		element.Attr = append(element.Attr, html.Attribute{Key: names[i]})
	}
	return func() {
		for _, element := range marked {
			element.Attr = element.Attr[:len(element.Attr)-1]
		}
	}
}

func inState(state string, scope *html.Node, states States) []*html.Node {
	root := RootOf(scope)
	switch state {
	case "scope":
		for element := range Elements(scope) {
			return []*html.Node{element}
		}
		return nil
	case "empty": // For cascadia, white space is empty too.
		return slices.DeleteFunc(slices.Collect(Elements(root)), func(element *html.Node) bool {
			return slices.ContainsFunc(slices.Collect(element.ChildNodes()), func(child *html.Node) bool {
				return child.Type == html.ElementNode || child.Type == html.TextNode && child.Data != ""
			})
		})
	}
	return states(state, root)
}

// ByID returns the first element at or below root that has an id, or nil.
func ByID(root *html.Node, id string) *html.Node {
	for element := range Elements(root) {
		if Attribute(element, "id") == id && id != "" {
			return element
		}
	}
	return nil
}
