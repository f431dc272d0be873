package realm

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/language"
	"evloop/engine/internal/lazy"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/trace"
)

// Values implements engine.Values.
type Values struct {
	*language.StandIns
	realm *Realm
}

func (v *Values) NewPromise() (object *goja.Object, resolve, reject func(goja.Value)) {
	promises := v.realm.promises
	p := promises.New()
	return p.Object, func(value goja.Value) { promises.Resolve(p, value) }, func(reason goja.Value) { promises.Reject(p, reason) }
}

func (v *Values) WhenSettled(object *goja.Object, label string, done func(result goja.Value, rejected bool)) {
	v.realm.promises.Watch(v.realm.promises.Of(object), label, v.realm.Here(), done)
}

func (v *Values) IgnoresArguments(function goja.Value) bool {
	object, ok := function.(*goja.Object)
	if !ok || js.IsProxy(object) {
		return false
	}
	var source string
	v.realm.Touches.Unnoted(func() { source = v.realm.Call(v.realm.js.Intrinsic("functionToString"), object).String() })
	head, _, hasNoParameters := strings.Cut(source, "()")
	return hasNoParameters && !strings.ContainsAny(head, "(=[/") &&
		!strings.Contains(source, "arguments") && !strings.Contains(source, "eval") && !strings.Contains(source, "[native code]")
}

// faultyLine matches the start of a module's syntax error, whose stack has the line above it already. One with no frames is in brackets.
var faultyLine = lazy.Regexp(`^\[?(.+):(\d+)\n.*\n *\^\n\n(SyntaxError: .*?)\]?(?:\n|$)`)

func (v *Values) ReportUncaught(thrown goja.Value, trailer string) string {
	r := v.realm
	var text, where string
	var position snippet.Position
	r.Touches.Read(thrown)
	if r.Try(func() { r.errors.Reporting(func() { text = r.inspector.Uncaught(thrown) }) }) != nil {
		text = js.Describe(thrown)
	}
	summary, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if own := faultyLine().FindStringSubmatch(text); own != nil {
		position.File, summary = own[1], own[3]
		position.Line, _ = strconv.Atoi(own[2])
		where = " at " + r.thread.Run.Describe(position)
	} else if at, ok := r.errors.Stacks.Locate(thrown); ok {
		position = snippet.Position{File: at.File.Path, Line: at.Line}
		where = " at " + r.thread.Run.Describe(position)
		text = fmt.Sprintf("%s:%d\n%s\n%s^\n\n%s", at.File.Path, at.Line, at.File.LineText(at.Line), strings.Repeat(" ", at.Column-1), text)
	}
	v.ReportError(text+"\n"+trailer, position.File, position.Line)
	return "uncaught " + summary + where
}

func (v *Values) ReportError(text, path string, line int) {
	var at trace.Place
	if line > 0 {
		at = v.realm.thread.Run.Place(snippet.Position{File: path, Line: line})
	}
	v.realm.thread.Reporter.ReportThrown(text, at)
}

func (v *Values) ReportTest(test trace.Test, declared snippet.Origin, thrown goja.Value) {
	run := v.realm.thread.Run
	if test.Place = run.Place(declared.Position); thrown != nil && test.Status == trace.TestFailed {
		if at, ok := v.realm.errors.Stacks.Locate(thrown); ok {
			test.ThrownAt = run.Place(snippet.Position{File: at.File.Path, Line: at.Line})
		}
	}
	run.AddTest(test)
}
