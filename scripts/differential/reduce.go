package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"evloop/scripts/shrink"
)

// candidateTimeout is short, because a program that lacks a statement may never end.
const candidateTimeout = 3 * time.Second

// reduce leaves in file a part of the program that still differs, and returns how it differs.
func (p pair) reduce(ctx context.Context, file, program string, found *difference) (*difference, error) {
	var failure error
	program = shrink.Program(program, func(candidate string) bool {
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
