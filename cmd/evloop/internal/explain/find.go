package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// NotFound is the error of a word that names no line, or several.
type NotFound struct {
	Problem string
	// Candidates are the lines to choose from.
	Candidates []Line
	// Ambiguous means that the word names several.
	Ambiguous bool
}

func (e *NotFound) Error() string { return e.Problem }

// Find returns the line that a user means by a word: @N, a whole line, a line number, or a part of one line.
// Where the run prints bare numbers, a number is always text, so that the two readings are never mixed.
func (r *Run) Find(word string) (Line, error) {
	if len(r.Lines) == 0 {
		return Line{}, &NotFound{Problem: "the snippet prints nothing"}
	}
	if digits, marked := strings.CutPrefix(word, "@"); marked && isNumber(digits) {
		if line, ok := r.numbered(digits); ok {
			return line, nil
		}
		return Line{}, &NotFound{fmt.Sprintf("there is no line %s; give @1 to @%d", word, len(r.Lines)), r.Lines, false}
	}
	matches := r.matching(func(text string) bool { return text == word })
	if len(matches) == 0 && isNumber(word) {
		if slices.ContainsFunc(r.Lines, func(line Line) bool { return isNumber(line.Text) }) {
			return Line{}, &NotFound{fmt.Sprintf("no line is %q, and a number means text where the snippet prints numbers; for a line number, put @ before it", word), r.Lines, false}
		}
		if line, ok := r.numbered(word); ok {
			return line, nil
		}
	}
	if len(matches) == 0 && word != "" {
		matches = r.matching(func(text string) bool { return strings.Contains(text, word) })
	}
	switch len(matches) {
	case 0:
		return Line{}, &NotFound{fmt.Sprintf("no line of the output has %q; give the text of one, or its number as in @1", word), r.Lines, false}
	case 1:
		return matches[0], nil
	}
	return Line{}, &NotFound{fmt.Sprintf("%d lines of the output match %q; pick one by its number, as in @%d", len(matches), word, matches[0].Number), matches, true}
}

func (r *Run) matching(matches func(text string) bool) (lines []Line) {
	for _, line := range r.Lines {
		if matches(line.Text) {
			lines = append(lines, line)
		}
	}
	return lines
}

func (r *Run) numbered(digits string) (Line, bool) {
	n, err := strconv.Atoi(digits)
	if err != nil || n < 1 || n > len(r.Lines) {
		return Line{}, false
	}
	return r.Lines[n-1], true
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
