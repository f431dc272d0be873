package main

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
)

// host runs one test once. It has scripts, modules, microtasks and print, and no event loop.
type host struct {
	checkout fs.FS
	asModule bool
	agent    *engine.Agent
	modules  map[string]*engine.Module

	printed []string
	ended   bool
	// thrown and message describe the first error that nothing caught.
	thrown  thrown
	message string
}

func (*host) Name() string            { return "test262" }
func (*host) Dialect() engine.Dialect { return engine.Node26 }

func (h *host) Main(a *engine.Agent, config engine.Config) error {
	h.agent = a
	a.Hooks.Import = h.importDynamically
	err := a.Runtime().Set("print", a.Function("print", 1, func(c goja.FunctionCall) goja.Value {
		h.printed = append(h.printed, c.Argument(0).String())
		return goja.Undefined()
	}))
	if err != nil {
		return err
	}
	for _, prelude := range config.Preludes {
		run, err := a.CompileScript(prelude)
		if err != nil {
			return err
		}
		h.step("harness", run)
	}
	if h.asModule {
		err = h.runModule(config.Entry)
	} else {
		err = h.runScript(config.Entry)
	}
	if _, ok := errors.AsType[*engine.SyntaxError](err); ok {
		h.thrown, h.message = thrown{"parse", "SyntaxError"}, err.Error()
		return nil
	}
	a.RunMicrotasks(func(value goja.Value) { h.uncaught("runtime", value) })
	return err
}

// step reports whether body ran to its end.
func (h *host) step(phase string, body func()) bool {
	value := h.agent.Step(h.agent.Queue("script", phase, h.agent.Here(), 0), body)
	if value != nil {
		h.uncaught(phase, value)
	}
	return value == nil
}

func (h *host) uncaught(phase string, value goja.Value) {
	if h.thrown.Phase != "" {
		return
	}
	h.thrown.Phase = phase
	h.agent.Try(func() {
		runtime := h.agent.Runtime()
		h.message = value.String()
		h.thrown.Type = value.ToObject(runtime).Get("constructor").ToObject(runtime).Get("name").String()
	})
}

func (h *host) runScript(entry engine.Source) error {
	run, err := h.agent.CompileScript(entry)
	h.ended = err == nil && h.step("runtime", run)
	return err
}

func (h *host) runModule(entry engine.Source) error {
	module, err := h.agent.Compiler.CompileModule(entry)
	if err != nil {
		return err
	}
	if h.step("resolution", func() { h.provide(entry.Path, module); module.Link() }) {
		h.step("runtime", func() {
			h.agent.Values.WhenSettled(module.Evaluate(), "the test ends", func(result goja.Value, rejected bool) {
				if h.ended = true; rejected {
					h.uncaught("runtime", result)
				}
			})
		})
	}
	return nil
}

func (h *host) provide(file string, module *engine.Module) {
	h.modules[file] = module
	var dependencies []*engine.Module
	for _, request := range module.Requests() {
		dependencies = append(dependencies, h.load(file, request.Specifier))
	}
	module.Provide(dependencies)
}

// load throws if a fixture cannot be read or compiled.
func (h *host) load(referrer, specifier string) *engine.Module {
	file := path.Join(path.Dir(referrer), specifier)
	if module := h.modules[file]; module != nil {
		return module
	}
	source, err := readSource(h.checkout, strings.TrimPrefix(file, "/"))
	if err != nil {
		panic(h.agent.NewError("Error", err.Error()))
	}
	module, err := h.agent.Compiler.CompileModule(source)
	if err != nil {
		panic(h.agent.NewError("SyntaxError", err.Error()))
	}
	h.provide(file, module)
	return module
}

func (h *host) importDynamically(referrer string, specifier, _ goja.Value) goja.Value {
	a := h.agent
	promise, resolve, reject := a.Values.NewPromise()
	evaluate := func() {
		module := h.load(referrer, specifier.String())
		module.Link()
		a.Values.WhenSettled(module.Evaluate(), "import() ends", func(result goja.Value, rejected bool) {
			if rejected {
				reject(result)
			} else {
				resolve(module.Namespace())
			}
		})
	}
	a.QueueMicrotask("import()", a.Here(), func() {
		if value := a.Try(evaluate); value != nil {
			reject(value)
		}
	})
	return promise
}
