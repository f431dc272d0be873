// Package v8 makes goja's errors and stack traces look like V8's, since snippets print them.
package v8

import (
	"fmt"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/syntax"
)

// Code is a compiled file of the snippet's, as far as errors need it.
type Code struct {
	File  *syntax.File
	Goal  syntax.Goal
	Sites map[int]lower.Site
}

// frame is one call. Its source is "" in a function written in Go.
type frame struct {
	function, source string
	offset           int
}

const nativeSource = "<native>"

func fromGoja(stack []goja.StackFrame) []frame {
	frames := make([]frame, len(stack))
	for i := range stack {
		f := &stack[i]
		if name := f.FuncName(); name != "<anonymous>" && name != nativeSource {
			frames[i].function = name
		}
		if source := f.SrcName(); source != nativeSource {
			frames[i].source, frames[i].offset = source, f.Position().Column-1
		}
	}
	return frames
}

var gojaFrame = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\tat (?:([^/\n]*) \()?(?:native|(.*):\d+:(\d+)\(\d+\))\)?$`)
})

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
func (e *Errors) visible(frames []frame) (kept []frame) {
	for i, f := range frames {
		if e.code(f.source) != nil && (i == 0 || !isAsyncCall(frames[i-1].function)) {
			kept = append(kept, f)
		}
	}
	return kept
}

func (e *Errors) locate(f frame) Location {
	code := e.code(f.source)
	if site, ok := code.Sites[f.offset]; ok {
		f.offset = site.Offset
	}
	line, column := code.File.Position(f.offset)
	return Location{code.File, line, column}
}

// format writes visible frames, each after a line break.
func (e *Errors) format(frames []frame) string {
	var text strings.Builder
	for _, f := range frames {
		at := e.locate(f)
		place := fmt.Sprintf("%s:%d:%d", at.File.Path, at.Line, at.Column)
		if e.code(f.source).Goal == syntax.Module {
			place = "file://" + place
		}
		if name := strings.TrimPrefix(f.function, lower.BodyPrefix); name != "" {
			place = name + " (" + place + ")"
		}
		text.WriteString("\n    at " + place)
	}
	return text.String()
}

func (e *Errors) stackTraceLimit() int {
	limit := e.Constructor("Error").Get("stackTraceLimit")
	if limit == nil || !goja.IsNumber(limit) {
		return 0
	}
	return int(min(max(limit.ToInteger(), 0), maxFrames))
}

const maxFrames = 200

func (e *Errors) currentFrames() []frame {
	// Built-ins and wrappers add frames that are dropped again.
	return fromGoja(e.CaptureCallStack(4*e.stackTraceLimit()+8, nil))
}

// Stack returns the current call stack, a line for each frame.
func (e *Errors) Stack() string {
	frames := e.visible(e.currentFrames())
	return strings.TrimPrefix(e.format(frames[:min(len(frames), e.stackTraceLimit())]), "\n")
}
