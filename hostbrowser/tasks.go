package hostbrowser

import (
	"slices"

	"evloop/engine"
)

// The task sources that the loop itself uses. Built-in libraries name the others.
const (
	scriptSource = "script"
	timerSource  = "timer"
	frameSource  = "animation-frame"
	idleSource   = "idle"
	domSource    = "dom-manipulation"
)

// priority orders tasks that are ready together.
type priority int

const (
	idlePriority priority = iota - 3
	backgroundPriority
	backgroundContinuationPriority
	normalPriority
	normalContinuationPriority
	userBlockingPriority
	userBlockingContinuationPriority
	framePriority
	inputPriority
)

// task is posted by the loop's own thread, and so is ready at once, or else it arrives from outside.
type task struct {
	source   string
	trace    *engine.Task
	body     func()
	priority priority

	// ready is when the task joins its queue.
	ready engine.Instant
	// serial counts posted tasks from 1, and postedInTurn is when the task that posted this one began.
	serial       int
	postedInTurn engine.Instant
	// timer is set if the task joins the queue only when the loop looks at its timers, between two tasks.
	timer *timer

	// isSilent, if set, reports that no code of the snippet's would notice the task running now.
	isSilent func() bool

	lane *lane
}

func (t *task) goesUnnoticed() bool { return t.isSilent != nil && t.isSilent() }

func (t *task) isPosted() bool { return t.serial > 0 }

func (t *task) phase() string {
	switch t.source {
	case frameSource:
		return "render"
	case idleSource:
		return "idle"
	}
	return "task"
}

// lane is a task queue. A source has several where nothing orders its tasks, such as one for each port.
type lane struct {
	name  string
	tasks []*task
}

// goesUnnoticed is false of the nil lane, which a timer has.
func (in *lane) goesUnnoticed() bool {
	return in != nil && !slices.ContainsFunc(in.tasks, func(t *task) bool { return !t.goesUnnoticed() })
}

// tasks holds the lanes that are not empty, oldest first.
type tasks struct {
	lanes  []*lane
	posted int
}

func (q *tasks) lane(name string) *lane {
	if i := slices.IndexFunc(q.lanes, func(each *lane) bool { return each.name == name }); i >= 0 {
		return q.lanes[i]
	}
	q.lanes = append(q.lanes, &lane{name: name})
	return q.lanes[len(q.lanes)-1]
}

func (q *tasks) has(laneName string) bool {
	return slices.ContainsFunc(q.lanes, func(each *lane) bool { return each.name == laneName })
}

func (q *tasks) add(t *task, laneName string) {
	t.lane = q.lane(laneName)
	at := len(t.lane.tasks)
	for at > 0 && t.outranks(t.lane.tasks[at-1]) {
		at--
	}
	t.lane.tasks = slices.Insert(t.lane.tasks, at, t)
}

func (t *task) outranks(other *task) bool {
	return t.priority > other.priority || t.priority == other.priority && t.isPosted() && t.serial < other.serial
}

func (q *tasks) remove(t *task) {
	from := t.lane
	if from == nil {
		return
	}
	t.lane = nil
	if from.tasks[0] == t {
		from.tasks[0], from.tasks = nil, from.tasks[1:]
	} else {
		from.tasks = slices.DeleteFunc(from.tasks, func(each *task) bool { return each == t })
	}
	if len(from.tasks) == 0 {
		q.lanes = slices.DeleteFunc(q.lanes, func(each *lane) bool { return each == from })
	}
}

func (q *tasks) setPriority(t *task, p priority) {
	from := t.lane
	q.remove(t)
	if t.priority = p; from != nil {
		q.add(t, from.name)
	}
}

func (q *tasks) heads() []*task {
	heads := make([]*task, len(q.lanes), len(q.lanes)+1)
	for i, each := range q.lanes {
		heads[i] = each.tasks[0]
	}
	return heads
}

func (l *loop) newTask(source, label string, origin engine.Origin, body func()) *task {
	return &task{source: source, trace: l.Queue(source, label, origin, 0), body: body}
}

// post queues a task that is ready now.
func (l *loop) post(t *task, laneName string) {
	l.Spend(postCost)
	l.markPosted(t)
	l.tasks.add(t, laneName)
}

func (l *loop) markPosted(t *task) {
	l.tasks.posted++
	t.serial, t.ready, t.postedInTurn = l.tasks.posted, l.Now(), l.turnStart
}

// expect queues a task that arrives at an instant, and not before those ahead of it in its lane.
func (l *loop) expect(t *task, laneName string, at engine.Instant) {
	if ahead := l.tasks.lane(laneName).tasks; len(ahead) > 0 {
		at = l.Later(ahead[len(ahead)-1].ready, at)
	}
	t.ready = at
	l.tasks.add(t, laneName)
}

func (l *loop) cancel(t *task) {
	l.tasks.remove(t)
	l.Drop(t.trace)
}
