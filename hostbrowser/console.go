package hostbrowser

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
)

// adaptConsole turns the engine's console into a browser's, which shows an error as one line with its stack folded away.
func (l *loop) adaptConsole() {
	console, ok := l.Runtime().Get("console").(*goja.Object)
	if !ok {
		return
	}
	for _, name := range []string{"log", "info", "debug", "warn", "error"} {
		write := console.Get(name)
		must(console.Set(name, l.Function(name, 0, func(c call) goja.Value { return l.Call(write, console, l.foldErrors(c.Arguments)...) })))
	}
	l.conform(console, "console")
}

func (l *loop) foldErrors(values []goja.Value) []goja.Value {
	folded := slices.Clone(values)
	for i, value := range folded {
		if object, ok := value.(*goja.Object); ok && object.ClassName() == "Error" {
			text := object.String()
			if i == 0 && len(folded) > 1 {
				text = strings.ReplaceAll(text, "%", "%%") // The first of several strings is a format.
			}
			folded[i] = l.value(text)
		}
	}
	return folded
}

// showDialog prints the text of an alert, confirm or prompt. Nothing else runs until the user presses OK, which is at once.
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#simple-dialogs
func (l *loop) showDialog(kind string, c call) goja.Value {
	optional := func(index int) string {
		if goja.IsUndefined(c.Argument(index)) {
			return ""
		}
		return c.Argument(index).ToString().String()
	}
	text := optional(0)
	if kind == "alert" && len(c.Arguments) > 0 && goja.IsUndefined(c.Argument(0)) {
		text = "undefined"
	}
	l.print(engine.Stdout, text+"\n")
	l.Assume("the user answers every dialog with OK, at once")
	switch kind {
	case "confirm":
		l.Note("assumed: the user answers confirm() with OK, at once")
		return l.value(true)
	case "prompt":
		l.Note("assumed: the user answers prompt() with its default text, at once")
		return l.value(optional(1))
	}
	l.Note("assumed: the user closes alert() at once; timers would fall due while it is open")
	return goja.Undefined()
}
