package engine

import (
	"strings"

	"evloop/engine/internal/promise"
)

// Origin is the line at which a callback was registered, and the asynchronous context there.
type Origin struct {
	// shared is never changed, so the callbacks that one loop registers have one.
	shared *promise.Origin
}

func (o Origin) value() (origin promise.Origin) {
	if o.shared != nil {
		origin = *o.shared
	}
	return origin
}

// Here returns the origin of a callback that is being registered: the innermost line of the snippet
// on the stack or, with none, the line of the running step.
func (a *agent) Here() Origin {
	if here := a.here(); here != a.lastOrigin.value() {
		a.lastOrigin = Origin{new(here)}
	}
	return a.lastOrigin
}

func (a *agent) here() promise.Origin {
	here := promise.Origin{Context: a.inherit(a.contexts.running)}
	for _, depth := range [...]int{3, 40} {
		a.frames = a.realm.CaptureCallStack(depth, a.frames[:0])
		for i := range a.frames {
			source := a.frames[i].SrcName()
			if script := a.scripts[source]; script != nil {
				here.File, here.Line = script.code.File.Path, script.code.File.Line(a.frames[i].Position().Column-1)
				return here
			}
			here.Builtin = here.Builtin || strings.HasPrefix(source, builtinPrefix)
		}
	}
	if a.task != nil {
		here.File, here.Line = a.task.origin.File, a.task.origin.Line
	}
	return here
}

// StartOf returns the origin of a file's own top-level code.
func StartOf(source Source) Origin { return Origin{&promise.Origin{File: source.Path, Line: 1}} }

// AtLine returns the origin of another line of the same file.
func (o Origin) AtLine(line int) Origin {
	other := o.value()
	other.Line = line
	return Origin{&other}
}

// In returns the origin of the same line in another context.
func (o Origin) In(context Context) Origin {
	other := o.value()
	if other.Context == context.box {
		return o
	}
	other.Context = context.box
	return Origin{new(other)}
}
