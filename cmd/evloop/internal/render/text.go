package render

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

const tabWidth = 4

// columns ignores the locale, so that the same run gives the same text everywhere.
var columns = &runewidth.Condition{StrictEmojiNeutral: true}

// widthOf measures harmless text. The marks of a trace are spared runewidth's table, which takes
// milliseconds to build.
func widthOf(text string) int {
	for _, r := range text {
		if r >= utf8.RuneSelf && !strings.ContainsRune("─│├└"+wrappedMark+foldMark+differenceMark, r) {
			return columns.StringWidth(text)
		}
	}
	return utf8.RuneCountInString(text)
}

// harmless makes a snippet's text safe for one line of a terminal. Colour codes are dropped, tabs become
// spaces, and whatever else could move the cursor or reorder the line is shown as an escape.
func harmless(text string) string {
	if !strings.ContainsFunc(text, isDisruptive) {
		return text
	}
	var out strings.Builder
	column, measured := 0, 0
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case !isDisruptive(r) || r == utf8.RuneError:
			out.WriteRune(r)
		case colourCodeLength(text) > 0:
			size = colourCodeLength(text)
		case r == '\t':
			column += widthOf(out.String()[measured:])
			measured = out.Len()
			out.WriteString(spaces(tabWidth - column%tabWidth))
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r <= 0xff:
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
		text = text[size:]
	}
	return out.String()
}

func isDisruptive(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// colourCodeLength measures the SGR sequence with which text starts, if any.
func colourCodeLength(text string) int {
	if parameters, ok := strings.CutPrefix(text, "\x1b["); ok {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(parameters, "0123456789;:"), "m"); ok {
			return len(text) - len(rest)
		}
	}
	return 0
}

// Message makes a diagnostic that may quote a snippet safe for a terminal, and bounds its length.
func Message(text string) string {
	const longest = 2000
	return harmless(clip(text, longest))
}

// clip shortens text to about limit bytes. It keeps both ends, since a sentence may end with a line number.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return text[:runeStart(text, limit/2)] + "…" + text[runeStart(text, len(text)-limit/2):]
}

// runeStart moves an offset back to the start of its character.
func runeStart(text string, offset int) int {
	for at := offset; at > max(0, offset-utf8.UTFMax); at-- {
		if at == len(text) || utf8.RuneStart(text[at]) {
			return at
		}
	}
	return offset
}

// wrap breaks harmless text into rows of at most width columns, at a space where one is near.
func wrap(text string, width int) []string {
	return wrapAt(text, width, "", func(row string, space int) bool {
		return space > len(row)/3 && strings.TrimSpace(row[:space]) != ""
	})
}

// wrapWords is wrap for a label. It parts only a word that no row could hold, and then at a joint of a file's name.
func wrapWords(text string, width int) []string {
	return wrapAt(text, width, "-_/", func(_ string, space int) bool { return space > 0 })
}

// wrapAt ends a full row at the last space in it or just behind it, if that suits, and else after its last joint, if any.
func wrapAt(text string, width int, joints string, suits func(row string, space int) bool) (rows []string) {
	for {
		row := columns.Truncate(text, width, "")
		if len(row) == len(text) || row == "" {
			return append(rows, text)
		}
		next := len(row)
		if space := strings.LastIndexByte(text[:next+1], ' '); suits(row, space) {
			row, next = text[:space], space+1
		} else if joint := strings.LastIndexAny(row, joints); joint > 0 {
			row, next = text[:joint+1], joint+1
		}
		if rows, text = append(rows, row), text[next:]; text == "" {
			return rows
		}
	}
}

func spaces(n int) string {
	return strings.Repeat(" ", max(0, n))
}
