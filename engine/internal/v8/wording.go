package v8

import (
	"regexp"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// rewording turns one of goja's messages into V8's. In the replacement, $1 is a group of the pattern,
// {site} is the callee or property at the place of the error, and {name} the variable there.
type rewording struct {
	pattern     *regexp.Regexp
	replacement string
}

func reword(pattern, replacement string) rewording {
	return rewording{regexp.MustCompile("^(?s:" + pattern + ")$"), replacement}
}

// rewordings are tried in order; one whose {site} or {name} is unknown is passed over.
// They are compiled on first use, since most runs raise no error.
var rewordings = sync.OnceValue(func() []rewording {
	return []rewording{
		reword(`Object has no member '.*'|Value is not an object: .*|Not a function: .*`, "{site} is not a function"),
		reword(`Value is not a constructor`, "{site} is not a constructor"),
		reword(`Class constructor cannot be invoked without 'new'`, "Class constructor {site} cannot be invoked without 'new'"),
		reword(`Cannot access a variable before initialization`, "Cannot access '{name}' before initialization"),
		reword(`Value is not object coercible`, "Cannot destructure property '{site}' of 'undefined' as it is undefined."),
		reword(`Cannot read property '(.*)' of undefined(?: or null)?`, "Cannot read properties of undefined (reading '$1')"),
		reword(`Value is not callable: (.*)|Not a function: (.*)|Value is not an object: (.*)`, "$1$2$3 is not a function"),
		reword(`Must call super constructor in derived class before accessing 'this'`, "$0 or returning from derived constructor"),
		reword(`Illegal generator state`, "Generator is already running"),
	}
})

// Reword gives an error that goja itself raised V8's message and stack. It leaves any other value alone.
func (e *Errors) Reword(thrown goja.Value) {
	object, ok := thrown.(*goja.Object)
	if !ok || js.IsProxy(object) || object.ClassName() != "Error" || e.hasOrigin(object) {
		return
	}
	frames := fromGojaText(js.Get(object, "stack").String())
	if len(frames) == 0 {
		frames = []frame{{}}
	}
	if message, ok := e.translate(js.Get(object, "message").String(), frames[0]); ok {
		js.Hide(object, "message", e.ToValue(message))
	}
	e.setStack(object, e.visible(frames))
}

func (e *Errors) translate(message string, top frame) (string, bool) {
	var site, name string
	if code := e.code(top.source); code != nil {
		site, name = code.Sites[top.offset].Text, code.File.IdentifierAt(top.offset)
		if message == "object is not iterable" && e.notIterable != nil {
			return e.notIterable.String(), true
		}
	}
	for _, r := range rewordings() {
		unknown := site == "" && strings.Contains(r.replacement, "{site}") || name == "" && strings.Contains(r.replacement, "{name}")
		if !unknown && r.pattern.MatchString(message) {
			return strings.NewReplacer("{site}", site, "{name}", name).Replace(r.pattern.ReplaceAllString(message, r.replacement)), true
		}
	}
	return "", false
}
