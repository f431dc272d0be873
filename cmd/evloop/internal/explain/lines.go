package explain

import (
	"regexp"
	"slices"
	"sync"

	"evloop/engine"
)

var reading = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+(?:\.\d+)?(?:m?s\b)?`) })

func withoutNumbers(text string) string { return reading().ReplaceAllString(text, "\x00") }

// IsApproximate reports whether the line at an index shows a made-up value.
func IsApproximate(o *engine.Outcome, i int) bool {
	_, found := slices.BinarySearch(o.Approximate, i)
	return found
}

// hasPattern reports whether the search knows which parts of a line are made up.
func hasPattern(o *engine.Outcome, i int) bool {
	return o.Pattern != nil && o.Pattern[i] != o.Output[i]
}

// isVague reports whether a line is known only to be approximate, so that any of its numbers may be made up.
func isVague(o *engine.Outcome, i int) bool { return IsApproximate(o, i) && !hasPattern(o, i) }

// Comparable returns a line without its made-up parts, which differ from run to run.
func Comparable(o *engine.Outcome, i int) string {
	switch {
	case hasPattern(o, i):
		return o.Pattern[i]
	case isVague(o, i):
		return withoutNumbers(o.Output[i])
	}
	return o.Output[i]
}

// SameLine reports whether two outcomes both have a line at an index, and the same one apart from made-up values.
func SameLine(a, b *engine.Outcome, i int) bool {
	switch {
	case i >= len(a.Output) || i >= len(b.Output):
		return false
	case a.Output[i] == b.Output[i]:
		return true
	case hasPattern(a, i) && hasPattern(b, i):
		return a.Pattern[i] == b.Pattern[i]
	}
	return (isVague(a, i) || isVague(b, i)) && withoutNumbers(a.Output[i]) == withoutNumbers(b.Output[i])
}

// FirstDifference returns the first index at which two outputs differ, or -1 if they are the same.
func FirstDifference(a, b *engine.Outcome) int {
	for i := range max(len(a.Output), len(b.Output)) {
		if !SameLine(a, b, i) {
			return i
		}
	}
	return -1
}
