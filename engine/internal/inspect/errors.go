package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lazy"
)

const frameStart = "\n    at"

// errorShaper shows errors with their stacks.
type errorShaper struct {
	*setting
	pen     *pen
	objects *reflector
	// printStack prints an error's stack that is no string.
	printStack func(e *goja.Object, stack goja.Value) string
}

func (x errorShaper) shapeError(s *shape) {
	if x.style.legacy {
		x.shapeLegacyError(s)
		return
	}
	s.base = x.errorText(s)
	s.finishIfBare(s.base)
}

func (x errorShaper) errorText(s *shape) string {
	var stack string
	if !x.guarded(func() { stack = x.stackOf(s.object) }) {
		return "[object Error]"
	}
	name, message := x.errorField(s.object, "name"), x.errorField(s.object, "message")
	if !x.pen.showHidden {
		x.dropRepeatedKeys(s, stack)
	}
	x.addNestedErrorKeys(s)

	stack = x.renameStack(stack, s.class, name)
	// A message may itself hold what looks like frames.
	from := 0
	if goja.IsString(message) {
		if n := strings.Index(stack, message.String()); n > 0 {
			from = n + len(message.String())
		}
	}
	n := strings.Index(stack[from:], frameStart)
	if n < 0 {
		return x.pen.indentLines("[" + stack + "]")
	}
	frames := x.shortenFrames(s.object, strings.Split(stack[from+n+1:], "\n"))
	return x.pen.indentLines(stack[:from+n] + "\n" + strings.Join(frames, "\n"))
}

// guarded runs a step that reads an error, and reports whether it finished. Older versions let it throw.
func (x errorShaper) guarded(step func()) bool {
	thrown := x.rt.Try(step)
	if thrown != nil && !x.style.guardsErrors {
		panic(thrown)
	}
	return thrown == nil
}

// errorField returns nil for a property whose getter throws.
func (x errorShaper) errorField(e *goja.Object, name string) (v goja.Value) {
	x.guarded(func() { v = get(e, name) })
	return v
}

func (x errorShaper) stackOf(e *goja.Object) string {
	stack := js.OrUndefined(x.errorField(e, "stack"))
	switch {
	case !stack.ToBoolean():
		return errorHeader(e)
	case goja.IsString(stack) || !x.style.guardsErrors:
		return toText(stack)
	}
	return errorHeader(e) + "\n    " + x.printStack(e, stack)
}

// errorHeader is Error.prototype.toString.
func errorHeader(e *goja.Object) string {
	name, message := "Error", ""
	if v := get(e, "name"); !goja.IsUndefined(v) {
		name = v.String()
	}
	if v := get(e, "message"); !goja.IsUndefined(v) {
		message = v.String()
	}
	if name == "" || message == "" {
		return name + message
	}
	return name + ": " + message
}

// dropRepeatedKeys hides the properties that the stack shows already.
func (x errorShaper) dropRepeatedKeys(s *shape, stack string) {
	for _, name := range []string{"name", "message", "stack"} {
		n := indexOfKey(s.keys, name)
		if n < 0 {
			continue
		}
		v := x.errorField(s.object, name)
		always := x.style.guardsErrors && (name == "stack" || v != nil && !goja.IsString(v))
		if always || v != nil && strings.Contains(stack, v.String()) {
			s.keys = slices.Delete(s.keys, n, n+1)
		}
	}
}

// addNestedErrorKeys shows cause and errors although they are not enumerable.
func (x errorShaper) addNestedErrorKeys(s *shape) {
	present := x.objects.has
	if x.style.guardsErrors {
		present = x.objects.hasOwn
	}
	for _, name := range []string{"cause", "errors"} {
		if indexOfKey(s.keys, name) < 0 && present(s.object, x.text(name)) &&
			(name == "cause" || IsArray(x.errorField(s.object, name))) {
			s.keys = append(s.keys, x.text(name))
		}
	}
}

var leadingErrorName = lazy.Regexp(`^(?:([A-Z][\w \[\]()-]+)(?::|\n {4}at)|([\w-]*Error)$)`)

