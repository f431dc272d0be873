// Package shrink cuts a generated program down to what makes a check fail.
package shrink

import (
	"slices"
	"strings"
)

// Program drops each statement without which the program is still interesting. It goes by indentation,
// and from the end, so that the uses of a variable go before its declaration.
func Program(program string, interesting func(string) bool) string {
	return strings.Join(shrinkLevel(slices.Collect(strings.Lines(program)), 0, interesting), "")
}

// shrinkLevel tries the statements at one depth, and then those inside the ones that are left.
func shrinkLevel(lines []string, depth int, interesting func(string) bool) []string {
	if !slices.ContainsFunc(lines, func(line string) bool { return depthOf(line) >= depth }) {
		return lines
	}
	for start := len(lines) - 1; start >= 0; start-- {
		if depthOf(lines[start]) != depth || continues(lines[start]) {
			continue
		}
		end := start + 1
		for end < len(lines) && (depthOf(lines[end]) > depth || depthOf(lines[end]) == depth && continues(lines[end])) {
			end++
		}
		if rest := slices.Concat(lines[:start], lines[end:]); interesting(strings.Join(rest, "")) {
			lines = rest
		}
	}
	return shrinkLevel(lines, depth+1, interesting)
}

func depthOf(line string) int {
	return (len(line) - len(strings.TrimLeft(line, " "))) / 2
}

func continues(line string) bool {
	return strings.IndexAny(strings.TrimSpace(line), "}]") == 0
}
