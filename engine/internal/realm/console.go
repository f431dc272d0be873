package realm

import (
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/console"
	"evloop/engine/internal/inspect"
	"evloop/engine/internal/js"
	"evloop/engine/internal/trace"
	"evloop/engine/internal/work"
)

func (r *Realm) installConsole() {
	out := consoleHost{r}
	r.inspector = inspect.New(r.js, out, inspect.NodeStyle(r.run.Profile.Node))
	js.Hide(r.js.GlobalObject(), "console", console.New(r.js, r.Touches, r.inspector, out))
}

// consoleHost implements inspect.Host and console.Sink.
type consoleHost struct{ realm *Realm }

func (c consoleHost) Refuse(name string)      { c.realm.thread.Reporter.Refuse(name) }
func (c consoleHost) Formatting()             { c.realm.thread.Clock.Work(work.Format, 1) }
func (c consoleHost) GlobalIsPrintable() bool { return c.realm.hooks.GlobalIsPrintable }
func (c consoleHost) Now() time.Duration      { return c.realm.clocks.Steady() }
func (c consoleHost) Stack() string           { return c.realm.errors.Stacks.Stack() }

func (c consoleHost) Settle(object *goja.Object) { c.realm.Touches.Settle(object) }

func (c consoleHost) PromiseState(object *goja.Object) (state string, result goja.Value, ok bool) {
	found, result, ok := c.realm.promises.Look(object)
	c.realm.Touches.Read(result)
	return string(found), result, ok
}

func (c consoleHost) Namespace(object *goja.Object) (names []string, values []goja.Value, ok bool) {
	names, values, ok = c.realm.modules.Bindings(object)
	c.realm.Touches.Read(values...)
	return names, values, ok
}

func (c consoleHost) Write(stderr bool, text string) {
	stream, write := trace.Stdout, c.realm.hooks.Print
	if stderr {
		stream = trace.Stderr
	}
	if write == nil {
		write = c.realm.thread.Reporter.Write
	}
	write(stream, text)
}

func (c consoleHost) Warn(message string) {
	if warn := c.realm.hooks.Warn; warn != nil {
		warn(message)
		return
	}
	c.realm.thread.Reporter.Report(message + "\n")
}
