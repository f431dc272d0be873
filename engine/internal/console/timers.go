package console

import (
	"fmt"
	"strconv"
	"time"

	"github.com/dop251/goja"
)

func (c *console) time(call goja.FunctionCall) {
	label := c.label(call)
	if _, running := c.timers[label]; running && !c.style.Legacy {
		c.sink.Warn("Label '" + label + "' already exists for console.time()")
		return
	}
	c.timers[label] = c.sink.Now()
}

func (c *console) timeLog(call goja.FunctionCall) {
	label := c.label(call)
	if c.style.Legacy { // where this method alone has no default label
		label = c.toString(call.Argument(0))
	}
	c.report("timeLog", label, rest(call))
}

func (c *console) timeEnd(call goja.FunctionCall) {
	label := c.label(call)
	c.report("timeEnd", label, nil)
	delete(c.timers, label)
}

func (c *console) report(method, label string, data []goja.Value) {
	start, running := c.timers[label]
	if !running {
		c.sink.Warn("No such label '" + label + "' for console." + method + "()")
		return
	}
	elapsed := c.sink.Now() - start
	template, reading := "%s: %s", formatDuration(elapsed)
	if c.style.Legacy {
		template, reading = "%s: %sms", fmt.Sprintf("%.3f", milliseconds(elapsed))
	}
	c.forward("log", append([]goja.Value{c.text(template), c.text(label), c.text(reading)}, data...)...)
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func formatDuration(d time.Duration) string {
	minutes, seconds := int(d%time.Hour/time.Minute), (d % time.Minute).Seconds()
	switch {
	case d >= time.Hour:
		return fmt.Sprintf("%d:%02d:%06.3f (h:mm:ss.mmm)", int(d/time.Hour), minutes, seconds)
	case d >= time.Minute:
		return fmt.Sprintf("%d:%06.3f (m:ss.mmm)", minutes, seconds)
	case d >= time.Second:
		return fmt.Sprintf("%.3fs", seconds)
	}
	return strconv.FormatFloat(milliseconds(d.Round(time.Microsecond)), 'f', -1, 64) + "ms"
}
