package check

import (
	"cmp"
	"fmt"
	"slices"

	"evloop/cmd/evloop/internal/expect"
	"evloop/engine"
)

// DoubtMadeUpLines makes a search incomplete if it prints a made-up value, which no answer can be held to.
// An answer may have a clock reading that is near the printed one, and leaves out a stack's frames.
func DoubtMadeUpLines(found *engine.Exploration) {
	for _, outcome := range found.Outcomes {
		for _, i := range outcome.Approximate {
			if line := outcome.Output[i]; !slices.Contains(outcome.ClockLines, i) && !expect.IsStackFrame(line) {
				doubt := fmt.Sprintf("the line %.60q shows a value that evloop makes up", line)
				found.Complete, found.Reason, found.Doubt = false, cmp.Or(found.Reason, doubt), cmp.Or(found.Doubt, doubt)
				return
			}
		}
	}
}
