package hostbrowser

import (
	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/dom"
)

// defineStyle adds what "native/dom" has for js/dom/css.js, whose own reading of a style raises no doubt.
func (e nodeExports) defineStyle() {
	e.text("style", func(n *html.Node) string { return attributeOf(n, "style") })
	// setStyle(element, text, isGuessed)
	e.change("setStyle", func(n *html.Node, c call) {
		text := e.stored(c.Argument(1))
		if c.Argument(2).ToBoolean() {
			e.tree.Details(n).GuessedStyle = text
		}
		e.tree.SetAttribute(n, "style", text)
	})
	e.action("doubtStyle", func(n *html.Node, _ call) { e.doubtStyle(n) })
	e.function("isStyleProperty", func(c call) goja.Value { return e.value(dom.IsStyleProperty(c.Argument(0).String(), e.profile.name)) })
}

func (l *loop) doubtStyle(element *html.Node) {
	l.Doubt("the style of " + dom.Describe(element) + " is used, and has a value that a browser may drop or write otherwise")
}

// showStyles is told of the trees whose style attributes a script gets to see.
func (l *loop) showStyles(roots ...*html.Node) {
	for _, root := range roots {
		for element := range dom.Elements(root) {
			if l.document().HasGuessedStyle(element) {
				l.doubtStyle(element)
			}
		}
	}
}
