// Package rules says why one step ran before another. It reads only the trace, and imports the features for their names.
package rules

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"evloop/engine"
	"evloop/hostbrowser/internal/input"
	"evloop/hostbrowser/internal/lazy"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/messaging"
	"evloop/hostbrowser/internal/render"
	"evloop/hostbrowser/internal/scheduler"
	"evloop/hostbrowser/internal/timers"
	"evloop/hostbrowser/internal/workers"
)

const microtaskQueue = "microtask"

// Phases lists the parts of the loop.
func Phases() []engine.Phase {
	return []engine.Phase{
		{Name: "task", Summary: "the oldest task of one source, such as a timer, a message or an event"},
		{Name: "render", Summary: "when a frame is due: requestAnimationFrame callbacks, observers and painting"},
		{Name: "idle", Summary: "when no task is ready: requestIdleCallback callbacks"},
	}
}

// Decide names the rule by which the first step of a contest ran before the second.
func Decide(given engine.Contest) engine.Rule {
	c := contest{given}
	switch first, second := c.First.Queue, c.Second.Queue; {
	case first == microtaskQueue:
		return c.microtaskFirst()
	case second == microtaskQueue:
		return c.checkpointPutOff()
	case c.First.Task == c.Second.Task:
		return c.withinTask()
	case second == input.Source:
		return c.beforeInput()
	case first == workers.Source || second == workers.Source:
		return c.aroundLaunch()
	case c.comesFromOutside(c.First) || c.comesFromOutside(c.Second):
		return c.aroundMessage()
	case first == loop.ScriptSource || second == loop.ScriptSource:
		return c.aroundScript()
	case c.First.Phase == render.Phase || c.Second.Phase == render.Phase:
		return c.aroundFrame()
	case first == scheduler.IdleSource || second == scheduler.IdleSource:
		return c.aroundIdlePeriod()
	case first == timers.Source && second == timers.Source:
		return c.betweenTimers()
	case first == scheduler.Source || second == scheduler.Source:
		return c.aroundScheduler()
	}
	return c.betweenTasks()
}

type contest struct{ engine.Contest }

// rule words a rule, in which {a} is the first step and {b} the second.
func (c contest) rule(name, format string, args ...any) engine.Rule {
	steps := strings.NewReplacer("{a}", "#"+strconv.Itoa(c.First.ID), "{b}", "#"+strconv.Itoa(c.Second.ID))
	return engine.Rule{Name: name, Text: steps.Replace(fmt.Sprintf(format, args...))}
}

// callbackBefore returns an agent's last step before one that is no microtask.
func (c contest) callbackBefore(step engine.Step) engine.Step {
	for id := step.ID - 1; id > 0; id-- {
		if before := c.Steps[id-1]; before.Queue != microtaskQueue && before.Agent == step.Agent {
			return before
		}
	}
	return engine.Step{}
}

func hearsError(step engine.Step) bool { return strings.HasPrefix(step.Label, "error listener") }

func reportsRejection(step engine.Step) bool {
	return strings.HasPrefix(step.Label, "unhandledrejection ") || strings.HasPrefix(step.Label, "rejectionhandled ")
}

func (c contest) microtaskFirst() engine.Rule {
	switch before := c.callbackBefore(c.First); {
	case before.Task == c.Second.Task:
		return c.rule("checkpoint-between-listeners", "The browser itself fires this event, so the stack is empty after each listener, and microtasks ({a}) run before the next one ({b}).")
	case before.Phase == render.Phase && c.Second.Phase == render.Phase:
		return c.rule("checkpoint-within-a-frame", "Microtasks ({a}) run after each single callback of a frame, before the next one ({b}).")
	case c.Second.Phase == render.Phase:
		return c.rule("microtasks-before-rendering", "The browser runs every microtask ({a}) before it renders a frame ({b}), however many are added meanwhile.")
	case reportsRejection(c.Second):
		return c.rule("rejections-are-tasks", "A rejection is reported in a task of its own ({b}), and so only after every microtask ({a}).")
	}
	return c.rule("microtasks-before-tasks", "As soon as a script or callback returns, the browser runs every microtask ({a}), before it takes another task ({b}).")
}

