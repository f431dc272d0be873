package racy

import (
	"regexp"
	"slices"
	"strings"

	"evloop/engine"
)

// Lines splits what a program has printed.
func Lines(output string) (lines []string) {
	for line := range strings.Lines(output) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines
}

// Lists reports whether a program's printed lines are among its outcomes. Made-up parts may be anything.
func Lists(outcomes []engine.Outcome, lines []string) bool {
	return slices.ContainsFunc(outcomes, func(o engine.Outcome) bool {
		if len(o.Output) != len(lines) {
			return false
		}
		for i, line := range lines {
			if line != o.Output[i] && (!slices.Contains(o.Approximate, i) || !fits(line, pattern(o, i))) {
				return false
			}
		}
		return true
	})
}

const blank = "\x00"

// number leaves out the digits of a label.
var number = regexp.MustCompile(`-?\b\d+(\.\d+)?`)

// pattern takes an approximate line. A rounded reading is marked without a blank, as any of its numbers may be the one.
func pattern(o engine.Outcome, i int) string {
	if o.Pattern != nil && strings.Contains(o.Pattern[i], blank) {
		return o.Pattern[i]
	}
	return number.ReplaceAllString(o.Output[i], blank)
}

func fits(line, pattern string) bool {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), blank, ".*") + "$").MatchString(line)
}
