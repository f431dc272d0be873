package expect

import (
	"slices"
	"strings"
)

// statement is the code that a comment stands beside.
type statement struct {
	// Span is in the snippet's text, and first and last are lines of it.
	Span
	first, last int
	// prints means that it names a function that prints, and isCall that it is at least a call.
	prints, isCall, alerts bool
	// label is the text with which its output begins, and isConstant says that it prints no more.
	label      string
	isConstant bool
	// whole is all of it, from its first line, if it is complete.
	whole Span
}

// yours is how an exercise speaks to its reader.
const yours = `your|tu|su|seu|tuo|votre|dein|ihr|ваш|твой`

var (
	printer     = pattern(`\b(?:console\s*\.\s*(?:log|info|warn|error|debug|dir)|alert|stdout\.write)\b\s*`)
	callOnly    = pattern(`(?s)^(?:await |new )?[\w$.(\[})\]"].*\);?$`)
	declaration = pattern(`^(?:let|const|var|return|throw|if|for|while|import|export)\b|^[\w$.\[\]"]+\s*[-+*]?=[^=>]`)
	// unwrappable is hoisted, or is only a part of a statement.
	unwrappable = pattern(`^(?:(?:async\s+)?function|import|export|else|case|default|catch|finally)\b|^[.?:,+*/&|)\]}]`)
	blockOpener = pattern(`(?:^|[);{}]|=>|\b(?:else|try|catch|finally|do))\s*$`)
	gap         = pattern(`(?i)^\s*(?:\.\.\.|…)(?:.*(?:\.\.\.|…))?\s*$|\b(?:some|more|other) code\b`)
	yourCode    = pattern(`(?i)(?:^|\PL)(?:` + yours + `) (?:code|c[oó]di(?:go|ce)|код)|\bcode (?:goes )?here\b|你的代码|あなたのコード`)
	placeholder = pattern(`(?i)^/\.*\s*(?:` + yours + `) .*/$`)
)

// farthestBack bounds the search for the start of a statement, which would be quadratic in a long script.
const farthestBack = 4000

// statementBefore finds the line of code that ends at an offset, with the earlier lines whose brackets it closes.
func (r *noteReader) statementBefore(end int) (s statement) {
	lineStart := func(at int) int { return strings.LastIndexByte(r.outline[:at], '\n') + 1 }
	start := lineStart(end)
	own := start
	for end-start < farthestBack && start > 0 {
		if closed, _ := unmatched(r.outline[start:end]); closed == 0 && !strings.HasPrefix(strings.TrimSpace(r.outline[start:end]), ".") {
			break
		}
		start = lineStart(start - 1)
	}
	if end-start >= farthestBack {
		return statement{}
	}
	start = end - len(strings.TrimLeft(r.outline[start:end], " \t\n"))
	code := r.outline[start:end]
	s.Span = Span{start, end}
	if printer().MatchString(r.outline[own:end]) {
		s.Start = max(own, start)
	}
	s.first, s.last = r.lineAt(s.Start), r.lineAt(end-1)
	_, open := unmatched(code)
	s.isCall = open == 0 && callOnly().MatchString(code) && !declaration().MatchString(code)
	if calls := printer().FindAllStringIndex(r.outline[s.Start:end], -1); calls != nil {
		after := s.Start + calls[len(calls)-1][1]
		_, open := unmatched(r.outline[after:end])
		s.prints, s.alerts = open == 0, strings.Contains(r.outline[s.Start:end], "alert")
		if len(calls) == 1 {
			s.label, s.isConstant = r.labelAt(after, end)
		}
	}
	if open == 0 && !unwrappable().MatchString(code) {
		s.whole = Span{start, end}
	}
	return s
}

// unmatched counts the closing brackets that nothing in the code opens, and the opening ones that nothing closes.
func unmatched(code string) (closed, open int) {
	for _, c := range []byte(code) {
		switch {
		case c == '(' || c == '[' || c == '{':
			open++
		case c != ')' && c != ']' && c != '}':
		case open > 0:
			open--
		default:
			closed++
		}
	}
	return closed, open
}

var leadingString = pattern(`^\(\s*("_*")\s*(.)`)

// labelAt reads the string with which the arguments of a call begin.
func (r *noteReader) labelAt(from, to int) (label string, isAll bool) {
	at := leadingString().FindStringSubmatchIndex(r.outline[from:to])
	if at == nil {
		return "", false
	}
	text, next := r.text[from+at[2]:from+at[3]], r.outline[from+at[4]]
	if label, isCut := strings.CutSuffix(text, "${"); isCut {
		return label[1:], false
	} else if next != ')' && next != ',' && next != '+' {
		return "", false
	}
	return text[1 : len(text)-1], next == ')'
}

// standsAlone reports whether code is one of the statements of a block.
func (r *noteReader) standsAlone(start, end int) bool {
	before, after := strings.TrimSpace(r.outline[:start]), strings.TrimSpace(r.outline[end:])
	last := r.outline[end-1 : end]
	switch {
	case before != "" && strings.ContainsAny(before[len(before)-1:], "=,(+-*/&|?:.[>"), strings.HasSuffix(before, "else"),
		strings.ContainsAny(last, "=,+*&|?:.>"), last != ";" && strings.IndexAny(after, ".?:,+*/&|([{") == 0, strings.HasPrefix(after, "else"),
		strings.IndexAny(r.outline[start:], "([") == 0 && before != "" && !strings.HasSuffix(before, ";"):
		return false
	}
	open := r.enclosing(start)
	return open < 0 || r.outline[open] == '{' && blockOpener().MatchString(r.outline[max(0, open-80):open])
}

// enclosing returns the offset of the bracket that is open at an offset, or -1.
func (r *noteReader) enclosing(offset int) int {
	for depth := 0; offset > 0; {
		switch offset--; r.outline[offset] {
		case ')', ']', '}':
			depth++
		case '(', '[', '{':
			if depth--; depth < 0 {
				return offset
			}
		}
	}
	return -1
}

func (r *noteReader) lineAt(offset int) int {
	line, _ := slices.BinarySearch(r.lineEnds, offset)
	return line + 1
}

var functionHead = pattern(`(?:\bfunction\b[^{};]*\)|=>)\s*\{$`)

// isExercise looks for "/* your code */" and the like.
func isExercise(s *scanner) bool {
	return slices.ContainsFunc(s.literals, placeholder().MatchString) ||
		slices.ContainsFunc(s.comments, func(c comment) bool { return yourCode().MatchString(c.lines[0].text) })
}

// hasGap looks for "// ...", and for a function or a call with nothing but a comment in it.
func hasGap(s *scanner) bool {
	return slices.ContainsFunc(s.comments, func(c comment) bool {
		isBody := c.code < len(s.code) && s.code[c.code] == '}' && functionHead().Match(s.outline[max(0, c.after-200):c.after])
		isArgument := c.code > 0 && c.code < len(s.code) && string(s.code[c.code-1:c.code+1]) == "()"
		return isBody || isArgument || c.code < len(s.code) && gap().MatchString(c.lines[0].text)
	})
}
