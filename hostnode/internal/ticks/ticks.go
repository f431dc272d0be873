// Package ticks is how Node enters JavaScript: it runs a callback, and then drains the nextTick and microtask queues.
package ticks

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

// Failures takes care of exceptions and rejections that nothing has handled.
type Failures interface {
	// Uncaught returns only if a listener handles the exception.
	Uncaught(thrown goja.Value, fromPromise bool)
	// HasRejections reports whether any wait for ReportRejections, which returns whether the drain must go on.
	HasRejections() bool
	ReportRejections() bool
}

// Queue is one thread's nextTick queue. Failures must be set before it runs anything.
type Queue struct {
	Failures Failures
	// Closed is set once the thread has begun to exit. No tick runs that is added later.
	Closed bool

	tasks   engine.Tasks
	waiting []tick
}

type tick struct {
	task *engine.Task
	body func()
}

// New returns an empty queue.
func New(tasks engine.Tasks) *Queue { return &Queue{tasks: tasks} }

// Add is process.nextTick.
func (q *Queue) Add(label string, origin engine.Origin, body func()) {
	if task := q.tasks.Queue("nextTick", label, origin, 0); !q.Closed {
		q.waiting = append(q.waiting, tick{task, body})
	}
}

// Run runs a callback as a step. It returns false if that threw, and a listener kept the thread alive.
func (q *Queue) Run(task *engine.Task, body func()) bool {
	thrown := q.tasks.Step(task, body)
	if thrown != nil {
		q.Failures.Uncaught(thrown, false)
	}
	return thrown == nil
}

// MakeCallback is Run and then Drain. After a throw, the drain waits for the next callback.
func (q *Queue) MakeCallback(task *engine.Task, body func()) {
	if q.Run(task, body) {
		q.Drain()
	}
}

// Drain is Node's processTicksAndRejections. A tick that throws abandons it.
func (q *Queue) Drain() {
	for {
		for q.HasTicks() {
			next := q.waiting[0]
			if q.waiting = q.waiting[1:]; !q.Run(next.task, next.body) {
				return
			}
		}
		if q.RunMicrotasks(); !q.HasTicks() && !q.Failures.ReportRejections() {
			return
		}
	}
}

// RunMicrotasks empties that queue, ahead of any tick.
func (q *Queue) RunMicrotasks() {
	q.tasks.RunMicrotasks(func(thrown goja.Value) { q.Failures.Uncaught(thrown, false) })
}

// HasTicks reports whether any waits.
func (q *Queue) HasTicks() bool { return len(q.waiting) > 0 }

// DrainOwed reports whether a throw has left ticks or rejections waiting.
func (q *Queue) DrainOwed() bool { return q.HasTicks() || q.Failures.HasRejections() }

// BackgroundDrainDoubt is the reason for a doubt where a drain is owed that one of V8's own tasks may make.
const BackgroundDrainDoubt = "how soon Node resumes ticks after a handled exception depends on V8's background tasks"
