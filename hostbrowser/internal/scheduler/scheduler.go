// Package scheduler has the APIs whose callbacks carry a priority: scheduler.postTask and scheduler.yield,
// requestIdleCallback, and queueMicrotask, whose callback may inherit one.
package scheduler

import (
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
	"evloop/hostbrowser/internal/timers"
)

// Source is the task source of scheduler.postTask and scheduler.yield.
const Source = "posted-task"

// Scheduler is https://wicg.github.io/scheduling-apis/
type Scheduler struct {
	agent   *engine.Agent
	loop    *loop.Loop
	timers  *timers.Timers
	profile *profile.Scheduling

	// waiting holds the tasks in a browser that posts only a turn for each, which goes to the first of these.
	waiting loop.Queues
	// stateTask is the last task whose own callback had a priority for its microtasks to inherit, or nil.
	stateTask *engine.Task
}

// scheduled is a task of the scheduler's. It is a timer until its delay is over.
type scheduled struct {
	priority loop.Priority
	timerID  int
	task     *loop.Task
}

// New registers a scheduler with a loop and its timers.
func New(agent *engine.Agent, l *loop.Loop, ts *timers.Timers, p *profile.Scheduling) *Scheduler {
	s := &Scheduler{agent: agent, loop: l, timers: ts, profile: p}
	l.Hooks.BeforeChoice.Add(s.nameTurn)
	l.Hooks.BeforeCallback.Add(s.forgetState)
	ts.HasUrgentRival = func() bool {
		first := s.waiting.First(Source)
		return first != nil && first.Priority >= loop.NormalPriority
	}
	return s
}

func (s *Scheduler) schedule(label, priority string, milliseconds int64, callback goja.Value) *scheduled {
	item, origin, delay := &scheduled{priority: loop.Priorities[priority]}, s.agent.Here(), timers.LongDelay(milliseconds)
	body := func() { s.agent.Call(callback, nil) }
	post := func() {
		s.agent.Footprint.TouchAll()
		item.task = s.loop.NewTask(Source, label, origin, body)
		item.task.Priority = item.priority
		s.post(item.task)
	}
	switch {
	case delay == 0:
		post()
	case s.profile.SchedulerPostsTurns:
		item.timerID = s.timers.SetOwn(label, delay, post)
	default:
		item.timerID = s.timers.SetOwnOn(Source, item.priority, label, delay, body)
	}
	return item
}

func (s *Scheduler) post(t *loop.Task) {
	if !s.profile.SchedulerPostsTurns {
		s.loop.Post(t, Source)
		return
	}
	s.loop.MarkPosted(t)
	s.waiting.Add(t, Source)
	turn := &loop.Task{Source: Source, Trace: t.Trace, Body: s.giveTurn, Priority: loop.UserBlockingPriority}
	switch t.Priority {
	case loop.NormalPriority:
		turn.Priority = loop.NormalPriority
	case loop.BackgroundPriority, loop.BackgroundContinuationPriority:
		turn.Priority = loop.BackgroundPriority
	}
	s.loop.Post(turn, Source)
}

// nameTurn lets the next turn stand for the task that would get it.
func (s *Scheduler) nameTurn([]*loop.Task) {
	if first := s.waiting.First(Source); first != nil {
		s.loop.Queues.First(Source).Trace = first.Trace
	}
}

func (s *Scheduler) giveTurn() {
	if first := s.waiting.First(Source); first != nil {
		s.waiting.Remove(first)
		first.Body()
	}
}

func (s *Scheduler) queues() *loop.Queues {
	if s.profile.SchedulerPostsTurns {
		return &s.waiting
	}
	return &s.loop.Queues
}

func (s *Scheduler) setPriority(item *scheduled, priority string) {
	switch item.priority = loop.Priorities[priority]; {
	case s.loop.IsLoose():
		s.agent.Loose.GiveUpProof("a task's priority changes")
	case item.task != nil:
		s.queues().SetPriority(item.task, item.priority)
	case !s.profile.SchedulerPostsTurns:
		s.timers.SetPriority(item.timerID, item.priority)
	}
}

func (s *Scheduler) cancel(item *scheduled) {
	if item.task == nil {
		s.timers.Clear(item.timerID)
		return
	}
	s.queues().Remove(item.task)
	s.agent.Drop(item.task.Trace)
}

// setState says what scheduler.yield inherits in the running callback and in its microtasks.
func (s *Scheduler) setState(state goja.Value) {
	s.stateTask = s.loop.Turn.Task
	web.CallExport(s.agent, "engine/runtime", "setContext", state)
}

