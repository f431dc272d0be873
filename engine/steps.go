package engine

import (
	"path"
	"strings"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/madeup"
	"evloop/engine/internal/promise"
)

// stepper is an agent's record of what runs and what waits.
type stepper struct {
	phase string
	// step and task are the running step, or the last one.
	step int
	task *Task
	// tasksRun counts the steps that were no microtasks.
	tasksRun int
	// cause is the step to which whatever is queued now is due.
	cause      int
	contexts   contexts
	waiting    taskList
	microtasks []microtask
	frames     []goja.StackFrame
	lastOrigin Origin
	heldStack  *Stack
}

// Callback labels the call of a function, as in "nextTick callback" or "nextTick callback flush()".
func Callback(kind string, function goja.Value) string { return promise.Callback(kind, function) }

// EnterPhase names the phase of the steps that follow.
func (a *agent) EnterPhase(phase string) { a.phase = phase }

// Queue records that the running step, even another agent's, puts a callback in a queue. Due is a timer's deadline, or 0.
func (a *agent) Queue(queue, label string, origin Origin, due time.Duration) *Task {
	a.run.tasks++
	from := origin.value()
	if a != a.run.current {
		from.Context = nil // It is a value of the other agent's runtime.
	}
	described := description{queue: queue, label: label, origin: from}
	if a.run.sharesMemory && (a != a.run.current || queue == "message") {
		described.follows = new(a.run.current.tell())
	}
	task := &Task{description: a.waiting.describe(described), id: a.run.tasks, queuedBy: a.run.current.cause, owner: a}
	task.since, task.timed = max(due, a.run.current.now.Elapsed()), due != 0
	a.waiting.add(task)
	if a.run.config.Detail >= WithQueues {
		a.run.record(Event{Queued: &Waiting{ID: task.id, Agent: a.name, Queue: queue, Label: label, Place: a.run.place(task.origin), Due: due}, Stack: a.run.stack()})
	}
	return task
}

// Drop records that a task was cancelled. It does nothing to one that has run or was dropped before.
func (a *agent) Drop(task *Task) {
	if a.leaveQueue(task) && a.run.config.Detail >= WithQueues {
		a.run.record(Event{Dropped: task.id, Stack: a.run.stack()})
	}
}

func (a *agent) leaveQueue(task *Task) bool {
	if task == nil || task.owner == nil {
		return false
	}
	task.owner.waiting.remove(task)
	task.owner = nil
	return true
}

// Open begins the host's own work on a task that may make no step, or several. What is queued before
// its first step is due to the step that queued the task.
func (a *agent) BeginTask(task *Task) {
	a.cause, a.task = task.queuedBy, task
	a.learnFrom(task)
}

// Part names one of a task's several steps, such as one listener of an event.
func (a *agent) SubTask(task *Task, label string, origin Origin) *Task {
	a.leaveQueue(task)
	return &Task{
		description: &description{task.queue, label, origin.value(), task.follows}, id: task.id, queuedBy: task.queuedBy,
		since: task.since, timed: task.timed,
	}
}

// Step runs body as the task's step, and returns what it threw, or nil.
func (a *agent) Step(task *Task, body func()) (thrown goja.Value) {
	r := a.run
	if r.steps == r.config.Limits.Steps {
		a.haltAtStepLimit(task)
	}
	a.doStepWork()
	a.advance(stepCost)
	a.leaveQueue(task)
	a.learnFrom(task)
	r.steps++
	r.stepsHash = mix(r.stepsHash, uint64(task.id))
	if a.heaviest = 0; task.queue != microtaskQueue {
		a.tasksRun++
	}
	a.step, a.cause, a.task, a.wait.iterations = r.steps, r.steps, task, 0
	a.contexts.enter(task.origin)
	a.logLook(madeup.Look{Did: uint64(task.id)})
	if r.config.Detail >= WithSteps {
		r.record(Event{Step: a.describeStep(task)})
	}
	a.watch.begin(task)
	thrown = a.Try(body)
	a.watch.end()
	a.recordReturn()
	return thrown
}

func (a *agent) describeStep(task *Task) *Step {
	return &Step{
		ID: a.step, Agent: a.name, Time: a.now.Elapsed(), Phase: a.phase, Queue: task.queue, Label: task.label,
		Place: a.run.place(task.origin), QueuedBy: task.queuedBy, Task: task.id,
	}
}

// Write adds text to the snippet's output.
func (a *agent) Write(stream Stream, text string) {
	a.write(&Output{Stream: stream, Text: text})
}

// Report writes to stderr what the runtime itself says, such as a warning.
func (a *agent) Report(text string) {
	a.write(&Output{Stream: Stderr, Text: text, Report: true})
}

func (a *agent) write(output *Output) {
	if a.silent && !output.Report {
		a.Refuse("writing straight to the process's output from " + a.name)
	}
	if a.fixPresent(); a.sharesOutput() {
		a.Sync()
	}
	a.countOutput(output.Text)
	output.Step = a.step
	a.run.console.add(output)
	if a.run.record != nil {
		a.run.record(Event{Output: output, Stack: a.run.stack()})
	}
}

func (r *run) place(origin promise.Origin) Place {
	return Place{File: r.shortPath(origin.File), Line: origin.Line}
}

// shortPath makes a path relative to the entry's folder.
func (r *run) shortPath(file string) string {
	return relativePath(r.config.Entry.Path, file)
}

func relativePath(entry, file string) string {
	if file == "" {
		return ""
	}
	up := ""
	for dir := path.Dir(entry); ; dir, up = path.Dir(dir), up+"../" {
		if rest, ok := strings.CutPrefix(file, strings.TrimSuffix(dir, "/")+"/"); ok {
			return up + rest
		}
		if dir == path.Dir(dir) {
			return file
		}
	}
}
