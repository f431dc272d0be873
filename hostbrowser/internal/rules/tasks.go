package rules

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"evloop/engine"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/messaging"
	"evloop/hostbrowser/internal/scheduler"
	"evloop/hostbrowser/internal/timers"
)

// The labels of timers and of the scheduler's tasks hold their delay and their priority.
var (
	delayInLabel    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d+) ms\)?$`) })
	priorityInLabel = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\((user-blocking|user-visible|background)[,)]`) })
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
