package main

import (
	"fmt"
	"slices"
	"strings"
)

// failures lists the tests that are known to fail.
type failures struct {
	entries []string
	seen    map[string]bool
}

func parseFailures(text string) *failures {
	f := &failures{seen: map[string]bool{}}
	for line := range strings.Lines(text) {
		if entry := strings.TrimSpace(line); entry != "" && !strings.HasPrefix(entry, "#") {
			f.entries = append(f.entries, entry)
		}
	}
	return f
}

// judge returns a line for a result that the list does not foresee, or else "".
func (f *failures) judge(name string, fault error) string {
	listed := slices.Contains(f.entries, name)
	f.seen[name] = true
	switch {
	case !listed && fault != nil:
		return fmt.Sprintf("FAILS %s: %v", name, fault)
	case listed && fault == nil:
		return "PASSES, BUT IS LISTED " + name
	}
	return ""
}

func (f *failures) unused() []string {
	return slices.DeleteFunc(slices.Clone(f.entries), func(entry string) bool { return f.seen[entry] })
}
