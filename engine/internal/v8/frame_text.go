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
func (e *Errors) format(frames []frame) string {
	var text strings.Builder
	for _, f := range frames {
		text.WriteString("\n    at " + e.describe(f))
	}
	return text.String()
}

func (e *Errors) shownFrames(frames []frame, limit int) string {
	if e.isReporting || limit == 0 {
		return e.format(frames)
	}
	return e.WithOwnFrames(e.format(frames))
}

func (e *Errors) describe(f frame) string {
	if f.awaiter != nil && f.awaiter.Body == nil {
		return fmt.Sprintf("async %s (index %d)", f.awaiter.Combinator, f.awaiter.Index)
	}
	at := e.locate(f)
	text := fmt.Sprintf("%s:%d:%d", e.fileName(f), at.Line, at.Column)
	if origin := e.evalOrigin(f); origin != "" {
		text = fmt.Sprintf("%s, %s:%d:%d", origin, anonymous, at.Line, at.Column)
	}
	if name := e.callName(f); name != "" {
		text = name + " (" + text + ")"
	}
	if f.awaiter != nil {
		return "async " + text
	}
	return text
}

func (e *Errors) fileName(f frame) string {
	code := e.Code(f.source)
	if code.Goal == syntax.Module {
		return "file://" + code.File.Path
	}
	return code.File.Path
}

// evalOrigin is "" unless the frame's code was made from a string.
func (e *Errors) evalOrigin(f frame) string {
	caller, isEval := e.evalCallers[f.source]
	switch {
	case !isEval:
		return ""
	case e.Code(caller.source) == nil:
		return "eval at " + anonymous
	}
	at := e.locate(caller)
	place := cmp.Or(e.evalOrigin(caller), fmt.Sprintf("%s:%d:%d", e.fileName(caller), at.Line, at.Column))
	return fmt.Sprintf("eval at %s (%s)", cmp.Or(e.functionName(caller), anonymous), place)
}

// extent returns the innermost function around a frame's position.
func (e *Errors) extent(f frame) (innermost lower.Extent) {
	for _, each := range e.Code(f.source).Functions {
		if innermost.Start <= each.Start && each.Start <= f.offset && f.offset < each.End {
			innermost = each
		}
	}
	return innermost
}

func (e *Errors) functionName(f frame) string {
	name := cmp.Or(strings.TrimPrefix(f.function, lower.BodyPrefix), e.extent(f).InferredName)
	if _, isEval := e.evalCallers[f.source]; isEval && (name == "" || name == "anonymous") {
		return "eval"
	}
	return name
}

// isMethodCall is false too if the receiver is unknown.
func (e *Errors) isMethodCall(f frame) bool {
	return !f.isNew && !js.IsNullish(f.this) && f.this != goja.Value(e.GlobalObject())
}

func (e *Errors) callName(f frame) string {
	name := e.functionName(f)
	switch {
	case f.isNew:
		return "new " + cmp.Or(name, anonymous)
	case !e.isMethodCall(f):
		return name
	}
	kind, method := e.typeName(f), e.methodName(f)
	if class, ok := f.this.(*goja.Object); ok && kind == "Function" && e.Node >= modernWordingSince && !gojax.IsSloppy(class) {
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

func (e *Errors) typeName(f frame) string {
	receiver := f.this.ToObject(e.Runtime)
	if js.IsProxy(receiver) {
		return "Proxy"
	}
	if name := js.FunctionName(receiver); name != "" && js.Callable(receiver) != nil && e.Node >= classesNameFramesSince {
		return name
	}
	return cmp.Or(js.ConstructorName(receiver), "Object")
}

// methodName is the function's own name if the receiver has it under that, and else its one enumerable key.
func (e *Errors) methodName(f frame) string {
	name := strings.TrimPrefix(f.function, lower.BodyPrefix)
	var keys []string
	for holder := f.this.ToObject(e.Runtime); holder != nil && !js.IsProxy(holder); holder = holder.Prototype() {
		// The body of an async function does not know the function.
		if own := e.OwnValue(holder, e.ToValue(name)); own == goja.Value(f.callee) || name != f.function && js.FunctionName(own) == name && name != "" {
			return name
		}
		keys = append(keys, gojax.KeysHolding(holder, f.callee)...)
	}
	if keys = slices.Compact(keys); len(keys) == 1 {
		return keys[0]
	}
	return ""
}