// forgetState begins a callback, since the engine's context would follow timers and listeners too.
func (s *Scheduler) forgetState() {
	if s.stateTask != nil {
		web.CallExport(s.agent, "engine/runtime", "setContext", goja.Undefined())
	}
}

// QueueMicrotask is the global function of that name.
func (s *Scheduler) QueueMicrotask(function goja.Value) {
	s.agent.QueueMicrotask(engine.Callback("queueMicrotask", function), s.agent.Here(), func() {
		if s.profile.OnlyPromisesCarryPriority && s.stateTask != s.loop.Turn.Task {
			if s.stateTask != nil && s.loop.Turn.IsSequel {
				s.agent.Loose.GiveUpProof("a microtask may inherit a priority")
			}
			s.forgetState()
		}
		s.agent.Call(function, nil)
	})
}

// Exports is "native/scheduler".
func (s *Scheduler) Exports() web.Native {
	return web.Native{"schedule": s.schedule, "setPriority": s.setPriority, "cancel": s.cancel, "setState": s.setState}
}

// IdleSource is the task source of idle callbacks.
const IdleSource = "idle"

const longestIdlePeriod = 50 * time.Millisecond

// Idle holds the idle callbacks: https://w3c.github.io/requestidlecallback/
type Idle struct {
	scheduler *Scheduler
	nextFrame func() *loop.Task

	byID map[int]*idleCallback
	ids  int
	// period is when the next idle period can begin, if isExpected.
	period     engine.Instant
	isExpected bool
	// running is the task of the last callback that had an idle period.
	running *engine.Task
}

type idleCallback struct {
	task *loop.Task
	// timeout is the id of its timer, or 0.
	timeout int
}

// NewIdle takes a function that returns the frame that ends an idle period, or nil.
func NewIdle(s *Scheduler, nextFrame func() *loop.Task) *Idle {
	return &Idle{scheduler: s, nextFrame: nextFrame, byID: map[int]*idleCallback{}}
}

// Request is requestIdleCallback. A negative timeout is none.
func (i *Idle) Request(function goja.Value, timeout time.Duration) int {
	s, agent := i.scheduler, i.scheduler.agent
	if agent.Loose.IsLoose() && !agent.Values.IgnoresArguments(function) {
		agent.Loose.GiveUpProof("an idle callback takes its deadline")
	}
	call := func(left time.Duration) {
		s.setState(agent.Runtime().ToValue("background"))
		agent.Call(function, nil, web.CallExport(agent, "internal/idle-deadline", "create", agent.Runtime().ToValue(left.Seconds()*1000)))
	}
	i.ids++
	id, label, request := i.ids, engine.Callback("requestIdleCallback", function), &idleCallback{}
	i.byID[id] = request
	request.task = s.loop.NewTask(IdleSource, label, agent.Here(), func() {
		i.isExpected, i.running = false, s.loop.Turn.Task
		i.forget(id)
		s.loop.Step(func() { call(i.timeLeft(agent)) })
	})
	request.task.Priority, request.task.Phase = loop.IdlePriority, "idle"
	if !i.isExpected {
		cost := profile.IdleCost
		cost.Typical = max(cost.Typical, profile.FirstIdleTime-agent.Now().Elapsed())
		if frame := i.nextFrame(); frame != nil && i.running == s.loop.Turn.Task { // The frame ends the period that is running.
			cost.Typical = min(cost.Typical+max(frame.Ready.Elapsed()-agent.Now().Elapsed(), 0), cost.Max)
		}
		i.period, i.isExpected = agent.After(agent.Now(), cost), true
	}
	s.loop.Expect(request.task, IdleSource, i.period)
	if timeout > 0 || timeout == 0 && s.profile.ZeroIdleTimeoutCounts {
		request.timeout = s.timers.SetOwn(label+" times out", timeout, func() {
			agent.Footprint.TouchAll()
			i.Cancel(id)
			s.loop.Step(func() { call(0) })
		})
	}
	return id
}

// timeLeft is a clock reading of the snippet's, and decides nothing.
func (i *Idle) timeLeft(clock engine.Clock) time.Duration {
	if frame := i.nextFrame(); frame != nil {
		return min(max(frame.Ready.Elapsed()-clock.Now().Elapsed(), time.Millisecond), profile.FramePeriod)
	}
	return longestIdlePeriod
}

// Cancel is cancelIdleCallback.
func (i *Idle) Cancel(id int) {
	if request := i.byID[id]; request != nil {
		i.scheduler.loop.Cancel(request.task)
		i.forget(id)
	}
}

func (i *Idle) forget(id int) {
	i.scheduler.timers.Clear(i.byID[id].timeout)
	delete(i.byID, id)
}
