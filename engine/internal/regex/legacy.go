package regex

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
)

// lastMatch is behind RegExp.$1 and its kin. Few programs read those, so the search is made again when one does.
type lastMatch struct {
	Search
	groups []goja.Value
	index  int
}

// followReplacer lets a function that is given to replace see the match in RegExp.$1, which is the last if there are several.
func (m *Methods) followReplacer(original gojax.Call) gojax.Call {
	return func(c goja.FunctionCall) goja.Value {
		replacer := js.Callable(c.Argument(1))
		search, ok := m.searchOf(c)
		if replacer == nil || !ok {
			return original(c)
		}
		search.reach = allIfGlobal
		c.Arguments = []goja.Value{c.Arguments[0], m.realm.ToValue(func(match goja.FunctionCall) goja.Value {
			m.last = lastMatch{Search: search}
			return replacer(match)
		})}
		return original(c)
	}
}

func (m *Methods) repeatLastSearch() {
	last := &m.last
	flags := js.Get(last.pattern, "flags").String()
	start, repeats := last.extent(flags)
	pattern := m.realm.Construct(m.class, last.pattern, m.realm.ToValue(strings.ReplaceAll(flags, "g", "")+"g"))
	for last.groups = []goja.Value{m.realm.ToValue("")}; ; {
		js.Must(pattern.Set("lastIndex", start))
		match, ok := js.Invoke(m.exec, pattern, last.Text).(*goja.Object)
		if !ok {
			return
		}
		if last.groups, last.index = js.Items(match), int(match.Get("index").ToInteger()); !repeats {
			return
		}
		start = last.index + max(gojax.Size(last.groups[0]), 1)
	}
}

// Legacy reads a property of the class such as $1 or lastMatch.
func (m *Methods) Legacy(name string) goja.Value {
	last, group := &m.last, 0
	if last.pattern == nil {
		return m.realm.ToValue("")
	}
	if last.groups == nil {
		m.repeatLastSearch()
	}
	switch name {
	case "input", "$_":
		return last.Text
	case "leftContext", "$`":
		return last.Text.Substring(0, last.index)
	case "rightContext", "$'":
		return last.Text.Substring(last.index+gojax.Size(last.groups[0]), last.Text.Length())
	case "lastMatch", "$&":
	case "lastParen", "$+":
		group = max(len(last.groups)-1, 1)
	default:
		group = int(name[1] - '0')
	}
	if group >= len(last.groups) || goja.IsUndefined(last.groups[group]) {
		return m.realm.ToValue("")
	}
	return last.groups[group]
}
