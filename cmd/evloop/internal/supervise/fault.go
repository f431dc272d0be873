package supervise

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"
)

// exitFault is the command's code for "no full answer".
const exitFault = 3

// FaultMessage says that evloop itself has failed.
func FaultMessage(detail string) string {
	return fmt.Sprintf("Internal error of evloop, not of the snippet: %s. Please report it; %s=1 shows where it happened.",
		detail, debugVariable)
}

// ExitOnPanic is deferred by each goroutine of the parent that handles input. It ends the process with one
// line in place of a Go stack dump. The children then exit, as their stdin closes.
func ExitOnPanic() {
	value := recover()
	if value == nil {
		return
	}
	if os.Getenv(debugVariable) != "" {
		debug.PrintStack()
	}
	escaped := fmt.Sprintf("%+q", firstLine(fmt.Sprint(value))) // It may hold a snippet's text.
	fmt.Fprintln(os.Stderr, "evloop:", FaultMessage(strings.Trim(escaped, `"`)))
	os.Exit(exitFault)
}
