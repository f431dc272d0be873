package v8

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// jsonScanner finds the first fault of a JSON text, and what V8 says of it.
type jsonScanner struct {
	text []uint16
	at   int
	node int
	// complaint is V8's own sentence for the fault. Without one, it names the token.
	complaint string
}

const (
	jsonComplaintsSince = 20
	jsonLinesSince      = 22
	endOfText           = -1
)

// jsonFault returns V8's message for a text that is not JSON, or "".
func jsonFault(source string, node int) string {
	s := &jsonScanner{text: utf16.Encode([]rune(source)), node: node}
	if !s.document() {
		return s.message(source)
	}
	if s.skipSpace() == endOfText {
		return ""
	}
	if node < jsonComplaintsSince {
		return s.message(source)
	}
	return "Unexpected non-whitespace character after JSON" + s.position()
}

func (s *jsonScanner) peek() rune {
	if s.at >= len(s.text) {
		return endOfText
	}
	return rune(s.text[s.at])
}

func (s *jsonScanner) accept(characters string) bool {
	found := s.peek() != endOfText && strings.ContainsRune(characters, s.peek())
	if found {
		s.at++
	}
	return found
}

func (s *jsonScanner) acceptMany(characters string) bool {
	start := s.at
	for s.accept(characters) {
	}
	return s.at > start
}

func (s *jsonScanner) skipSpace() rune {
	s.acceptMany(" \t\r\n")
	return s.peek()
}

func (s *jsonScanner) token(character string) bool {
	s.skipSpace()
	return s.accept(character)
}

func (s *jsonScanner) fail(complaint string) bool {
	s.complaint = complaint
	return false
}

// document keeps its own stack of closing brackets, since nesting may be deeper than Go's.
func (s *jsonScanner) document() bool {
	var open []string
	for {
		switch {
		case s.token("["):
			if !s.token("]") {
				open = append(open, "]")
				continue
			}
		case s.token("{"):
			if !s.token("}") {
				if open = append(open, "}"); !s.key(true) {
					return false
				}
				continue
			}
		case !s.primitive():
			return false
		}
		for len(open) > 0 && s.token(open[len(open)-1]) {
			open = open[:len(open)-1]
		}
		if len(open) == 0 {
			return true
		}
		if !s.separator(open[len(open)-1] == "}") {
			return false
		}
	}
}

func (s *jsonScanner) separator(inObject bool) bool {
	if inObject {
		return (s.token(",") || s.fail("Expected ',' or '}' after property value")) && s.key(false)
	}
	return s.token(",") || s.fail("Expected ',' or ']' after array element")
}

func (s *jsonScanner) key(first bool) bool {
	switch {
	case s.token(`"`):
	case first:
		return s.fail("Expected property name or '}'")
	default:
		return s.fail("Expected double-quoted property name")
	}
	if !s.restOfString() {
		return false
	}
	return s.token(":") || (first || s.node >= jsonLinesSince) && s.fail("Expected ':' after property name")
}

func (s *jsonScanner) primitive() bool {
	if s.accept(`"`) {
		return s.restOfString()
	}
	for _, word := range []string{"true", "false", "null"} {
		if s.peek() == rune(word[0]) {
			return !strings.ContainsFunc(word, func(letter rune) bool { return !s.accept(string(letter)) })
		}
	}
	return s.number()
}

const digits = "0123456789"

func (s *jsonScanner) number() bool {
	negative := s.accept("-")
	if s.accept("0") {
		if strings.ContainsRune(digits, s.peek()) {
			return false
		}
	} else if !s.acceptMany(digits) {
		return negative && s.fail("No number after minus sign")
	}
	if s.accept(".") && !s.acceptMany(digits) {
		return s.fail("Unterminated fractional number")
	}
	if !s.accept("eE") {
		return true
	}
	s.accept("+-")
	return s.acceptMany(digits) || s.fail("Exponent part is missing a number")
}

func (s *jsonScanner) restOfString() bool {
	for !s.accept(`"`) {
		switch {
		case s.peek() == endOfText:
			return s.fail("Unterminated string")
		case s.peek() < ' ':
			return s.fail("Bad control character in string literal")
		case !s.accept(`\`):
			s.at++
		case s.accept("u"):
			for range 4 {
				if !s.accept(digits + "abcdefABCDEF") {
					return s.fail("Bad Unicode escape")
				}
			}
		case !s.accept(`"\/bfnrt`):
			return s.peek() != endOfText && s.fail("Bad escaped character")
		}
	}
	return true
}

func (s *jsonScanner) position() string {
	position := fmt.Sprintf(" at position %d", s.at)
	if s.node < jsonLinesSince {
		return position
	}
	line, column := 1, 1
	for i, unit := range s.text[:s.at] {
		if column++; unit == '\n' || unit == '\r' && (i+1 == s.at || s.text[i+1] != '\n') {
			line, column = line+1, 1
		}
	}
	return fmt.Sprintf("%s (line %d column %d)", position, line, column)
}

func (s *jsonScanner) message(source string) string {
	switch next := s.peek(); {
	case s.complaint != "" && s.node >= jsonComplaintsSince:
		return s.complaint + " in JSON" + s.position()
	case next == endOfText:
		return "Unexpected end of JSON input"
	case next == '"':
		return "Unexpected string in JSON" + s.position()
	case strings.ContainsRune(digits+"-", next):
		return "Unexpected number in JSON" + s.position()
	case s.node < jsonComplaintsSince:
		return "Unexpected token " + string(next) + " in JSON" + s.position()
	case slices.Contains([]string{"undefined", "NaN", "Infinity", "[object Object]"}, source):
		return `"` + source + `" is not valid JSON`
	default:
		return "Unexpected token '" + string(next) + "', " + s.excerpt() + " is not valid JSON"
	}
}

func (s *jsonScanner) excerpt() string {
	const context = 10
	start, end, before, after := 0, len(s.text), "", ""
	if len(s.text) > 2*context {
		if s.at >= context {
			start, before = s.at-context, "..."
		}
		if s.at < len(s.text)-context {
			end, after = s.at+context, "..."
		}
	}
	return before + `"` + string(utf16.Decode(s.text[start:end])) + `"` + after
}
