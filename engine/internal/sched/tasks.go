package sched

import (
	"iter"
	"time"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/trace"
)

// MicrotaskQueue is the queue that promises use.
const MicrotaskQueue = "microtask"

// progressSteps is how many steps lie between two calls of Settings.StepProgress.
const progressSteps = 1 << 13

const stepCost = 100 * time.Nanosecond

// Task is a callback that waits in a queue, as the trace knows it. The queue itself is the host's.
type Task struct {
	// Name, if set, is what a Question calls it in place of its label and line. It must hold for every schedule.
	Name string

	record   Record
	queuedBy int
	// isUnannounced is set while the trace does not know of a task from outside.
	isUnannounced bool
	// follows is what happened before the task, if memory is shared.
	follows VectorClock
	// owner is the list in which it waits, or nil.
	owner          *Tasks
	previous, next *Task
}

// Record is what the engine's other parts may know of a task. Hosts see none of it.
type Record struct {
	ID           int
	Queue, Label string
	Origin       snippet.Origin
	// Since is when it was queued or, if it IsTimed, when it falls due.
	Since   time.Duration
	IsTimed bool
}

// Tasks is a thread's record of what waits and what runs. With a realm's steps, it implements engine.Tasks.
type Tasks struct {
	// RepeatsForGood, if set, is asked before each step whether the run is proved never to end.
	RepeatsForGood func(next *Record) bool

	thread *Thread
	phase  string
	// step and running are the running step, or the last one.
	step    int
	running *Task
	// cause is the step to which whatever is queued now is due.
	cause          int
	oldest, newest *Task
}

func (t *Tasks) EnterPhase(phase string) { t.phase = phase }

func (t *Tasks) Queue(queue, label string, origin snippet.Origin, due time.Duration) *Task {
	task := t.add(queue, label, origin, due)
	if t.thread.Run.Detail >= trace.WithQueues {
		t.recordWaiting(trace.Waiting{ID: task.record.ID, Queue: queue, Label: label, Due: due}, origin)
	}
	return task
}

func (t *Tasks) QueueFromOutside(queue, label string, origin snippet.Origin) *Task {
	task := t.add(queue, label, origin, 0)
	task.queuedBy, task.isUnannounced = 0, t.thread.Run.Detail >= trace.WithQueues
	return task
}

func (t *Tasks) add(queue, label string, origin snippet.Origin, due time.Duration) *Task {
	r, sender := t.thread.Run, t.thread.Run.current
	if r.tasks++; sender != t.thread {
		origin.Context = nil // It is a value of the other thread's runtime.
	}
	task := &Task{
		record:   Record{r.tasks, queue, label, origin, max(due, sender.Clock.now.Elapsed()), due != 0},
		queuedBy: sender.Tasks.cause, owner: t, previous: t.newest,
	}
	if r.SharesMemory && (sender != t.thread || queue == "message") {
		task.follows = sender.Order.Release()
	}
	if t.newest == nil {
		t.oldest = task
	} else {
		t.newest.next = task
	}
	t.newest = task
	return task
}

func (t *Tasks) recordWaiting(w trace.Waiting, origin snippet.Origin) {
	r := t.thread.Run
	w.Agent, w.Place = t.thread.Name, r.Place(origin.Position)
	r.recordWithStack(trace.Event{Queued: &w})
}

func (t *Tasks) Drop(task *Task) {
	if r := t.thread.Run; task.leaveQueue() && r.Detail >= trace.WithQueues {
		r.recordWithStack(trace.Event{Dropped: task.record.ID})
	}
}

func (task *Task) leaveQueue() bool {
	if task == nil || task.owner == nil {
		return false
	}
	if task.previous == nil {
		task.owner.oldest = task.next
	} else {
		task.previous.next = task.next
	}
	if task.next == nil {
		task.owner.newest = task.previous
	} else {
		task.next.previous = task.previous
	}
	task.owner, task.previous, task.next = nil, nil, nil
	return true
}

