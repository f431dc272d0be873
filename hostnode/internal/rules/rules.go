// Package rules puts into words why Node ran one step before another. It only reads the trace.
package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"evloop/engine"
	"evloop/hostnode/internal/profile"
)

// Phases lists those of a turn. Newer versions of libuv end a turn with timers, but they also run them once
// before the first, so the cycle is the same.
func Phases() []engine.Phase {
	return []engine.Phase{
		{Name: "timers", Summary: "setTimeout and setInterval callbacks that are due"},
		{Name: "pending", Summary: "I/O callbacks that the last turn put off"},
		{Name: "idle/prepare", Summary: "Node's own bookkeeping; no code of a snippet's"},
		{Name: "poll", Summary: "I/O callbacks; the loop waits here when it has nothing to do"},
		{Name: "check", Summary: "setImmediate callbacks that were queued before the phase began"},
		{Name: "close", Summary: "the close callbacks of handles, newest first"},
	}
}

// Decide returns the rule that settles a contest, or none.
func Decide(given engine.Contest, version *profile.Profile, entryIsModule bool) engine.Rule {
	c := contest{given, version, entryIsModule}
	switch first, second := c.First.Queue, c.Second.Queue; {
	case second == "script":
		return c.calledLater()
	case first == "script":
		return c.calledAtOnce()
	case isDrained(c.First) || isDrained(c.Second):
		return c.aroundDrain()
	case first == "timer" && second == "timer":
		return c.betweenTimers()
	default:
		return c.betweenPhases()
	}
}

type contest struct {
	engine.Contest
	profile       *profile.Profile
	entryIsModule bool
}

// rule words a rule, in which {a} is the first step and {b} the second.
func (c contest) rule(name, format string, args ...any) engine.Rule {
	steps := strings.NewReplacer("{a}", "#"+strconv.Itoa(c.First.ID), "{b}", "#"+strconv.Itoa(c.Second.ID))
	return engine.Rule{Name: name, Text: steps.Replace(fmt.Sprintf(format, args...))}
}

func (c contest) step(id int) engine.Step {
	if id < 1 {
		return engine.Step{}
	}
	return c.Steps[id-1]
}

func (c contest) cause(step engine.Step) engine.Step { return c.step(step.QueuedBy) }

func isDrained(step engine.Step) bool { return step.Queue == "nextTick" || step.Queue == "microtask" }

func emits(step engine.Step, event string) bool { return step.Label == "process emits '"+event+"'" }

func reportsRejection(step engine.Step) bool {
	return step.Queue == "script" && (emits(step, "unhandledRejection") || emits(step, "rejectionHandled") ||
		strings.HasSuffix(step.Label, "unhandled rejection"))
}

func handlesThrow(step engine.Step) bool {
	return step.Queue == "script" && (emits(step, "uncaughtException") || emits(step, "uncaughtExceptionMonitor") ||
		strings.HasPrefix(step.Label, "uncaught exception"))
}

func isFile(step engine.Step) bool {
	return step.Queue == "script" && step.Phase != "exit" && !reportsRejection(step) && !handlesThrow(step)
}

// calledLater explains why Node did not call the second step sooner.
func (c contest) calledLater() engine.Rule {
	between := slices.DeleteFunc(slices.Clone(c.Steps[c.First.ID:c.Second.ID-1]), func(s engine.Step) bool { return s.Agent != c.First.Agent })
	sameDrain := !slices.ContainsFunc(between, func(s engine.Step) bool { return !isDrained(s) && s.Queue != "script" })
	switch {
	case emits(c.Second, "exit"):
		return c.rule("exit-comes-last", "Node emits 'exit' ({b}) only as the process ends, and {a} got to run before that.")
	case emits(c.Second, "beforeExit"):
		return c.rule("before-exit-waits-for-the-loop", "Node emits 'beforeExit' ({b}) only when the loop has run out of work, and {a} came before that.")
	case reportsRejection(c.Second) && sameDrain && reportsRejection(c.First):
		return c.rule("rejections-in-order", "Node reports rejections one by one, late handlers first and then in the order of rejection: {a}, then {b}.")
	case reportsRejection(c.Second) && sameDrain:
		return c.rule("rejections-after-the-drain", "Node reports on rejections ({b}) only when the running code has ended and no tick or microtask is left.")
	case handlesThrow(c.Second) && len(between) == 0 && emits(c.First, "uncaughtExceptionMonitor"):
		return c.rule("monitor-before-handler", "Node tells 'uncaughtExceptionMonitor' ({a}) of an exception before the code that handles it ({b}).")
	case handlesThrow(c.Second) && len(between) == 0:
		return c.rule("throw-ends-the-callback", "{a} runs up to its throw, and only then does Node hand the exception to {b}.")
	case isFile(c.Second) && isFile(c.First):
		return c.rule("preludes-first", "Preludes run in the order given, and before the entry: {a}, then {b}.")
	}
	return engine.Rule{}
}

