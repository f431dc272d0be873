package supervise

import (
	"os"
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
		switch {
		case !found:
		case strings.Contains(cause, "stack overflow"):
			return &Failure{Reason: OutOfStack}
		case strings.Contains(cause, "out of memory"), strings.Contains(cause, "cannot allocate memory"):
			return &Failure{Reason: OutOfMemory}
		default:
			return &Failure{Reason: Bug, Detail: firstLine(cause)}
		}
	}
	if state != nil && !state.Exited() {
		return &Failure{Reason: Killed, Detail: state.String()}
	}
	return &Failure{Reason: Bug, Detail: "the child process ended with " + state.String()}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
