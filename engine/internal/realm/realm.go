// Package realm joins an agent's goja runtime to its thread: it compiles the snippet's files, loads the built-in libraries,
// makes a step of each job, and answers the calls that package lower puts into code.
package realm

import (
	"github.com/dop251/goja"
	"strings"

	"evloop/engine/internal/asynccontext"
	"evloop/engine/internal/delays"
	"evloop/engine/internal/disposal"
	"evloop/engine/internal/inspect"
	"evloop/engine/internal/invent"
	"evloop/engine/internal/js"
	"evloop/engine/internal/language"
	"evloop/engine/internal/looks"
	"evloop/engine/internal/meter"
	"evloop/engine/internal/module"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/readings"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/script"
	"evloop/engine/internal/sharedmem"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/touches"
	"evloop/engine/internal/trace"
	"evloop/engine/internal/v8"
)

// Realm is one agent's JavaScript. It implements engine.Realm, and its parts implement the interfaces of their names.
type Realm struct {
	Steps    Steps
	Compiler Compiler
	Values   Values
	Contexts Contexts
	Inventor invent.Inventor
	Looker   *looks.Looker
	Delays   delays.Reader
	Touches  *touches.Tracker

	run    *Run
	thread *sched.Thread
	hooks  *Hooks

	js        *js.Realm
	scripts   script.Loaded
	errors    *v8.Errors
	promises  *promise.System
	modules   *module.System
	inspector *inspect.Inspector
	clocks    *readings.Reader
	meter     *meter.Meter
	endless   endlessProof
	memory    *sharedmem.Accessor
	language  *language.Language
	libraries libraries
	// intrinsics holds the names of those that have been defined.
	intrinsics map[string]bool
	// templates holds the strings of the tagged templates that have run, by their position in any file.
	templates map[int64][]goja.Value
}

// New makes a realm for which tasks can be queued. All else needs Install, which is for the thread's own first turn.
func New(run *Run, thread *sched.Thread, hooks *Hooks) *Realm {
	r := &Realm{run: run, thread: thread, hooks: hooks}
	r.Steps, r.Compiler, r.Values, r.Contexts = Steps{Tasks: &thread.Tasks, realm: r}, Compiler{realm: r}, Values{realm: r}, Contexts{realm: r}
	return r
}

