package hostnode

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
)

// handle is what a Timeout and an Immediate share. It is their JavaScript object too, as a goja.DynamicObject:
// that is far smaller than an ordinary one, and a snippet may make a million.
type handle struct {
	thread *thread
	object *goja.Object

	function goja.Value
	args     []goja.Value
	label    string
	origin   engine.Origin
	task     *engine.Task

	id int32
	// A handle keeps the loop alive while it is both active and referenced.
	active, referenced, everUnreferenced bool
	// extras are the properties that the snippet has added.
	extras map[string]goja.Value
}

func (h *handle) call() { h.thread.Call(h.function, h.object, h.args...) }

func (h *handle) setActive(active bool, count *int) { h.update(active, h.referenced, count) }

func (h *handle) setReferenced(referenced bool, count *int) {
	h.everUnreferenced = h.everUnreferenced || !referenced
	h.update(h.active, referenced, count)
}

func (h *handle) update(active, referenced bool, count *int) {
	if h.active && h.referenced {
		*count--
	}
	if h.active, h.referenced = active, referenced; active && referenced {
		*count++
	}
}

func (h *handle) Set(key string, value goja.Value) bool {
	if strings.HasPrefix(key, "_") {
		h.thread.Refuse("changing a timer's internal field " + key)
	}
	if h.extras == nil {
		h.extras = map[string]goja.Value{}
	}
	h.extras[key] = value
	return true
}

func (h *handle) Delete(key string) bool {
	delete(h.extras, key)
	return true
}

func (h *handle) field(key string) goja.Value {
	rt := h.thread.Runtime()
	switch key {
	case "_destroyed":
		return rt.ToValue(!h.active)
	case "_idleNext", "_idlePrev":
		return h.thread.Values.StandIn("a timer's internal field "+key, false)
	}
	return h.extras[key]
}

func (h *handle) functionValue() goja.Value {
	if _, isObject := h.function.(*goja.Object); !isObject && h.function != nil && !goja.IsNull(h.function) {
		h.thread.Refuse("reading a timer's callback back while thousands of callbacks wait")
	}
	return h.function
}

func (h *handle) argsValue() goja.Value {
	if len(h.args) == 0 {
		return goja.Undefined()
	}
	rt := h.thread.Runtime()
	return h.thread.Call(rt.Get("Array").(*goja.Object).Get("of"), nil, h.args...)
}

func (h *handle) keys(fields []string) []string {
	return slices.Concat(fields, slices.Sorted(maps.Keys(h.extras)))
}

var (
	timerFields     = []string{"_idleTimeout", "_idlePrev", "_idleNext", "_idleStart", "_onTimeout", "_timerArgs", "_repeat", "_destroyed"}
	immediateFields = []string{"_idleNext", "_idlePrev", "_onImmediate", "_argv", "_destroyed"}
)

func (t *timer) Keys() []string      { return t.keys(timerFields) }
func (t *timer) Has(key string) bool { return t.Get(key) != nil }

func (t *timer) Get(key string) goja.Value {
	rt := t.thread.Runtime()
	switch {
	case key == "_idleTimeout" && t.cleared:
		return rt.ToValue(-1)
	case key == "_idleTimeout", key == "_repeat" && t.repeats:
		return rt.ToValue(t.delay)
	case key == "_repeat":
		return goja.Null()
	case key == "_idleStart":
		return t.thread.Call(t.thread.Require("internal/timer-objects").(*goja.Object).Get("startOf"), nil,
			rt.ToValue((t.thread.Now().Elapsed() - t.start.Elapsed()).Milliseconds()))
	case key == "_destroyed" && t.thread.profile.handlePerTimerList:
		return rt.ToValue(false)
	case key == "_onTimeout":
		return t.functionValue()
	case key == "_timerArgs":
		return t.argsValue()
	}
	return t.field(key)
}

func (i *immediate) Keys() []string      { return i.keys(immediateFields) }
func (i *immediate) Has(key string) bool { return i.Get(key) != nil }

func (i *immediate) Get(key string) goja.Value {
	switch key {
	case "_onImmediate":
		return i.functionValue()
	case "_argv":
		return i.argsValue()
	}
	return i.field(key)
}
