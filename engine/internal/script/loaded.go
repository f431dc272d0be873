package script

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/internal/lower"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/syntax"
	"evloop/engine/internal/v8"
)

// Loaded is the code that one agent has compiled. It tells the snippet's frames on the stack from the others.
type Loaded struct {
	Runtime *goja.Runtime
	// ByName holds the snippet's scripts, by the source name of their frames.
	ByName map[string]*Script
	// AuditedLibraries holds source names too.
	AuditedLibraries []string
	// HasTakes is set once a script has a comment that states a latency.
	HasTakes bool
	frames   []goja.StackFrame
}

// capture returns the innermost frames, or all for 0. They last until the next call.
func (l *Loaded) capture(depth int) []goja.StackFrame {
	l.frames = l.Runtime.CaptureCallStack(depth, l.frames[:0])
	return l.frames
}

// Code returns a script's code by its name, or nil.
func (l *Loaded) Code(name string) *v8.Code {
	if found := l.ByName[name]; found != nil {
		return &found.Code
	}
	return nil
}

func positionOf(code *v8.Code, frame *goja.StackFrame) snippet.Position {
	return snippet.Position{File: code.File.Path, Line: code.File.Line(frame.Position().Column - 1)}
}

// Innermost finds the snippet's innermost line on the stack, and says whether a library is running above it.
// Without one, the position is zero.
func (l *Loaded) Innermost() (at snippet.Position, isInLibrary bool) {
	for _, depth := range [...]int{3, 40} {
		frames := l.capture(depth)
		for i := range frames {
			name := frames[i].SrcName()
			if code := l.Code(name); code != nil {
				return positionOf(code, &frames[i]), isInLibrary
			}
			isInLibrary = isInLibrary || strings.HasPrefix(name, LibraryPrefix)
		}
	}
	return at, isInLibrary
}

// Instruction returns the position of the running one, and some of the code before and from there.
func (l *Loaded) Instruction() (at snippet.Position, before, from string) {
	frame := &l.capture(1)[0]
	code := l.Code(frame.SrcName())
	if code == nil {
		return at, "", ""
	}
	before, from = code.File.Around(frame.Position().Column - 1)
	return positionOf(code, frame), before, from
}

// StartingFile is that of the function which has called the running intrinsic, or "".
func (l *Loaded) StartingFile() string {
	frames := l.capture(2)
	if code := l.Code(frames[len(frames)-1].SrcName()); code != nil {
		return code.File.Path
	}
	return ""
}

// InnermostOwn is Innermost for the lines that are in no package. It returns nil if there is none.
func (l *Loaded) InnermostOwn(names snippet.Namer) *snippet.Position {
	frames := l.capture(0)
	for i := range frames {
		if code := l.Code(frames[i].SrcName()); code != nil && names.Package(code.File.Path) == "" {
			return new(positionOf(code, &frames[i]))
		}
	}
	return nil
}

// Takes finds the innermost running line whose latency a comment states.
func (l *Loaded) Takes() (takes syntax.Takes, file string, found bool) {
	if !l.HasTakes {
		return takes, "", false
	}
	for _, frame := range l.capture(0) {
		if script := l.ByName[frame.SrcName()]; script != nil {
			if takes, found = script.Takes[script.File.Line(frame.Position().Column-1)]; found {
				return takes, script.File.Path, true
			}
		}
	}
	return takes, "", false
}

// IsCalledByAudited looks past other built-ins, such as call or the constructor of Set.
func (l *Loaded) IsCalledByAudited() bool {
	for _, frame := range l.capture(4) {
		if name := frame.SrcName(); name != "<native>" {
			return l.ByName[name] != nil || slices.Contains(l.AuditedLibraries, name)
		}
	}
	return false
}

// Depth counts the frames that V8 would have.
func (l *Loaded) Depth() int { return v8.Depth(l.capture(0)) }

// Activity goes by the function that has charged the clock.
func (l *Loaded) Activity() snippet.Activity {
	frames := l.capture(1)
	if len(frames) == 0 {
		return snippet.NoFrame
	}
	switch name := frames[0].FuncName(); {
	case name == lower.Enter:
		return snippet.EnteringFunction
	case name == lower.Loop:
		return snippet.Iterating
	case name == lower.Spin:
		return snippet.BusyWaiting
	case frames[0].SrcName() == "<native>" && !strings.HasPrefix(name, "%"):
		return snippet.InBuiltIn
	}
	return snippet.OtherCode
}

var loopKeyword = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(for|while|do)\b`) })

// HasLoop tells a loop from a function where the stack does not, as on the fast path.
func (l *Loaded) HasLoop(at snippet.Position) bool {
	code := l.Code(at.File)
	return code != nil && loopKeyword().MatchString(code.File.LineText(at.Line))
}