// Install makes the runtime, with the language's built-ins and a console.
func (r *Realm) Install() {
	run, profile := r.run, &r.run.Profile
	r.js, r.intrinsics, r.templates = js.NewRealm(), map[string]bool{}, map[int64][]goja.Value{}
	isMadeUp := func(value goja.Value) bool { return r.Inventor.Tags.Of(value) != nil }
	if r.Touches = touches.New(r.thread.Run.Footprint, r.js.Runtime, r.thread.Offers.GiveUpProof, isMadeUp); r.Touches != nil {
		r.js.Made = r.Touches.Guard
	}
	if r.run.Accesses != nil {
		r.run.Accesses.Watch(r.js.Runtime, r.Code())
	}
	r.scripts = script.Loaded{Runtime: r.js.Runtime, ByName: map[string]*script.Script{}}
	r.libraries = libraries{realm: r, modules: map[string]*goja.Object{}}
	r.Contexts.Realm, r.Contexts.Touches, r.Values.StandIns = r.js, r.Touches, language.NewStandIns(r.js, r.Touches, r.thread.Reporter)
	r.Inventor = invent.Inventor{Ledger: run.MadeUp, Thread: r.thread, Realm: r.js}
	r.clocks = readings.NewReader(&run.Readings, &r.Inventor, profile.Resolution)
	r.Looker = looks.New(&run.Looks, &r.Inventor, r.clocks, &r.scripts)
	r.memory = sharedmem.New(r.thread, r.Looker)
	r.Delays = delays.Reader{Thread: r.thread, Scripts: &r.scripts, Ledger: run.MadeUp, Looker: r.Looker, Vary: run.Vary}
	r.js.SetRandSource(r.Inventor.Random)
	r.js.SetTimeSource(r.clocks.Date)

	r.errors = v8.Install(r.js, v8.Host{
		Node: profile.Node, InBrowser: profile.InBrowser, SpiderMonkey: profile.SpiderMonkey,
		Touches: r.Touches, Code: r.scripts.Code, IsLanguage: isLanguageLibrary, Refuse: r.thread.Reporter.Refuse,
		WithOwnFrames: r.Inventor.WithOwnFrames, OwnFrames: r.Inventor.OwnFrames, Guessed: r.Inventor.GuessedWords,
		Awaiters: func(most int) []promise.Awaiter { return r.promises.Awaiters(most) },
	})
	jobs := promiseJobs{&r.Steps}
	r.promises = promise.Install(r.js, r.Touches, jobs, &r.Contexts.Contexts, profile.Promises)
	r.modules = &module.System{Realm: r.js, Touches: r.Touches, Promises: r.promises, Scheduler: jobs, ImportersRejectFirst: profile.ImportersRejectFirst}
	r.meter = meter.New(&run.Metering, &run.Totals, &r.Inventor, r.Looker, &r.scripts, r.errors)
	r.thread.Code, r.endless.realm, r.thread.Tasks.RepeatsForGood = r.Code(), r, r.endless.repeatsForGood

	r.Compiler.installFunction()
	r.installConsole()
	r.defineIntrinsics(intrinsicVariables)
	r.language = &language.Language{
		Profile: profile, Realm: r.js, Errors: r.errors, Inventor: &r.Inventor, Looker: r.Looker, Meter: r.meter,
		Touches: r.Touches, StandIns: r.Values.StandIns, Require: r.Require, InstallEval: r.Compiler.installEval,
		Disposal: disposal.System{Realm: r.js, Promises: r.promises, Touches: r.Touches, Here: jobs.Here, Quirks: profile.Disposal},
	}
	r.language.Install()
}

func isLanguageLibrary(path string) bool {
	name, isLibrary := strings.CutPrefix(strings.TrimSuffix(path, ".js"), script.LibraryPrefix)
	return isLibrary && language.IsLibrary(name)
}

func (r *Realm) Runtime() *goja.Runtime { return r.js.Runtime }

func (r *Realm) Call(function, this goja.Value, args ...goja.Value) goja.Value {
	r.Touches.Guard(function)
	result := r.js.Call(function, this, args...)
	r.Touches.IgnoreResult(result)
	return result
}

func (r *Realm) Try(body func()) (thrown goja.Value) { return r.js.Catch(body) }

func (r *Realm) Function(name string, length int, body js.Native) *goja.Object {
	return r.js.Function(name, length, body)
}

func (r *Realm) NewError(class, message string) *goja.Object {
	return r.js.Construct(r.errors.Constructor(class), r.js.ToValue(message))
}

func (r *Realm) Require(name string) goja.Value { return r.libraries.require(name) }

func (r *Realm) Here() snippet.Origin {
	at, isInLibrary := r.scripts.Innermost()
	if at.File == "" {
		at = r.thread.Tasks.LastOrigin().Position
	}
	origin := snippet.Origin{Position: at, Context: r.Contexts.ForCallback(), Builtin: isInLibrary}
	if r.run.Accesses != nil {
		origin.Registered = r.run.Accesses.Register(r.Code().Step(), r.Code().OwnFrames())
	}
	if r.thread.Run.Package(at.File) != "" {
		origin.Caller = r.Code().Caller()
	}
	return origin
}

func (r *Realm) Crash(code int, thrown goja.Value, trailer string) {
	r.thread.Halt(trace.Result{Status: trace.Crashed, Exit: code, Cause: r.Values.ReportUncaught(thrown, trailer)})
}

// Contexts adds what needs a promise.
type Contexts struct {
	asynccontext.Contexts
	realm *Realm
}

func (c *Contexts) OfRejection(rejected *goja.Object) *snippet.Context {
	return c.ForRejection(c.realm.promises.Of(rejected).Resource)
}
