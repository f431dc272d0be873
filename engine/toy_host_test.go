package engine_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"evloop/engine"
)

// toyHost is the least that can run the language: a script, microtasks, and timers that only keep their order.
type toyHost struct {
	dialect engine.Dialect
	// asScript runs the entry as a classic script. Otherwise it is a function body, or a module if named .mjs.
	asScript bool
	// modules holds the text of what can be imported, by specifier.
	modules map[string]string
}

type toyTimer struct {
	due      int64
	task     *engine.Task
	callback func()
}

func (toyHost) Name() string              { return "toy" }
func (h toyHost) Dialect() engine.Dialect { return h.dialect }

func (h toyHost) Main(a *engine.Agent, config engine.Config) error {
	var timers []toyTimer
	var now int64
	global := a.Runtime().GlobalObject()
	_ = global.Set("setTimeout", a.Function("setTimeout", 2, func(c goja.FunctionCall) goja.Value {
		callback, args := c.Argument(0), slices.Clone(c.Arguments[min(2, len(c.Arguments)):])
		timer := toyTimer{now + max(c.Argument(1).ToInteger(), 1), a.Queue("timer", "timer", a.Here(), 0), func() { a.Call(callback, nil, args...) }}
		timers = append(timers, timer)
		slices.SortStableFunc(timers, func(x, y toyTimer) int { return int(x.due - y.due) })
		return goja.Undefined()
	}))
	_ = global.Set("queueMicrotask", a.Function("queueMicrotask", 1, func(c goja.FunctionCall) goja.Value {
		callback := c.Argument(0)
		a.QueueMicrotask("microtask", a.Here(), func() { a.Call(callback, nil) })
		return goja.Undefined()
	}))
	crash := func(thrown goja.Value) { a.Crash(1, thrown, "") }
	step := func(task *engine.Task, body func()) {
		if thrown := a.Step(task, body); thrown != nil {
			crash(thrown)
		}
		a.RunMicrotasks(crash)
	}

	main, err := h.compile(a, config.Entry, crash)
	if err != nil {
		return err
	}
	step(a.Queue("script", "main", engine.StartOf(config.Entry), 0), main)
	for len(timers) > 0 {
		timer := timers[0]
		timers, now = timers[1:], timer.due
		step(timer.task, timer.callback)
	}
	return nil
}

func (h toyHost) compile(a *engine.Agent, entry engine.Source, crash func(goja.Value)) (func(), error) {
	if h.asScript {
		return a.CompileScript(entry)
	}
	if path.Ext(entry.Path) != ".mjs" {
		body, err := a.Compiler.CompileFunction(entry)
		return func() { a.Call(body, a.Runtime().NewObject()) }, err
	}
	module, err := h.load(a, entry, map[string]*engine.Module{})
	return func() {
		module.Link()
		a.Values.WhenSettled(module.Evaluate(), "the entry ends", func(result goja.Value, rejected bool) {
			if rejected {
				crash(result)
			}
		})
	}, err
}

func (h toyHost) load(a *engine.Agent, source engine.Source, loaded map[string]*engine.Module) (*engine.Module, error) {
	if module := loaded[source.Path]; module != nil {
		return module, nil
	}
	module, err := a.Compiler.CompileModule(source)
	if err != nil {
		return nil, err
	}
	loaded[source.Path] = module
	var dependencies []*engine.Module
	for _, request := range module.Requests() {
		dependency, err := h.load(a, engine.Source{Path: "/" + request.Specifier + ".mjs", Text: h.modules[request.Specifier]}, loaded)
		if err != nil {
			return nil, err
		}
		dependencies = append(dependencies, dependency)
	}
	module.Provide(dependencies)
	return module, nil
}

// toyRun is what a run on the toy host gave.
type toyRun struct {
	engine.Result
	stdout []string
	steps  []engine.Step
}

func (h toyHost) run(t testing.TB, name, text string) toyRun {
	t.Helper()
	var run toyRun
	var stdout strings.Builder
	result, err := engine.Run(h, engine.Config{Entry: engine.Source{Path: "/" + name, Text: text}, Detail: engine.WithSteps}, func(e engine.Event) {
		if e.Step != nil {
			run.steps = append(run.steps, *e.Step)
		} else if e.Output != nil && e.Output.Stream == engine.Stdout {
			stdout.WriteString(e.Output.Text)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	run.Result = result
	for line := range strings.Lines(stdout.String()) {
		run.stdout = append(run.stdout, strings.TrimSuffix(line, "\n"))
	}
	return run
}
