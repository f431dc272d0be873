// Package loop is the HTML standard's event loop: its task queues, the choice of the next task, and microtask
// checkpoints. It does not know what any task is for. A feature posts tasks, or registers a TaskSource or Hooks.
package loop

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/profile"
)

// Loop is the event loop of one agent.
type Loop struct {
	Hooks   Hooks
	Queues  Queues
	Sources []TaskSource
	// OrderedSources names the sources whose tasks run in the order of their arrival, whichever queue they are in.
	OrderedSources []string
	// IsFree lets a search take any task source that has a task ready, as the standard does.
	IsFree bool
	// IsClosing ends the loop after its running task.
	IsClosing bool
	// CheckpointsInErrorReports lets microtasks run after each listener for a callback's uncaught exception.
	CheckpointsInErrorReports bool
	// OwnPlace is the line that the browser's own code is working on.
	OwnPlace engine.Origin
	// Backlog is for a loose run.
	Backlog *Backlog

	// Turn and InScript are for reading. InScript is set while code of the snippet's is on the stack.
	Turn     Turn
	InScript bool
	// Event is that of the innermost listener that is running, or nil.
	Event goja.Value

	agent  *engine.Agent
	posted int
	// current is what the browser's own code is doing, which may be a part of the turn's task.
	current *engine.Task
	// checkpointHolds counts the reasons to put off a checkpoint although the stack is empty.
	checkpointHolds int
	// waiters are the other agents that wait for the end of this turn.
	waiters []engine.Turns

	// A loose run has lanes in place of queues.
	lanes map[string]*lane
	// named counts the names that NewQueue has given.
	named int
}

// Turn is the run of the present task or, between two tasks, of the last one.
type Turn struct {
	Task      *engine.Task
	IsRunning bool
	// IsSequel marks the rest of a task in a loose run, which has forgotten what that task was.
	IsSequel bool
	// End is that of the last turn that is over.
	Start, End engine.Instant
}

// TaskSource keeps its own waiting callbacks in place of a queue, and makes a task only of one that may run next.
type TaskSource interface {
	// AppendOldest adds those tasks to the oldest ones of the other sources.
	AppendOldest(oldest []*Task) []*Task
	IsEmpty() bool
	// HasSettled reports whether all that it holds is routine, which could go on for ever.
	HasSettled() bool
	// Waiting lists what it holds.
	Waiting() []*engine.Task
}

// Hook holds the functions that are called at some point, in the order in which they were added.
type Hook[F any] []F

// Add registers a function.
func (h *Hook[F]) Add(function F) { *h = append(*h, function) }

// Hooks are the points of a turn at which a feature can act, in their order.
type Hooks struct {
	// BeforeChoice may adjust the tasks from which the next one is chosen.
	BeforeChoice Hook[func(oldest []*Task)]
	// MayReceive reports whether another agent may still send the first task of a queue that is empty.
	MayReceive Hook[func() bool]
	// BeforeTask comes before the loop waits for the task that it prefers.
	BeforeTask Hook[func(preferred *Task, oldest []*Task)]
	// BeforeCallback and AfterCheckpoint come any number of times within a task.
	BeforeCallback, AfterCheckpoint Hook[func()]
	// AfterBody comes before the checkpoint that ends a task, and AfterTask and then Rendering come after it.
	AfterBody, AfterTask, Rendering Hook[func()]
}

// CallAll calls the functions of a hook.
func CallAll(hook Hook[func()]) {
	for _, function := range hook {
		function()
	}
}

// New returns a loop with no tasks.
func New(agent *engine.Agent, isFree bool, ownPlace engine.Origin, backlog *Backlog) *Loop {
	return &Loop{agent: agent, IsFree: isFree, OwnPlace: ownPlace, Backlog: backlog, lanes: map[string]*lane{}}
}

// Run is the processing model: https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
// A frame and an idle callback are tasks like any other, on sources of their own. It returns once no agent has a task.
func (l *Loop) Run() {
	for !l.IsClosing {
		oldest := l.oldestTasks()
		if len(oldest) == 0 && (l.agent.Alone() || !l.agent.Wait("a message")) {
			return
		}
		if len(oldest) == 0 || !l.catchUpWithSenders(oldest) {
			continue
		}
		next := l.preferred(oldest)
		for _, hook := range l.Hooks.BeforeTask {
			hook(next, oldest)
		}
		if !slices.ContainsFunc(oldest, (*Task).IsPosted) {
			l.agent.Sleep(next.Ready)
		}
		if l.IsFree {
			next = l.anyReady(next, oldest)
		}
		l.TakeTurn(next)
	}
}

// TakeTurn runs a task, and all that follows it before the next.
func (l *Loop) TakeTurn(t *Task) {
	if !t.IsAccounted {
		l.agent.Footprint.TouchAll()
	}
	l.Perform(t)
	CallAll(l.Hooks.AfterTask)
	CallAll(l.Hooks.Rendering)
	l.agent.Spend(profile.TurnCost)
	l.EndTurn()
}

