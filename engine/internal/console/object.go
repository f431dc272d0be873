package console

import (
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/inspect"
	"evloop/engine/internal/js"
	"evloop/engine/internal/lazy"
	"evloop/engine/internal/touches"
)

// The console's keys, in the orders that versions of Node have them.
var (
	legacyKeys = strings.Fields(`log debug info dirxml warn error dir time timeEnd timeLog trace assert clear count
		countReset group groupCollapsed groupEnd table Console markTimeline profile profileEnd timeline timelineEnd
		timeStamp context`)
	aliasesLastKeys = strings.Fields(`log warn dir time timeEnd timeLog trace assert clear count countReset group groupEnd
		table debug info dirxml error groupCollapsed Console profile profileEnd timeStamp context`)
	levelsFirstKeys = strings.Fields(`log info debug warn error dir time timeEnd timeLog trace assert clear count
		countReset group groupEnd table dirxml groupCollapsed Console profile profileEnd timeStamp context`)

	privateKeys = strings.Fields("_stdout _stderr _stdoutErrorHandler _stderrErrorHandler _ignoreErrors _times")
)

// methods leaves out those that do nothing: clear acts only on a terminal, and the rest only under a debugger.
var methods = map[string]func(*console, goja.FunctionCall){
	"log": (*console).log, "info": (*console).log, "debug": (*console).log, "dirxml": (*console).log,
	"warn": (*console).warn, "error": (*console).warn,
	"dir": (*console).dir, "table": (*console).table, "trace": (*console).trace, "assert": (*console).assert,
	"count": (*console).count, "countReset": (*console).countReset,
	"group": (*console).group, "groupCollapsed": (*console).group, "groupEnd": (*console).groupEnd,
	"time": (*console).time, "timeLog": (*console).timeLog, "timeEnd": (*console).timeEnd,
	"context": func(c *console, _ goja.FunctionCall) { c.sink.Refuse("console.context") },
}

// layout is the keys of one style of console.
type layout struct {
	keys    []string
	outline *gojax.Outline
}

var layouts lazy.Table[inspect.ConsoleStyle, layout]

// New returns a console that writes to sink. Each method is made on first touch.
func New(rt *js.Realm, tracker *touches.Tracker, in *inspect.Inspector, sink Sink) *goja.Object {
	c := &console{rt: rt, touches: tracker, in: in, style: in.Style().Console, sink: sink, counts: map[string]int{}, timers: map[string]time.Duration{}}
	l := layouts.Get(c.style, layoutOf)
	c.object = l.outline.NewObject(rt.Runtime, rt.NewObject(), func(n int) {
		if key := l.keys[n]; key == "Console" {
			js.Put(c.object, key, c.newClass())
		} else {
			js.Put(c.object, key, c.newMethod(key, n > slices.Index(l.keys, "Console")))
			tracker.AccountMember("console", key, c.object)
		}
	})
	tracker.Settle(c.object)
	refuse := rt.ToValue(func(goja.FunctionCall) goja.Value {
		c.sink.Refuse("the console's private fields")
		return nil
	})
	for _, key := range privateKeys {
		js.Must(c.object.DefineAccessorProperty(key, refuse, refuse, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	if c.style.Legacy {
		js.HideReadOnly(c.object.Prototype(), "constructor", c.object.Get("Console"))
	} else {
		rt.Tag(c.object, "console")
	}
	return c.object
}

func layoutOf(style inspect.ConsoleStyle) layout {
	keys := aliasesLastKeys
	if style.Legacy {
		keys = legacyKeys
	} else if style.LevelsFirst {
		keys = levelsFirstKeys
	}
	if style.HasCreateTask {
		keys = append(slices.Clip(keys), "createTask")
	}
	return layout{keys, gojax.NewOutline(keys, false)}
}

// newMethod builds a method that works without its receiver. Those that follow Console among the keys are V8's own.
func (c *console) newMethod(key string, fromV8 bool) *goja.Object {
	name, length := key, 0
	switch {
	case key == "context" || c.style.Legacy && fromV8:
		length = 1
	case c.style.Legacy && key == "timeLog":
		name, length = "bound timeLog", 1
	case c.style.Legacy:
		name = "bound consoleCall"
	}
	if key == "createTask" {
		return c.rt.Function(name, length, c.createTask)
	}
	method := methods[key]
	return c.rt.Function(name, length, func(call goja.FunctionCall) goja.Value {
		if method != nil {
			method(c, call)
		}
		return goja.Undefined()
	})
}

// createTask names a stretch of code for a debugger. Without one, the task only calls what it is given.
func (c *console) createTask(call goja.FunctionCall) goja.Value {
	if name := call.Argument(0); !goja.IsString(name) || name.String() == "" {
		panic(c.rt.NewError("Error", "First argument must be a non-empty string."))
	}
	task := c.rt.NewObject()
	run := c.rt.Function("run", 0, func(call goja.FunctionCall) goja.Value {
		if js.Callable(call.Argument(0)) == nil {
			panic(c.rt.NewError("Error", "First argument must be a function."))
		}
		return c.rt.Call(call.Argument(0), nil)
	})
	c.touches.Trust(run)
	js.Put(task, "run", run)
	return task
}

// newClass builds console.Console, whose only instance is the global console.
func (c *console) newClass() *goja.Object {
	class := c.rt.ToValue(func(goja.ConstructorCall) *goja.Object {
		c.sink.Refuse("console.Console")
		return nil
	}).(*goja.Object)
	js.HideReadOnly(class, "name", c.text("Console"))
	js.HideReadOnly(class, "length", c.rt.ToValue(1))
	isConsole := c.rt.ToValue(func(call goja.FunctionCall) goja.Value { return c.rt.ToValue(call.Argument(0) == c.object) })
	js.Must(class.DefineDataPropertySymbol(goja.SymHasInstance, isConsole, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	return class
}
