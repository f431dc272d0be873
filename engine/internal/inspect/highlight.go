package inspect

import (
	"regexp"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lazy"
)

// regExpToken is a piece of a regular expression's syntax.
type regExpToken struct {
	pattern func() *regexp.Regexp
	shades  []int // for each group of the pattern, its colour relative to the nesting before the token
	nests   int   // how the token changes the nesting
}

func token(pattern string, nests int, shades ...int) regExpToken {
	return regExpToken{lazy.Regexp(`^(?s:` + pattern + `)`), shades, nests}
}

var (
	bracedEscape  = token(`(\\[upP]\{)([^}]*)(\})`, 0, 0, 1, 0)
	tokensInClass = []regExpToken{bracedEscape, token(`(\\x..|\\.)`, 0, 0), token(`(\])`, -1, -1), token(`(.)`, 0, 0)}
	tokensOutside = []regExpToken{
		token(`(\[)`, 1, 0),
		token(`(\()(\?<?[=!]|\?:)`, 1, 0, 0),
		token(`(\()(\?<)([^>]*)(>)`, 1, 0, 0, 1, 0),
		token(`(\()(\?)?`, 1, 0, 1),
		token(`(\))`, -1, -1),
		bracedEscape,
		token(`(\\k<)([^>]*)(>)`, 0, -1, 0, -1),
		token(`(\\x..|\\\d+|\\.)`, 0, 1),
		token(`([|+*?,^$])`, 0, 3),
		token(`(\{)(\d+)(?:(,)(\d+)?)?(\})`, 0, 0, 2, 1, 2, 0),
		token(`(\{)(,)(\d+)?(\})`, 0, 0, 1, 2, 0),
		token(`(\.)`, 0, 2),
		token(`(.)`, 0, 1),
	}
)

// newRegExpHighlighter builds inspect.styles.regexp, which colours each token by its kind and its nesting.
func (i *Inspector) newRegExpHighlighter() *goja.Object {
	defaults := []any{"green", "red", "yellow", "cyan", "magenta"}
	var highlighter *goja.Object
	highlighter = i.rt.Function("highlightRegExp", 1, func(call goja.FunctionCall) goja.Value {
		palette := get(highlighter, "colors")
		if get(palette, "length").ToInteger() <= 0 {
			palette = i.rt.NewArray(defaults...)
		}
		size := get(palette, "length").ToInteger()
		return i.text(highlight(call.Argument(0).String(), func(text string, shade int) string {
			return i.inColor(text, js.OrUndefined(palette.ToObject(i.rt.Runtime).GetIdx(int64(max(shade, 0))%size)).String())
		}))
	})
	js.Put(highlighter, "colors", i.rt.NewArray(defaults...))
	return highlighter
}

func highlight(literal string, paint func(text string, shade int) string) string {
	var out strings.Builder
	out.WriteString(paint("/", 0))
	nesting, inClass, at := 1, false, 1
	for at < len(literal) && (inClass || literal[at] != '/') {
		tokens := tokensOutside
		if inClass {
			tokens = tokensInClass
			if literal[at] == '-' && literal[at-1] != '[' && !strings.HasPrefix(literal[at:], "-]") {
				out.WriteString(paint("-", nesting+1))
				at++
				continue
			}
		}
		for _, t := range tokens {
			match := t.pattern().FindStringSubmatch(literal[at:])
			if match == nil {
				continue
			}
			for n, part := range match[1:] {
				if part != "" {
					out.WriteString(paint(part, nesting+t.shades[n]))
				}
			}
			inClass = match[0] == "[" || inClass && match[0] != "]"
			nesting, at = nesting+t.nests, at+len(match[0])
			break
		}
	}
	out.WriteString(paint("/", nesting-1))
	if at+1 < len(literal) {
		out.WriteString(paint(literal[at+1:], nesting))
	}
	return out.String()
}
