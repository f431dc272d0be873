package loop

import (
	"fmt"
	"slices"

	"evloop/engine"
	"evloop/hostbrowser/internal/profile"
)

// ScriptSource has the tasks that load and run scripts. Each feature names its own sources.
const ScriptSource = "script"

// Priority orders tasks that are ready together.
type Priority int

// The priorities, of which NormalPriority is the zero value.
const (
	IdlePriority Priority = iota - 3
	BackgroundPriority
	BackgroundContinuationPriority
	NormalPriority
	NormalContinuationPriority
	UserBlockingPriority
	UserBlockingContinuationPriority
	FramePriority
	InputPriority
)

// Priorities are those that built-in libraries can name.
var Priorities = map[string]Priority{
	"background": BackgroundPriority, "background continuation": BackgroundContinuationPriority,
	"user-visible": NormalPriority, "user-visible continuation": NormalContinuationPriority,
	"user-blocking": UserBlockingPriority, "user-blocking continuation": UserBlockingContinuationPriority,
}

// Task is posted by the loop's own thread, and so is ready at once, or else it arrives from outside.
type Task struct {
	Source   string
	Trace    *engine.Task
	Body     func()
	Priority Priority
	// Phase is the trace's name for this part of the loop. It is empty for an ordinary task.
	Phase string
	// Ready is when the task joins its queue.
	Ready engine.Instant
	// Due is set for a task that joins its queue only when the loop looks at the clock, between two tasks.
	Due *engine.Instant
	// IsSilent, if set, reports that no code of the snippet's would notice the task running now.
	IsSilent func() bool
	// IsAccounted says that the body notes all the state that it touches. Otherwise it conflicts with every event of a loose run.
	IsAccounted bool

	// serial counts posted tasks from 1, and postedInTurn is when the task that posted this one began.
	serial       int
	postedInTurn engine.Instant
	queue        *queue
	offer        *offer
}

// GoesUnnoticed reports whether the task is silent now.
func (t *Task) GoesUnnoticed() bool { return t.IsSilent != nil && t.IsSilent() }

// IsPosted reports whether the loop's own thread has posted the task.
func (t *Task) IsPosted() bool { return t.serial > 0 }

// TakePlaceOf gives a posted task the place of another in the order of all queues.
func (t *Task) TakePlaceOf(other *Task) { t.serial, t.Ready = other.serial, other.Ready }

func (t *Task) outranks(other *Task) bool {
	return t.Priority > other.Priority || t.Priority == other.Priority && t.IsPosted() && t.serial < other.serial
}

// queue holds tasks that keep their order. A source has several where nothing orders its tasks, such as one for each port.
type queue struct {
	name  string
	tasks []*Task
}

// goesUnnoticed is false of the nil queue, which the tasks of a TaskSource have.
func (q *queue) goesUnnoticed() bool {
	return q != nil && !slices.ContainsFunc(q.tasks, func(t *Task) bool { return !t.GoesUnnoticed() })
}

// Queues holds the task queues that are not empty, oldest first. The zero value is ready.
type Queues struct{ queues []*queue }

func (q *Queues) find(name string) *queue {
	if i := slices.IndexFunc(q.queues, func(each *queue) bool { return each.name == name }); i >= 0 {
		return q.queues[i]
	}
	return nil
}

// IsEmpty reports whether no queue has a task.
func (q *Queues) IsEmpty() bool { return len(q.queues) == 0 }

// First returns the first task of a queue, or nil.
func (q *Queues) First(name string) *Task {
	if found := q.find(name); found != nil {
		return found.tasks[0]
	}
	return nil
}

// Only returns the one task of all the queues, or nil if there are several or none.
func (q *Queues) Only() *Task {
	if len(q.queues) != 1 || len(q.queues[0].tasks) != 1 {
		return nil
	}
	return q.queues[0].tasks[0]
}

// Add puts a task in a queue, behind those that it does not outrank.
func (q *Queues) Add(t *Task, name string) {
	if t.queue = q.find(name); t.queue == nil {
		t.queue = &queue{name: name}
		q.queues = append(q.queues, t.queue)
	}
	at := len(t.queue.tasks)
	for at > 0 && t.outranks(t.queue.tasks[at-1]) {
		at--
	}
	t.queue.tasks = slices.Insert(t.queue.tasks, at, t)
}

// Remove takes a task out of its queue, if it is in one.
func (q *Queues) Remove(t *Task) {
	if t.offer != nil {
		t.offer.withdraw()
	}
	from := t.queue
	if from == nil {
		return
	}
	t.queue = nil
	if from.tasks[0] == t {
		from.tasks[0], from.tasks = nil, from.tasks[1:]
	} else {
		from.tasks = slices.DeleteFunc(from.tasks, func(each *Task) bool { return each == t })
	}
	if len(from.tasks) == 0 {
		q.queues = slices.DeleteFunc(q.queues, func(each *queue) bool { return each == from })
	}
}

// SetPriority also moves a queued task to its new place.
func (q *Queues) SetPriority(t *Task, p Priority) {
	from := t.queue
	q.Remove(t)
	if t.Priority = p; from != nil {
		q.Add(t, from.name)
	}
}

func (q *Queues) heads() []*Task {
	heads := make([]*Task, len(q.queues), len(q.queues)+1)
	for i, each := range q.queues {
		heads[i] = each.tasks[0]
	}
	return heads
}

// NewTask makes a task that the trace shows as waiting, and that is in no queue yet.
func (l *Loop) NewTask(source, label string, origin engine.Origin, body func()) *Task {
	return &Task{Source: source, Trace: l.agent.Queue(source, label, origin, 0), Body: body}
}

// NewQueue names a queue that nothing else uses.
func (l *Loop) NewQueue() string {
	l.named++
	return fmt.Sprint("queue ", l.named)
}

// Post queues a task that is ready now.
func (l *Loop) Post(t *Task, queue string) {
	l.agent.Spend(profile.PostCost)
	if l.MarkPosted(t); l.IsLoose() {
		l.offerTask(t, queue, engine.Cost{})
	} else {
		l.Queues.Add(t, queue)
	}
}

// MarkPosted gives a task the next place in the order of posted tasks, without queueing it.
func (l *Loop) MarkPosted(t *Task) {
	l.posted++
	t.serial, t.Ready, t.postedInTurn = l.posted, l.agent.Now(), l.Turn.Start
}

// Expect queues a task that arrives at an instant, and not before those ahead of it in its queue.
func (l *Loop) Expect(t *Task, queue string, at engine.Instant) {
	if l.IsLoose() {
		l.offerTask(t, queue, engine.Cost{Typical: max(at.Elapsed()-l.agent.Now().Elapsed(), 0), Max: UnknownWait})
		return
	}
	if ahead := l.Queues.find(queue); ahead != nil {
		at = l.agent.Later(ahead.tasks[len(ahead.tasks)-1].Ready, at)
	}
	t.Ready = at
	l.Queues.Add(t, queue)
}

// Receive is Expect for a message. Its sender calls it, which may be another agent.
func (l *Loop) Receive(t *Task, queue string, at engine.Instant) {
	body := t.Body
	t.Body = func() {
		l.agent.Sleep(l.agent.After(t.Ready, profile.MessageWakeCost))
		body()
	}
	l.Expect(t, queue, at)
	l.agent.Wake()
}

// Cancel discards a task.
func (l *Loop) Cancel(t *Task) {
	l.Queues.Remove(t)
	l.agent.Drop(t.Trace)
}
