package inspect

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
)

const frameStart = "\n    at"

func (p *printer) shapeError(s *shape) {
	if p.style.legacy {
		p.shapeLegacyError(s)
		return
	}
	s.base = p.errorText(s)
	s.finishIfBare(s.base)
}

func (p *printer) errorText(s *shape) string {
	var stack string
	if !p.guarded(func() { stack = p.stackOf(s.object) }) {
		return "[object Error]"
	}
	name, message := p.errorField(s.object, "name"), p.errorField(s.object, "message")
	if !p.showHidden {
		p.dropRepeatedKeys(s, stack)
	}
	p.addNestedErrorKeys(s)

	stack = p.renameStack(stack, s.class, name)
	// A message may itself hold what looks like frames.
	from := 0
	if goja.IsString(message) {
		if n := strings.Index(stack, message.String()); n > 0 {
			from = n + len(message.String())
		}
	}
	n := strings.Index(stack[from:], frameStart)
	if n < 0 {
		return p.indentLines("[" + stack + "]")
	}
	frames := p.shortenFrames(s.object, strings.Split(stack[from+n+1:], "\n"))
	return p.indentLines(stack[:from+n] + "\n" + strings.Join(frames, "\n"))
}

// guarded runs a step that reads an error, and reports whether it finished. Older versions let it throw.
func (p *printer) guarded(step func()) bool {
	thrown := p.rt.Try(step)
	if thrown != nil && !p.style.guardsErrors {
		panic(thrown)
	}
	return thrown == nil
}

// errorField returns nil for a property whose getter throws.
func (p *printer) errorField(e *goja.Object, name string) (v goja.Value) {
	p.guarded(func() { v = get(e, name) })
	return v
}

func (p *printer) stackOf(e *goja.Object) string {
	stack := defined(p.errorField(e, "stack"))
	switch {
	case !stack.ToBoolean():
		return errorHeader(e)
	case goja.IsString(stack) || !p.style.guardsErrors:
		return toText(stack)
	}
	open := p.open
	p.open = append(p.open, e)
	defer func() { p.open = open }()
	return errorHeader(e) + "\n    " + p.indented(stack, noLevel, 4)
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
func (p *printer) dropRepeatedKeys(s *shape, stack string) {
	for _, name := range []string{"name", "message", "stack"} {
		n := indexOfKey(s.keys, name)
		if n < 0 {
			continue
		}
		v := p.errorField(s.object, name)
		always := p.style.guardsErrors && (name == "stack" || v != nil && !goja.IsString(v))
		if always || v != nil && strings.Contains(stack, v.String()) {
			s.keys = slices.Delete(s.keys, n, n+1)
		}
	}
}

// addNestedErrorKeys shows cause and errors although they are not enumerable.
func (p *printer) addNestedErrorKeys(s *shape) {
	present := p.has
	if p.style.guardsErrors {
		present = p.HasOwn
	}
	for _, name := range []string{"cause", "errors"} {
		if indexOfKey(s.keys, name) < 0 && present(s.object, p.text(name)) &&
			(name == "cause" || IsArray(p.errorField(s.object, name))) {
			s.keys = append(s.keys, p.text(name))
		}
	}
}

var leadingErrorName = lazyPattern(`^(?:([A-Z][\w \[\]()-]+)(?::|\n {4}at)|([\w-]*Error)$)`)

// renameStack makes the first word of a stack name the error's class, which a subclass does not do by itself.
func (p *printer) renameStack(stack string, c class, nameValue goja.Value) string {
	name := "Error"
	if nameValue != nil && !isNullish(nameValue) {
		name = toText(nameValue)
		if !goja.IsString(nameValue) && p.style.guardsErrors {
			return strings.Replace(stack, name, name+" ["+p.title(c, "Error", "")+"]", 1)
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

	switch title := p.title(c, fallback, ""); {
	case !strings.Contains(title, name):
		return title + " [" + name + "]" + stack[len(old):]
	case old == "":
		return title + ": " + stack
	default:
		return title + stack[len(old):]
	}
}

func (p *printer) shapeLegacyError(s *shape) {
	stack := p.stackOf(s.object)
	start := strings.Index(stack, frameStart)
	switch {
	case p.indent != 0:
		s.base = p.indentLines(stack)
	case start < 0:
		s.base = "[" + stack + "]"
	default:
		s.base = stack
	}
	s.finishIfBare(s.base)
	if !s.finished && !p.dense() && start >= 0 {
		s.base, s.open = "["+s.base[:start]+"]", s.open+s.base[start:]
	}
}
