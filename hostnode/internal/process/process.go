// Package process is the life of one thread, as the global process shows it: from the loop's first turn to the exit
// code, with its output, its uncaught exceptions and its unhandled rejections.
package process

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/platform"
	"evloop/hostnode/internal/profile"
	"evloop/hostnode/internal/ticks"
	"evloop/hostnode/internal/timers"
	"evloop/hostnode/internal/uv"
)

// Kind says what has started a thread.
type Kind int

// The kinds.
const (
	First Kind = iota
	WorkerThread
	Forked
)

// Role is what depends on a thread's place among the others.
type Role interface {
	Kind() Kind
	// Write passes output on, and Flush whatever of it is still held.
	Write(stream engine.Stream, text string)
	Flush()
	// Exit and Crash end the thread, and do not return.
	Exit(code int)
	Crash(code int, thrown goja.Value, trailer string)
}

// pipeSize is what a pipe holds on Linux. Beyond it, a write waits for the reader, and is lost if the process exits first.
const pipeSize = 64 << 10

// streams has the output streams by descriptor.
var streams = [...]engine.Stream{1: engine.Stdout, 2: engine.Stderr}

// Process is one thread's.
type Process struct {
	// Platform must be set before it runs.
	Platform *platform.Tasks

	agent     *engine.Agent
	profile   *profile.Profile
	role      Role
	loop      *uv.Loop
	ticks     *ticks.Queue
	scheduler *timers.Scheduler
	libraries *cost.Libraries

	object *object
	// exitCode is process.exitCode, and capture is what setUncaughtExceptionCaptureCallback was given.
	exitCode, capture goja.Value
	// endOrigin is that of the events 'beforeExit' and 'exit'.
	endOrigin engine.Origin

	rejections  web.Rejections
	handledLate []*web.Rejection
	// rejectionIDs stands for their count in a loose run.
	rejectionIDs engine.Cell

	prints int
	// written counts the bytes of each stream.
	written map[engine.Stream]int
}

// New makes the process object, and takes over the thread's output and failures.
func New(
	agent *engine.Agent, version *profile.Profile, entry engine.Source, role Role,
	loop *uv.Loop, queue *ticks.Queue, scheduler *timers.Scheduler, libraries *cost.Libraries,
) *Process {
	p := &Process{
		agent: agent, profile: version, role: role, loop: loop, ticks: queue, scheduler: scheduler, libraries: libraries,
		object: newObject(agent, scheduler.Exports), exitCode: goja.Undefined(), capture: goja.Null(),
		endOrigin: engine.StartOf(entry).In(agent.NewResource()), written: map[engine.Stream]int{},
	}
	p.endOrigin.Builtin = true
	queue.Failures, agent.Hooks.Print, agent.Hooks.Rejection = p, p.print, p.trackRejection
	return p
}

// Object returns the global process.
func (p *Process) Object() *goja.Object { return p.object.proxy }

// Exports is native/process. builtin is process.getBuiltinModule.
func (p *Process) Exports(config engine.Config, builtin func(specifier string) goja.Value) web.Native {
	return web.Native{
		"process": p.object.proxy, "entryPath": config.Entry.Path, "directory": config.Dir, "cpus": config.CPUs,
		"isWorker": p.role.Kind() == WorkerThread, "isForked": p.role.Kind() == Forked,
		"isLoaded":        func() bool { return p.object.loaded },
		"isExiting":       func() bool { return p.ticks.Closed },
		"exit":            p.exit,
		"getExitCode":     func() goja.Value { return p.exitCode },
		"setCapture":      func(callback goja.Value) { p.capture = callback },
		"hasCapture":      func() bool { return !goja.IsNull(p.capture) },
		"builtin":         builtin,
		"activeResources": p.activeResources,
		"report":          p.agent.Report,
		"print": func(descriptor int, text string) {
			p.agent.Footprint.Accounted()
			p.print(streams[descriptor], text)
		},
		"mayBeFull": func(descriptor int) bool {
			p.agent.Footprint.Accounted()
			return p.written[streams[descriptor]] > pipeSize
		},
		"divertConsole": p.divertConsole,
		// A snippet can call this setter with no argument.
		"setExitCode": func(code goja.Value) { p.setExitCode(cmp.Or(code, goja.Undefined())) },
	}
}

