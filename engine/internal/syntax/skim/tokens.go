package skim

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind int

const (
	endOfCode tokenKind = iota
	word
	literal
	punctuation
)

// cursor is the token that comes next.
type cursor struct {
	kind  tokenKind
	token string
	start int
	// onNewLine is set if a line break lies between this token and the one before.
	onNewLine                  bool
	previousStart, previousEnd int
}

// longPunctuation has the longer of two that start alike first. None starts with >, which may close type arguments.
var longPunctuation = strings.Fields(`... === !== **= <<= &&= ||= ??= => == != <= << ** ++ -- && || ?? ?. += -= *= /= %= &= |= ^=`)

func isLineBreak(r rune) bool { return r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029' }
func isSpace(r rune) bool     { return unicode.IsSpace(r) || r == '\ufeff' }
func isDigit(b byte) bool     { return '0' <= b && b <= '9' }

func isWordPart(r rune) bool {
	return r == '$' || r == '_' || r == '\\' || unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && !isSpace(r)
}

// lengthUpTo is the length of text before the first character of a kind.
func lengthUpTo(text string, stop func(rune) bool) int {
	if length := strings.IndexFunc(text, stop); length >= 0 {
		return length
	}
	return len(text)
}

func (s *skimmer) next() { s.resumeAt(s.start + len(s.token)) }

// resumeAt ends the current token at an offset, and reads the one behind it.
func (s *skimmer) resumeAt(offset int) {
	rest := s.code[offset:]
	gap := gapLength(rest)
	s.previousStart, s.previousEnd, s.start = s.start, offset, offset+gap
	s.onNewLine = strings.ContainsFunc(rest[:gap], isLineBreak)
	s.kind, s.token = firstToken(rest[gap:])
	if s.atHTMLComment() {
		s.HTMLComments = append(s.HTMLComments, s.start)
	}
}

func (s *skimmer) atHTMLComment() bool {
	rest := s.code[s.start:]
	return strings.HasPrefix(rest, "<!--") || strings.HasPrefix(rest, "-->") && (s.onNewLine || s.previousEnd == 0)
}

// gapLength measures the white space and comments at the start of text.
func gapLength(text string) int {
	for rest := text; ; {
		switch rest = strings.TrimLeftFunc(rest, isSpace); {
		case strings.HasPrefix(rest, "//"):
			rest = rest[lengthUpTo(rest, isLineBreak):]
		case strings.HasPrefix(rest, "/*"):
			_, rest, _ = strings.Cut(rest[2:], "*/")
		default:
			return len(text) - len(rest)
		}
	}
}

func firstToken(text string) (tokenKind, string) {
	if text == "" {
		return endOfCode, ""
	}
	switch first, _ := utf8.DecodeRuneInString(text); {
	case first == '"' || first == '\'':
		return literal, text[:lengthThrough(text, 1, text[:1])]
	case isDigit(text[0]), first == '.' && len(text) > 1 && isDigit(text[1]):
		return literal, text[:numberLength(text)]
	case first == '#':
		return word, text[:1+wordLength(text[1:])]
	case isWordPart(first):
		return word, text[:wordLength(text)]
	case strings.HasPrefix(text, "?.") && len(text) > 2 && isDigit(text[2]):
		return punctuation, "?"
	}
	for _, each := range longPunctuation {
		if each[0] == text[0] && strings.HasPrefix(text, each) {
			return punctuation, each
		}
	}
	return punctuation, text[:1]
}

func wordLength(text string) int {
	length := 0
	for {
		length += lengthUpTo(text[length:], func(r rune) bool { return !isWordPart(r) })
		if !strings.HasSuffix(text[:length], `\u`) || !strings.HasPrefix(text[length:], "{") {
			return length
		}
		length = lengthThrough(text, length, "}")
	}
}

func numberLength(text string) int {
	length := wordLength(text)
	isDecimal := len(text) < 2 || text[1] != 'x' && text[1] != 'X'
	if strings.HasPrefix(text[length:], ".") && strings.Trim(text[:length], "0123456789_") == "" {
		length += 1 + wordLength(text[length+1:])
	}
	if isDecimal && length < len(text) && slices.Contains([]string{"e+", "e-", "E+", "E-"}, text[length-1:length+1]) {
		length += 1 + wordLength(text[length+1:])
	}
	return length
}

// lengthThrough measures text up to and with the first of some characters that has no backslash before it.
func lengthThrough(text string, from int, ends string) int {
	for i := from; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if strings.IndexByte(ends, text[i]) >= 0 {
			return i + 1
		}
	}
	panic(lost{})
}

// regularExpression reads one at a slash.
func (s *skimmer) regularExpression() {
	end := lengthThrough(s.code, s.start+1, "/[")
	for s.code[end-1] == '[' {
		end = lengthThrough(s.code, lengthThrough(s.code, end, "]"), "/[")
	}
	s.resumeAt(end + wordLength(s.code[end:]))
}

// template reads one at a backquote, and with inner what it has in ${}.
func (s *skimmer) template(inner func()) {
	end := lengthThrough(s.code, s.start+1, "`$")
	for ; s.code[end-1] == '$'; end = lengthThrough(s.code, end, "`$") {
		if strings.HasPrefix(s.code[end:], "{") {
			s.resumeAt(end + 1)
			inner()
			s.require(s.at("}"))
			end = s.start + 1
		}
	}
	s.resumeAt(end)
}

func (s *skimmer) peek() cursor {
	ahead := skimmer{code: s.code, cursor: s.cursor}
	ahead.next()
	return ahead.cursor
}

func (c cursor) at(tokens ...string) bool { return slices.Contains(tokens, c.token) }

// isWordOnSameLine tells a word that acts as a keyword, such as type, from a variable of that name.
func (c cursor) isWordOnSameLine() bool {
	return c.kind == word && !c.onNewLine && !c.at("in", "instanceof")
}

func (s *skimmer) accept(tokens ...string) bool {
	found := s.at(tokens...)
	if found {
		s.next()
	}
	return found
}

func (s *skimmer) expect(token string) { s.require(s.accept(token)) }

func (*skimmer) require(condition bool) {
	if !condition {
		panic(lost{})
	}
}

func (s *skimmer) name() {
	s.require(s.kind == word || s.kind == literal)
	s.next()
}

// list reads items, of which commas may part any, between two brackets.
func (s *skimmer) list(open, closing string, item func()) {
	s.expect(open)
	for !s.accept(closing) {
		if !s.accept(",") {
			item()
			s.require(s.at(",", closing))
		}
	}
}
