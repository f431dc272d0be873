package hostbrowser

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/engine"
	"evloop/hostbrowser/internal/dom"
)

// definePage adds what "native/dom" knows of the page that the tree came from.
func (e nodeExports) definePage() {
	e.function("document", func(call) goja.Value { return e.wrap(e.tree.Root) })
	e.function("readyState", func(call) goja.Value { return e.value(e.dom.readyState) })
	e.function("characterSet", func(call) goja.Value { return e.value(e.characterSet()) })
	e.function("currentScript", func(call) goja.Value { return e.wrap(e.dom.currentScript) })
	e.function("isListenedFor", func(c call) goja.Value { return e.value(e.isListenedFor(c.Argument(0).String())) })
	e.function("watchStates", func(call) goja.Value {
		e.dom.hasStates = true
		return goja.Undefined()
	})
	e.function("write", func(c call) goja.Value {
		if e.dom.write == nil {
			e.Refuse("document.write")
		}
		e.dom.write(c.Argument(0).String())
		return goja.Undefined()
	})
	e.method("isForcedAsync", func(n *html.Node, _ call) goja.Value { return e.value(!e.tree.Details(n).AsyncWasSet) })
	e.action("stopForcingAsync", func(n *html.Node, _ call) { e.tree.Details(n).AsyncWasSet = true })
	e.method("originOf", func(n *html.Node, _ call) goja.Value { return e.value(e.originOfHandler(n)) })
	e.method("compileHandler", func(n *html.Node, c call) goja.Value {
		return e.compileAt(n, fmt.Sprintf("return function () { with (this[0]) with (this[1]) with (this[2]) return function %s(%s) { %s\n} }",
			c.Argument(1).String(), c.Argument(2).String(), c.Argument(3).String()))
	})
	e.function("isInScript", func(call) goja.Value { return e.value(e.stack.inScript) })
}

func (l *loop) markupSource() engine.Source {
	if l.config.Page != nil {
		return *l.config.Page
	}
	return l.config.Entry
}

// compileAt runs a function body as if it stood on an element's line, and returns its result.
func (l *loop) compileAt(element *html.Node, body string) goja.Value {
	padding := strings.Repeat("\n", max(l.document().Details(element).Line-1, 0))
	function, err := l.Compiler.CompileFunction(engine.Source{Path: l.markupSource().Path, Text: padding + body})
	if fault, ok := errors.AsType[*engine.SyntaxError](err); ok {
		panic(l.NewError("SyntaxError", fault.Message))
	}
	must(err)
	return l.Call(function, nil)
}

func (l *loop) originOfHandler(element *html.Node) engine.Origin {
	if line := l.document().Details(element).Line; line > 0 {
		return engine.StartOf(l.markupSource()).AtLine(line)
	}
	return l.Here()
}

// noteHandlersBelow is for nodes that a script makes from markup or by cloning.
func (l *loop) noteHandlersBelow(root *html.Node) *html.Node {
	for element := range dom.Elements(root) {
		l.noteAttributes(element)
	}
	return root
}