func (p *Process) print(stream engine.Stream, text string) {
	if p.role.Kind() != WorkerThread {
		p.written[stream] += len(text)
	}
	if p.written[stream] > pipeSize {
		p.agent.Loose.GiveUpProof("the output may fill its pipe")
	}
	p.role.Write(stream, text)
	p.agent.Work(cost.PrintRate, len(text))
	p.libraries.MarkLoaded("stream") // The first print pays for it.
	p.agent.Spend(cost.Print.Next(&p.prints))
}

// divertConsole passes the console's text for one stream to write, since a snippet that holds the
// stream may replace its write method.
func (p *Process) divertConsole(descriptor int, write goja.Value) {
	previous := p.agent.Hooks.Print
	p.agent.Hooks.Print = func(stream engine.Stream, text string) {
		if stream == streams[descriptor] {
			p.agent.Call(write, nil, p.agent.Runtime().ToValue(text))
		} else {
			previous(stream, text)
		}
	}
}

func (p *Process) activeResources() goja.Value {
	requests, unsent := p.loop.Pool.Count()
	if p.loop.Pool.Connected || unsent > 0 {
		p.agent.Refuse("listing the active resources after a fetch")
	}
	if p.prints > 0 || p.loop.HasIO() {
		p.agent.Doubt("getActiveResourcesInfo also lists handles and requests, such as that of stdout, which evloop does not name")
	}
	timeouts, immediates := p.scheduler.Count()
	return p.agent.Runtime().NewArray(slices.Concat(
		slices.Repeat([]any{"FSReqCallback"}, requests), slices.Repeat([]any{"Timeout"}, timeouts), slices.Repeat([]any{"Immediate"}, immediates),
	)...)
}

// library has the members of the process object.
const library = "internal/process"

// object is the global process. Its library runs when a snippet first touches anything but nextTick: until then
// nobody can be listening, and its events cost nothing.
type object struct {
	realm engine.Realm
	// proxy is what snippets see. Its handler loads the library.
	proxy, target *goja.Object
	// scheduling has nextTick.
	scheduling *goja.Object
	loaded     bool
}

func newObject(agent *engine.Agent, scheduling *goja.Object) *object {
	rt := agent.Runtime()
	o := &object{realm: agent, target: rt.NewObject(), scheduling: scheduling}
	proxy, err := rt.New(rt.Get("Proxy"), o.target, rt.NewDynamicObject(proxyHandler{o, rt.ToValue(o.getUnloaded)}))
	web.Must(err)
	o.proxy = proxy
	agent.Touches.Trust(proxy)

	// The inspector reads the target without asking the handler.
	inspect := agent.Call(rt.Get("Symbol").(*goja.Object).Get("for"), nil, rt.ToValue("nodejs.util.inspect.custom")).(*goja.Symbol)
	refuse := rt.ToValue(func(goja.FunctionCall) goja.Value {
		agent.Refuse("printing the whole process object")
		return nil
	})
	web.Must(o.target.DefineDataPropertySymbol(inspect, refuse, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	return o
}

// proxyHandler has no traps, except for "get" until the library has loaded. Being asked for any other is its sign to load.
type proxyHandler struct {
	object      *object
	getUnloaded goja.Value
}

func (h proxyHandler) Get(trap string) goja.Value {
	if trap == "get" && !h.object.loaded {
		return h.getUnloaded
	}
	h.object.load()
	return nil
}

func (proxyHandler) Set(string, goja.Value) bool { return false }
func (proxyHandler) Has(string) bool             { return false }
func (proxyHandler) Delete(string) bool          { return false }
func (proxyHandler) Keys() []string              { return nil }

func (o *object) getUnloaded(c goja.FunctionCall) goja.Value {
	symbol, isSymbol := c.Argument(1).(*goja.Symbol)
	if !isSymbol && c.Argument(1).String() == "nextTick" {
		return o.scheduling.Get("nextTick")
	}
	if o.load(); isSymbol {
		return cmp.Or(o.target.GetSymbol(symbol), goja.Undefined())
	}
	return cmp.Or(o.target.Get(c.Argument(1).String()), goja.Undefined())
}

func (o *object) load() {
	if !o.loaded {
		o.loaded = true
		o.realm.Require(library)
	}
}

// listens reports whether the event has a listener.
func (o *object) listens(event string) bool {
	return o.loaded && web.CallExport(o.realm, library, "listens", o.realm.Runtime().ToValue(event)).ToBoolean()
}

// emit calls process.emit, which a snippet may have replaced. It throws what a listener throws.
func (o *object) emit(event string, args ...goja.Value) {
	if o.loaded {
		o.realm.Call(o.proxy.Get("emit"), o.proxy, append([]goja.Value{o.realm.Runtime().ToValue(event)}, args...)...)
	}
}
