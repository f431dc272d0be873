package skim

import "strings"

// Comment is a comment of either kind, with its marks.
type Comment struct {
	Span
	// CodeEnd is just behind the token before it, or 0.
	CodeEnd int
}

// Outline is where the comments and the parentheses of some code are.
type Outline struct {
	Comments []Comment
	// Parentheses holds the offset of each that opens or closes, in source order.
	Parentheses []int
}

// Outlined skims code, which may be TypeScript. It returns false if it cannot follow that to its end.
func Outlined(code string, typed bool) (outline Outline, ok bool) {
	s := newSkimmer(code, typed)
	s.outlines = true
	ok = s.program()
	return s.outline, ok
}

// addToOutline takes in the current token, and the gap before it.
func (l *lexer) addToOutline() {
	for at := l.previousEnd; at < l.start; at++ {
		if rest := l.code[at:l.start]; rest[0] == '/' {
			length := lengthUpTo(rest, isLineBreak)
			if inside, isBlock := strings.CutPrefix(rest, "/*"); isBlock {
				_, behind, _ := strings.Cut(inside, "*/")
				length = len(rest) - len(behind)
			}
			l.outline.Comments = append(l.outline.Comments, Comment{Span{at, at + length}, l.previousEnd})
			at += length - 1
		}
	}
	if l.at("(", ")") {
		l.outline.Parentheses = append(l.outline.Parentheses, l.start)
	}
}
