package inspect

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

const frameStart = "\n    at"

// errorShaper shows errors with their stacks.
type errorShaper struct {
	*setting
	printer *printer
}

func (x *errorShaper) shapeError(s *shape) {
	if x.style.legacy {
		x.shapeLegacyError(s)
		return
	}
	s.base = x.errorText(s)
	s.finishIfBare(s.base)
}

func (x *errorShaper) errorText(s *shape) string {
	var stack string
	if !x.guarded(func() { stack = x.stackOf(s.object) }) {
		return "[object Error]"
	}
	name, message := x.errorField(s.object, "name"), x.errorField(s.object, "message")
	if !x.printer.showHidden {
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
		return x.printer.pen.indentLines("[" + stack + "]")
	}
	frames := x.shortenFrames(s.object, strings.Split(stack[from+n+1:], "\n"))
	return x.printer.pen.indentLines(stack[:from+n] + "\n" + strings.Join(frames, "\n"))
}

// guarded runs a step that reads an error, and reports whether it finished. Older versions let it throw.
func (x *errorShaper) guarded(step func()) bool {
	thrown := x.rt.Try(step)
	if thrown != nil && !x.style.guardsErrors {
		panic(thrown)
	}
	return thrown == nil
}

// errorField returns nil for a property whose getter throws.
func (x *errorShaper) errorField(e *goja.Object, name string) (v goja.Value) {
	x.guarded(func() { v = get(e, name) })
	return v
}

func (x *errorShaper) stackOf(e *goja.Object) string {
	stack := js.OrUndefined(x.errorField(e, "stack"))
	switch {
	case !stack.ToBoolean():
		return errorHeader(e)
	case goja.IsString(stack) || !x.style.guardsErrors:
		return toText(stack)
	}
	open := x.printer.open
	x.printer.open = append(x.printer.open, e)
	defer func() { x.printer.open = open }()
	return errorHeader(e) + "\n    " + x.printer.indented(stack, noLevel, 4)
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
func (x *errorShaper) dropRepeatedKeys(s *shape, stack string) {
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
func (x *errorShaper) addNestedErrorKeys(s *shape) {
	present := x.printer.objects.has
	if x.style.guardsErrors {
		present = x.printer.objects.hasOwn
	}
	for _, name := range []string{"cause", "errors"} {
		if indexOfKey(s.keys, name) < 0 && present(s.object, x.printer.objects.text(name)) &&
			(name == "cause" || IsArray(x.errorField(s.object, name))) {
			s.keys = append(s.keys, x.printer.objects.text(name))
		}
	}
}

var leadingErrorName = lazyPattern(`^(?:([A-Z][\w \[\]()-]+)(?::|\n {4}at)|([\w-]*Error)$)`)

// renameStack makes the first word of a stack name the error's class, which a subclass does not do by itself.
func (x *errorShaper) renameStack(stack string, c class, nameValue goja.Value) string {
	name := "Error"
	if nameValue != nil && !isNullish(nameValue) {
		name = toText(nameValue)
		if !goja.IsString(nameValue) && x.style.guardsErrors {
			return strings.Replace(stack, name, name+" ["+x.printer.pen.title(c, "Error", "")+"]", 1)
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

	switch title := x.printer.pen.title(c, fallback, ""); {
	case !strings.Contains(title, name):
		return title + " [" + name + "]" + stack[len(old):]
	case old == "":
		return title + ": " + stack
	default:
		return title + stack[len(old):]
	}
}

func (x *errorShaper) shapeLegacyError(s *shape) {
	stack := x.stackOf(s.object)
	start := strings.Index(stack, frameStart)
	switch {
	case x.printer.pen.indent != 0:
		s.base = x.printer.pen.indentLines(stack)
	case start < 0:
		s.base = "[" + stack + "]"
	default:
		s.base = stack
	}
	s.finishIfBare(s.base)
	if !s.finished && !x.printer.pen.dense() && start >= 0 {
		s.base, s.open = "["+s.base[:start]+"]", s.open+s.base[start:]
	}
}
