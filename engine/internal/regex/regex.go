// Package regex makes goja's regular expressions act as V8's do, and works out how long V8's would take.
//
// It changes goja's methods in place: were exec replaced, goja would take a slow way through every other method.
package regex

import (
	"regexp/syntax"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
)

// Methods holds the state of one realm's regular expressions.
type Methods struct {
	realm    *js.Realm
	class    *goja.Object
	searched func(Search)
	// These are goja's own.
	exec, source gojax.Call
	last         lastMatch
	programs     map[pattern]*syntax.Prog
}

// Search is one use of a regular expression on a text.
type Search struct {
	pattern *goja.Object
	Text    goja.String
	reach   reach
	// lastIndex is the pattern's, beforehand.
	lastIndex int
}

// reach is which matches a method looks for.
type reach int

const (
	first reach = iota
	// fromLastIndex starts there if the pattern is global or sticky.
	fromLastIndex
	allIfGlobal
	all
)

// extent says where a search starts, and whether it goes on behind a match.
func (s Search) extent(flags string) (start int, repeats bool) {
	isGlobal, isSticky := strings.Contains(flags, "g"), strings.Contains(flags, "y")
	switch {
	case s.reach == all || s.reach == allIfGlobal && isGlobal:
		return 0, true
	case s.reach == fromLastIndex && isGlobal || s.reach != first && isSticky:
		return s.lastIndex, false
	}
	return 0, false
}

// Install changes the methods of a realm's RegExp. It calls searched after each search.
func Install(realm *js.Realm, class *goja.Object, searched func(Search)) *Methods {
	m := &Methods{realm: realm, class: class, searched: searched, programs: map[pattern]*syntax.Prog{}}
	prototype := class.Get("prototype").(*goja.Object)
	m.exec = js.Callable(prototype.Get("exec"))
	source := realm.Call(realm.Intrinsic("getOwnPropertyDescriptor"), nil, prototype, realm.ToValue("source")).(*goja.Object).Get("get")
	m.source = js.Callable(source)
	gojax.Intercept(source, m.withPlainSlashes)
	gojax.Intercept(prototype.Get("toString"), func(gojax.Call) gojax.Call { return m.toString })

	m.follow(prototype.Get("exec"), fromLastIndex, isMatch)
	m.follow(prototype.Get("test"), fromLastIndex, func(_ Search, result goja.Value) bool { return result.ToBoolean() })
	m.follow(prototype.GetSymbol(goja.SymMatch), allIfGlobal, isMatch)
	m.follow(prototype.GetSymbol(goja.SymSearch), first, func(_ Search, index goja.Value) bool { return index.ToInteger() >= 0 })
	m.follow(prototype.GetSymbol(goja.SymSplit), all, func(_ Search, pieces goja.Value) bool { return gojax.Size(pieces) > 1 })
	gojax.Intercept(prototype.GetSymbol(goja.SymReplace), m.followReplacer)
	m.follow(prototype.GetSymbol(goja.SymReplace), allIfGlobal, func(s Search, text goja.Value) bool { return !s.Text.SameAs(text) })
	return m
}

// follow notes the searches of a method.
func (m *Methods) follow(method goja.Value, reach reach, matched func(Search, goja.Value) bool) {
	gojax.Intercept(method, func(original gojax.Call) gojax.Call {
		return func(c goja.FunctionCall) goja.Value {
			search, ok := m.searchOf(c)
			result := original(c)
			if search.reach = reach; ok {
				if matched(search, result) {
					m.last = lastMatch{Search: search}
				}
				m.searched(search)
			}
			return result
		}
	})
}

func (m *Methods) searchOf(c goja.FunctionCall) (search Search, ok bool) {
	search.pattern, _ = c.This.(*goja.Object)
	if search.pattern == nil || search.pattern.ClassName() != "RegExp" {
		return search, false
	}
	if _, isObject := c.Argument(0).(*goja.Object); isObject {
		c.Arguments[0] = c.Arguments[0].ToString() // Its conversion must run only once.
	}
	if search.Text, ok = c.Argument(0).(goja.String); !ok {
		search.Text = m.realm.ToValue(c.Argument(0).String()).(goja.String)
	}
	if index := search.pattern.Get("lastIndex"); goja.IsNumber(index) {
		search.lastIndex = int(min(max(index.ToInteger(), 0), int64(search.Text.Length())))
	}
	return search, true
}

// isMatch also lists index before input, as V8 does.
func isMatch(_ Search, result goja.Value) bool {
	match, ok := result.(*goja.Object)
	if ok {
		gojax.MoveToFront(match, "index")
	}
	return ok
}

// withPlainSlashes undoes goja's escaping of a slash as \u002f, even in a character class, where V8 leaves it alone.
func (m *Methods) withPlainSlashes(original gojax.Call) gojax.Call {
	const escaped = `\u002f`
	return func(c goja.FunctionCall) goja.Value {
		source := original(c)
		rest := source.String()
		if !strings.Contains(rest, escaped) {
			return source
		}
		var text strings.Builder
		for inClass := false; rest != ""; {
			piece := rest[:1]
			if strings.HasPrefix(rest, escaped) {
				piece = escaped
			} else if piece == `\` {
				piece = rest[:min(2, len(rest))]
			}
			rest, inClass = rest[len(piece):], piece == "[" || inClass && piece != "]"
			switch {
			case piece != escaped:
				text.WriteString(piece)
			case inClass:
				text.WriteString("/")
			default:
				text.WriteString(`\/`)
			}
		}
		return m.realm.ToValue(text.String())
	}
}

func (m *Methods) toString(c goja.FunctionCall) goja.Value {
	pattern, ok := c.This.(*goja.Object)
	if !ok {
		m.realm.ThrowTypeError("Method RegExp.prototype.toString called on incompatible receiver %s", js.Describe(c.This))
	}
	source := js.Get(pattern, "source").String()
	return m.realm.ToValue("/" + source + "/" + js.Get(pattern, "flags").String())
}
