package v8

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
)

// Stacks reads goja's call stack as V8 would show it, and gives errors their stack property.
type Stacks struct {
	*js.Realm
	*Host
	// isReporting is set while the runtime itself prints an error.
	isReporting bool
	// evalCallers holds, by the path of code that was made from a string, the call that made it.
	evalCallers map[string]frame
	// scriptNames holds, by the same paths, the names of those that stacks show as files of their own.
	scriptNames                       map[string]string
	callSitePrototype, defaultPrepare *goja.Object
	isPreparing                       bool
}

// origin is the hidden state of an error whose stack is V8's already.
type origin struct {
	js.Opaque
	top *frame
}

func (s *Stacks) captureStackTrace(c goja.FunctionCall) goja.Value {
	object, ok := c.Argument(0).(*goja.Object)
	if !ok {
		s.ThrowTypeError("Invalid argument %s", js.Describe(c.Argument(0)))
	}
	if frames, isOnStack := framesBelowCall(s.currentFrames(), c.Argument(1)); isOnStack {
		s.setStack(object, s.visible(frames))
	} else {
		s.defineStack(object, nil, 0)
	}
	return goja.Undefined()
}

// setStackOfNew is for an error that a class is constructing. It returns all frames, those of built-ins too.
func (s *Stacks) setStackOfNew(object, class *goja.Object) (all []frame) {
	all = s.currentFrames()
	frames := s.visible(all)
	// The constructors of subclasses have no name in goja.
	for len(frames) > 0 && s.Code(frames[0].source).Sites[frames[0].offset].Kind == lower.SuperSite {
		frames = frames[1:]
	}
	if name := js.FunctionName(class); name != "" {
		frames = frames[1+slices.IndexFunc(frames, func(f frame) bool { return f.name() == name }):]
	}
	s.setStack(object, frames)
	return all
}

// framesBelowCall drops the frames down to the latest call of a function, if it is given one.
func framesBelowCall(frames []frame, function goja.Value) (below []frame, isOnStack bool) {
	if js.Callable(function) == nil {
		return frames, true
	}
	// The body of an async function does not know the function.
	body := lower.BodyPrefix + js.FunctionName(function)
	if at := slices.IndexFunc(frames, func(f frame) bool { return goja.Value(f.callee) == function || f.function == body }); at >= 0 {
		return frames[at+1:], true
	}
	// goja has no frame for an implicit constructor.
	at := slices.IndexFunc(frames, func(f frame) bool { return f.isNew })
	for at >= 0 && at < len(frames) && frames[at].isNew {
		at++
	}
	return frames[max(at, 0):], at >= 0
}

func (s *Stacks) setStack(object *goja.Object, frames []frame) {
	limit, all := s.stackTraceLimit(), s.withAwaiters(frames)
	s.defineStack(object, all[:min(len(all), limit)], limit)
	if object.ClassName() == "Error" && !s.hasOrigin(object) {
		state := &origin{Opaque: js.NewOpaque()}
		if len(frames) > 0 {
			state.top = &frames[0]
		}
		s.State.Add(object, state)
	}
}

// defineStack writes the text on first read, as V8 does: so it has the name that a subclass gave the error.
func (s *Stacks) defineStack(object *goja.Object, frames []frame, limit int) {
	var stack goja.Value
	// One function serves as getter and setter: only a setter is given an argument.
	access := s.ToValue(func(c goja.FunctionCall) goja.Value {
		s.Touches.ReadOwn(object)
		switch s.Touches.WriteProperty(object, "stack"); {
		case len(c.Arguments) > 0:
			stack = c.Argument(0)
		case s.SpiderMonkey && s.snippetReads():
			s.Refuse("the stack of an error in Firefox")
		case stack == nil:
			stack = goja.Undefined() // what a getter of the message sees, should it read the stack
			text := s.stackOf(object, frames, limit)
			if stack = nil; s.SpiderMonkey || s.isReporting {
				return text // The snippet must not find it later.
			}
			stack = text
		}
		// This fails on a frozen object, which then keeps the accessor.
		_ = object.DefineDataProperty("stack", stack, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		return stack
	})
	s.Touches.Trust(access)
	js.Must(object.DefineAccessorProperty("stack", access, access, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

func (s *Stacks) hasOrigin(object *goja.Object) bool {
	_, ok := s.State.Of(object).(*origin)
	return ok
}

func (s *Stacks) header(object *goja.Object) (header string) {
	header = "Error"
	// A subclass's getter may throw.
	_ = s.Try(func() {
		if name := js.Get(object, "name"); !goja.IsUndefined(name) {
			header = name.String()
		}
		if message := js.Get(object, "message"); !goja.IsUndefined(message) && message.String() != "" {
			header = strings.TrimPrefix(header+": "+message.String(), ": ")
		}
	})
	return header
}

// Locate returns where an error was made, or else where the value was last thrown.
func (s *Stacks) Locate(thrown goja.Value) (Location, bool) {
	if state, ok := s.State.Of(thrown).(*origin); ok && state.top != nil {
		return s.locate(*state.top), true
	}
	if last := s.LastException; last != nil && last.Value().SameAs(thrown) {
		if frames := s.visible(fromGoja(last.Stack())); len(frames) > 0 {
			return s.locate(frames[0]), true
		}
	}
	return Location{}, false
}

// Stack returns the current call stack, a line for each frame.
func (s *Stacks) Stack() string {
	frames := s.withAwaiters(s.visible(s.currentFrames()))
	return strings.TrimPrefix(s.shownFrames(frames[:min(len(frames), s.stackTraceLimit())], s.stackTraceLimit()), "\n")
}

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
		calls = append(calls, Call{f.name(), s.locate(f)})
	}
	return calls, len(frames) > most || len(all) >= depth
}

// Caller is the call of the running Go function.
type Caller struct {
	lower.Site
	at frame
}

// Caller has no Site unless the snippet itself made the call.
func (s *Stacks) Caller() (caller Caller) {
	frames := fromGoja(s.CaptureCallStack(3, nil))
	for _, f := range frames[min(1, len(frames)):] {
		if caller.at = f; f.source != js.BootstrapName {
			break
		}
	}
	if code := s.Code(caller.at.source); code != nil {
		caller.Site = code.Sites[caller.at.offset]
	}
	return caller
}

// snippetReads reports whether the snippet itself has set off the running getter, which has no frame.
func (s *Stacks) snippetReads() bool {
	frames := fromGoja(s.CaptureCallStack(1, nil))
	return len(frames) > 0 && s.Code(frames[0].source) != nil
}

// NameScript has stacks show such code under a name, and not as that of an eval.
func (s *Stacks) NameScript(path, name string) {
	if delete(s.evalCallers, path); s.scriptNames == nil {
		s.scriptNames = map[string]string{}
	}
	s.scriptNames[path] = cmp.Or(name, anonymous)
}

// NoteEval records which call made the code at a path from a string.
func (s *Stacks) NoteEval(path string, caller Caller) {
	if s.evalCallers == nil {
		s.evalCallers = map[string]frame{}
	}
	s.evalCallers[path] = caller.at
}
