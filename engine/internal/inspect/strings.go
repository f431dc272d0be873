package inspect

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/dop251/goja"
)

// shortestSplit is the length up to which a string stays on one line.
const shortestSplit = 16

func codeUnits(s string) []uint16 { return utf16.Encode([]rune(s)) }

// unitsOf returns the first n code units of s, which unlike a Go string keep a lone surrogate.
func unitsOf(s goja.String, n int) []uint16 {
	units := make([]uint16, n)
	for k := range units {
		units[k] = s.CharAt(k)
	}
	return units
}

func (p *pen) stringLiteral(s goja.String) string {
	units := unitsOf(s, p.maxStringLength.cap(s.Length()))
	var pieces []string
	for _, piece := range p.splitString(units) {
		pieces = append(pieces, p.paint(p.quote(piece), "string"))
	}
	text := strings.Join(pieces, " +"+p.newline(2))
	if omitted := s.Length() - len(units); omitted > 0 {
		text += "... " + counted(omitted, "more character")
	}
	return text
}

// splitString breaks a long string after each of its newlines.
func (p *pen) splitString(units []uint16) (lines [][]uint16) {
	room := p.breakLength - float64(p.indent)
	if !p.style.legacy {
		room -= 4
	}
	if tooLong := len(units) > shortestSplit && float64(len(units)) > room; !tooLong || p.dense() {
		return [][]uint16{units}
	}
	if p.style.legacy {
		return splitAtSpaces(units, room)
	}
	for len(units) > 0 {
		end := slices.Index(units, '\n') + 1
		if end == 0 {
			end = len(units)
		}
		lines, units = append(lines, units[:end]), units[end:]
	}
	return lines
}

// splitAtSpaces wraps a string into lines of about equal length, as Node 10 does.
func splitAtSpaces(units []uint16, room float64) (lines [][]uint16) {
	const longestRepeat = 1000 // that Go's regular expressions allow
	length := float64(len(units))
	width := math.Ceil(length / math.Ceil(length/max(room, shortestSplit)))
	line := regexp.MustCompile(fmt.Sprintf(`(?ms).{1,%d}(\s|$)|.+?(\s|$)`, int(min(max(width, shortestSplit), longestRepeat))))
	for _, text := range line.FindAllString(string(utf16.Decode(units)), -1) {
		lines = append(lines, codeUnits(text))
	}
	return lines
}

// quote picks the first kind of quotation mark that needs no escaping.
func (p *pen) quote(units []uint16) string {
	mark := '\''
	if !p.style.legacy && slices.Contains(units, '\'') {
		switch text := string(utf16.Decode(units)); {
		case !strings.Contains(text, `"`):
			mark = '"'
		case !strings.Contains(text, "`") && !strings.Contains(text, "${"):
			mark = '`'
		}
	}
	return string(mark) + p.escape(units, mark) + string(mark)
}

func (p *pen) escape(units []uint16, mark rune) string {
	const named, letters = "\b\t\n\f\r", "btnfr"
	var b strings.Builder
	for n := 0; n < len(units); n++ {
		r := rune(units[n])
		if n+1 < len(units) {
			if pair := utf16.DecodeRune(r, rune(units[n+1])); pair != unicode.ReplacementChar {
				r = pair
				n++
			}
		}
		switch {
		case r == mark || r == '\\':
			b.WriteString(`\` + string(r))
		case r < ' ' && strings.ContainsRune(named, r):
			b.WriteString(`\` + string(letters[strings.IndexRune(named, r)]))
		case p.style.legacy && r < ' ', !p.style.legacy && utf16.IsSurrogate(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		case !p.style.legacy && unicode.IsControl(r):
			fmt.Fprintf(&b, `\x%02X`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
