package hostbrowser

import (
	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/layout"
)

// defineLooks adds what "native/dom" can tell from the page's styles.
func (e nodeExports) defineLooks() {
	test := func(name string, holds func(*layout.Page, *html.Node) bool) {
		e.method(name, func(n *html.Node, _ call) goja.Value { return e.value(holds(e.layout(), n)) })
	}
	test("isRendered", (*layout.Page).IsRendered)
	test("mayScroll", (*layout.Page).MayScroll)
	test("takesPointer", (*layout.Page).TakesPointer)
	test("isInReach", e.isInReach)
	e.method("isSummary", func(n *html.Node, _ call) goja.Value { return e.value(layout.IsSummary(n)) })
	// atCentre gives the target, and then its rivals.
	e.method("atCentre", func(n *html.Node, _ call) goja.Value {
		target, rivals := e.layout().AtCentre(n)
		return e.wrapAll(append([]*html.Node{target}, rivals...))
	})
	e.collect("innerText", func(n *html.Node) string {
		e.layOut()
		text, err := e.layout().InnerText(n)
		if err != nil {
			e.Refuse(err.Error())
		}
		return text
	})
	e.method("size", func(n *html.Node, c call) goja.Value { return e.value(e.sizeOf(n, c.Argument(1).String())) })
	e.function("unusedValue", func(c call) goja.Value { return e.unusedValue(c.Argument(0).String(), c.Argument(1).String()) })
}

// isInReach owns up to the styles that it cannot heed.
func (l *loop) isInReach(page *layout.Page, element *html.Node) bool {
	if page.HasUnknownSheets {
		l.Assume("the style sheets from other origins hide nothing that is used")
	}
	if page.ReachIsUnread(element) {
		l.Doubt("whether " + dom.Describe(element) + " shows depends on styles that evloop does not apply, such as those under @media or :hover")
	}
	return page.IsInReach(element)
}
