package window

import (
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
)

// schedulingFunction returns a global that puts a snippet's callback in a queue or takes it out, and else a nil body.
func (g *Global) schedulingFunction(name string) (length int, body func(call) goja.Value) {
	cancels := func(kind string, cancel func(id int)) func(call) goja.Value {
		return func(c call) goja.Value {
			if id := g.numberOf(kind, c.Argument(0)); id > 0 {
				cancel(id)
			}
			return goja.Undefined()
		}
	}
	switch {
	case name == "setTimeout" || name == "setInterval":
		return 1, func(c call) goja.Value { return g.setTimer(name, c) }
	case name == "clearTimeout" || name == "clearInterval":
		return 0, cancels(timerID, g.Timers.Clear)
	case name == "queueMicrotask":
		return 1, func(c call) goja.Value {
			g.Agent.Footprint.Accounted()
			g.Scheduler.QueueMicrotask(g.callbackOf(name, c))
			return goja.Undefined()
		}
	case g.isWorker(): // Its requestAnimationFrame is for a canvas, which is not modelled.
	case name == "requestAnimationFrame":
		return 1, func(c call) goja.Value {
			g.Agent.Footprint.Accounted()
			return g.id(frameID, g.Renderer.RequestAnimationFrame(g.callbackOf(name, c)))
		}
	case name == "cancelAnimationFrame":
		return 1, cancels(frameID, g.Renderer.CancelAnimationFrame)
	case name == "requestIdleCallback":
		return 1, func(c call) goja.Value {
			return g.id(idleID, g.Idle.Request(g.callbackOf(name, c), idleTimeout(c.Argument(1))))
		}
	case name == "cancelIdleCallback":
		return 1, cancels(idleID, g.Idle.Cancel)
	}
	return 0, nil
}

// The kinds of id, each of which counts from 1.
const timerID, frameID, idleID = "a timer's id", "an animation frame's id", "an idle callback's id"

// id hides its number in a loose run, where that depends on the order of events.
func (g *Global) id(kind string, number int) goja.Value {
	if g.Agent.Loose.IsLoose() {
		return g.Agent.Touches.ID(kind, number)
	}
	return g.value(number)
}

// numberOf is the reverse of id, for a function that cancels.
func (g *Global) numberOf(kind string, id goja.Value) int {
	if !g.Agent.Loose.IsLoose() {
		return toLong(id)
	}
	if kind != idleID {
		g.Agent.Footprint.Accounted()
	}
	number, isID := g.Agent.Touches.NumberOf(id)
	if _, isObject := id.(*goja.Object); isID && id != g.id(kind, number) || !isID && (isObject || toLong(id) > 0) {
		g.Agent.Loose.GiveUpProof("the snippet guesses " + kind)
	}
	return number
}

// toLong is Web IDL's conversion to a 32-bit integer, which wraps around.
func toLong(value goja.Value) int {
	if number := value.ToNumber(); !goja.IsInfinity(number) {
		return int(int32(number.ToInteger()))
	}
	return 0
}

func (g *Global) callbackOf(name string, c call) goja.Value {
	if _, ok := goja.AssertFunction(c.Argument(0)); !ok {
		web.CallExport(g.Agent, "host/errors", "rejectCallback", append([]goja.Value{g.value(name)}, c.Arguments...)...)
	}
	return c.Argument(0)
}

func (g *Global) setTimer(name string, c call) goja.Value {
	if g.Agent.Footprint.Accounted(); len(c.Arguments) == 0 {
		g.callbackOf(name, c)
	}
	handler, args := c.Argument(0), slices.Clone(c.Arguments[min(2, len(c.Arguments)):])
	callback := func() { g.Agent.Call(handler, g.Agent.Runtime().GlobalObject(), args...) }
	if _, ok := goja.AssertFunction(handler); !ok {
		g.Agent.Touches.Read(handler)
		code := handler.ToString()
		callback = func() {
			g.Agent.Footprint.TouchAll()
			g.Agent.Compiler.RunText(code)
		}
	}
	g.Agent.Touches.Read(c.Argument(1))
	return g.id(timerID, g.Timers.Set(name, max(toLong(c.Argument(1)), 0), c.Argument(1), callback))
}

