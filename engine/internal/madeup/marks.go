package madeup

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"evloop/engine/internal/lazy"
)

// Text is what a run has printed.
type Text struct {
	Lines []string
	// Writes holds, for each write, how many lines had ended after it.
	Writes []int
}

// Marks finds the parts of a text that differ in other worlds.
type Marks struct {
	text Text
	// others holds, by the index of a line, what stood in its place.
	others map[int][]string
}

// NewMarks starts with nothing marked.
func NewMarks(text Text) Marks { return Marks{text: text, others: map[int][]string{}} }

// Compare goes write by write, since a value can be laid out in more lines or fewer. The other text may be cut short.
func (m Marks) Compare(other Text) {
	from, otherFrom := 0, 0
	for i := range min(len(m.text.Writes), len(other.Writes)) {
		m.compareWrite(from, m.text.Lines[from:m.text.Writes[i]], other.Lines[otherFrom:other.Writes[i]])
		from, otherFrom = m.text.Writes[i], other.Writes[i]
	}
}

func (m Marks) compareWrite(first int, lines, others []string) {
	canTrim := func() bool { return len(lines) != len(others) && min(len(lines), len(others)) > 1 }
	for canTrim() && lines[0] == others[0] {
		first, lines, others = first+1, lines[1:], others[1:]
	}
	for canTrim() && lines[len(lines)-1] == others[len(others)-1] {
		lines, others = lines[:len(lines)-1], others[:len(others)-1]
	}
	for i, line := range lines {
		other := ""
		if len(lines) == len(others) {
			other = others[i]
		}
		if other != line || len(lines) != len(others) {
			m.others[first+i] = append(m.others[first+i], other)
		}
	}
}

// Lines returns the indexes of the marked lines, in order.
func (m Marks) Lines() []int { return slices.Sorted(maps.Keys(m.others)) }

// Blank stands for a part of a line that is made up.
const Blank = "\x00"

// Number takes in the unit of console.time, which changes at a second.
var Number = lazy.Regexp(`\d+(?:\.\d+)?(?:e[+-]\d+)?(?:m?s\b)?`)

var word = lazy.Regexp(`-?\d+(?:\.\d+)?(?:e[+-]\d+)?\w*|\w+|(?s:.)`)

// WithoutNumbers returns the text with a Blank for each number that differs, or nil if no line is marked.
func (m Marks) WithoutNumbers() []string {
	if len(m.others) == 0 {
		return nil
	}
	lines := slices.Clone(m.text.Lines)
	for i, others := range m.others {
		differs, next := differing(Number(), lines[i], others), 0
		lines[i] = Number().ReplaceAllStringFunc(lines[i], func(number string) string {
			if next++; differs[next-1] {
				return Blank
			}
			return number
		})
	}
	return lines
}

// Pattern returns a text with a Blank for each stretch of words that differs by any of the marks.
func Pattern(text Text, all ...Marks) []string {
	others := map[int][]string{}
	for _, m := range all {
		for i, lines := range m.others {
			others[i] = append(others[i], lines...)
		}
	}
	if len(others) == 0 {
		return text.Lines
	}
	lines := slices.Clone(text.Lines)
	for i := range others {
		var pattern strings.Builder
		differs := differing(word(), lines[i], others[i])
		for n, part := range word().FindAllString(lines[i], -1) {
			if !differs[n] {
				pattern.WriteString(part)
			} else if n == 0 || !differs[n-1] {
				pattern.WriteString(Blank)
			}
		}
		lines[i] = pattern.String()
	}
	return lines
}

// differing says of each part of a line whether some other line has another in its place. Where their numbers
// differ, that is all between the common start and the common end.
func differing(parts *regexp.Regexp, line string, others []string) []bool {
	own := parts.FindAllString(line, -1)
	differs := make([]bool, len(own))
	for _, other := range others {
		theirs := parts.FindAllString(other, -1)
		from, to, spare := 0, len(own), len(theirs)-len(own)
		for from < min(to, len(theirs)) && own[from] == theirs[from] {
			from++
		}
		for to > from && to+spare > from && own[to-1] == theirs[to+spare-1] {
			to--
		}
		for i := from; i < to; i++ {
			differs[i] = differs[i] || spare != 0 || own[i] != theirs[i]
		}
	}
	return differs
}
