package syntax

import (
	"strings"
	"unicode/utf16"

	"evloop/engine/internal/lazy"
	"evloop/engine/internal/syntax/skim"
	"evloop/engine/internal/syntax/transpile"
)

// Error says why a file cannot be compiled.
type Error struct {
	Path string
	Line int
	// Column is a byte offset into Text, the line that holds the fault.
	Column  int
	Text    string
	Message string
	Hint    string
	// ModuleSyntax is set when the fault would be none in an ES module.
	ModuleSyntax bool
	// Unsupported is set when the code seems valid, and the gap is in goja's grammar.
	Unsupported bool
}

func (e *Error) Error() string { return e.Message }

// ErrorAt makes an Error at an offset of the parser's.
func (f *File) ErrorAt(offset int, message string) *Error {
	line, column := f.Position(offset)
	text := f.LineText(line)
	units := utf16.Encode([]rune(text))
	before := string(utf16.Decode(units[:min(column-1, len(units))]))
	return f.newError(line, min(len(before), len(text)), message)
}

func (f *File) newError(line, column int, message string) *Error {
	e := &Error{Path: f.Path, Line: line, Column: column, Text: f.LineText(line), Message: message}
	e.addHint()
	return e
}

func (f *File) fromEsbuild(fault *transpile.Fault) *Error {
	return f.newError(fault.Line, fault.Column, fault.Message)
}

// diagnose asks a second parser about a fault. It tells a snippet's mistake from a gap in goja's
// grammar, and says better what was expected.
func (f *File) diagnose(goal Goal, problem *fault) *Error {
	if goal != Module {
		problem = f.blameAwait(problem, func() *fault {
			_, inModule := parse(*f, Module, "")
			return inModule
		})
	}
	e := f.ErrorAt(problem.offset, problem.message)
	e.ModuleSyntax = problem.moduleSyntax
	if problem.certain {
		return e
	}
	second := transpile.Do(transpile.Job{Code: []byte(f.code), Language: transpile.JS}).Fault
	switch {
	case second == nil:
		e.Unsupported = !strings.HasPrefix(problem.message, "Invalid regular expression") && !strings.HasPrefix(problem.message, "Illegal")
	case second.Message == "Invalid assignment target" && len(skim.JavaScript(f.code).CallTargets) > 0:
		e.Unsupported = true
	case f.sourceMap == nil:
		return f.fromEsbuild(second)
	}
	return e
}

const misplacedAwait = "await is only valid in async functions and the top level bodies of modules"

var awaitKeyword = lazy.Regexp(`\bawait\b`)

// blameAwait moves a fault to the await before it, if it goes away when the code is read as a module.
func (f *File) blameAwait(problem *fault, asModule func() *fault) *fault {
	awaits := awaitKeyword().FindAllStringIndex(f.code[:min(problem.offset+len("await"), len(f.code))], -1)
	if problem.certain || len(awaits) == 0 {
		return problem
	}
	if other := asModule(); other != nil && other.offset <= problem.offset {
		return problem
	}
	return &fault{awaits[len(awaits)-1][0], misplacedAwait, true, true}
}