// renameStack makes the first word of a stack name the error's class, which a subclass does not do by itself.
func (x errorShaper) renameStack(stack string, c class, nameValue goja.Value) string {
	name := "Error"
	if !js.IsNullish(nameValue) {
		name = toText(nameValue)
		if !goja.IsString(nameValue) && x.style.guardsErrors {
			return strings.Replace(stack, name, name+" ["+x.pen.title(c, "Error", "")+"]", 1)
		}
	}
	old, fallback := name, "Error"
	if c.null {
		old = ""
		if match := leadingErrorName().FindStringSubmatch(stack); match != nil {
			old = match[1] + match[2]
			fallback = old
		}
	} else if rest, ok := strings.CutPrefix(stack, name); !ok || !strings.HasSuffix(name, "Error") ||
		rest != "" && rest[0] != ':' && rest[0] != '\n' {
		return stack
	}

	switch title := x.pen.title(c, fallback, ""); {
	case !strings.Contains(title, name):
		return title + " [" + name + "]" + stack[len(old):]
	case old == "":
		return title + ": " + stack
	default:
		return title + stack[len(old):]
	}
}

func (x errorShaper) shapeLegacyError(s *shape) {
	stack := x.stackOf(s.object)
	start := strings.Index(stack, frameStart)
	switch {
	case x.pen.indent != 0:
		s.base = x.pen.indentLines(stack)
	case start < 0:
		s.base = "[" + stack + "]"
	default:
		s.base = stack
	}
	s.finishIfBare(s.base)
	if !s.finished && !x.pen.dense() && start >= 0 {
		s.base, s.open = "["+s.base[:start]+"]", s.open+s.base[start:]
	}
}

// shortenFrames folds the frames that an error shares with its cause, and those that recursion repeats.
func (x errorShaper) shortenFrames(e *goja.Object, frames []string) []string {
	var cause goja.Value
	if x.rt.Try(func() { cause = get(e, "cause") }) == nil && x.objects.isError(cause) {
		stack := x.stackOf(cause.ToObject(x.rt.Runtime))
		if n := strings.Index(stack, frameStart); n >= 0 {
			frames = x.foldShared(frames, strings.Split(stack[n+1:], "\n"))
		}
	}
	if x.style.collapsesFrames && len(frames) > 10 {
		frames = x.foldRepeats(frames)
	}
	return frames
}

func commonPrefix(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// foldShared keeps only the ends of the first run of four or more frames that the cause has too.
func (x errorShaper) foldShared(frames, cause []string) []string {
	for start, frame := range frames {
		n := slices.Index(cause, frame)
		if n < 0 {
			continue
		}
		if length := commonPrefix(frames[start:], cause[n:]); length > 3 {
			note := fmt.Sprintf("    ... %d lines matching cause stack trace ...", length-2)
			return slices.Replace(frames, start+1, start+length-1, x.pen.paint(note, "undefined"))
		}
	}
	return frames
}

// foldRepeats replaces the immediate repeats of a run of frames, if they come to three lines or more.
func (x errorShaper) foldRepeats(frames []string) (folded []string) {
	if len(frames)-len(slices.Compact(slices.Sorted(slices.Values(frames)))) <= 3 {
		return frames
	}
	for len(frames) > 0 {
		period, repeats := 1, 0
		for length := 1; 2*length <= len(frames) && period*repeats < len(frames)-length; length++ {
			if count := commonPrefix(frames, frames[length:]) / length; length*count > max(period*repeats, 2) {
				period, repeats = length, count
			}
		}
		folded = append(folded, frames[:period]...)
		frames = frames[period*(repeats+1):]
		if repeats == 0 {
			continue
		}
		above := "lines ..."
		if repeats > 1 {
			above = fmt.Sprintf("%d lines %d times...", period, repeats)
		}
		note := fmt.Sprintf("    ... collapsed %d duplicate lines matching above %s", period*repeats, above)
		folded = append(folded, x.pen.paint(note, "undefined"))
	}
	return folded
}