func (c contest) checkpointPutOff() engine.Rule {
	if hearsError(c.First) {
		return c.rule("error-before-microtasks", "An uncaught exception is reported to the error listeners ({a}) at once, before the microtasks that wait ({b}).")
	}
	return c.rule("no-checkpoint-yet", "Microtasks ({b}) wait for the next checkpoint, and the browser made none before it called {a}.")
}

func (c contest) withinTask() engine.Rule {
	if hearsError(c.Second) && !hearsError(c.First) {
		return c.rule("throw-ends-the-callback", "{a} runs up to its throw, and only then does the browser fire the error event ({b}).")
	}
	return c.rule("listeners-in-order", "One task calls both: an event goes down to its target and up again, and the listeners at each stop run in the order in which they were added: {a}, then {b}.")
}

func (c contest) beforeInput() engine.Rule {
	if c.First.Queue == input.Source {
		return c.rule("input-in-order", "No code queues the user's input. The user does one thing after another, and the page hears of them in that order: {a}, then {b}.")
	}
	return c.rule("input-came-later", "No code queues the user's input ({b}). It comes when the user acts, and its turn came after that of {a}.")
}

func (c contest) aroundScript() engine.Rule {
	switch c.First.Queue {
	case c.Second.Queue:
		return c.rule("scripts-in-order", "Scripts run in the order of the page, but deferred and module scripts wait for its end, and async ones run as they arrive: {a}, then {b}.")
	case loop.ScriptSource:
		return c.rule("script-was-ready", "The script {a} was ready to run, and the browser took it before {b}.")
	}
	return c.rule("tasks-run-between-scripts", "The browser runs other tasks ({a}) while it waits for a script ({b}) or for the parser to reach it.")
}

func (c contest) aroundFrame() engine.Rule {
	switch {
	case c.Second.Phase != render.Phase && c.Second.Queue == scheduler.IdleSource:
		return c.rule("frame-before-idle", "The frame ({a}) came before an idle period ({b}) began. Either may come first.")
	case c.Second.Phase != render.Phase && c.callbackBefore(c.First).Phase == render.Phase:
		return c.rule("no-task-inside-a-frame", "A frame runs all the callbacks that waited for it, {a} included, with no task ({b}) in between.")
	case c.Second.Phase != render.Phase:
		return c.rule("frame-came-first", "A frame ({a}) came at %s, before the turn of {b}. Frames follow the display, so the standard sets no order between a frame and a task.", inMilliseconds(c.First.Time))
	case c.First.Phase != render.Phase:
		return c.rule("frame-not-due-yet", "{b} waits for a frame, which the browser does not render after every task: the next one came at %s, and {a} was ready before that.", inMilliseconds(c.Second.Time))
	case isFrameCallback(c.First) && isFrameCallback(c.Second):
		return c.rule("frame-callbacks-in-order", "requestAnimationFrame callbacks run in the order in which they were requested, and one that is requested during a frame waits for the next: {a}, then {b}.")
	case isFrameCallback(c.Second):
		return c.rule("callback-waits-for-next-frame", "{b} was requested too late for the frame of {a}, and waits for the next one.")
	}
	return c.rule("steps-of-a-frame", "A frame runs its requestAnimationFrame callbacks, then resize observers, and then paints: {a} comes before {b} in that order.")
}

func isFrameCallback(step engine.Step) bool {
	return strings.HasPrefix(step.Label, "requestAnimationFrame")
}

func (c contest) aroundIdlePeriod() engine.Rule {
	switch {
	case c.First.Queue == c.Second.Queue:
		return c.rule("idle-callbacks-in-order", "Idle callbacks run in the order in which they were requested: {a}, then {b}.")
	case c.Second.Queue == scheduler.IdleSource:
		return c.rule("idle-comes-last", "An idle callback ({b}) runs only in an idle period, when no task is ready, and {a} was ready before the browser found one.")
	}
	return c.rule("idle-while-waiting", "{b} was not ready yet, so the browser had time for an idle callback ({a}).")
}

// senderOf names the agent that queued a step.
func (c contest) senderOf(step engine.Step) string {
	if step.QueuedBy == 0 {
		return step.Agent
	}
	return c.Steps[step.QueuedBy-1].Agent
}

