package hostnode

import (
	"path"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/builtins"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/cryptonative"
	"evloop/hostnode/internal/fsnative"
	"evloop/hostnode/internal/jserror"
	"evloop/hostnode/internal/loader"
	"evloop/hostnode/internal/network"
	"evloop/hostnode/internal/perf"
	"evloop/hostnode/internal/platform"
	"evloop/hostnode/internal/process"
	"evloop/hostnode/internal/profile"
	"evloop/hostnode/internal/tests"
	"evloop/hostnode/internal/ticks"
	"evloop/hostnode/internal/timers"
	"evloop/hostnode/internal/uv"
	"evloop/hostnode/internal/workers"
	"evloop/hostnode/internal/zlibnative"
)

// machine is what all the threads and processes of a run share.
type machine struct {
	profile       *profile.Profile
	config        engine.Config
	entryIsModule bool
	loopback      network.Loopback
}

// thread wires up one Node environment: an agent, its loop, and the features that register with that.
type thread struct {
	machine *machine
	agent   *engine.Agent

	libraries *cost.Libraries
	ticks     *ticks.Queue
	loop      *uv.Loop
	scheduler *timers.Scheduler
	workers   *workers.Thread
	process   *process.Process
	modules   *builtins.Modules
	loader    *loader.Loader
	// console is the global one, kept for require('console') in case a snippet replaces it.
	console goja.Value
}

// newThread is for the first thread if child is nil. It runs no library.
func (m *machine) newThread(a *engine.Agent, child *workers.Child) *thread {
	if m.profile.ContextLivesOnResources {
		a.Contexts.KeepOnResources()
	}
	t := &thread{machine: m, agent: a, libraries: cost.NewLibraries(a), ticks: ticks.New(a), console: a.Runtime().Get("console")}
	t.loop = uv.New(a, m.profile, t.ticks)
	t.scheduler = timers.New(a, m.profile, t.loop, t.ticks)
	t.workers = workers.New(a, t.loop, t.ticks, t.libraries, child, m.runChild)
	t.process = process.New(a, m.profile, m.config.Entry, t.workers.Role(), t.loop, t.ticks, t.scheduler, t.libraries)
	t.process.Platform = platform.New(a, t.loop, t.ticks)
	t.modules = builtins.NewModules(a, m.profile, t.libraries)
	t.loader = loader.New(a, m.profile.Modules(), m.config.Entry.Path, t.modules, &t.loop.Pool, t.ticks)

	a.Hooks.Scripts, a.Hooks.Native, a.Hooks.Holders = scripts, t.library, t.holders
	a.Hooks.Drain, a.Hooks.WaitAsync = t.ticks.Drain, t.process.Platform.WaitAsync
	a.Hooks.Warn = func(message string) { jserror.Warn(a, message, "Warning") }
	builtins.InstallGlobals(a, m.profile, t.process.Object(), t.scheduler.Exports)
	return t
}

// runEntry is the life of the first thread. It compiles the preludes and the entry first, so that a syntax error
// comes before any output.
func (t *thread) runEntry() error {
	m := t.machine
	declare := func(source engine.Source) *engine.Task {
		return t.agent.Queue("script", path.Base(source.Path), engine.StartOf(source), 0)
	}
	var preludes []func()
	for _, source := range m.config.Preludes {
		run, err := t.loader.Prelude(source)
		if err != nil {
			return err
		}
		task := declare(source)
		preludes = append(preludes, func() { t.ticks.Run(task, run) })
	}
	entry, isModule, err := t.loader.Entry(m.config.Entry, m.entryIsModule)
	if err != nil {
		return err
	}
	m.entryIsModule = isModule
	t.agent.EnterPhase("main")
	for _, run := range preludes {
		run()
	}
	if isModule {
		entry()
	}
	// Node 10 does not drain after a script that has thrown.
	if isModule || t.ticks.Run(declare(m.config.Entry), entry) || !m.profile.HandlePerTimerList {
		t.ticks.Drain()
	}
	t.process.Run(t.loader.EntryUnsettled)
	return nil
}