// calledAtOnce explains why the first step waited in no queue.
func (c contest) calledAtOnce() engine.Rule {
	switch {
	case handlesThrow(c.First):
		return c.rule("handler-runs-at-once", "Node hands an uncaught exception to its listeners ({a}) at once, ahead of whatever waits, such as {b}.")
	case reportsRejection(c.First) && isDrained(c.Second):
		return c.rule("rejections-as-a-batch", "Node reports a whole batch of rejections ({a}) before it goes back to ticks and microtasks ({b}).")
	case reportsRejection(c.First):
		return c.rule("rejections-before-the-loop", "Node reports on rejections ({a}) as soon as ticks and microtasks run out, before the loop's next callback ({b}).")
	case emits(c.First, "beforeExit"):
		return c.rule("unreferenced-work", "{b} did not keep the loop alive, so the loop stopped and Node emitted 'beforeExit' ({a}).")
	case emits(c.First, "exit"):
		return c.rule("exit-runs-at-once", "Node emits 'exit' ({a}) as soon as the process is to end, ahead of whatever waits, such as {b}.")
	}
	return c.rule("script-first", "Node runs a file ({a}) as soon as it has loaded it, ahead of whatever waits, such as {b}.")
}

// aroundDrain decides where at least one of the steps is a tick or a microtask.
func (c contest) aroundDrain() engine.Rule {
	switch first, second := c.First.Queue, c.Second.Queue; {
	case first == second:
		return c.rule("ticks-in-order", "The nextTick queue is first in, first out, and {a} joined it before {b}.")
	case first == "nextTick" && second == "microtask" && c.cause(c.First).Queue == "nextTick":
		return c.rule("ticks-drain-fully", "Node empties the nextTick queue before it turns to microtasks ({b}), and that takes in a tick that another tick adds ({a}).")
	case first == "nextTick" && second == "microtask":
		return c.rule("ticks-before-microtasks", "Node empties the nextTick queue ({a}) before the microtask queue ({b}), whichever was filled first.")
	case second == "nextTick" && first == "microtask" && c.entryIsModule && isFile(c.cause(c.Second)):
		return c.rule("module-runs-in-a-microtask", "Node runs an ES module from inside a microtask, so the microtask queue ({a}) is emptied before the nextTick queue ({b}) gets its turn.")
	case second == "nextTick" && first == "microtask":
		return c.rule("microtasks-drain-fully", "The tick {b} was queued while microtasks were running, and Node empties that queue, {a} included, before it goes back to ticks.")
	case isDrained(c.First):
		return c.drainBeforeCallback()
	}
	return c.drainPutOff()
}

func (c contest) drainBeforeCallback() engine.Rule {
	inBatch := c.First.Phase == c.Second.Phase && (c.Second.Queue == "timer" || c.Second.Queue == "immediate")
	switch {
	case c.First.Phase == "main":
		return c.rule("drain-before-the-loop", "After the script, Node runs every tick and microtask ({a}) before the event loop starts, and {b} needs the loop's %s phase.", c.Second.Phase)
	case inBatch && c.profile.HandlePerTimerList:
		return c.rule("drain-after-each-batch", "Node %d runs ticks and microtasks ({a}) after each batch of %ss, and {b} belongs to a later batch.", c.profile.Major, c.Second.Queue)
	case inBatch:
		return c.rule("drain-after-each-callback", "Node runs every tick and microtask ({a}) after each single %s, before the next one ({b}).", c.Second.Queue)
	}
	return c.rule("drain-after-each-callback", "Node runs every tick and microtask ({a}) before the loop goes on to another callback ({b}).")
}

// drainPutOff explains a callback of the loop that overtook a tick or a microtask.
func (c contest) drainPutOff() engine.Rule {
	batched := c.profile.HandlePerTimerList && c.cause(c.Second).Phase == c.First.Phase && !handlesThrow(c.step(c.First.ID-1))
	switch {
	case batched && c.First.Queue == "timer":
		return c.rule("no-drain-inside-a-batch", "Node %d runs all due timers of one delay as a batch, {a} included, and ticks and microtasks ({b}) only after it.", c.profile.Major)
	case batched && c.First.Queue == "immediate":
		return c.rule("no-drain-inside-a-batch", "Node %d runs all waiting immediates as a batch, {a} included, and ticks and microtasks ({b}) only after it.", c.profile.Major)
	}
	return c.rule("throw-skips-the-drain", "After an uncaught exception that a listener handled, the ticks and microtasks that are left ({b}) wait until the next callback ({a}) has run.")
}

// numberOf reads the amount with which the label of a timer or a pool operation ends, or 0.
func numberOf(unit string, step engine.Step) float64 {
	rest, ok := strings.CutSuffix(strings.TrimSuffix(step.Label, ")"), " "+unit)
	number, err := strconv.ParseFloat(rest[strings.LastIndexAny(rest, " (")+1:], 64)
	if !ok || err != nil {
		return 0
	}
	return number
}

func (c contest) delay(step engine.Step) time.Duration {
	return c.profile.ListDelay(numberOf("ms", step))
}
func requests(step engine.Step) int { return max(1, int(numberOf("pool requests", step))) }

func inMilliseconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d.Round(100*time.Microsecond))/float64(time.Millisecond), 'f', -1, 64) + " ms"
}
