package bindings

import (
	"math"
	"regexp"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/layout"
	"evloop/hostbrowser/internal/lazy"
	"evloop/hostbrowser/internal/network"
	"evloop/hostbrowser/internal/profile"
)

// defineGeometry adds what scripts can ask about the page's looks, as far as the styles decide it.
func (e *exports) defineGeometry() {
	test := func(name string, holds func(*layout.Page, *html.Node) bool) {
		e.method(name, func(n *html.Node, _ call) goja.Value { return e.value(holds(e.doc.renderer.Reflow.Styles(), n)) })
	}
	test("isRendered", (*layout.Page).IsRendered)
	test("mayScroll", (*layout.Page).MayScroll)
	test("takesPointer", (*layout.Page).TakesPointer)
	test("isInReach", e.isInReach)
	e.method("isSummary", func(n *html.Node, _ call) goja.Value { return e.value(layout.IsSummary(n)) })
	// atCentre gives the target, and then its rivals.
	e.method("atCentre", func(n *html.Node, _ call) goja.Value {
		target, rivals := e.doc.renderer.Reflow.Styles().AtCentre(n)
		return e.doc.wrapAll(append([]*html.Node{target}, rivals...))
	})
	e.collect("innerText", func(n *html.Node) string {
		e.doc.renderer.Reflow.LayOut()
		text, err := e.doc.renderer.Reflow.Styles().InnerText(n)
		if err != nil {
			e.agent.Refuse(err.Error())
		}
		return text
	})
	e.method("size", func(n *html.Node, c call) goja.Value { return e.value(e.sizeOf(n, c.Argument(1).String())) })
	e.native["unusedValue"] = e.unusedValue
}

// isInReach says which styles it cannot heed.
func (e *exports) isInReach(page *layout.Page, element *html.Node) bool {
	if page.HasUnknownSheets {
		e.agent.Assume("the style sheets from other origins hide nothing that is used")
	}
	if page.ReachIsUnread(element) {
		e.agent.Doubt("whether " + dom.Describe(element) + " shows depends on styles that evloop does not apply, such as those under @media or :hover")
	}
	return page.IsInReach(element)
}

// sizeOf gives a member such as offsetWidth, or NaN if the styles do not decide it.
func (e *exports) sizeOf(element *html.Node, member string) float64 {
	e.doc.renderer.Reflow.LayOut()
	page := e.doc.renderer.Reflow.Styles()
	if !page.IsRendered(element) {
		return 0
	}
	// An inline element has an empty box, and the root's client area is the viewport.
	box := page.BoxOf(element)
	if box == (layout.Box{}) || page.MayMove(element) || element.Parent == e.doc.tree.Root {
		return math.NaN()
	}
	content, whole := box.Height, box.BorderHeight
	if strings.HasSuffix(member, "Width") {
		content, whole = box.Width, box.BorderWidth
	}
	if strings.HasPrefix(member, "client") && content != whole {
		return math.NaN()
	}
	return whole
}

// unusedValue stands for a member that only layout could give. Tutorials read one just to force a reflow, which is fine
// if the running file throws the value away wherever it names the member. Anything else is refused.
func (e *exports) unusedValue(member, refusal string) goja.Value {
	e.doc.renderer.Reflow.LayOut()
	key := [2]string{e.runningFile(), member}
	if !e.discarded[key] {
		text, err := e.agent.Files().ReadFile(key[0])
		if err != nil || !isAlwaysDiscarded(string(text), member) {
			e.agent.Refuse(refusal)
		}
		e.discarded[key] = true
	}
	return e.agent.Values.StandIn(refusal, false)
}

func (e *exports) runningFile() string {
	for _, frame := range e.agent.Runtime().CaptureCallStack(20, nil) {
		if name := frame.SrcName(); strings.HasPrefix(name, "/") {
			return network.FileOfScript(name)
		}
	}
	return ""
}