// Park shows that a job waits for a pending promise. Unless it returns 0, Unpark is to be called when that settles.
func (t *Tasks) Park(label string, origin snippet.Origin) (id int) {
	r := t.thread.Run
	if r.Detail < trace.WithStacks || origin.Builtin {
		return 0
	}
	r.pendingTasks++
	t.recordWaiting(trace.Waiting{ID: -r.pendingTasks, Queue: trace.PendingPromise, Label: label}, origin)
	return -r.pendingTasks
}

// Unpark follows Park.
func (t *Tasks) Unpark(id int) { t.thread.Run.Record(trace.Event{Dropped: id}) }

func (t *Tasks) BeginTask(task *Task) {
	if record := &task.record; task.isUnannounced {
		task.isUnannounced = false
		t.recordWaiting(trace.Waiting{ID: record.ID, Queue: record.Queue, Label: record.Label, FromOutside: true}, record.Origin)
	}
	t.cause, t.running = task.queuedBy, task
	t.thread.Order.Acquire(task.follows)
}

func (t *Tasks) SubTask(task *Task, label string, origin snippet.Origin) *Task {
	task.leaveQueue()
	part := *task
	part.record.Label, part.record.Origin = label, origin
	return &part
}

// Run makes a step of a task.
func (t *Tasks) Run(task *Task, body func(*Record)) {
	thread, r := t.thread, t.thread.Run
	if r.Steps == r.MaxSteps {
		thread.haltAtStepLimit(task)
	}
	if t.RepeatsForGood != nil && t.RepeatsForGood(&task.record) {
		thread.haltAtRepetition(task)
	}
	if r.StepProgress != nil && r.Steps > 0 && r.Steps%progressSteps == 0 {
		r.StepProgress(r.Steps, thread.Clock.now.Elapsed())
	}
	thread.Turns.countStep()
	thread.Clock.Advance(stepCost, 0)
	task.leaveQueue()
	thread.Order.Acquire(task.follows)
	r.Steps, r.StepsHash = r.Steps+1, fingerprint.Mix(r.StepsHash, uint64(task.record.ID))
	if t.step, t.cause, t.running = r.Steps, r.Steps, task; r.Detail >= trace.WithSteps {
		r.Record(trace.Event{Step: t.describeStep()})
	}
	if thread.Observer != nil {
		thread.Observer.StepBegins(&task.record)
	}
	if body(&task.record); thread.Observer != nil {
		thread.Observer.StepEnds()
	}
	if r.Detail >= trace.WithStacks {
		r.Record(trace.Event{Returned: true, Stack: &trace.Stack{Agent: thread.Name, Time: thread.Clock.now.Elapsed()}})
	}
}

func (t *Tasks) describeStep() *trace.Step {
	task := t.running.record
	return &trace.Step{
		ID: t.step, Agent: t.thread.Name, Time: t.thread.Clock.now.Elapsed(), Phase: t.phase, Queue: task.Queue, Label: task.Label,
		Place: t.thread.Run.Place(task.Origin.Position), QueuedBy: t.running.queuedBy, Task: task.ID,
		Registered: task.Origin.Registered, Internal: t.thread.Run.IsInternal(task.Origin), Package: t.thread.Run.Package(task.Origin.File),
	}
}

// LastStep returns the number of the step that is running or ran last, or 0.
func (t *Tasks) LastStep() int { return t.step }

// LastOrigin returns where the task that is running or ran last was registered.
func (t *Tasks) LastOrigin() (origin snippet.Origin) {
	if t.running != nil {
		origin = t.running.record.Origin
	}
	return origin
}

// Waiting yields the tasks that have neither run nor been dropped, oldest first.
func (t *Tasks) Waiting() iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		for task := t.oldest; task != nil && yield(&task.record); {
			task = task.next
		}
	}
}