// idleTimeout is negative if the options have none.
func idleTimeout(options goja.Value) time.Duration {
	if object, ok := options.(*goja.Object); ok {
		if given := object.Get("timeout"); given != nil && !goja.IsUndefined(given) {
			return time.Duration(toLong(given)) * time.Millisecond
		}
	}
	return -1
}

// scopeMethod makes a global function that, like a browser's, cannot be called as a method of another object.
func (g *Global) scopeMethod(name string, length int, body func(call) goja.Value) goja.Value {
	return g.Agent.Function(name, length, func(c call) goja.Value {
		if c.This == nil || goja.IsUndefined(c.This) || goja.IsNull(c.This) || c.This == g.Agent.Runtime().GlobalObject() {
			return body(c)
		}
		if name != "fetch" {
			panic(web.CallExport(g.Agent, "host/errors", "invalidThis", g.value(g.scopeName()), g.value(name)))
		}
		promise, _, reject := g.Agent.Values.NewPromise()
		reject(web.CallExport(g.Agent, "host/errors", "invalidThisOfPromise", g.value(g.scopeName()), g.value(name)))
		return promise
	})
}

// checkedMethod makes a method throw as a browser's does for a receiver of another interface, or too few arguments.
func (g *Global) checkedMethod(prototype *goja.Object, class, name goja.Value, method *goja.Object) goja.Value {
	length := int(method.Get("length").ToInteger())
	return g.Agent.Function(name.String(), length, func(c call) goja.Value {
		g.Agent.Footprint.Accounted()
		receiver, _ := c.This.(*goja.Object)
		if c.This == nil || goja.IsUndefined(c.This) || goja.IsNull(c.This) {
			receiver = g.Agent.Runtime().GlobalObject()
		}
		if receiver != nil {
			g.Agent.Touches.ReadProperty(receiver, "") // That search visits every prototype.
		}
		if !inherits(receiver, prototype) {
			panic(web.CallExport(g.Agent, "host/errors", "invalidThis", class, name))
		}
		if given := len(c.Arguments); given < length {
			panic(web.CallExport(g.Agent, "host/errors", "tooFewArguments", g.Agent.Runtime().NewArray(class, name), g.value(length), g.value(given)))
		}
		return g.Agent.Call(method, receiver, c.Arguments...)
	})
}

func inherits(object, prototype *goja.Object) bool {
	for object != nil {
		if object = object.Prototype(); object == prototype {
			return true
		}
	}
	return false
}

// adaptConsole turns the engine's console into a browser's, which shows an error as one line with its stack folded away.
func (g *Global) adaptConsole() {
	console := g.Agent.Runtime().Get("console").(*goja.Object)
	for _, name := range []string{"log", "info", "debug", "warn", "error"} {
		write := console.Get(name)
		web.Must(console.Set(name, g.Agent.Function(name, 0, func(c call) goja.Value {
			g.Agent.Footprint.Accounted()
			return g.Agent.Call(write, console, g.foldErrors(c.Arguments)...)
		})))
	}
	g.conform(console, "console")
}

func (g *Global) foldErrors(values []goja.Value) []goja.Value {
	folded := slices.Clone(values)
	for i, value := range folded {
		if object, ok := value.(*goja.Object); ok && object.ClassName() == "Error" {
			g.Agent.Touches.Read(object)
			text := object.String()
			if i == 0 && len(folded) > 1 {
				text = strings.ReplaceAll(text, "%", "%%") // The first of several strings is a format.
			}
			folded[i] = g.value(text)
		}
	}
	return folded
}

// showDialog prints the text of an alert, confirm or prompt. Nothing else runs until the user presses OK, which is at once.
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#simple-dialogs
func (g *Global) showDialog(kind string, c call) goja.Value {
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
	g.Agent.Hooks.Print(engine.Stdout, text+"\n")
	g.Agent.Assume("the user answers every dialog with OK, at once")
	switch kind {
	case "confirm":
		g.Agent.Note("assumed: the user answers confirm() with OK, at once")
		return g.value(true)
	case "prompt":
		g.Agent.Note("assumed: the user answers prompt() with its default text, at once")
		return g.value(optional(1))
	}
	g.Agent.Note("assumed: the user closes alert() at once; timers would fall due while it is open")
	return goja.Undefined()
}
