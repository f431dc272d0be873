package supervise

import (
	"os"
	"slices"
	"strings"
)

// head keeps the start of what is written to it. The Go runtime names the cause of death first.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const keep = 16 << 10
	*h = append(*h, p[:min(len(p), keep-len(*h))]...)
	return len(p), nil
}

// diagnose explains a child's death from what the Go runtime wrote to stderr.
func diagnose(stderr string, state *os.ProcessState) *Failure {
	for line := range strings.Lines(stderr) {
		cause, found := strings.CutPrefix(line, "fatal error: ")
		if !found {
			cause, found = strings.CutPrefix(line, "panic: ")
		}
		if found {
			return failureOf(firstLine(cause))
		}
	}
	if state != nil && !state.Exited() {
		return &Failure{Reason: Killed, Detail: state.String()}
	}
	return &Failure{Reason: Bug, Detail: "the child process ended with " + state.String()}
}

// shortages are what Go and goja say when they cannot allocate, or when a size is beyond any memory.
var shortages = []string{
	"out of memory", "cannot allocate memory", "makeslice: ", "growslice: ", "allocation size out of range",
	"Builder.Grow: negative count", "Buffer: too large", "Repeat output length overflow",
}

// failureOf explains the first line of a panic or a fatal error.
func failureOf(cause string) *Failure {
	switch {
	case strings.Contains(cause, "stack overflow"):
		return &Failure{Reason: OutOfStack}
	case slices.ContainsFunc(shortages, func(words string) bool { return strings.Contains(cause, words) }):
		return &Failure{Reason: OutOfMemory}
	}
	return &Failure{Reason: Bug, Detail: cause}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
