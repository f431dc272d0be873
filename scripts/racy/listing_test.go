package racy

import (
	"testing"

	"evloop/engine"
)

func TestOnlyMadeUpPartsMayDiffer(t *testing.T) {
	outcomes := []engine.Outcome{{
		Output:      []string{"count 1", "id (abc) done", "value1 5"},
		Pattern:     []string{"count 1", "id (\x00) done", "value1 5"},
		Approximate: []int{1, 2},
	}}
	for printed, want := range map[string]bool{
		"count 1\nid (abc) done\nvalue1 5\n":       true,
		"count 1\nid (x-1) done\nvalue1 12\n":      true,
		"count 2\nid (abc) done\nvalue1 5\n":       false,
		"count 1\nid (abc) failed\nvalue1 5\n":     false,
		"count 1\nid (abc) done\nvalue2 5\n":       false,
		"id (abc) done\ncount 1\nvalue1 5\n":       false,
		"count 1\nid (abc) done\n":                 false,
		"count 1\nid (abc) done\nvalue1 5\nmore\n": false,
	} {
		if got := Lists(outcomes, Lines(printed)); got != want {
			t.Errorf("%q is listed: %v", printed, got)
		}
	}
}
