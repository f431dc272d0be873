package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"evloop/engine/internal/lazy"
)

var (
	placeholderAhead  = lazy.Regexp(`^(\.\.\.+|…)\s*($|[;,)\]}/])`)
	placeholderBehind = lazy.Regexp(`\.\.\.\s*$`)
	smartQuotes       = map[rune]rune{'‘': '\'', '’': '\'', '“': '"', '”': '"', '„': '"', '「': '"', '」': '"'}
	ideographicMarks  = map[rune]rune{'。': '.', '、': ',', '【': '[', '】': ']', '–': '-', '—': '-', '−': '-'}
)

// addHint names the faults that come from copying code out of an article.
func (e *Error) addHint() {
	e.Column = min(e.Column, len(e.Text))
	before, rest := e.Text[:e.Column], e.Text[e.Column:]
	character, _ := utf8.DecodeRuneInString(rest)
	e.Hint = characterHint(character)
	switch trimmed := strings.TrimSpace(e.Text); {
	case e.Hint != "":
	case placeholderAhead().MatchString(rest), placeholderBehind().MatchString(before), character == '…':
		e.Hint = "this ... looks like a placeholder for code that was left out: fill it in or remove it"
	case strings.HasPrefix(trimmed, "<") && strings.Contains(trimmed, ">"):
		e.Column, e.Hint = strings.Index(e.Text, "<"), "this looks like HTML or JSX, not JavaScript"
	case strings.Contains(e.Message, "Unterminated string"):
		if at := strings.LastIndexFunc(e.Text, func(r rune) bool { return smartQuotes[r] != 0 }); at >= 0 {
			character, _ = utf8.DecodeRuneInString(e.Text[at:])
			e.Column, e.Hint = at, characterHint(character)
		}
	}
}

func characterHint(r rune) string {
	properties := width.LookupRune(r)
	switch {
	case smartQuotes[r] != 0:
		return fmt.Sprintf("%c is a smart quote: write %c instead", r, smartQuotes[r])
	case properties.Kind() == width.EastAsianFullwidth && properties.Narrow() != 0:
		return fmt.Sprintf("%c is full-width punctuation: write %c instead", r, properties.Narrow())
	case ideographicMarks[r] != 0:
		return fmt.Sprintf("%c is full-width or typographic punctuation: write %c instead", r, ideographicMarks[r])
	case unicode.Is(unicode.Cf, r):
		return fmt.Sprintf("there is an invisible character (%U) here: delete it", r)
	}
	return ""
}