// oldestTasks returns the first task of each source, whether it is ready or still on its way.
func (l *Loop) oldestTasks() []*Task {
	oldest := l.Queues.heads()
	for _, source := range l.Sources {
		oldest = source.AppendOldest(oldest)
	}
	for _, hook := range l.Hooks.BeforeChoice {
		hook(oldest)
	}
	return oldest
}

// Perform begins a turn, and runs a task and its microtasks.
func (l *Loop) Perform(t *Task) {
	l.Queues.Remove(t)
	l.Turn.Task, l.Turn.Start, l.Turn.IsRunning = t.Trace, l.agent.Now(), true
	l.agent.EnterPhase(cmp.Or(t.Phase, "task"))
	l.RunAs(t.Trace, t.Body)
	CallAll(l.Hooks.AfterBody)
	l.Checkpoint()
}

// EndTurn lets the agents go on that wait for this loop to be between two tasks.
func (l *Loop) EndTurn() {
	l.Turn.End, l.Turn.IsRunning = l.agent.Now(), false
	for _, waiter := range l.waiters {
		waiter.Wake()
	}
	l.waiters = nil
}

// AwaitEndOfTurn holds up another agent until this loop is between two tasks. What names the loop for the reader.
func (l *Loop) AwaitEndOfTurn(waiter *engine.Agent, what string) {
	waiter.Loose.GiveUpProof("a worker waits for " + what)
	for waiter.Sync(); l.Turn.IsRunning; waiter.Wait(what) {
		l.waiters = append(l.waiters, waiter.Turns)
	}
	waiter.Sleep(l.Turn.End)
}

// HasTasks reports whether anything waits, besides the running task.
func (l *Loop) HasTasks() bool {
	if l.IsLoose() {
		return l.Backlog.Events > 1
	}
	return !l.Queues.IsEmpty() || slices.ContainsFunc(l.Sources, func(s TaskSource) bool { return !s.IsEmpty() })
}

// HasSettled reports whether only routine work waits: that of a settled source, and tasks with a Phase of their own.
func (l *Loop) HasSettled() bool {
	return !slices.ContainsFunc(l.Sources, func(s TaskSource) bool { return !s.HasSettled() }) &&
		!slices.ContainsFunc(l.Queues.heads(), func(t *Task) bool { return t.Phase == "" })
}

// Waiting lists all that has not run, for a loop that has ended.
func (l *Loop) Waiting() (waiting []*engine.Task) {
	for _, each := range l.Queues.queues {
		for _, t := range each.tasks {
			waiting = append(waiting, t.Trace)
		}
	}
	for _, source := range l.Sources {
		waiting = append(waiting, source.Waiting()...)
	}
	return waiting
}

// Exports is "native/loop", which js/internal/tasks.js describes. Tasks and origins are opaque values.
func (l *Loop) Exports() web.Native {
	function := func(value goja.Value) func() { return func() { l.agent.Call(value, nil) } }
	create := func(source, label string, body func()) *Task {
		t := l.NewTask(source, label, l.agent.Here(), body)
		t.IsAccounted = true
		return t
	}
	return web.Native{
		"here":       l.agent.Here,
		"describe":   engine.Callback,
		"createTask": func(source, label string, body goja.Value) *Task { return create(source, label, function(body)) },
		"createStep": func(source, label string, body goja.Value) *Task {
			return create(source, label, func() { l.Step(function(body)) })
		},
		"listener": func(label string, origin engine.Origin, event, body goja.Value) {
			defer func(outer goja.Value) { l.Event = outer }(l.Event)
			if !goja.IsUndefined(event) {
				l.Event = event
			}
			l.callback(label, origin, function(body))
		},
		"newQueue": l.NewQueue,
		"post":     l.Post,
		"expect": func(t *Task, queue, latency string) {
			wait := profile.Latencies[latency]
			l.ExpectAfter(t, queue, l.agent.After(l.agent.Now(), wait), wait)
		},
		"cancel":            l.Cancel,
		"withdraw":          l.Queues.Remove,
		"step":              func(body goja.Value) { l.Step(function(body)) },
		"callback":          func(label string, origin engine.Origin, body goja.Value) { l.callback(label, origin, function(body)) },
		"holdingCheckpoint": func(body goja.Value) { l.holdingCheckpoint(function(body)) },
		"queueMicrotask":    func(label string, body goja.Value) { l.agent.QueueMicrotask(label, l.agent.Here(), function(body)) },
		"reportUncaught":    func(text, path string, line int) { l.agent.Values.ReportError(text+"\n", path, line) },
		"doubt":             l.agent.Doubt,
	}.Accounted(l.agent.Footprint,
		"here", "describe", "createTask", "createStep", "listener", "newQueue",
		"post", "expect", "cancel", "withdraw", "step", "callback", "holdingCheckpoint", "queueMicrotask")
}
