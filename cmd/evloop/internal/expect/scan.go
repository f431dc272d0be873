package expect

import (
	"slices"
	"strings"
)

// comment is a block comment, or a run of line comments on lines that follow one another.
type comment struct {
	lines []commentLine
	// trailing means that it begins after code on the same line.
	trailing bool
	// code is how many bytes of code precede it.
	code  int
	block bool
	// start is the offset of its opening mark, and after that of the end of the code before it.
	start, after int
}

// commentLine is a line of a comment without its marks.
type commentLine struct {
	text string
	// start is the offset of text.
	start int
	// margin is what another line like it begins with.
	margin string
}

func (l commentLine) end() int { return l.start + len(l.text) }

// scanner parts comments from code. It accepts any text, since a snippet may be a fragment.
type scanner struct {
	text     string
	comments []comment
	// code is what lies outside comments, without white space between tokens.
	code []byte
	// codeEnd and commentEnd are the offsets after the latest of each.
	codeEnd, commentEnd int
	// outline is the text with a space for each byte that is no code, and "_" for each within a literal.
	outline []byte
	// literals are the strings, templates and regular expressions, and the text of a page.
	literals []string
}

func scan(source Source) *scanner {
	s := &scanner{text: source.Text, outline: []byte(source.Text)}
	for at, c := range s.outline {
		if c != '\n' {
			s.outline[at] = ' '
		}
	}
	if source.Page {
		s.page()
	} else {
		s.script(0, len(s.text))
	}
	return s
}

func (s *scanner) script(from, to int) {
	text := s.text[:to]
	// templates holds the depth of braces at each "${" that is open.
	var templates []int
	depth := 0
	for at := from; at < to; {
		next := at + 1
		switch c, rest := text[at], text[at:]; {
		case c == ' ' || c == '\t' || c == '\n':
			at++
			continue
		case at == 0 && strings.HasPrefix(rest, "#!"):
			at = indexFrom(text, at, "\n")
			continue
		case strings.HasPrefix(rest, "//"):
			at = s.lineComment(at, indexFrom(text, at, "\n"))
			continue
		case strings.HasPrefix(rest, "/*"):
			end := indexFrom(text, at+2, "*/")
			s.blockComment(at, at+2, end)
			at = end + 2
			continue
		case c == '\'' || c == '"' || c == '/' && s.expectsValue():
			next = endOfLiteral(text, at)
		case c == '`' || c == '}' && len(templates) > 0 && templates[len(templates)-1] == depth:
			if c == '}' {
				templates = templates[:len(templates)-1]
			}
			if next = endOfTemplatePart(text, at); strings.HasSuffix(text[at:next], "${") {
				templates = append(templates, depth)
			}
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
		s.addCode(at, next)
		at = next
	}
}

func (s *scanner) addCode(from, to int) {
	s.code, s.codeEnd = append(s.code, s.text[from:to]...), to
	if s.outline[from] = s.text[from]; to-from > 1 {
		s.literals = append(s.literals, s.text[from:to])
		copy(s.outline[from:], `"`+strings.Repeat("_", to-from-2)+`"`)
	}
}

// expectsValue tells the slash of a regular expression from a division.
func (s *scanner) expectsValue() bool {
	tail := string(s.code[max(0, len(s.code)-len("return")):])
	return tail == "" || tail == "return" || strings.ContainsAny(tail[len(tail)-1:], "(,=:[!&|?{};>")
}

// endOfLiteral passes over a string or a regular expression. One that is not closed ends with its line.
func endOfLiteral(text string, start int) int {
	inClass := false
	for at := start + 1; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case c == '\n':
			return at
		case c == text[start] && !inClass:
			return at + 1
		case text[start] == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		}
	}
	return len(text)
}

func endOfTemplatePart(text string, start int) int {
	for at := start + 1; at < len(text); at++ {
		switch {
		case text[at] == '\\':
			at++
		case text[at] == '`':
			return at + 1
		case strings.HasPrefix(text[at:], "${"):
			return at + 2
		}
	}
	return len(text)
}

// forTools is a comment that speaks to evloop, a linter or a site's highlighter, and is no part of an answer.
var forTools = pattern(`^(?:evloop: takes|highlight-(?:next-line|line|start|end)\b|eslint-|prettier-ignore|@ts-)|\s*(?://\s*)?\[!code .*\]\s*$`)

func (s *scanner) lineComment(start, end int) int {
	line := commentLine{start: start + len("//"), margin: s.indentAt(start) + "// "}
	if line.start < end && s.text[line.start] == ' ' {
		line.start++
	}
	line.text = s.text[line.start:end]
	if at := forTools().FindStringIndex(line.text); at != nil && at[0] == 0 {
		return end
	} else if at != nil {
		line.text = line.text[:at[0]]
	}
	if n := len(s.comments); n > 0 && !s.comments[n-1].block && s.comments[n-1].code == len(s.code) &&
		strings.Count(s.text[s.commentEnd:start], "\n") == 1 {
		s.comments[n-1].lines = append(s.comments[n-1].lines, line)
	} else {
		s.open(start, comment{lines: []commentLine{line}})
	}
	s.commentEnd = end
	return end
}

// blockComment takes the offsets of the opening mark and of the text between the marks.
func (s *scanner) blockComment(start, from, to int) {
	texts := strings.Split(s.text[from:to], "\n")
	starred := !isBlank(strings.Join(texts[1:], "")) && !slices.ContainsFunc(texts[1:], func(text string) bool {
		text = strings.TrimSpace(text)
		return text != "" && text[0] != '*'
	})
	c := comment{block: true}
	for i, text := range texts {
		inner := strings.TrimLeft(text, " \t")
		line := commentLine{margin: text[:len(text)-len(inner)]}
		switch {
		case i == 0:
			if inner, line.margin = strings.TrimLeft(inner, "*! "), s.indentAt(start); starred {
				line.margin += " * "
			}
		case starred:
			inner, line.margin = strings.TrimPrefix(strings.TrimPrefix(inner, "*"), " "), line.margin+"* "
		default:
			inner = text
		}
		if line.start = from + len(text) - len(inner); i == len(texts)-1 {
			inner = strings.TrimRight(strings.TrimRight(inner, "*"), " \t")
		}
		line.text = inner
		c.lines, from = append(c.lines, line), from+len(text)+1
	}
	s.open(start, c)
}

func (s *scanner) open(start int, c comment) {
	c.code, c.start, c.after = len(s.code), start, s.codeEnd
	c.trailing = c.code > 0 && !strings.Contains(s.text[s.codeEnd:start], "\n")
	s.comments = append(s.comments, c)
}

// indentAt looks back only so far, since a minified line may have many comments.
func (s *scanner) indentAt(offset int) string {
	const farthest = 1000
	before := s.text[max(0, offset-farthest):offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// indexFrom returns the length of the text if the mark is absent.
func indexFrom(text string, from int, mark string) int {
	if at := strings.Index(text[from:], mark); at >= 0 {
		return from + at
	}
	return len(text)
}
