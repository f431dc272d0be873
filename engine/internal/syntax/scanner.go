package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"

	"evloop/engine/internal/lazy"
)

var (
	identifier    = lazy.Regexp(`^[\pL\p{Nl}$_][\pL\p{Nl}\p{Nd}\p{Mn}\p{Mc}\p{Pc}$\x{200c}\x{200d}]*`)
	stringLiteral = lazy.Regexp(`^(?:"(?:[^"\\\r\n]|\\.)*"|'(?:[^'\\\r\n]|\\.)*')`)
	blank         = lazy.Regexp(`^(?:[\s\v\pZ\x{feff}]+|//[^\r\n\x{2028}\x{2029}]*|/\*(?s:.*?)\*/)*`)
)

// scanner reads the tokens of one module clause: identifiers, strings and single punctuation marks.
// After its first fault it reads nothing more.
type scanner struct {
	text  []byte
	token string
	// start is where token begins, and previousEnd is where the token before it ended.
	start, previousEnd int
	problem            *fault
}

func newScanner(text []byte, offset int) *scanner {
	s := &scanner{text: text, start: offset}
	s.advance()
	return s
}

func (s *scanner) advance() (previous string) {
	if s.problem != nil {
		return ""
	}
	previous, s.previousEnd = s.token, s.start+len(s.token)
	s.start = s.previousEnd + len(blank().Find(s.text[s.previousEnd:]))
	rest := s.text[s.start:]
	token := identifier().Find(rest)
	if token == nil {
		token = stringLiteral().Find(rest)
	}
	if token == nil {
		token = rest[:min(1, len(rest))]
	}
	s.token = string(token)
	return previous
}

func (s *scanner) fail() {
	if s.problem == nil {
		s.problem = &fault{offset: s.start, message: "Unexpected token '" + s.token + "'"}
		s.token = ""
	}
}

func (s *scanner) accept(token string) bool {
	if s.token != token {
		return false
	}
	s.advance()
	return true
}

func (s *scanner) expect(token string) {
	if !s.accept(token) {
		s.fail()
	}
}

func (s *scanner) atIdentifier() bool { return identifier().MatchString(s.token) }
func (s *scanner) atString() bool     { return stringLiteral().MatchString(s.token) }

func (s *scanner) identifier() string {
	if !s.atIdentifier() {
		s.fail()
	}
	return s.advance()
}

// unbindable are the words that cannot name a variable in a module.
var unbindable = strings.Fields(`arguments await break case catch class const continue debugger default delete do else enum eval
	export extends false finally for function if implements import in instanceof interface let new null package private
	protected public return static super switch this throw true try typeof var void while with yield`)

// binding reads the name of a variable that an import declares.
func (s *scanner) binding() string {
	if slices.Contains(unbindable, s.token) {
		s.fail()
	}
	return s.identifier()
}

func (s *scanner) stringValue() string {
	if s.atString() {
		if program, err := parser.ParseFile(nil, "", s.token, 0, parser.WithDisableSourceMaps); err == nil {
			s.advance()
			return program.Body[0].(*ast.ExpressionStatement).Expression.(*ast.StringLiteral).Value.String()
		}
	}
	s.fail()
	return ""
}

// name reads a ModuleExportName.
func (s *scanner) name() string {
	if !s.atString() {
		return s.identifier()
	}
	name := s.stringValue()
	if strings.ContainsRune(name, utf8.RuneError) {
		s.fail() // It has half of a surrogate pair.
	}
	return name
}

// braces reads a comma-separated list in braces.
func (s *scanner) braces(item func()) {
	s.expect("{")
	for s.problem == nil && s.token != "}" {
		item()
		if !s.accept(",") {
			break
		}
	}
	s.expect("}")
}

// endStatement checks that a semicolon is there or may be inserted.
func (s *scanner) endStatement() {
	if s.problem == nil && s.token != ";" && !lineBreak().Match(s.text[s.previousEnd:s.start]) {
		s.fail()
	}
}
