package inspect

import (
	"math"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

var infinity = math.Inf(1)

// limit is a numeric option for which null means no limit.
type limit struct {
	value float64
	null  bool
}

func (l limit) exceededBy(n float64) bool { return !l.null && n > l.value }

// cap returns how many of n things the limit lets through.
func (l limit) cap(n int) int {
	if l.exceededBy(float64(n)) {
		return int(max(l.value, 0))
	}
	return n
}

// options are those of util.inspect.
type options struct {
	showHidden, colors, customInspect, showProxy, numericSeparator bool
	depth, maxArrayLength, maxStringLength                         limit
	breakLength                                                    float64

	// Each of these takes values of several types.
	compact goja.Value // true, false, or how many inner levels may share a line
	sorted  goja.Value // a boolean or a comparison function
	getters goja.Value // a boolean, "get" or "set"

	stylize goja.Value   // the caller's own function, or nil
	unknown *goja.Object // the caller's options, if some are meant for custom inspection methods
}

var (
	optionNames = []string{
		"showHidden", "depth", "colors", "customInspect", "showProxy", "maxArrayLength", "maxStringLength",
		"breakLength", "compact", "sorted", "getters", "numericSeparator",
	}
	legacyOptionNames = []string{
		"showHidden", "depth", "colors", "customInspect", "showProxy", "maxArrayLength", "breakLength", "compact", "sorted",
	}
)

func (s *setting) optionNames() []string {
	if s.style.legacy {
		return legacyOptionNames
	}
	return optionNames
}

// defaults returns util.inspect.defaultOptions as they now stand.
func (i *Inspector) defaults() options {
	no := i.rt.ToValue(false)
	opts := options{
		customInspect: true,
		depth:         limit{value: 2}, maxArrayLength: limit{value: 100}, maxStringLength: limit{value: 10000},
		breakLength: 80, compact: i.rt.ToValue(3), sorted: no, getters: no,
	}
	if i.style.legacy {
		opts.breakLength, opts.compact, opts.maxStringLength = 60, i.rt.ToValue(true), limit{null: true}
	}
	if i.defaultOptions == nil {
		return opts
	}
	return i.overlay(opts, i.defaultOptions)
}

// overlay applies the options that a snippet gave.
func (i *Inspector) overlay(opts options, given goja.Value) options {
	o, ok := given.(*goja.Object)
	if !ok {
		return opts
	}
	for _, name := range o.Keys() {
		switch {
		case name == "stylize":
			opts.stylize = get(o, name)
		case slices.Contains(i.optionNames(), name):
			opts.set(name, get(o, name))
		default:
			opts.unknown = o
		}
	}
	return opts
}

func (o *options) set(name string, v goja.Value) {
	switch field := o.field(name).(type) {
	case *bool:
		*field = v.ToBoolean()
	case *float64:
		*field = v.ToFloat()
	case *limit:
		*field = limit{v.ToFloat(), goja.IsNull(v)}
	case *goja.Value:
		*field = v
	}
}

// describeOptions adds the options to a JavaScript object.
func (i *Inspector) describeOptions(opts *options, into *goja.Object) {
	for _, name := range i.optionNames() {
		v := goja.Null()
		switch field := opts.field(name).(type) {
		case *bool:
			v = i.rt.ToValue(*field)
		case *float64:
			v = i.rt.ToValue(*field)
		case *limit:
			if !field.null {
				v = i.rt.ToValue(field.value)
			} else if name != "depth" {
				v = goja.PositiveInf()
			}
		case *goja.Value:
			v = *field
		}
		js.Put(into, name, v)
	}
}

// field returns a pointer to the option of a name in optionNames.
func (o *options) field(name string) any {
	return map[string]any{
		"showHidden": &o.showHidden, "depth": &o.depth, "colors": &o.colors, "customInspect": &o.customInspect,
		"showProxy": &o.showProxy, "maxArrayLength": &o.maxArrayLength, "maxStringLength": &o.maxStringLength,
		"breakLength": &o.breakLength, "compact": &o.compact, "sorted": &o.sorted, "getters": &o.getters,
		"numericSeparator": &o.numericSeparator,
	}[name]
}
