package input

import (
	"errors"
	"strings"
	"unicode"
)

const (
	directivePrefix = "evloop:"
	directiveLines  = 10
)

// Directive is a comment line of the form "evloop: --flag ...".
type Directive struct {
	Line int
	// Text is what follows the colon.
	Text string
}

// Directives finds the directives in the first ten lines of a source.
func Directives(source string) []Directive {
	var found []Directive
	var scanner commentScanner
	for number := 1; number <= directiveLines && source != ""; number++ {
		var line string
		line, source = cutLine(source)
		if number == 1 && strings.HasPrefix(line, "#!") {
			continue
		}
		for _, comment := range scanner.comments(line) {
			text, ok := strings.CutPrefix(strings.TrimLeftFunc(comment, isDecoration), directivePrefix)
			if text = strings.TrimSpace(text); ok && looksLikeFlags(text) {
				found = append(found, Directive{Line: number, Text: text})
			}
		}
	}
	return found
}

// Words splits the text at spaces, except within single or double quotes.
// A backslash stands for itself, as in a Windows path.
func (d Directive) Words() ([]string, error) {
	var words []string
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range d.Text + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, inWord = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words = append(words, word.String())
			word.Reset()
			inWord = false
		}
	}
	if quote != 0 {
		return nil, errors.New("a quote is not closed; add the second " + string(quote))
	}
	return words, nil
}

func cutLine(text string) (line, rest string) {
	end := strings.IndexAny(text, "\r\n")
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimPrefix(strings.TrimPrefix(text[end:], "\r"), "\n")
}

func isDecoration(r rune) bool {
	return unicode.IsSpace(r) || r == '*' || r == '/' || r == '!'
}

// looksLikeFlags tells flags, even mistyped ones, from prose such as "evloop: a quiz".
func looksLikeFlags(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return strings.IndexAny(first, "-–—") == 0 || strings.Contains(first, "=")
}

// commentScanner finds comments line by line, and skips strings and templates. It does not know
// regular expressions: a quote in one hides a comment on the rest of its line.
type commentScanner struct {
	// closer ends the block comment, string or template that is open.
	closer string
}

func (s *commentScanner) comments(line string) []string {
	var found []string
	for line != "" {
		skip := 1
		switch {
		case s.closer == "*/" || s.closer == "-->":
			comment, rest, closed := strings.Cut(line, s.closer)
			found = append(found, comment)
			if skip = len(line) - len(rest); closed {
				s.closer = ""
			}
		case line[0] == '\\':
			skip = min(2, len(line))
		case s.closer != "":
			if line[:1] == s.closer {
				s.closer = ""
			}
		case strings.HasPrefix(line, "//"):
			return append(found, line)
		case strings.HasPrefix(line, "/*"):
			s.closer, skip = "*/", 2
		case strings.HasPrefix(line, "<!--"):
			s.closer, skip = "-->", 4
		case strings.ContainsAny(line[:1], "'\"`"):
			s.closer = line[:1]
		}
		line = line[skip:]
	}
	if s.closer == "'" || s.closer == `"` {
		s.closer = ""
	}
	return found
}
