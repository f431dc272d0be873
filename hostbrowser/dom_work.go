package hostbrowser

import (
	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/dom"
)

// chargeParsing is for the nodes that markup has become.
func (l *loop) chargeParsing(root *html.Node) {
	extent := dom.ExtentOf(root)
	l.Work(parseNodeRate, extent.Nodes)
	l.Work(parseAttributeRate, extent.Attributes)
	l.Work(textRate, extent.Bytes)
}

// chargeReading is for a walk that turns a tree into text.
func (l *loop) chargeReading(root *html.Node) {
	extent := dom.ExtentOf(l.document().Content(root))
	l.Work(readNodeRate, extent.Nodes+extent.Attributes)
	l.Work(textRate, extent.Bytes)
}

// chargeSearch is for matching the elements below a root, up to the last if that is not nil.
func (l *loop) chargeSearch(root, last *html.Node) {
	count := 0
	for element := range dom.Elements(root) {
		if count++; element == last {
			break
		}
	}
	l.Work(matchRate, count)
}

// chargeChange is the document's Hooks.Recorded.
func (l *loop) chargeChange(m dom.Mutation) {
	if l.stack.inScript { // The parser's rates include its insertions.
		l.Work(changeRate, 1)
	}
	if !l.document().IsConnected(m.Target) {
		return
	}
	added, removed := dom.ExtentOf(m.Added...), dom.ExtentOf(m.Removed...)
	l.Work(connectRate, added.Nodes)
	l.Work(disconnectRate, removed.Nodes)
	l.oweLayout(m, added, removed)
}

// workExports is "native/work".
func (l *loop) workExports() goja.Value {
	exports := l.Runtime().NewObject()
	must(exports.Set("charge", func(c call) goja.Value {
		l.Work(libraryRates[c.Argument(0).String()], int(max(c.Argument(1).ToInteger(), 1)))
		return goja.Undefined()
	}))
	must(exports.Set("layOut", l.layOut))
	return exports
}
