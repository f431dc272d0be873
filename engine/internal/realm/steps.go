package realm

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/sched"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/trace"
)

// Steps runs JavaScript as the steps of a thread, and has its microtask queue. It implements engine.Tasks.
type Steps struct {
	*sched.Tasks
	realm      *Realm
	microtasks []microtask
	// tasksRun counts the steps that were no microtasks.
	tasksRun int
	// held is the stack of a coroutine that is suspending, by when its own frame is gone.
	held trace.Stack
}

type microtask struct {
	task    *sched.Task
	context *snippet.Context
	run     func()
}

func (s *Steps) Step(task *sched.Task, body func()) (thrown goja.Value) {
	r := s.realm
	s.Run(task, func(record *sched.Record) {
		if record.Queue != sched.MicrotaskQueue {
			s.tasksRun++
		}
		r.meter.NextStep()
		r.clocks.Wait.NextStep()
		r.Contexts.Enter(record.Origin)
		r.Looker.Step(record.ID)
		if run := r.thread.Run; run.Detail >= trace.WithSteps {
			if r.meter.OnEnter = nil; run.IsInternal(record.Origin) {
				r.meter.OnEnter = s.recordIfOwn
			}
		}
		thrown = r.Try(body)
	})
	return thrown
}

// recordIfOwn is called as a function starts.
func (s *Steps) recordIfOwn() {
	r, run := s.realm, s.realm.thread.Run
	if file := r.scripts.StartingFile(); file == "" || run.Package(file) != "" {
		return
	}
	if calls, _ := r.errors.Stacks.Calls(1); len(calls) > 0 {
		r.meter.OnEnter = nil
		run.Record(trace.Event{Entered: new(r.Code().frameOf(calls[0]))})
	}
}

func (s *Steps) QueueMicrotask(label string, origin snippet.Origin, job func()) {
	s.microtasks = append(s.microtasks, microtask{s.Queue(sched.MicrotaskQueue, label, origin, 0), origin.Context, job})
}

func (s *Steps) HasMicrotasks() bool { return len(s.microtasks) > 0 }

func (s *Steps) RunMicrotasks(uncaught func(thrown goja.Value)) {
	for len(s.microtasks) > 0 {
		next := s.microtasks[0]
		s.microtasks[0], s.microtasks = microtask{}, s.microtasks[1:]
		if thrown := s.Step(next.task, next.run); thrown != nil {
			s.realm.Contexts.Leave(next.context)
			uncaught(thrown)
		}
	}
}

// promiseJobs implements promise.Scheduler.
type promiseJobs struct{ *Steps }

func (j promiseJobs) Here() snippet.Origin { return j.realm.Here() }

func (j promiseJobs) Enqueue(label string, origin snippet.Origin, job func()) {
	if origin.IsPromiseJob = true; origin.Builtin {
		label = "built-in: " + label
	}
	j.QueueMicrotask(label, origin, job)
}

func (j promiseJobs) Track(object *goja.Object, reason goja.Value, handled bool) {
	if hook := j.realm.hooks.Rejection; hook != nil {
		hook(object, reason, handled)
	}
}

func (j promiseJobs) HoldStack(hold bool) {
	if j.held = (trace.Stack{}); hold && j.realm.thread.Run.Detail >= trace.WithStacks {
		j.held.Frames, j.held.Cut = j.realm.Code().Frames()
	}
}