func (c contest) comesFromOutside(step engine.Step) bool {
	return step.Queue == messaging.Source && c.senderOf(step) != step.Agent
}

func (c contest) aroundLaunch() engine.Rule {
	if c.Second.Queue != workers.Source {
		return c.rule("worker-script-arrived", "The worker's script had arrived ({a}) before {b} was ready.")
	}
	return c.rule("worker-starts-late", "A worker starts only once its script has arrived, in a task of its parent's ({b}), and {a} was ready before that.")
}

// aroundMessage decides between two tasks of one agent, of which at least one was sent by another.
func (c contest) aroundMessage() engine.Rule {
	first, second := c.senderOf(c.First), c.senderOf(c.Second)
	switch {
	case c.First.Queue == loop.ScriptSource:
		return c.rule("messages-wait-for-the-script", "A message from %s ({b}) waits until the script ({a}) has ended.", second)
	case !c.comesFromOutside(c.First):
		return c.rule("message-joins-the-queue", "A message from %s ({b}) is a task like any other, and {a} was ready before it joined the queue.", second)
	case !c.comesFromOutside(c.Second):
		return c.rule("message-came-first", "The message from %s ({a}) had joined the queue before {b} was ready.", first)
	case first != second:
		return c.rule("senders-side-by-side", "Nothing but time orders messages from different threads: that of %s ({a}) arrived before that of %s ({b}).", first, second)
	case c.First.Task < c.Second.Task:
		return c.rule("messages-in-order", "Both come from %s, which sent {a} before {b}. Messages to one target keep their order.", first)
	}
	return c.betweenTasks()
}

// The labels of timers and of the scheduler's tasks hold their delay and their priority.
var (
	delayInLabel    = lazy.Regexp(`(\d+) ms\)?$`)
	priorityInLabel = lazy.Regexp(`\((user-blocking|user-visible|background)[,)]`)
)

// delayOf is how long a timer waits, after any clamp.
func delayOf(step engine.Step) (delay time.Duration, known bool) {
	match := delayInLabel().FindStringSubmatch(step.Label)
	if match == nil {
		return 0, false
	}
	number, err := strconv.ParseInt(match[1], 10, 64)
	return timers.LongDelay(number), err == nil
}

func inMilliseconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d.Round(100*time.Microsecond))/float64(time.Millisecond), 'f', -1, 64) + " ms"
}

// setter returns the callback during or after which a timer was set.
func (c contest) setter(timer engine.Step) engine.Step {
	return c.callbackBefore(engine.Step{ID: timer.QueuedBy + 1, Agent: timer.Agent})
}

func (c contest) betweenTimers() engine.Rule {
	first, firstKnown := delayOf(c.First)
	second, secondKnown := delayOf(c.Second)
	firstDue, secondDue := inMilliseconds(c.FirstDue), inMilliseconds(c.SecondDue)
	bothKnown, setFirst, setter := firstKnown && secondKnown, c.First.Task < c.Second.Task, c.setter(c.Second)
	switch {
	case bothKnown && first == second && strings.HasPrefix(c.First.Label, "setInterval") && setter.Label == c.First.Label && setter.Place == c.First.Place:
		return c.rule("next-tick-counts-first", "Both wait %s, but browsers time an interval's next tick ({a}) from before its callback, which set {b}.", inMilliseconds(first))
	case bothKnown && first == second && setFirst:
		return c.rule("same-delay-in-order", "Timers of the same delay (%s) run in the order in which they were set: {a}, then {b}.", inMilliseconds(first))
	case c.FirstDue > c.SecondDue && firstKnown && first == 0:
		return c.rule("zero-delay-jumps-the-queue", "Chromium queues a timer with no delay ({a}) at once, and looks for other timers that are due ({b}, since %s) only between tasks.", secondDue)
	case c.FirstDue > c.SecondDue:
		return c.rule("timer-leeway", "Chromium may put a long timer off by a few milliseconds to save power, so {a} (due at %s) overtook {b} (due at %s).", firstDue, secondDue)
	case strings.Contains(c.Second.Label, "clamped") && !setFirst:
		return c.rule("nesting-clamp", "{b} is deep in a chain of timers, where a delay is at least 4 ms, so it fell due at %s, and {a} at %s.", secondDue, firstDue)
	case bothKnown && first > second:
		return c.rule("timers-by-due-time", "A delay counts from when the timer is set: {a} waits %s and {b} only %s, but {a} began earlier and fell due first (at %s against %s).", inMilliseconds(first), inMilliseconds(second), firstDue, secondDue)
	}
	return c.rule("timers-by-due-time", "Timers run as they fall due: {a} at %s, and {b} at %s.", firstDue, secondDue)
}

