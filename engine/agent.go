package engine

import (
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/overlay"
	"evloop/engine/internal/project"
	"evloop/engine/internal/realm"
	"evloop/engine/internal/sched"
)

// Agent is one thread of JavaScript, with its own globals, microtask queue and place on the virtual timeline.
// It is a host's one door to the engine, and only a front: a part of a host can hold just the interfaces that it needs.
//
// Its methods may be called only from the function that it was started with. Another agent may call Queue, Drop and Wake.
type Agent struct {
	Clock
	Choices
	Tasks
	Turns
	Reporter
	Realm

	Hooks      Hooks
	Compiler   Compiler
	Values     Values
	Contexts   Contexts
	Inventions Inventions
	Delays     Delays
	Loose      Loose
	Footprint  *Footprint
	Touches    Touches

	run     *run
	thread  *sched.Thread
	realm   *realm.Realm
	files   *overlay.Tree
	modules ModuleFiles
}

// Clock is an agent's place on the virtual timeline.
type Clock interface {
	// Now returns the agent's present instant.
	Now() Instant
	// Spend keeps the agent busy for a cost.
	Spend(cost Cost)
	// Sleep lets time pass until a deadline, unless that is past.
	Sleep(deadline Instant)
	// Work charges for work whose time grows with its size. Unlike Spend it makes no choice of its own: it adds to the
	// time of the JavaScript around it, so small amounts cost a search nothing.
	Work(rate Rate, units int)
}

// Choices is the one way to make a decision that a real run could make otherwise. A search varies each.
type Choices interface {
	// After chooses when something ends that starts at from.
	After(from Instant, cost Cost) Instant
	// Within is After for a time that is given and not measured, so that neither a stall nor ideal timing changes it.
	Within(from Instant, least, typical, most time.Duration) Instant
	// Millisecond returns what a clock of whole milliseconds shows at an instant.
	Millisecond(at Instant) Instant
	// Later returns the later of two instants, and Earlier the earlier. Neither is a branch of the search.
	Later(x, y Instant) Instant
	Earlier(x, y Instant) Instant
	// Select returns then if x is not after y, and else otherwise, which must never be before then.
	// A host uses it in place of NotAfter where the same callback runs next either way, to spare the search a branch.
	Select(x, y, then, otherwise Instant) Instant
	// NotAfter decides whether x is at or before y.
	NotAfter(x, y Instant, question Question) bool
	// Choose makes a decision that the host is free to make. The first option is the typical one,
	// and word returns the question whose Yes says that an option was taken.
	Choose(options int, word func(option int) Question) int
	// Reduces reports whether a host should merge branches that cannot change what runs next.
	// Only tests of those reductions turn it off.
	Reduces() bool
}

// Tasks tells the trace what waits and what runs. The queues themselves are the host's, but for that of microtasks.
type Tasks interface {
	// EnterPhase names the phase of the steps that follow.
	EnterPhase(phase string)
	// Queue records that the running step, even another agent's, puts a callback in a queue. Due is a timer's deadline, or 0.
	Queue(queue, label string, origin Origin, due time.Duration) *Task
	// QueueFromOutside is Queue for a task that no code causes, such as a click. The trace shows it only from BeginTask on.
	QueueFromOutside(queue, label string, origin Origin) *Task
	// Drop records that a task was cancelled. It does nothing to one that has run or was dropped before.
	Drop(task *Task)
	// Step runs body as the task's step, and returns what it threw, or nil.
	Step(task *Task, body func()) (thrown goja.Value)
	// BeginTask starts the host's own work on a task that may make no step, or several. What is queued before
	// its first step is due to the step that queued the task.
	BeginTask(task *Task)
	// SubTask names one of a task's several steps, such as one listener of an event.
	SubTask(task *Task, label string, origin Origin) *Task
	// QueueMicrotask adds a job to the queue that promises use, and HasMicrotasks reports whether one waits there.
	QueueMicrotask(label string, origin Origin, job func())
	HasMicrotasks() bool
	// RunMicrotasks empties that queue, a step for each job, and passes on what any of them throws.
	RunMicrotasks(uncaught func(thrown goja.Value))
}

// Turns is how agents share one timeline. Only one runs at a time, and it runs ahead of the others until it is about
// to look at something that they may have sent or changed.
type Turns interface {
	// CatchUp lets the other agents run up to an instant, which must not be before Now. It returns true once nothing that
	// they do can come before that instant. It returns false sooner if one of them calls Wake: the host must then look at
	// what has arrived and plan again. The agent's own clock does not move.
	CatchUp(to Instant) bool
	// Sync lets the other agents catch up with the present. It comes before each use of something that agents share.
	Sync()
	// Wait returns true when another agent calls Wake. If no agent can go on, it returns false, in the oldest of those
	// that wait. What completes the sentence "main waits for". The agent's own clock does not move.
	Wait(what string) bool
	// Wake tells an agent that is in CatchUp or Wait that something has been sent to it.
	Wake()
	// Alone reports whether every other agent has ended.
	Alone() bool
	// Hang ends the run after Wait has returned false, on a host whose process would then stay for good.
	Hang()
	// WaitAtRest is Wait for an agent with no work in hand, such as an open connection. If every agent is at rest, and one
	// listens for connections from outside, Hang ends the run as Listening.
	WaitAtRest(what string, listens bool) bool
	// Quit ends an agent other than the first from within, as returning from its Main would. No finally block runs.
	Quit()
	// LimitAgents ends the run if the snippet has asked for more than Limits.Agents. Spawn calls it, and so should a
	// host that spawns only some time after it is asked.
	LimitAgents(asked int)
}