// runChild is the life of a worker thread or a forked process.
func (m *machine) runChild(a *engine.Agent, child *workers.Child) {
	t := m.newThread(a, child)
	child.Begin(func() {
		var run func()
		var isModule bool
		switch thrown := a.Try(func() {
			if child.IsEval {
				run, isModule = t.loader.Eval(child.Source)
			} else {
				run, isModule = t.loader.Main(child.Source.Path, m.entryIsModule)
			}
		}); {
		case thrown != nil:
			t.ticks.Run(child.Script, func() { panic(thrown) })
		case isModule:
			a.BeginTask(child.Script)
			a.Drop(child.Script)
			run()
		default:
			t.ticks.Run(child.Script, run)
		}
	})
	t.process.Run(t.loader.EntryUnsettled)
}

// holders names what keeps the loop alive, apart from what is gone within a turn.
func (t *thread) holders(hold func(noun string, origin engine.Origin)) {
	t.scheduler.Holders(hold)
	t.loop.Pool.Holders(hold)
	t.workers.Holders(hold)
	t.loop.Handles.Holders(hold)
}

// library returns one that Go makes, or nil. A feature that only JavaScript uses is set up here, on first use.
func (t *thread) library(name string) goja.Value {
	a, m := t.agent, t.machine
	switch name {
	case "native/console":
		return t.console
	case "native/scheduling":
		return t.scheduler.Exports
	case "internal/profile":
		return web.Native{"major": m.profile.Major, "release": m.profile.Release}.In(a)
	case "native/crypto":
		return cryptonative.Exports(a).In(a)
	case "native/zlib":
		return zlibnative.Exports(a).In(a)
	case "native/fork":
		return t.workers.ForkExports().In(a)
	case "native/fs":
		return fsnative.Exports(a, &t.loop.Pool, m.config.Dir).In(a)
	case "native/loader":
		return t.loader.Exports().In(a)
	case "native/meters":
		return perf.Exports(a, t.loop).In(a)
	case "native/network":
		return network.FetchExports(a, t.loop, t.libraries).In(a)
	case "native/pool":
		return t.poolExports().In(a)
	case "native/ports":
		return t.workers.PortExports().In(a)
	case "native/process":
		return t.process.Exports(m.config, t.modules.Require).In(a)
	case "native/signals":
		return t.workers.SignalExports().In(a)
	case "native/sockets":
		return network.SocketExports(a, m.profile, t.loop, t.ticks, &m.loopback).In(a)
	case "native/surface":
		return web.Native{"conform": t.modules.Conform}.In(a)
	case "native/tests":
		return tests.Exports(a, m.config.Test).In(a)
	case "native/vm":
		return web.Native{"compileScript": a.Compiler.CompileText, "compileFunction": a.Compiler.CompileBody}.In(a)
	case "native/workers":
		return t.workers.WorkerExports(m.config.Dir).In(a)
	}
	return t.modules.Load(name)
}

// poolExports is native/pool, with which fs, crypto and zlib spend milliseconds: in the pool, in a system call, or in their own code.
func (t *thread) poolExports() web.Native {
	duration := func(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }
	return web.Native{
		"submit": func(label string, requests int, ms float64, done goja.Value) {
			t.agent.Footprint.Accounted()
			t.loop.Pool.Submit(label, requests, duration(ms), func() { t.agent.Call(done, nil) })
		},
		"block": func(ms float64) {
			t.agent.Footprint.Accounted()
			t.agent.Spend(cost.WithWork(cost.SystemCall, "synchronous work", duration(ms)))
		},
		"work": func(ms float64) {
			t.agent.Footprint.Accounted()
			t.agent.Work(cost.EstimateRate, int(duration(ms)))
		},
	}
}
