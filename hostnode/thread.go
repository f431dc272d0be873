package hostnode

import (
	"path"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/hostnode/internal/loader"
)

// thread is one Node environment: an agent with its loop and queues.
type thread struct {
	*engine.Agent
	profile profile
	config  engine.Config
	loader  *loader.Loader
	process *process
	family  *family
	// worker is nil in the first thread. workers are those that this thread has started.
	worker  *worker
	workers []*worker

	ticks      queue
	rejections rejections
	timers     timers
	immediates immediates
	pool       pool
	network    network
	mail       mail
	sockets    sockets
	signals    signals
	meters     meters
	// pending and closing hold the callbacks of those phases.
	pending, closing queue

	loaded          loadedLibraries
	api             schedulingAPI
	exiting         bool
	ranStartUpTasks bool
	wakeUp          wakeUp
	output          outputPipes
	uses            struct{ turns, prints, timers, poolCalls, posts int }
}

func newThread(agent *engine.Agent, profile profile, config engine.Config, family *family, worker *worker) *thread {
	t := &thread{Agent: agent, profile: profile, config: config, family: family, worker: worker, loaded: loadedLibraries{}}
	if profile.contextLivesOnResources {
		t.Contexts.KeepOnResources()
	}
	t.Hooks.Print = t.print
	t.Hooks.Rejection = t.trackRejection
	t.Hooks.Holders = t.holders
	t.loader = loader.New(agent, loaderHost{t}, profile.major, config)
	t.installGlobals()
	return t
}

// start runs the preludes and the entry. It compiles them all first, so that a syntax error comes before any output.
func (t *thread) start(format Format) error {
	var scripts []callback
	for _, source := range t.config.Preludes {
		run, err := t.loader.Prelude(source)
		if err != nil {
			return err
		}
		scripts = append(scripts, t.script(source, run))
	}
	compile := t.loader.CommonJS
	if format == ESModule {
		compile = t.loader.ESModule
	}
	entry, err := compile(t.config.Entry)
	if err != nil && format == CommonJS && t.loader.RetriesAsModule(t.config.Entry) {
		t.Note("the snippet declares one of CommonJS's own names, so Node runs it as an ES module")
		format, t.family.entryIsModule = ESModule, true
		entry, err = t.loader.ESModule(t.config.Entry)
	}
	if err != nil {
		return err
	}
	t.EnterPhase("main")
	for _, prelude := range scripts {
		t.run(prelude)
	}
	if format == ESModule {
		entry()
	} else if !t.run(t.script(t.config.Entry, entry)) && t.profile.handlePerTimerList {
		return nil
	}
	t.drain()
	return nil
}

func (t *thread) script(source engine.Source, run func()) callback {
	return callback{t.Queue("script", path.Base(source.Path), engine.StartOf(source), 0), run}
}

func (t *thread) print(stream engine.Stream, text string) {
	if t.isWorkerThread() {
		t.worker.write(stream, text)
	} else {
		t.output.add(stream, len(text))
		t.Write(stream, text)
	}
	t.Work(printRate, len(text))
	t.loaded["stream"] = true // The first print pays for it.
	t.Spend(printCost.next(&t.uses.prints))
}

// loaderHost is the thread as the module loader sees it.
type loaderHost struct{ t *thread }

func (h loaderHost) Builtin(specifier string) (func() goja.Value, bool) {
	return h.t.builtin(specifier)
}
func (h loaderHost) Submit(label string, requests int, done func()) {
	h.t.submit(label, requests, 0, done)
}
func (h loaderHost) Uncaught(thrown goja.Value, fromPromise bool) { h.t.uncaught(thrown, fromPromise) }
func (h loaderHost) Warn(message, kind, code string)              { h.t.warn(message, kind, code) }
func (h loaderHost) Importing(module string)                      { h.t.chargeImport(module) }
func (h loaderHost) Loading(bytes int) {
	h.t.Work(compileRate, bytes)
	h.t.Spend(loadFileCost)
}
