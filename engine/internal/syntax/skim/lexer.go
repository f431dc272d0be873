package skim

import (
	"cmp"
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

// lexer is all the state of a skim: the place in the code, and what has been found up to there.
type lexer struct {
	code  string
	typed bool
	cursor
	Findings
	edits     []edit
	transform string
	// outline is kept only if outlines is set.
	outline  Outline
	outlines bool
}

// edit blanks a span or, with a mark, writes that at its start.
type edit struct {
	Span
	mark byte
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

func (l *lexer) next() { l.resumeAt(l.start + len(l.token)) }

// resumeAt ends the current token at an offset, and reads the one behind it.
func (l *lexer) resumeAt(offset int) {
	rest := l.code[offset:]
	gap := gapLength(rest)
	l.previousStart, l.previousEnd, l.start = l.start, offset, offset+gap
	l.onNewLine = strings.ContainsFunc(rest[:gap], isLineBreak)
	l.kind, l.token = firstToken(rest[gap:])
	if l.atHTMLComment() {
		l.HTMLComments = append(l.HTMLComments, l.start)
	}
	if l.outlines {
		l.addToOutline()
	}
}

func (l *lexer) atHTMLComment() bool {
	rest := l.code[l.start:]
	return strings.HasPrefix(rest, "<!--") || strings.HasPrefix(rest, "-->") && (l.onNewLine || l.previousEnd == 0)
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
func (l *lexer) regularExpression() {
	end := lengthThrough(l.code, l.start+1, "/[")
	for l.code[end-1] == '[' {
		end = lengthThrough(l.code, lengthThrough(l.code, end, "]"), "/[")
	}
	l.resumeAt(end + wordLength(l.code[end:]))
}

// template reads one at a backquote, and with inner what it has in ${}.
func (l *lexer) template(inner func()) {
	end := lengthThrough(l.code, l.start+1, "`$")
	for ; l.code[end-1] == '$'; end = lengthThrough(l.code, end, "`$") {
		if strings.HasPrefix(l.code[end:], "{") {
			l.resumeAt(end + 1)
			inner()
			l.require(l.at("}"))
			end = l.start + 1
		}
	}
	l.resumeAt(end)
}

func (l *lexer) peek() cursor {
	ahead := lexer{code: l.code, cursor: l.cursor}
	ahead.next()
	return ahead.cursor
}

func (l *lexer) peekSecond() cursor {
	ahead := lexer{code: l.code, cursor: l.peek()}
	return ahead.peek()
}

func (c cursor) span() Span { return Span{c.start, c.start + len(c.token)} }

func (c cursor) at(tokens ...string) bool { return slices.Contains(tokens, c.token) }

// isWordOnSameLine tells a word that acts as a keyword, such as type, from a variable of that name.
func (c cursor) isWordOnSameLine() bool {
	return c.kind == word && !c.onNewLine && !c.at("in", "instanceof")
}

func (l *lexer) accept(tokens ...string) bool {
	found := l.at(tokens...)
	if found {
		l.next()
	}
	return found
}

func (l *lexer) expect(token string) { l.require(l.accept(token)) }

func (*lexer) require(condition bool) {
	if !condition {
		panic(lost{})
	}
}

func (l *lexer) name() {
	l.require(l.kind == word || l.kind == literal)
	l.next()
}

// list reads items, of which commas may part any, between two brackets.
func (l *lexer) list(open, closing string, item func()) {
	l.expect(open)
	for !l.accept(closing) {
		if !l.accept(",") {
			item()
			l.require(l.at(",", closing))
		}
	}
}

func (l *lexer) endStatement() {
	l.require(l.accept(";") || l.onNewLine || l.at("}") || l.kind == endOfCode)
}

// attempt undoes a reading that gets lost or returns false.
func (l *lexer) attempt(read func() bool) (ok bool) {
	before := *l
	if follows(func() { ok = read() }); !ok {
		*l = before
	}
	return ok
}

// blankFrom blanks what has been read since start.
func (l *lexer) blankFrom(start int) {
	l.edits = append(l.edits, edit{Span: Span{start, l.previousEnd}})
}

func (l *lexer) blankToken() {
	start := l.start
	l.next()
	l.blankFrom(start)
}

func (l *lexer) write(offset int, mark byte) {
	l.edits = append(l.edits, edit{Span{offset, offset + 1}, mark})
}

func (l *lexer) needTransform(feature string) {
	l.transform = cmp.Or(l.transform, feature)
}

func (c cursor) startsKey() bool { return c.kind == word || c.kind == literal || c.at("[", "*") }
