package hostnode

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

// process is the part of the process object that the loop needs. Its members come from the library
// internal/process, which runs when a snippet first touches anything but nextTick: until then nobody
// can be listening, and the loop's events cost nothing.
type process struct {
	thread *thread
	// object is what snippets see: a proxy for target, whose handler loads the library.
	object, target *goja.Object
	loaded         bool
	// console is the global one, kept for require('console') in case a snippet replaces it.
	console goja.Value

	code, capture goja.Value
	exiting       bool
	// context is that of the listeners for 'beforeExit' and 'exit'.
	context engine.Context
}

func newProcess(t *thread) *process {
	rt := t.Runtime()
	p := &process{thread: t, target: rt.NewObject(), console: rt.Get("console"), code: goja.Undefined(), context: t.NewResource()}
	handler := rt.NewDynamicObject(processHandler{p, rt.ToValue(p.getUnloaded)})
	object, err := rt.New(rt.Get("Proxy"), p.target, handler)
	mustDefine(err)
	p.object = object
	p.refusePrinting()
	return p
}

// refusePrinting marks the target, which the inspector reads without asking the handler.
func (p *process) refusePrinting() {
	t, rt := p.thread, p.thread.Runtime()
	key := t.Call(rt.Get("Symbol").(*goja.Object).Get("for"), nil, rt.ToValue("nodejs.util.inspect.custom")).(*goja.Symbol)
	refuse := rt.ToValue(func(goja.FunctionCall) goja.Value {
		t.Refuse("printing the whole process object")
		return nil
	})
	mustDefine(p.target.DefineDataPropertySymbol(key, refuse, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// processHandler is a proxy handler with no traps, except for "get" until the library has loaded.
// Being asked for any other trap is its sign to load.
type processHandler struct {
	process     *process
	getUnloaded goja.Value
}

func (h processHandler) Get(trap string) goja.Value {
	if trap == "get" && !h.process.loaded {
		return h.getUnloaded
	}
	h.process.load()
	return nil
}

func (processHandler) Set(string, goja.Value) bool { return false }
func (processHandler) Has(string) bool             { return false }
func (processHandler) Delete(string) bool          { return false }
func (processHandler) Keys() []string              { return nil }

func (p *process) getUnloaded(c goja.FunctionCall) goja.Value {
	var value goja.Value
	if symbol, ok := c.Argument(1).(*goja.Symbol); ok {
		p.load()
		value = p.target.GetSymbol(symbol)
	} else if key := c.Argument(1).String(); key == "nextTick" {
		value = p.thread.scheduling().Get(key)
	} else {
		p.load()
		value = p.target.Get(key)
	}
	if value == nil {
		return goja.Undefined()
	}
	return value
}

func (p *process) load() {
	if !p.loaded {
		p.loaded = true
		p.thread.Require("internal/process")
	}
}

// listens reports whether the event has a listener.
func (p *process) listens(event string) bool {
	t := p.thread
	return p.loaded && t.Call(t.export("internal/process", "listens"), nil, t.Runtime().ToValue(event)).ToBoolean()
}

// emit calls process.emit, which a snippet may have replaced. It throws what a listener throws.
func (p *process) emit(event string, args ...goja.Value) {
	if event == "warning" {
		// Warnings are printed by a listener.
		p.load()
	}
	if p.loaded {
		args = append([]goja.Value{p.thread.Runtime().ToValue(event)}, args...)
		p.thread.Call(p.object.Get("emit"), p.object, args...)
	}
}

// exitCode returns process.exitCode as a 32-bit integer.
func (p *process) exitCode() (code int, set bool) {
	if goja.IsUndefined(p.code) || goja.IsNull(p.code) {
		return 0, false
	}
	return int(int32(p.code.ToInteger())), true
}

// setExitCode assigns process.exitCode, and throws if the release rejects the value.
func (p *process) setExitCode(code goja.Value) {
	if !goja.IsNumber(code) || code.ToFloat() != float64(int32(code.ToInteger())) {
		code = p.thread.Call(p.thread.Require("internal/process/exit-code"), nil, code)
	}
	p.code = code
}

// captureCallback returns what setUncaughtExceptionCaptureCallback was given, or nil.
func (p *process) captureCallback() goja.Value { return p.capture }

// setExiting sets process._exiting.
func (p *process) setExiting() { p.exiting = true }

// warn is process.emitWarning. The code may be empty.
func (t *thread) warn(message, kind, code string) {
	rt := t.Runtime()
	args := []goja.Value{rt.ToValue(message), rt.ToValue(kind)}
	if code != "" {
		args = append(args, rt.ToValue(code))
	}
	t.Call(t.export("internal/scheduling", "emitWarning"), nil, args...)
}

// exports is native/process.
func (p *process) exports() goja.Value {
	t, rt := p.thread, p.thread.Runtime()
	exports := rt.NewObject()
	set := func(name string, value any) { mustDefine(exports.Set(name, value)) }
	set("process", p.object)
	set("entryPath", t.config.Entry.Path)
	set("directory", t.config.Dir)
	set("exit", t.exit)
	set("mayBeFull", func(fd int) bool { return t.output.mayBeFull(fd == 2) })
	set("report", t.Report)
	set("getExitCode", func() goja.Value { return p.code })
	set("setExitCode", func(c goja.FunctionCall) goja.Value {
		p.setExitCode(c.Argument(0))
		return goja.Undefined()
	})
	set("isLoaded", func() bool { return p.loaded })
	set("isWorker", t.isWorkerThread())
	set("isForked", t.isForked())
	set("cpus", t.config.CPUs)
	set("isExiting", func() bool { return p.exiting })
	set("setCapture", func(callback goja.Value) {
		if p.capture = callback; goja.IsNull(callback) {
			p.capture = nil
		}
	})
	set("hasCapture", func() bool { return p.capture != nil })
	set("builtin", func(specifier string) goja.Value {
		if load, ok := t.builtin(specifier); ok {
			return load()
		}
		return goja.Undefined()
	})
	set("print", func(descriptor int, text string) { t.print(streamOfDescriptor(descriptor), text) })
	set("divertConsole", p.divertConsole)
	return exports
}

func streamOfDescriptor(descriptor int) engine.Stream {
	if descriptor == 2 {
		return engine.Stderr
	}
	return engine.Stdout
}

// divertConsole passes the console's text for one stream to write, since a snippet that holds the
// stream may replace its write method.
func (p *process) divertConsole(descriptor int, write goja.Value) {
	t := p.thread
	diverted, previous := streamOfDescriptor(descriptor), t.Hooks.Print
	t.Hooks.Print = func(stream engine.Stream, text string) {
		if stream == diverted {
			t.Call(write, nil, t.Runtime().ToValue(text))
		} else {
			previous(stream, text)
		}
	}
}
