package inspect

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/mattn/go-runewidth"
	"golang.org/x/text/unicode/norm"

	"evloop/engine/internal/lazy"
)

const (
	escapeStart   = `[\x1b\x{9b}][\[\]()#;?]*`
	commandText   = `(?:(?:;[-\w/#&.:=?%@~]+)*|[a-zA-Z\d]+(?:;[-\w/#&.:=?%@~]*)*)?`
	commandEnd    = `(?:\x07|\x1b\\|\x{9c})`
	controlParams = `(?:\d{1,4}(?:;\d{0,4})*)?`
	controlEnd    = `[\dA-PR-TZcf-nq-uy=><~]`
)

var (
	colorEscape    = lazy.Regexp(`\x1b\[\d\d?m`)
	narrowEscape   = lazy.Regexp(escapeStart + `(?:` + commandText + `\x07|` + controlParams + `[\dA-PR-TZcf-ntqry=><~])`)
	wideEscape     = lazy.Regexp(escapeStart + `(?:` + commandText + commandEnd + `|` + controlParams + controlEnd + `)`)
	freeFormEscape = lazy.Regexp(`\x1b\](?s:.*?)` + commandEnd + `|` + escapeStart + `(?:\d{1,4}(?:[;:]\d{0,4})*)?` + controlEnd)
)

// stripEscapes is util.stripVTControlCharacters.
func (s *setting) stripEscapes(text string) string {
	if !strings.ContainsAny(text, "\x1b\u009b") {
		return text
	}
	pattern := narrowEscape
	if s.style.freeFormEscapes {
		pattern = freeFormEscape
	} else if s.style.wideEscapes {
		pattern = wideEscape
	}
	return pattern().ReplaceAllString(text, "")
}

// Width is the number of terminal columns that console.table gives to text.
func (i *Inspector) Width(text string) int {
	if i.style.legacy {
		return length(norm.NFC.String(colorEscape().ReplaceAllString(text, "")))
	}
	return terminalWidth(i.stripEscapes(text))
}

// length is the length that text has in JavaScript.
func length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// westernTerminal is fixed, because the library's default depends on the real locale.
var westernTerminal = runewidth.Condition{StrictEmojiNeutral: true}

// terminalWidth adds up code points as Node does, so that each part of a joined emoji counts.
func terminalWidth(text string) (width int) {
	for _, r := range norm.NFC.String(text) {
		switch {
		case r >= ' ' && r <= '~', r == '\u00ad':
			width++
		case westernTerminal.RuneWidth(r) == 2 || unicode.Is(unicode.Regional_Indicator, r):
			width += 2
		case !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Me, unicode.Mn):
			width++
		}
	}
	return width
}
