package hostbrowser

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/dom"
)

// styleEvents would be fired by transitions and animations.
var styleEvents = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(transition(run|start|end|cancel)|animation(start|iteration|end|cancel))$`)
})

const mediaEvents = "loadstart progress suspend error durationchange loadedmetadata loadeddata canplay canplaythrough play playing timeupdate ended"

// loadingEvents are those of elements whose loading is not modelled.
var loadingEvents = map[string]string{
	"audio": mediaEvents, "video": mediaEvents, "source": "error", "track": "load error",
	"embed": "load error", "object": "load error", "style": "load error", "svg": "load", "image": "load error",
}

// refuseUnfired refuses a listener that a browser would call and the model would not. The node is nil for the window.
func (l *loop) refuseUnfired(eventType string, node *html.Node) {
	if styleEvents().MatchString(eventType) {
		l.refuseInPage("the " + eventType + " event")
	}
	if node == nil || node.Type != html.ElementNode {
		return
	}
	if slices.Contains(strings.Fields(loadingEvents[node.Data]), eventType) {
		l.refuseInPage("the " + eventType + " event of <" + node.Data + ">")
	}
	if node.Data == "link" && (eventType == "load" || eventType == "error") {
		l.document().Details(node).IsAwaited = true
		l.refuseOtherLink(node)
	}
}

func isStyleSheet(link *html.Node) bool {
	return slices.Contains(strings.Fields(strings.ToLower(attributeOf(link, "rel"))), "stylesheet")
}

func (l *loop) refuseOtherLink(link *html.Node) {
	if tree := l.document(); tree.Details(link).IsAwaited && attributeOf(link, "rel") != "" && !isStyleSheet(link) && tree.IsConnected(link) {
		l.refuseInPage("the load event of a link that is no style sheet")
	}
}

// refuseAutofocus is called once the page has loaded, and when it gains an element with autofocus.
func (l *loop) refuseAutofocus() {
	if !l.isListenedFor("focus") && !l.isListenedFor("focusin") {
		return
	}
	for element := range dom.Elements(l.document().Root) {
		if hasAttribute(element, "autofocus") {
			l.page.parser.line = l.document().Details(element).Line
			l.refuseInPage("the focus event of autofocus")
		}
	}
}

// checkAftermath is called after each task. It does nothing until an element has had the focus or the mouse.
func (l *loop) checkAftermath() {
	if d := &l.dom; d.hasStates && d.checkedVersion != d.tree.Version {
		d.checkedVersion = d.tree.Version
		l.callLibrary("dom/aftermath", "afterChanges")
	}
}
