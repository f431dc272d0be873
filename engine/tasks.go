package engine

import (
	"iter"
	"time"

	"evloop/engine/internal/js"
	"evloop/engine/internal/promise"
)

// Task is a callback that waits in a queue, as the trace knows it. The queue itself is the host's.
type Task struct {
	*description
	id, queuedBy int
	// owner is the agent in whose list it is, while it waits.
	owner          *agent
	previous, next *Task
	// since is when it was queued or, if it is timed, when it falls due.
	since time.Duration
	timed bool
}

// description is never changed, so the tasks that one loop queues can share it.
type description struct {
	queue, label string
	origin       promise.Origin
	// follows is what happened before the task, if memory is shared.
	follows *knowledge
}

// taskList holds an agent's waiting tasks, oldest first.
type taskList struct {
	first, last *Task
	length      int
	// descriptions is in use once there is a crowd.
	descriptions map[description]*description
}

func (l *taskList) describe(d description) *description {
	if l.length < js.Crowd {
		return new(d)
	}
	if l.descriptions == nil || len(l.descriptions) > js.Crowd {
		l.descriptions = map[description]*description{}
	}
	shared := l.descriptions[d]
	if shared == nil {
		shared = new(d)
		l.descriptions[d] = shared
	}
	return shared
}

func (l *taskList) add(task *Task) {
	if task.previous = l.last; l.last == nil {
		l.first = task
	} else {
		l.last.next = task
	}
	l.last = task
	l.length++
}

func (l *taskList) remove(task *Task) {
	if task.previous == nil {
		l.first = task.next
	} else {
		task.previous.next = task.next
	}
	if task.next == nil {
		l.last = task.previous
	} else {
		task.next.previous = task.previous
	}
	task.previous, task.next = nil, nil
	l.length--
}

func (l *taskList) all() iter.Seq[*Task] {
	return func(yield func(*Task) bool) {
		for task := l.first; task != nil && yield(task); {
			task = task.next
		}
	}
}