// priorityOf names a step's priority. Tasks of other sources count as the scheduler's default.
func priorityOf(step engine.Step) string {
	match := priorityInLabel().FindStringSubmatch(step.Label)
	switch {
	case match == nil || step.Queue != scheduler.Source:
		return "user-visible"
	case strings.HasPrefix(step.Label, "scheduler.yield"):
		return match[1] + " continuation"
	}
	return match[1]
}

func (c contest) aroundScheduler() engine.Rule {
	first, second := priorityOf(c.First), priorityOf(c.Second)
	delay, _ := delayOf(c.Second)
	switch {
	case c.SecondDue > c.First.Time || delay > 0 && c.SecondDue == 0 && c.Second.Queue == scheduler.Source:
		return c.rule("delay-not-over", "{b} was still waiting out its delay when the turn of {a} came.")
	case first == second+" continuation":
		return c.rule("yield-goes-first", "What goes on after scheduler.yield ({a}) runs ahead of the tasks of its priority ({b}).")
	case loop.Priorities[first] > loop.Priorities[second] && c.First.Queue == c.Second.Queue:
		return c.rule("higher-priority-first", "The scheduler takes its most urgent task first, whichever was posted first: {a} is %s, and {b} is %s.", first, second)
	case loop.Priorities[first] > loop.Priorities[second]:
		return c.rule("higher-priority-first", "Browsers rank other tasks with the scheduler's user-visible ones, which puts {a} (%s) before {b} (%s). The standard does not demand that.", first, second)
	case c.First.Queue != c.Second.Queue:
		return c.betweenTasks()
	case first == second && c.First.Task < c.Second.Task:
		return c.rule("same-priority-in-order", "The scheduler runs tasks of one priority in the order in which they were posted: {a}, then {b}.")
	}
	return c.rule("priority-changed", "The scheduler goes by a task's present priority, and setPriority had put {a} ahead of {b}.")
}

// betweenTasks decides between two tasks that have no priority, and are not both timers.
func (c contest) betweenTasks() engine.Rule {
	const isFree = "The standard leaves the choice between task sources to the browser"
	switch queuedFirst := c.First.Task < c.Second.Task; {
	case c.SecondDue > c.First.Time:
		return c.rule("timer-not-due-yet", "The timer {b} was not due yet (it fell due at %s) when the browser took {a}.", inMilliseconds(c.SecondDue))
	case c.First.Queue == c.Second.Queue && queuedFirst:
		return c.rule("source-in-order", "A task queue is first in, first out, and {a} reached the %s queue before {b}.", c.First.Queue)
	case c.First.Queue == messaging.Source && c.Second.Queue == messaging.Source:
		return c.rule("messages-of-other-targets", "Only messages to one target keep their order. {b} was sent first, but had not joined a task queue when {a} did: a port hands over one message at a time, and others may be held up on their way.")
	case reportsRejection(c.Second) && c.First.Queue != c.Second.Queue:
		return c.rule("rejections-are-queued-late", "The task that reports a rejection ({b}) is queued only once the running code and its microtasks have ended, so it is behind {a}. %s.", isFree)
	case queuedFirst && c.First.Queue != c.Second.Queue:
		return c.rule("oldest-task-first", "{a} (%s) was queued before {b} (%s), and browsers tend to take the oldest task. %s.", c.First.Queue, c.Second.Queue, isFree)
	case c.Second.Queue == timers.Source:
		return c.rule("timer-joins-late", "A timer ({b}) becomes a task only once the browser has noticed that it is due, and {a} was taken before that task. %s.", isFree)
	}
	return c.rule("not-ready-yet", "{b} was asked for first, but {a} was ready sooner or was preferred. %s.", isFree)
}