// Reporter adds to what a run tells its reader, and ends the run. An ending does not return, and no catch or finally
// block of the snippet's runs.
type Reporter interface {
	// Write adds text to the snippet's output.
	Write(stream Stream, text string)
	// Report writes to stderr what the runtime itself says, such as a warning.
	Report(text string)
	// Show adds an effect to a trace that has steps, and fills in its Step.
	Show(effect Effect)
	// Note adds a sentence to Result.Notes, unless it is there already.
	Note(sentence string)
	// Assume names something that the run takes for granted and no search varies, as a clause such as
	// "every request succeeds". A verdict lists these.
	Assume(clause string)
	// Decline ends the run as a refusal, for a cause of which the user is told in just these words.
	Decline(cause string)
	// Doubt says that the run depends on something that is no choice, so that a search may miss outcomes. The run goes on,
	// but no search that meets it is complete, and the verdict is never Fixed. The reason is a clause for the reader.
	Doubt(reason string)
	// Exit ends the run as the snippet's own doing.
	Exit(code int)
	// Refuse ends the run because the snippet uses something real, such as "fs.watch", that is not modelled.
	Refuse(name string)
}

// Realm runs an agent's JavaScript. As in goja, a throw is a Go panic; Step and Try turn it into a value.
type Realm interface {
	// Runtime returns the agent's goja runtime.
	Runtime() *goja.Runtime
	// Call calls a JavaScript function. A nil this is undefined. A loose run takes it that the host makes no use of an
	// integer that the snippet's own code returns.
	Call(function, this goja.Value, args ...goja.Value) goja.Value
	// Try runs body and returns what it threw, or nil.
	Try(body func()) (thrown goja.Value)
	// Function makes a JavaScript function from a Go one, which must clone its arguments to keep them.
	Function(name string, length int, body func(goja.FunctionCall) goja.Value) *goja.Object
	// NewError makes an error of a standard class, such as "TypeError".
	NewError(class, message string) *goja.Object
	// Here returns the origin of a callback that is being registered: the innermost line of the snippet
	// on the stack or, with none, the line of the running step.
	Here() Origin
	// Require returns the exports of a built-in library, and runs it on first use. The name is one of the
	// host's (see Hooks), or starts with "engine/" for what hosts share. It panics on an unknown name.
	Require(name string) goja.Value
	// Crash ends the run because of an exception that nothing handled, after Values.ReportUncaught.
	Crash(code int, thrown goja.Value, trailer string)
}

// Compiler has what Agent.CompileScript is for a classic script. It reports a fault as a *SyntaxError.
type Compiler interface {
	// CompileFunction compiles a file as the body of a function, as CommonJS does.
	CompileFunction(source Source, parameters ...string) (goja.Value, error)
	// CompilePrelude is CompileFunction for a prelude: calling the function makes its declarations global.
	CompilePrelude(source Source, parameters ...string) (goja.Value, error)
	// CompileModule compiles an ES module.
	CompileModule(source Source) (*Module, error)
	// SyntheticModule makes a module from something else, such as JSON. Evaluating it calls evaluate,
	// whose result is asked for the value of names[index] at each read.
	SyntheticModule(names []string, evaluate func() (export func(index int) goja.Value)) *Module
	// OpenModule makes a module from which any name can be imported, as a bundler does with CommonJS. Evaluating it calls
	// evaluate, whose result holds the exports and is the namespace. It must not be the source of an "export *".
	OpenModule(evaluate func() *goja.Object) *Module
	// RunText runs a string as a classic script, as a browser does with the handler of a timer. It throws on any fault.
	RunText(code goja.Value)
	// CompileText is RunText in two parts, for a script that stacks call by a name. Running it gives its last value.
	CompileText(name string, code goja.Value) (run func() goja.Value)
	// CompileBody is CompileText for the body of a function.
	CompileBody(name string, code goja.Value, parameters []string) (function goja.Value)
}

