package hostbrowser

import (
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
)

const schedulerSource = "posted-task"

// scheduler holds the tasks of scheduler.postTask and scheduler.yield: https://wicg.github.io/scheduling-apis/
type scheduler struct {
	// waiting is used where a task posts only a turn, which then goes to the first of these.
	waiting tasks
	// hasState is set once a callback has had a priority for its microtasks to inherit.
	hasState bool
	// stateTask is the last task whose own callback had one.
	stateTask *engine.Task
}

// scheduled is a task of the scheduler's. It is a timer until its delay is over.
type scheduled struct {
	priority priority
	timer    *timer
	task     *task
}

func (l *loop) schedule(label string, p priority, delay time.Duration, body func()) *scheduled {
	s, origin := &scheduled{priority: p}, l.Here()
	post := func() {
		s.task = l.newTask(schedulerSource, label, origin, body)
		s.task.priority = s.priority
		l.postScheduled(s.task)
	}
	switch {
	case delay == 0:
		post()
	case l.profile.schedulerPostsTurns:
		s.timer = l.newOwnTimer(label, delay, post)
		l.setTimer(s.timer)
	default:
		s.timer = l.newOwnTimer(label, delay, body)
		s.timer.source, s.timer.priority = schedulerSource, p
		l.setTimer(s.timer)
	}
	return s
}

func (l *loop) postScheduled(t *task) {
	if !l.profile.schedulerPostsTurns {
		l.post(t, schedulerSource)
		return
	}
	l.markPosted(t)
	l.scheduler.waiting.add(t, schedulerSource)
	turn := &task{source: schedulerSource, trace: t.trace, body: l.giveSchedulerTurn, priority: userBlockingPriority}
	switch t.priority {
	case normalPriority:
		turn.priority = normalPriority
	case backgroundPriority, backgroundContinuationPriority:
		turn.priority = backgroundPriority
	default:
	}
	l.post(turn, schedulerSource)
}

// firstWaiting returns the task that the scheduler's next turn goes to, or nil.
func (s *scheduler) firstWaiting() *task {
	if len(s.waiting.lanes) == 0 {
		return nil
	}
	return s.waiting.lanes[0].tasks[0]
}

// nameSchedulerTurn lets the next turn stand for the task that would get it.
func (l *loop) nameSchedulerTurn() {
	if first := l.scheduler.firstWaiting(); first != nil {
		l.tasks.lane(schedulerSource).tasks[0].trace = first.trace
	}
}

func (l *loop) giveSchedulerTurn() {
	if first := l.scheduler.firstWaiting(); first != nil {
		l.scheduler.waiting.remove(first)
		first.body()
	}
}

func (l *loop) schedulerQueues() *tasks {
	if l.profile.schedulerPostsTurns {
		return &l.scheduler.waiting
	}
	return &l.tasks
}

func (l *loop) reprioritise(s *scheduled, p priority) {
	switch s.priority = p; {
	case s.task != nil:
		l.schedulerQueues().setPriority(s.task, p)
	case !l.profile.schedulerPostsTurns:
		l.setTimerPriority(s.timer, p)
	}
}

func (l *loop) unschedule(s *scheduled) {
	if s.task == nil {
		l.clearTimer(s.timer.id)
		return
	}
	l.schedulerQueues().remove(s.task)
	l.Drop(s.task.trace)
}

// setSchedulingState says what scheduler.yield inherits in the running callback and in its microtasks.
func (l *loop) setSchedulingState(state goja.Value) {
	l.scheduler.hasState, l.scheduler.stateTask = true, l.lastTask
	l.callLibrary("engine/runtime", "setContext", state)
}

// forgetSchedulingState begins a callback, since the engine's context would follow timers and listeners too.
func (l *loop) forgetSchedulingState() {
	if l.scheduler.hasState {
		l.callLibrary("engine/runtime", "setContext", goja.Undefined())
	}
}

// schedulerExports is "native/scheduler".
func (l *loop) schedulerExports() goja.Value {
	exports := l.Runtime().NewObject()
	must(exports.Set("schedule", func(label, rank string, delay int64, body goja.Value) *scheduled {
		return l.schedule(label, priorities[rank], longDelay(delay), func() { l.Call(body, nil) })
	}))
	must(exports.Set("setPriority", func(s *scheduled, rank string) { l.reprioritise(s, priorities[rank]) }))
	must(exports.Set("cancel", l.unschedule))
	must(exports.Set("setState", l.setSchedulingState))
	return exports
}
