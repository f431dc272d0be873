// Package inspect turns JavaScript values into text as Node's util.inspect and util.format do.
//
// Printing runs a snippet's code (getters, custom inspection methods). What that throws propagates as a panic, as goja
// expects of a native function; only Uncaught is safe to call from outside the runtime.
package inspect

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
)

// Host is what the inspector needs from the engine.
type Host interface {
	// PromiseState reports whether o is a promise, and if so whether it is "pending", "fulfilled" or "rejected".
	PromiseState(o *goja.Object) (state string, result goja.Value, ok bool)
	// Namespace lists the exports of a module namespace. A nil value is an uninitialised binding.
	Namespace(o *goja.Object) (names []string, values []goja.Value, ok bool)
	// GlobalIsPrintable reports whether the global object has the enumerable properties of the real one.
	GlobalIsPrintable() bool
	// Settle is told of each object that scripts can change to set how everything is shown.
	Settle(o *goja.Object)
	// Formatting is told of each value that is put into words.
	Formatting()
	// Refuse ends the run because name is not modelled. It does not return.
	Refuse(name string)
}

// setting is what every part of an inspector may read.
type setting struct {
	host  Host
	rt    *js.Realm
	style Style
	intrinsics
}

func (s *setting) text(text string) goja.Value { return s.rt.ToValue(text) }

// Inspector prints the values of one runtime.
type Inspector struct {
	*setting
	objects reflector

	// nesting counts the objects being printed, across the calls that custom inspection methods make.
	nesting int

	// Each of these is built when first needed.
	inspectFunction, defaultOptions *goja.Object
}

// New returns the inspector of a runtime. Call it before any snippet runs there.
func New(rt *js.Realm, host Host, style Style) *Inspector {
	s := &setting{host: host, rt: rt, style: style, intrinsics: captureIntrinsics(rt)}
	return &Inspector{setting: s, objects: reflector{setting: s}}
}

// Style returns the style that the inspector prints in.
func (i *Inspector) Style() Style { return i.style }

// Format is util.format.
func (i *Inspector) Format(args []goja.Value) string { return i.format(i.defaults(), args) }

// Inspect is util.inspect with the default options.
func (i *Inspector) Inspect(v goja.Value) string { return i.print(i.defaults(), v) }

// Dir is the text of console.dir, which ignores custom inspection unless the given options ask for it.
func (i *Inspector) Dir(v, given goja.Value) string {
	opts := i.defaults()
	opts.customInspect = false
	return i.print(i.overlay(opts, given), v)
}

// Cell is the short form of a value that console.table shows.
func (i *Inspector) Cell(v goja.Value) string {
	opts := i.defaults()
	opts.depth, opts.maxArrayLength = limit{value: 0}, limit{value: 3}
	if !i.style.legacy {
		opts.breakLength = infinity
	}
	if o, ok := v.(*goja.Object); ok && !js.IsFunction(o) && !IsArray(o) && !gojax.IsTypedArray(o) && len(o.Keys()) > 2 {
		opts.depth.value = -1
	}
	return i.print(opts, v)
}

// Uncaught is a thrown value as Node's crash dump prints it, below the source line and the caret.
func (i *Inspector) Uncaught(v goja.Value) (text string) {
	if _, isObject := v.(*goja.Object); isObject && !i.style.legacy {
		opts := i.defaults()
		opts.customInspect, opts.depth = false, limit{value: max(opts.depth.value, 5)}
		if i.rt.Try(func() { text = i.print(opts, v) }) == nil {
			return text
		}
	}
	_, isSymbol := v.(*goja.Symbol)
	if !isSymbol && i.rt.Try(func() { text = summarise(v) }) == nil {
		return text
	}
	if i.style.legacy {
		return "<toString() threw exception>"
	}
	return ""
}

// summarise describes a thrown value without inspecting it.
func summarise(v goja.Value) string {
	if stack := get(v, "stack"); !goja.IsUndefined(stack) && stack.String() != "" {
		return stack.String()
	}
	if name, message := get(v, "name"), get(v, "message"); !goja.IsUndefined(name) && !goja.IsUndefined(message) {
		return name.String() + ": " + message.String()
	}
	return v.String()
}

func (i *Inspector) print(opts options, v goja.Value) string {
	p := &printer{setting: i.setting, options: &opts, inspector: i, objects: &i.objects}
	p.pen = &pen{setting: i.setting, options: &opts, inspector: i}
	return p.value(v, 0)
}

// HasOwn reports whether an object has an own property.
func (i *Inspector) HasOwn(o *goja.Object, key goja.Value) bool { return i.objects.hasOwn(o, key) }
