package render

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"evloop/engine"
)

// SyntaxError shows a fault: its place, its line with a caret under it, and the hint.
// The column counts characters from 1.
func SyntaxError(e *engine.SyntaxError, screen Screen) string {
	text := strings.TrimRight(e.Text, "\r\n")
	offset := runeStart(text, min(max(e.Column, 0), len(text)))
	place := harmless(e.Place.File)
	if e.Place.Line > 0 {
		place += fmt.Sprintf(":%d:%d", e.Place.Line, utf8.RuneCountInString(text[:offset])+1)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s %s %s\n", screen.paint(bold, place+":"), screen.paint(failure, "syntax error:"), Message(e.Message))

	if strings.TrimSpace(text) != "" {
		number := strconv.Itoa(e.Place.Line)
		gutter, blank := "  "+number+" | ", "  "+spaces(len(number))+" | "
		line, caret := excerpt(text, offset, screen.width()-len(gutter))
		fmt.Fprintf(&out, "%s%s\n", screen.paint(dim, gutter), line)
		fmt.Fprintf(&out, "%s%s%s\n", screen.paint(dim, blank), spaces(caret), screen.paint(failure, "^"))
	}
	if e.Hint != "" {
		fmt.Fprintln(&out, screen.Paragraph("hint: ", e.Hint))
	}
	return out.String()
}

// excerpt returns at most width columns of a line around an offset, and the column of that offset.
func excerpt(text string, offset, width int) (line string, caret int) {
	const ellipsis = "..."
	visible := strings.NewReplacer("\t", spaces(tabWidth))
	before, after := harmless(visible.Replace(text[:offset])), harmless(visible.Replace(text[offset:]))
	room := width - max(1, min(widthOf(after), width/3))
	if excess := widthOf(before) - room; excess > 0 {
		before = columns.TruncateLeft(before, excess+len(ellipsis), ellipsis)
	}
	caret = widthOf(before)
	return before + columns.Truncate(after, width-caret, ellipsis), caret
}
