package v8

import (
	"strings"

	"evloop/engine/internal/js"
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

// Caller is the call of the running Go function.
type Caller struct {
	lower.Site
	function, source string
	offset           int
}

// Caller has no Site unless the snippet itself made the call.
func (e *Errors) Caller() (caller Caller) {
	frames := fromGoja(e.CaptureCallStack(3, nil))
	for _, f := range frames[min(1, len(frames)):] {
		if caller = (Caller{function: f.function, source: f.source, offset: f.offset}); f.source != js.BootstrapName {
			break
		}
	}
	if code := e.Code(caller.source); code != nil {
		caller.Site = code.Sites[caller.offset]
	}
	return caller
}

// snippetReads reports whether the snippet itself has set off the running getter, which has no frame.
func (e *Errors) snippetReads() bool {
	frames := fromGoja(e.CaptureCallStack(1, nil))
	return len(frames) > 0 && e.Code(frames[0].source) != nil
}

func (c Caller) frame() frame { return frame{function: c.function, source: c.source, offset: c.offset} }

// NoteEval records which call made the code at a path from a string.
func (e *Errors) NoteEval(path string, caller Caller) {
	if e.evalCallers == nil {
		e.evalCallers = map[string]frame{}
	}
	e.evalCallers[path] = caller.frame()
}
