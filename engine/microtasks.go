package engine

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/promise"
)

const microtaskQueue = "microtask"

type microtask struct {
	task *Task
	run  func()
}

// QueueMicrotask adds a job to the queue that promises use.
func (a *agent) QueueMicrotask(label string, origin Origin, job func()) {
	a.microtasks = append(a.microtasks, microtask{a.Queue(microtaskQueue, label, origin, 0), job})
}

// HasMicrotasks reports whether a job waits in that queue.
func (a *agent) HasMicrotasks() bool { return len(a.microtasks) > 0 }

// RunMicrotasks empties the microtask queue, a step for each job, and passes on what any of them throws.
func (a *agent) RunMicrotasks(uncaught func(thrown goja.Value)) {
	for len(a.microtasks) > 0 {
		next := a.microtasks[0]
		a.microtasks[0] = microtask{}
		a.microtasks = a.microtasks[1:]
		if thrown := a.Step(next.task, next.run); thrown != nil {
			a.contexts.leave(next.task.origin)
			uncaught(thrown)
		}
	}
}

// scheduler is the agent as the promise machinery sees it.
type scheduler struct{ agent *agent }

func (s scheduler) Here() promise.Origin { return s.agent.here() }

func (s scheduler) ResultIsUnused(builtIn string) bool {
	a := s.agent
	if a.frames = a.realm.CaptureCallStack(2, a.frames[:0]); len(a.frames) < 2 || a.frames[0].FuncName() != builtIn {
		return false
	}
	script := a.scripts[a.frames[1].SrcName()]
	return script != nil && script.code.Sites[a.frames[1].Position().Column-1].Unused
}

func (s scheduler) Enqueue(label string, origin promise.Origin, job func()) {
	if origin.IsPromiseJob = true; origin.Builtin {
		label = "built-in: " + label
	}
	s.agent.QueueMicrotask(label, Origin{&origin}, job)
}

func (s scheduler) Track(object *goja.Object, reason goja.Value, handled bool) {
	if hook := s.agent.Hooks.Rejection; hook != nil {
		hook(object, reason, handled)
	}
}
