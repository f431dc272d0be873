// Package v8 makes goja's errors, stack traces and arithmetic like V8's, since snippets print them.
package v8

import (
	"runtime"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/lazy"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/syntax"
)

// Code is a compiled file of the snippet's.
type Code struct {
	File *syntax.File
	Goal syntax.Goal
	*lower.Result
}

// frame is one call. Its source is "" in a function written in Go.
type frame struct {
	function, source string
	offset           int
	// These are known only of a call that was running when the stack was taken. Even then this may be nil.
	callee *goja.Object
	this   goja.Value
	isNew  bool
	// afterGap is set if the real stack has frames of the runtime's own just above this one.
	afterGap bool
	// isHidden is set for a call site whose function and this V8 keeps to itself.
	isHidden bool
	// awaiter is set below the running job.
	awaiter *promise.Awaiter
}

// name is that of the function as the snippet wrote it.
func (f frame) name() string { return strings.TrimPrefix(f.function, lower.BodyPrefix) }

const nativeSource = "<native>"

func fromGojaFrame(f *goja.StackFrame) (made frame) {
	if name := f.FuncName(); name != "<anonymous>" && name != nativeSource {
		made.function = name
	}
	if source := f.SrcName(); source != nativeSource {
		made.source, made.offset = source, f.Position().Column-1
	}
	return made
}

func fromGoja(stack []goja.StackFrame) []frame {
	frames := make([]frame, len(stack))
	for i := range stack {
		frames[i] = fromGojaFrame(&stack[i])
	}
	return frames
}

func fromRunning(call gojax.Frame) frame {
	f := fromGojaFrame(&call.StackFrame)
	f.callee, f.this, f.isNew = call.Function, call.This, call.IsNew
	if call.Function != nil && f.source != js.BootstrapName && !strings.HasPrefix(f.function, lower.BodyPrefix) {
		// goja's frame lacks the name of a class, and the "get" of a getter.
		if name := js.FunctionName(call.Function); f.source == "" || f.isNew || strings.HasSuffix(name, "et "+f.function) {
			f.function = name
		}
	}
	return f
}

var gojaFrame = lazy.Regexp(`(?m)^\tat (?:([^/\n]*) \()?(?:native|(.*):\d+:(\d+)\(\d+\))\)?$`)

// fromGojaText reads a stack property that goja wrote: an error that goja raised has no other record.
func fromGojaText(stack string) (frames []frame) {
	for _, match := range gojaFrame().FindAllStringSubmatch(stack, 64) {
		column, _ := strconv.Atoi(match[3])
		frames = append(frames, frame{function: match[1], source: match[2], offset: column - 1})
	}
	return frames
}

func isAsyncCall(function string) bool {
	return function == lower.CallAsync || function == lower.CallAsyncGenerator
}

// maxGoFrames is more than any call stack that V8 allows needs here.
const maxGoFrames = 300_000

// Depth counts the calls on the running stack that V8 would have too.
func Depth(stack []goja.StackFrame) (depth int) {
	// A generator that delegates with yield* leaves frames only on Go's stack.
	if runtime.Callers(maxGoFrames, make([]uintptr, 1)) > 0 {
		return maxGoFrames
	}
	for i := range stack {
		switch source := stack[i].SrcName(); {
		case source == nativeSource && isAsyncCall(stack[i].FuncName()):
			depth--
		case source != nativeSource && source != js.BootstrapName:
			depth++
		}
	}
	return depth
}

// Location is a position in a file of the snippet's. Line and Column count from 1.
type Location struct {
	File         *syntax.File
	Line, Column int
}

// visible drops the frames of built-ins and of the wrappers of async functions.
func (s *Stacks) visible(frames []frame) (kept []frame) {
	inGap := false
	for i, f := range frames {
		switch {
		case s.Code(f.source) == nil:
			inGap = inGap || f.existsInV8()
		case i == 0 || !isAsyncCall(frames[i-1].function):
			f.afterGap, inGap = inGap && s.Code(f.source).Sites[f.offset].Kind != lower.SuperSite, f.mayHideConstructor()
			kept = append(kept, f)
		}
	}
	return kept
}

// mayHideConstructor reports whether V8 may have a frame below this one for a constructor, of which goja has none:
// one that is implicit, or that sets up fields.
func (f frame) mayHideConstructor() bool {
	made, _ := f.this.(*goja.Object)
	return f.function == "<instance_members_initializer>" || f.isNew && (made == nil || js.ConstructorName(made) != f.function)
}

// existsInV8 is false for the engine's own plumbing, and for the built-ins that V8 leaves out of a stack.
func (f frame) existsInV8() bool {
	if f.source != "" {
		return f.source != js.BootstrapName
	}
	switch f.function {
	case "", "call", "apply", "construct", "eval":
		return false
	}
	return !strings.ContainsAny(f.function, "%/") && !strings.HasPrefix(f.function, "bound ")
}

func (s *Stacks) locate(f frame) Location {
	code := s.Code(f.source)
	if site, ok := code.Sites[f.offset]; ok {
		f.offset = site.Offset
	}
	line, column := code.File.Position(f.offset)
	return Location{code.File, line, column}
}

func (s *Stacks) stackTraceLimit() int {
	limit := s.ErrorClass("Error").Get("stackTraceLimit")
	if limit == nil || !goja.IsNumber(limit) {
		return 0
	}
	return int(min(max(limit.ToInteger(), 0), maxFrames))
}

const maxFrames = 200

func (s *Stacks) currentFrames() (frames []frame) {
	// Built-ins and wrappers add frames that are dropped again.
	for _, call := range gojax.Frames(s.Runtime, 4*s.stackTraceLimit()+8) {
		frames = append(frames, fromRunning(call))
	}
	return frames
}

// withAwaiters puts what awaits the running job below visible frames.
func (s *Stacks) withAwaiters(frames []frame) []frame {
	if s.Node < asyncFramesSince {
		return frames
	}
	for _, awaiter := range s.Awaiters(s.stackTraceLimit() - len(frames)) {
		var f frame
		if awaiter.Body != nil {
			if f = fromRunning(gojax.Suspended(awaiter.Body)); s.Code(f.source) == nil {
				continue
			}
		}
		// Node has a frame of its own here if it ran the job after a tick.
		f.awaiter, f.afterGap = &awaiter, !s.InBrowser
		frames = append(frames, f)
	}
	return frames
}

const asyncFramesSince = 12
