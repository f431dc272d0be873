package hostbrowser

import (
	"math"
	"regexp"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/layout"
)

// sizeOf gives a member such as offsetWidth, or NaN if the styles do not decide it.
func (l *loop) sizeOf(element *html.Node, member string) float64 {
	l.layOut()
	page := l.layout()
	if !page.IsRendered(element) {
		return 0
	}
	// An inline element has an empty box, and the root's client area is the viewport.
	box := page.BoxOf(element)
	if box == (layout.Box{}) || page.MayMove(element) || element.Parent == l.document().Root {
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
func (l *loop) unusedValue(member, refusal string) goja.Value {
	l.layOut()
	key := [2]string{l.runningFile(), member}
	if !l.dom.discarded[key] {
		text, err := l.Files().ReadFile(key[0])
		if err != nil || !isAlwaysDiscarded(string(text), member) {
			l.Refuse(refusal)
		}
		if l.dom.discarded == nil {
			l.dom.discarded = map[[2]string]bool{}
		}
		l.dom.discarded[key] = true
	}
	return l.Values.StandIn(refusal, false)
}

var scriptAlias = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#\d+$`) })

func (l *loop) runningFile() string {
	for _, frame := range l.Runtime().CaptureCallStack(20, nil) {
		if name := frame.SrcName(); strings.HasPrefix(name, "/") {
			return scriptAlias().ReplaceAllString(name, "")
		}
	}
	return ""
}

var lineComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)(^|\s)//.*`) })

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
