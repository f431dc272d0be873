// Package skim follows the grammar of JavaScript and TypeScript just closely enough to find what goja's parser cannot
// read. It builds no tree and accepts more than the grammar does, so faults are for a real parser to report.
package skim

import "unicode/utf8"

// Span is a range of offsets.
type Span struct{ Start, End int }

// CallTarget is a call that is assigned to, as in "f() = 1".
type CallTarget struct {
	// End is just behind the call.
	End int
	// Operator is empty in the head of a loop.
	Operator Span
}

// Using is the keywords of a using or await using declaration.
type Using struct {
	Span
	Awaits bool
	// Name is the offset of its first variable.
	Name int
}

// Findings are the places in JavaScript that goja cannot parse or must not, in source order.
type Findings struct {
	// Keywords holds the offset of each import and export that is no property's name.
	Keywords    []int
	CallTargets []CallTarget
	Usings      []Using
	// HTMLComments holds the offset of each <!-- and --> that would start a comment in a script.
	HTMLComments []int
}

// JavaScript skims code up to its end or its first fault.
func JavaScript(code string) Findings {
	s := newSkimmer(code, false)
	s.program()
	return s.Findings
}

// Stripped is TypeScript with spaces in place of its types, as Node runs it.
type Stripped struct {
	Code string
	// Transform names the first feature that is left in Code because spaces cannot replace it, such as "an enum".
	Transform string
}

// TypeScript strips valid code. If it cannot follow the code, it returns false and where it stopped.
func TypeScript(code string) (stripped Stripped, stoppedAt int, ok bool) {
	s := newSkimmer(code, true)
	if !s.program() {
		return Stripped{}, s.start, false
	}
	text := []byte(code)
	for _, each := range s.edits {
		if each.mark != 0 {
			text[each.Start] = each.mark
		} else {
			copy(text[each.Start:], blanked(code[each.Start:each.End]))
		}
	}
	return Stripped{string(text), s.transform}, 0, true
}

// spaces holds, by a character's length in UTF-8, white space of that length and of the same in UTF-16.
var spaces = [...]string{1: " ", 2: "\u00a0", 3: "\u2002", 4: " \ufeff"}

// blanked keeps every offset, line and column.
func blanked(text string) (blank []byte) {
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if isLineBreak(r) || r == '\t' {
			blank = append(blank, text[:size]...)
		} else {
			blank = append(blank, spaces[size]...)
		}
		text = text[size:]
	}
	return blank
}

// skimmer follows statements and expressions.
type skimmer struct {
	*lexer
	types        typeSkimmer
	declarations declarationSkimmer
}

func newSkimmer(code string, typed bool) *skimmer {
	l := &lexer{code: code, typed: typed}
	s := &skimmer{lexer: l, types: typeSkimmer{l}}
	s.declarations = declarationSkimmer{l, s.types, s}
	return s
}

// lost is the panic of a skimmer that cannot follow the code.
type lost struct{}

func follows(read func()) (ok bool) {
	defer func() {
		if problem := recover(); problem != nil && problem != (lost{}) {
			panic(problem)
		}
	}()
	read()
	return true
}

func (s *skimmer) program() bool {
	return follows(func() {
		for s.next(); s.kind != endOfCode; {
			s.statement()
		}
	})
}
