package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"
)

// candidateTimeout is short, because a program that lacks a statement may never end.
const candidateTimeout = 3 * time.Second

// reduce leaves in file a part of the program that still differs, and returns how it differs.
func (p pair) reduce(ctx context.Context, file, program string, found *difference) (*difference, error) {
	var failure error
	program = shrink(program, func(candidate string) bool {
		if failure != nil {
			return false
		}
		ctx, cancel := context.WithTimeout(ctx, candidateTimeout)
		defer cancel()
		d, err := p.runBoth(ctx, file, candidate)
		if errors.Is(err, context.DeadlineExceeded) {
			return false
		}
		if failure = err; err != nil || d.got.equal(d.want) || d.got.trouble != found.got.trouble || lacksDeclaration(d.want) {
			return false
		}
		found = d
		return true
	})
	if failure != nil {
		return nil, failure
	}
	return found, os.WriteFile(file, []byte(program), 0o600)
}

func lacksDeclaration(o outcome) bool {
	return slices.ContainsFunc(o.Stdout, func(line string) bool { return strings.Contains(line, "ReferenceError") })
}

// shrink drops each statement without which the program is still interesting. It goes by indentation,
// and from the end, so that the uses of a variable go before its declaration.
func shrink(program string, interesting func(string) bool) string {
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
