package v8

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/syntax"
)

const anonymous = "<anonymous>"

// classesNameFramesSince is the Node version from which the type of a receiver that is a function is its name.
const classesNameFramesSince = 24

// format writes visible frames, each after a line break.
func (s *Stacks) format(frames []frame) string {
	var text strings.Builder
	for _, f := range frames {
		text.WriteString("\n    at " + s.describe(f))
	}
	return text.String()
}

func (s *Stacks) shownFrames(frames []frame, limit int) string {
	if s.isReporting || limit == 0 {
		return s.format(frames)
	}
	return s.WithOwnFrames(s.format(frames))
}

func (s *Stacks) describe(f frame) string {
	if f.awaiter != nil && f.awaiter.Body == nil {
		return fmt.Sprintf("async %s (index %d)", f.awaiter.Combinator, f.awaiter.Index)
	}
	at := s.locate(f)
	text := fmt.Sprintf("%s:%d:%d", s.fileName(f), at.Line, at.Column)
	if origin := s.evalOrigin(f); origin != "" {
		text = fmt.Sprintf("%s, %s:%d:%d", origin, anonymous, at.Line, at.Column)
	}
	if name := s.callName(f); name != "" {
		text = name + " (" + text + ")"
	}
	if f.awaiter != nil {
		return "async " + text
	}
	return text
}

func (s *Stacks) fileName(f frame) string {
	code := s.Code(f.source)
	if code.Goal == syntax.Module {
		return "file://" + code.File.Path
	}
	return cmp.Or(s.scriptNames[f.source], code.File.Path)
}

// evalOrigin is "" unless the frame's code was made from a string.
func (s *Stacks) evalOrigin(f frame) string {
	caller, isEval := s.evalCallers[f.source]
	switch {
	case !isEval:
		return ""
	case s.Code(caller.source) == nil:
		return "eval at " + anonymous
	}
	at := s.locate(caller)
	place := cmp.Or(s.evalOrigin(caller), fmt.Sprintf("%s:%d:%d", s.fileName(caller), at.Line, at.Column))
	return fmt.Sprintf("eval at %s (%s)", cmp.Or(s.functionName(caller), anonymous), place)
}

// extent returns the innermost function around a frame's position.
func (s *Stacks) extent(f frame) (innermost lower.Extent) {
	for _, each := range s.Code(f.source).Extents {
		if innermost.Start <= each.Start && each.Start <= f.offset && f.offset < each.End {
			innermost = each
		}
	}
	return innermost
}

func (s *Stacks) functionName(f frame) string {
	name := cmp.Or(f.name(), s.extent(f).InferredName)
	if _, isEval := s.evalCallers[f.source]; isEval && (name == "" || name == "anonymous") {
		return "eval"
	}
	return name
}

// isMethodCall is false too if the receiver is unknown.
func (s *Stacks) isMethodCall(f frame) bool {
	return !f.isNew && !js.IsNullish(f.this) && f.this != goja.Value(s.GlobalObject())
}

func (s *Stacks) callName(f frame) string {
	name := s.functionName(f)
	switch {
	case f.isNew:
		return "new " + cmp.Or(name, anonymous)
	case !s.isMethodCall(f):
		return name
	}
	kind, method := s.typeName(f), s.methodName(f)
	if class, ok := f.this.(*goja.Object); ok && kind == "Function" && s.Node >= modernWordingSince && !gojax.IsSloppy(class) {
		kind = cmp.Or(js.FunctionName(class), kind)
	}
	if name == "" {
		return kind + "." + cmp.Or(method, anonymous)
	}
	if method != "" && name != method && !strings.HasSuffix(name, "."+method) {
		method = " [as " + method + "]"
	} else {
		method = ""
	}
	if name == kind || strings.ContainsAny(name, ". #<[") {
		return name + method
	}
	return kind + "." + name + method
}

func (s *Stacks) typeName(f frame) string {
	receiver := f.this.ToObject(s.Runtime)
	if js.IsProxy(receiver) {
		return "Proxy"
	}
	if name := js.FunctionName(receiver); name != "" && js.Callable(receiver) != nil && s.Node >= classesNameFramesSince {
		return name
	}
	return cmp.Or(js.ConstructorName(receiver), "Object")
}

// methodName is the function's own name if the receiver has it under that, and else its one enumerable key.
func (s *Stacks) methodName(f frame) string {
	name := f.name()
	var keys []string
	for holder := f.this.ToObject(s.Runtime); holder != nil && !js.IsProxy(holder); holder = holder.Prototype() {
		// The body of an async function does not know the function.
		if own := s.OwnValue(holder, s.ToValue(name)); own == goja.Value(f.callee) || name != f.function && js.FunctionName(own) == name && name != "" {
			return name
		}
		keys = append(keys, gojax.KeysHolding(holder, f.callee)...)
	}
	if keys = slices.Compact(keys); len(keys) == 1 {
		return keys[0]
	}
	return ""
}