// Values makes and examines JavaScript values in the ways that goja's API does not.
type Values interface {
	// NewPromise makes a promise, and the functions of which one may be called, once, to settle it.
	NewPromise() (promise *goja.Object, resolve, reject func(goja.Value))
	// WhenSettled calls done in a microtask once a promise has settled. That counts as handling a rejection.
	WhenSettled(promise *goja.Object, label string, done func(result goja.Value, rejected bool))
	// DefineLazily defines a writable property whose value is made on first read.
	DefineLazily(object *goja.Object, name string, enumerable bool, create func() goja.Value)
	// StandIn returns a value for a real function or object that is not modelled. It can be passed
	// around and has the right typeof; any other use refuses the run by name.
	StandIn(name string, isFunction bool) goja.Value
	// UnusedClass is StandIn for a class of which the host makes no instances, so that instanceof has an answer.
	UnusedClass(name string) goja.Value
	// ClassStandIn is StandIn for a class whose instances the host can tell.
	ClassStandIn(name string, isInstance func(goja.Value) bool) goja.Value
	// Refuse is that of Reporter, for a property that nothing can stand in for.
	Refuse(name string)
	// IgnoresArguments reports whether a function is sure not to look at its arguments, so that none need be made up for it.
	IgnoresArguments(function goja.Value) bool
	// ReportTest adds to Result.Tests, with the places of the test and of what it has thrown.
	ReportTest(test Test, declared Origin, thrown goja.Value)
	// ReportError is Reporter.Report for an error that nothing caught. It was thrown at a line of a file, or 0 if that is unknown.
	ReportError(text, path string, line int)
	// ReportUncaught reports the line that threw and the value, and then the trailer. It returns a line that sums that up.
	ReportUncaught(thrown goja.Value, trailer string) string
}

// Contexts says in which asynchronous Context code runs, for a host with something like AsyncLocalStorage.
type Contexts interface {
	// KeepOnResources makes contexts behave as under Node's async hooks: each timer, promise or handle has one of its own,
	// which begins as a copy and is changed in place. Otherwise a callback shares that of the code that registers it.
	KeepOnResources()
	// Current returns the context in which code is running.
	Current() Context
	// Inherit returns the context of a resource, such as a port, that is made in another context.
	Inherit(from Context) Context
	// TopLevel returns the context of the host's own code between callbacks.
	TopLevel() Context
	// OfRejection returns the context in which to report a promise that is being rejected.
	OfRejection(promise *goja.Object) Context
}

// Inventions has the rarer ways to account for a made-up value, beside Agent.MakeUp, Random and ActsOn.
type Inventions interface {
	// Tag is for a number that the host has chosen with the help of MakeUp, and that stays within these bounds.
	Tag(kind Invention, number, least, most int) goja.Value
	// SteeredBy is Doubt for a use of a made-up value whose effect no other value in its place could show.
	SteeredBy(kind Invention)
	// RandomByte is Random for a value of many bytes.
	RandomByte() byte
	// NameRandomly is told of a text of random bytes that only tells things apart, and so may be a key or part of a path.
	NameRandomly(name string)
}

// Delays tells a host that is setting a timer whether that stands for a range of delays. It then picks one with Within.
type Delays interface {
	// Of returns the range that a comment, Config.Vary or a random number gives a timer, or nil.
	Of(timer Timer) *Delay
	// Suppose says that the run now takes a way that only some random delays allow, if any do. A search lists no outcome
	// for it. If no other run has the same, the search ends with the doubt, which is as for Reporter.Doubt.
	Suppose(doubt string)
}

// CompileScript compiles a classic script, whose declarations become global when the returned function
// runs it. It reports a fault as a *SyntaxError.
func (a *Agent) CompileScript(source Source) (run func(), err error) {
	return a.realm.Compiler.CompileScript(source)
}

// Files returns the snippet's view of the disk.
func (a *Agent) Files() Files {
	if a.files == nil {
		a.files = a.run.files().View(a.Footprint)
	}
	return a.files
}

// Modules returns Files together with the code under Config.Project and the packages that are installed for that.
// The snippet must get nothing from it but modules.
func (a *Agent) Modules() ModuleFiles {
	if a.Files(); a.modules == nil {
		a.modules = project.View(a.files, a.run.project)
	}
	return a.modules
}

// NewResource returns the context of a timer, a port or another resource that is made now.
func (a *Agent) NewResource() Context { return a.realm.Contexts.NewResource() }

// MakeUp returns a number that a real run would have otherwise. An id is the same whenever it is asked for alike.
func (a *Agent) MakeUp(kind Invention, within MadeUpRange) goja.Value {
	return a.realm.Inventor.MakeUp(kind, within)
}

// Random returns the next seeded number in [0, 1). It is made up, like any other that MakeUp gives.
func (a *Agent) Random() float64 { return a.realm.Inventor.Random() }

// ActsOn tells the engine of a number from the snippet that decides when something happens, such as a timer's delay.
func (a *Agent) ActsOn(number float64) { a.realm.Looker.ActsOn(number) }

// Spawn starts another agent. Tasks that are queued for it with its Queue method are due to the step that is running.
func (a *Agent) Spawn(child Child) *Agent { return a.run.spawn(child) }

// Stop ends another agent now, even in the middle of a callback. That agent may have run ahead:
// the host must discard what it has sent after the returned instant.
func (a *Agent) Stop(other *Agent) Instant { return a.thread.Turns.Stop(other.thread) }
