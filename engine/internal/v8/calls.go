package v8

import (
	"strings"

	"evloop/engine/internal/lower"
)

// Call is one of the snippet's own calls on the running stack.
type Call struct {
	Function string
	Location
}

// Calls returns the innermost calls, whatever Error.stackTraceLimit says, and whether there are more.
func (e *Errors) Calls(most int) (calls []Call, more bool) {
	// Built-ins and wrappers add frames that are dropped again.
	depth := 8 * most
	all := e.CaptureCallStack(depth, nil)
	frames := e.visible(fromGoja(all))
	for _, f := range frames[:min(len(frames), most)] {
		calls = append(calls, Call{strings.TrimPrefix(f.function, lower.BodyPrefix), e.locate(f)})
	}
	return calls, len(frames) > most || len(all) >= depth
}
