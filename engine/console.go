package engine

import (
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/console"
	"evloop/engine/internal/inspect"
	"evloop/engine/internal/js"
	"evloop/engine/internal/work"
)

func (a *agent) installConsole() {
	a.inspector = inspect.New(inspectedRealm{a}, inspect.NodeStyle(a.run.dialect.node))
	js.Hide(a.realm.GlobalObject(), "console", console.New(inspectedRealm{a}, a.inspector, consoleSink{a}))
}

// inspectedRealm is the agent as the inspector sees it.
type inspectedRealm struct{ *agent }

func (r inspectedRealm) PromiseState(object *goja.Object) (state string, result goja.Value, ok bool) {
	if p := r.promises.Of(object); p != nil {
		return string(p.State), p.Result, true
	}
	return "", nil, false
}

func (r inspectedRealm) Namespace(object *goja.Object) (names []string, values []goja.Value, ok bool) {
	return r.modules.Bindings(object)
}

func (r inspectedRealm) Formatting() { r.Work(work.Format, 1) }

func (r inspectedRealm) GlobalIsPrintable() bool { return r.Hooks.GlobalIsPrintable }

// consoleSink is the agent as the console sees it.
type consoleSink struct{ agent *agent }

func (s consoleSink) Write(stderr bool, text string) {
	stream, write := Stdout, s.agent.Hooks.Print
	if stderr {
		stream = Stderr
	}
	if write == nil {
		write = s.agent.Write
	}
	write(stream, text)
}

func (s consoleSink) Warn(message string) {
	if warn := s.agent.Hooks.Warn; warn != nil {
		warn(message)
		return
	}
	s.agent.Report(message + "\n")
}

func (s consoleSink) Now() time.Duration { return s.agent.readClock(steadyClock) }
func (s consoleSink) Stack() string      { return s.agent.errors.Stack() }
