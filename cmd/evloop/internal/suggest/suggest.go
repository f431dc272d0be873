// Package suggest words the fix for a name that is not one of a known few.
package suggest

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// Similar returns the names that typed may be a slip for, by the rule that cobra applies to commands.
func Similar(typed string, names []string) []string {
	if slices.Contains(names, typed) {
		return []string{typed}
	}
	parent := &cobra.Command{SuggestionsMinimumDistance: 2}
	for _, name := range names {
		parent.AddCommand(&cobra.Command{Use: name, Run: func(*cobra.Command, []string) {}})
	}
	return parent.SuggestionsFor(typed)
}

// OneOf joins names as "a, b or c".
func OneOf(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
