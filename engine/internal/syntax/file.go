// Package syntax parses scripts, CommonJS files, ES modules and TypeScript into goja's syntax tree.
package syntax

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja/file"
	"github.com/go-sourcemap/sourcemap"

	"evloop/engine/internal/lazy"
)

// File maps offsets in parsed code back to the text that the user wrote.
type File struct {
	Path string
	Text string
	// Transform is as in skim.Stripped.
	Transform string

	// code is Text, or the JavaScript made from it; the parser sees it after a prefix of this length.
	code       string
	prefix     int
	lineStarts []int
	sourceMap  *sourcemap.Consumer
}

var lineBreak = lazy.Regexp("\r\n|[\n\r\u2028\u2029]")

func lineStarts(text string) []int {
	starts := []int{0}
	for i, r := range text {
		if r == '\n' || r == '\u2028' || r == '\u2029' || r == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			starts = append(starts, i+utf8.RuneLen(r))
		}
	}
	return starts
}

// codeOffset clamps an offset of the parser's to the code.
func (f *File) codeOffset(offset int) int {
	return min(max(offset-f.prefix, 0), len(f.code))
}

// Line returns the line, from 1, of an offset of the parser's.
func (f *File) Line(offset int) int {
	if f.sourceMap != nil {
		line, _ := f.Position(offset)
		return line
	}
	return sort.SearchInts(f.lineStarts, f.codeOffset(offset)+1)
}

// Position returns the line and the UTF-16 column, both from 1, of an offset of the parser's.
func (f *File) Position(offset int) (line, column int) {
	offset = f.codeOffset(offset)
	line = sort.SearchInts(f.lineStarts, offset+1)
	column = len(utf16.Encode([]rune(f.code[f.lineStarts[line-1]:offset])))
	if f.sourceMap != nil {
		if _, _, originalLine, originalColumn, ok := f.sourceMap.Source(line, column); ok {
			line, column = originalLine, originalColumn
		}
	}
	return line, column + 1
}

// LineText returns a line of the user's text, without its line break.
func (f *File) LineText(line int) string {
	lines := lineBreak().Split(f.Text, line+1)
	if line < 1 || line > len(lines) {
		return ""
	}
	return lines[line-1]
}

// From returns the code from an offset of the parser's on.
func (f *File) From(offset int) string { return f.code[f.codeOffset(offset):] }

// Around returns a little of the code on each side of an offset of the parser's.
func (f *File) Around(offset int) (before, from string) {
	const reach = 80
	offset = f.codeOffset(offset)
	return f.code[max(offset-reach, 0):offset], f.code[offset:min(offset+reach, len(f.code))]
}

// IdentifierAt returns the identifier that starts at an offset of the parser's, or "".
func (f *File) IdentifierAt(offset int) string { return identifier().FindString(f.From(offset)) }

// Unpatched takes the text that the parser gives for a function or class, and the position behind it. It returns
// that text as it was before anything in it was overwritten.
func (f *File) Unpatched(source string, end file.Idx) string {
	if stop := int(end) - 1 - f.prefix; stop <= len(f.code) && len(source) <= stop {
		return f.code[stop-len(source) : stop]
	}
	return source
}
