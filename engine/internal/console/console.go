// Package console builds the global console object.
package console

import (
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/inspect"
	"evloop/engine/internal/js"
	"evloop/engine/internal/touches"
)

// Sink is where a console writes, and what it reads of the host.
type Sink interface {
	// Write prints text, which includes its newline.
	Write(stderr bool, text string)
	// Now reads the virtual clock.
	Now() time.Duration
	// Warn emits a process warning.
	Warn(message string)
	// Stack returns the current call stack as "    at f (file:1:2)" lines.
	Stack() string
	// Refuse ends the run because name is not modelled.
	Refuse(name string)
}

type console struct {
	rt      *js.Realm
	in      *inspect.Inspector
	style   inspect.ConsoleStyle
	sink    Sink
	object  *goja.Object
	touches *touches.Tracker

	indent string
	counts map[string]int
	timers map[string]time.Duration
	// labels stands for both.
	labels footprint.Cell
}

const groupIndent = "  "

func (c *console) write(stderr bool, text string) {
	c.sink.Write(stderr, c.indent+strings.ReplaceAll(text, "\n", "\n"+c.indent)+"\n")
}

// forward prints through another method of the console, which a snippet may have replaced.
func (c *console) forward(method string, args ...goja.Value) {
	fn := c.object.Get(method)
	if !js.IsFunction(fn) {
		panic(c.rt.NewTypeError("this.%s is not a function", method))
	}
	c.rt.Call(fn, c.object, args...)
}

func (c *console) text(s string) goja.Value { return c.rt.ToValue(s) }

func (c *console) log(call goja.FunctionCall) { c.write(false, c.in.Format(call.Arguments)) }

func (c *console) warn(call goja.FunctionCall) { c.write(true, c.in.Format(call.Arguments)) }

func (c *console) dir(call goja.FunctionCall) {
	c.write(false, c.in.Dir(call.Argument(0), call.Argument(1)))
}

func (c *console) trace(call goja.FunctionCall) {
	text := "Trace"
	if message := c.in.Format(call.Arguments); message != "" {
		text += ": " + message
	}
	if stack := strings.Trim(c.sink.Stack(), "\n"); stack != "" {
		text += "\n" + stack
	}
	c.forward("error", c.text(text))
}

func (c *console) assert(call goja.FunctionCall) {
	if call.Argument(0).ToBoolean() {
		return
	}
	heading, data := "Assertion failed", rest(call)
	if len(data) > 0 && (goja.IsString(data[0]) || !c.style.AssertKeepsValues) {
		heading, data = heading+": "+c.toString(data[0]), data[1:]
	}
	args := append([]goja.Value{c.text(heading)}, data...)
	if c.style.Legacy {
		args = []goja.Value{c.text(c.in.Format(args))}
	}
	c.forward("warn", args...)
}

func (c *console) count(call goja.FunctionCall) {
	label := c.label(call)
	c.counts[label]++
	c.forward("log", c.text(label+": "+strconv.Itoa(c.counts[label])))
}

func (c *console) countReset(call goja.FunctionCall) {
	label, given := c.label(call), call.Argument(0)
	// Node looks the label up before it converts it to a string.
	found := c.counts[label] > 0 && (goja.IsString(given) || goja.IsUndefined(given))
	if !found && !c.style.Legacy {
		c.sink.Warn("Count for '" + label + "' does not exist")
		return
	}
	delete(c.counts, label)
}

func (c *console) group(call goja.FunctionCall) {
	if len(call.Arguments) > 0 {
		c.forward("log", call.Arguments...)
	}
	c.indent += groupIndent
}

func (c *console) groupEnd(goja.FunctionCall) { c.indent = strings.TrimSuffix(c.indent, groupIndent) }

// label comes before each use of a count or a timer.
func (c *console) label(call goja.FunctionCall) string {
	c.touches.Footprint().Write(&c.labels)
	if goja.IsUndefined(call.Argument(0)) {
		return "default"
	}
	return c.toString(call.Argument(0))
}

// toString converts as a template literal does.
func (c *console) toString(v goja.Value) string {
	if _, isSymbol := v.(*goja.Symbol); isSymbol {
		panic(c.rt.NewTypeError("Cannot convert a Symbol value to a string"))
	}
	return v.String()
}

// rest returns the arguments after the first.
func rest(call goja.FunctionCall) []goja.Value { return call.Arguments[min(1, len(call.Arguments)):] }
