package hostbrowser

import (
	"errors"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/dom"
)

// The searches by selector return undefined for one that is invalid.
func (e nodeExports) defineSearching() {
	search := func(name string, run func(*dom.Selector, *html.Node, call) goja.Value) {
		e.method(name, func(n *html.Node, c call) goja.Value {
			if selector := e.selector(c.Argument(1).String()); selector != nil {
				return run(selector, n, c)
			}
			return goja.Undefined()
		})
	}
	search("select", func(s *dom.Selector, n *html.Node, c call) goja.Value {
		all := !c.Argument(2).ToBoolean()
		found := s.Select(n, all, e.elementsInState)
		var last *html.Node
		if !all && len(found) > 0 {
			last = found[0]
		}
		e.chargeSearch(n, last)
		return e.wrapAll(found)
	})
	search("closest", func(s *dom.Selector, n *html.Node, _ call) goja.Value { return e.wrap(s.Closest(n, e.elementsInState)) })
	e.method("byId", func(n *html.Node, c call) goja.Value { return e.wrap(dom.ByID(n, c.Argument(1).String())) })
	e.method("byTag", func(n *html.Node, c call) goja.Value {
		name := c.Argument(1).String()
		e.chargeSearch(n, nil)
		return e.wrapAll(slices.DeleteFunc(slices.Collect(dom.Elements(n)), func(each *html.Node) bool {
			return each == n || name != "*" && !strings.EqualFold(each.Data, name)
		}))
	})
}

// selector returns nil for a selector that is invalid.
func (l *loop) selector(text string) *dom.Selector {
	selector, err := dom.ParseSelector(text)
	if err != nil && !errors.Is(err, dom.ErrInvalidSelector) {
		l.Refuse(err.Error())
	}
	return selector
}

func (l *loop) elementsInState(state string, root *html.Node) (elements []*html.Node) {
	l.Runtime().ForOf(l.callLibrary("dom/states", "elementsInState", l.value(state), l.wrap(root)), func(each goja.Value) bool {
		elements = append(elements, l.unwrap(each))
		return true
	})
	return elements
}