var lineComment = lazy.Regexp(`(?m)(^|\s)//.*`)

// isAlwaysDiscarded accepts a statement that is only the reading, or that gives it to a variable named nowhere else.
func isAlwaysDiscarded(code, member string) bool {
	code = lineComment().ReplaceAllString(code, "")
	const chain = `[\w$.]+(?:\([^()]*\)[\w$.]*)*`
	statement := regexp.MustCompile(`(?:^|[;{}]|<script[^>]*>|[\w)'"][ \t]*\r?\n)\s*(?:void\s+|(?:const|let|var)\s+([\w$]+)\s*=\s*)?` + chain + `\z`)
	rest := regexp.MustCompile(`\A(?:\([^()]*\))?[ \t]*(?:[;}]|\r?\n\s*[\w$}<]|\s*\z)`)
	mentions := regexp.MustCompile(`\.`+regexp.QuoteMeta(member)+`\b`).FindAllStringIndex(code, -1)
	count := 0
	for _, at := range mentions {
		if strings.HasSuffix(code[:at[0]], ".style") {
			continue
		}
		match := statement.FindStringSubmatch(code[:at[1]])
		if match == nil || !rest.MatchString(code[at[1]:]) {
			return false
		}
		if match[1] != "" && len(regexp.MustCompile(`[^\w$]`+regexp.QuoteMeta(match[1])+`[^\w$]`).FindAllString(code, 2)) > 1 {
			return false
		}
		count++
	}
	return count > 0
}

// WorkExports is "native/work", by which a library charges for what it does itself.
func (d *Document) WorkExports() web.Native {
	return web.Native{"layOut": d.renderer.Reflow.LayOut, "charge": func(c call) goja.Value {
		d.agent.Work(profile.LibraryRates[c.Argument(0).String()], int(max(c.Argument(1).ToInteger(), 1)))
		return goja.Undefined()
	}}
}

// ObserverExports is "native/layout", for js/observers.
func (d *Document) ObserverExports(p *profile.Loading) web.Native {
	styles := d.renderer.Reflow.Styles
	function := func(value goja.Value) func() { return func() { d.agent.Call(value, nil) } }
	return web.Native{
		"observersGoByCreation": p.ObserversGoByCreation,
		"onChange":              func(listener goja.Value) { d.renderer.Screen.OnChange = function(listener) },
		"observeInFrame":        func(label string, body goja.Value) { d.renderer.Observe(label, function(body)) },
		"isElement": func(value goja.Value) bool {
			node := d.unwrap(value)
			return node != nil && node.Type == html.ElementNode
		},
		"depthOf": func(element goja.Value) (depth int) {
			for node := d.unwrap(element); node != nil; node = d.tree.FlatParent(node) {
				depth++
			}
			return depth
		},
		"boxOf": func(element goja.Value) *goja.Object {
			if styles().MayMove(d.unwrap(element)) {
				d.agent.Refuse("the size of an element under transitions, animations or style sheets that are more than plain rules")
			}
			box := styles().BoxOf(d.unwrap(element))
			return web.Native{
				"basis": box.Basis, "left": box.Left, "top": box.Top, "width": box.Width, "height": box.Height,
				"borderWidth": box.BorderWidth, "borderHeight": box.BorderHeight,
			}.In(d.agent)
		},
		"isInView": func(element goja.Value) bool {
			isRendered := styles().IsRendered(d.unwrap(element))
			if isRendered && !styles().FitsViewport() {
				d.agent.Refuse("layout, which decides whether an observed element is in view on any but a small, plain page")
			}
			return isRendered
		},
		// chooseObserver picks the next of several intersection observers.
		"chooseObserver": func(count int) int {
			if count == 1 || !p.ObserversGoByCreation {
				return 0
			}
			return d.agent.Choose(count, func(int) engine.Question {
				return engine.Question{Yes: "the browser called its intersection observers in another order"}
			})
		},
	}
}
