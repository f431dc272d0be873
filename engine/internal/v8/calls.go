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
func (s *Stacks) Calls(most int) (calls []Call, more bool) {
	// Built-ins and wrappers add frames that are dropped again.
	depth := 8 * most
	all := s.CaptureCallStack(depth, nil)
	frames := s.visible(fromGoja(all))
	for _, f := range frames[:min(len(frames), most)] {
		calls = append(calls, Call{strings.TrimPrefix(f.function, lower.BodyPrefix), s.locate(f)})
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
func (s *Stacks) Caller() (caller Caller) {
	frames := fromGoja(s.CaptureCallStack(3, nil))
	for _, f := range frames[min(1, len(frames)):] {
		if caller = (Caller{function: f.function, source: f.source, offset: f.offset}); f.source != js.BootstrapName {
			break
		}
	}
	if code := s.Code(caller.source); code != nil {
		caller.Site = code.Sites[caller.offset]
	}
	return caller
}

// snippetReads reports whether the snippet itself has set off the running getter, which has no frame.
func (s *Stacks) snippetReads() bool {
	frames := fromGoja(s.CaptureCallStack(1, nil))
	return len(frames) > 0 && s.Code(frames[0].source) != nil
}

func (c Caller) frame() frame { return frame{function: c.function, source: c.source, offset: c.offset} }

// NoteEval records which call made the code at a path from a string.
func (s *Stacks) NoteEval(path string, caller Caller) {
	if s.evalCallers == nil {
		s.evalCallers = map[string]frame{}
	}
	s.evalCallers[path] = caller.frame()
}
