package hostbrowser

import (
	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/engine"
	"evloop/hostbrowser/internal/layout"
)

// looks keeps the page's styles from one change to the next.
type looks struct {
	page    *layout.Page
	version int
	// onChange, if set, asks for a frame on behalf of the observers.
	onChange goja.Value
}

func (l *loop) layout() *layout.Page {
	k, tree := &l.page.looks, l.document()
	if k.page == nil || k.version != tree.Version {
		k.version, k.page = tree.Version, layout.New(tree.Root, func(link *html.Node) (string, bool) {
			if sheet := l.page.resources.current[link]; sheet != nil {
				return sheet.file.Text, sheet.file.isUnknown
			}
			return "", false
		})
	}
	return k.page
}

func (l *loop) noteLayoutChange() {
	if onChange := l.page.looks.onChange; onChange != nil {
		l.Call(onChange, nil)
	}
}

// layoutExports is "native/layout", for js/observers.
func (l *loop) layoutExports() goja.Value {
	exports := l.Runtime().NewObject()
	must(exports.Set("observersGoByCreation", l.profile.loading.observersGoByCreation))
	must(exports.Set("onChange", func(function goja.Value) { l.page.looks.onChange = function }))
	must(exports.Set("isElement", func(value goja.Value) bool {
		node := l.unwrap(value)
		return node != nil && node.Type == html.ElementNode
	}))
	must(exports.Set("depthOf", func(element goja.Value) (depth int) {
		for node := l.unwrap(element); node != nil; node = node.Parent {
			depth++
		}
		return depth
	}))
	must(exports.Set("boxOf", l.boxOf))
	must(exports.Set("isInView", l.isInView))
	must(exports.Set("chooseObserver", l.chooseObserver))
	return exports
}

func (l *loop) boxOf(element goja.Value) *goja.Object {
	node, styles := l.unwrap(element), l.layout()
	if styles.MayMove(node) {
		l.Refuse("the size of an element under transitions, animations or style sheets that are more than plain rules")
	}
	box, object := styles.BoxOf(node), l.Runtime().NewObject()
	must(object.Set("basis", box.Basis))
	must(object.Set("left", box.Left))
	must(object.Set("top", box.Top))
	must(object.Set("width", box.Width))
	must(object.Set("height", box.Height))
	must(object.Set("borderWidth", box.BorderWidth))
	must(object.Set("borderHeight", box.BorderHeight))
	return object
}

func (l *loop) isInView(element goja.Value) bool {
	isRendered := l.layout().IsRendered(l.unwrap(element))
	if isRendered && !l.layout().FitsViewport() {
		l.Refuse("layout, which decides whether an observed element is in view on any but a small, plain page")
	}
	return isRendered
}

// chooseObserver picks the next of several intersection observers.
func (l *loop) chooseObserver(count int) int {
	if count == 1 || !l.profile.loading.observersGoByCreation {
		return 0
	}
	return l.Choose(count, func(int) engine.Question {
		return engine.Question{Yes: "the browser called its intersection observers in another order"}
	})
}
