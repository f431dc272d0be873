package rules

import (
	"strings"
	"time"

	"evloop/engine"
)

func (c contest) betweenTimers() engine.Rule {
	first, second := c.delay(c.First), c.delay(c.Second)
	firstDelay, secondDelay := inMilliseconds(first), inMilliseconds(second)
	firstDue, secondDue := inMilliseconds(c.FirstDue), inMilliseconds(c.SecondDue)
	switch {
	case isAsyncWait(c.First) || isAsyncWait(c.Second):
		return c.rule("time-out-has-its-own-timer", "The time-out of Atomics.waitAsync starts in the next poll phase, and runs before or after all of Node's timers that are due with it; the loop came to {a} (due at %s) before {b} (due at %s).", firstDue, secondDue)
	case strings.Contains(c.First.Label+c.Second.Label, " (takes ") && c.FirstDue <= c.SecondDue:
		return c.rule("timers-by-due-time", "A timer that stands for a latency runs as it falls due: in this run {a} (a delay of %s) did at %s, and {b} (%s) at %s.", firstDelay, firstDue, secondDelay, secondDue)
	case first == second && c.First.Task < c.Second.Task:
		text := "Timers of the same delay (%s) share a list and run in the order in which they were set: {a}, then {b}"
		if strings.Contains(c.First.Label+c.Second.Label, "setInterval") {
			text += "; an interval is set anew after each of its callbacks"
		} else if c.First.Label != c.Second.Label && first == time.Millisecond {
			text += "; Node makes any delay below 1 ms into 1 ms"
		}
		return c.rule("same-delay-in-order", text+".", firstDelay)
	case c.FirstDue < c.SecondDue && first > second:
		text := "A delay counts from when the timer is set: {a} waits %s but was set %s before {b}, which waits %s, so it fell due first (at %s against %s)."
		if c.First.QueuedBy == c.Second.QueuedBy {
			text += " The code between the two calls took that long to run; a first console.log alone takes several milliseconds."
		}
		return c.rule("timers-by-due-time", text, firstDelay, inMilliseconds(c.SecondDue-second-c.FirstDue+first), secondDelay, firstDue, secondDue)
	case c.FirstDue < c.SecondDue:
		return c.rule("timers-by-due-time", "Timers run as they fall due: {a} (a delay of %s) at %s, and {b} (%s) at %s.", firstDelay, firstDue, secondDelay, secondDue)
	case c.continuesList():
		return c.rule("list-runs-as-a-batch", "Node keeps a list of timers for each delay, and runs all that are due in one before the next: {a} was in the %s list, which had begun, so {b} (%s) had to wait though it fell due no later.", firstDelay, secondDelay)
	case c.FirstDue == c.SecondDue:
		return c.rule("tie-between-lists", "{a} and {b} fell due in the same millisecond (at %s); Node keeps a list of timers for each delay, and the %s list of {a} was in line first.", firstDue, firstDelay)
	}
	return c.rule("lists-by-expiry", "Node orders its lists of timers, one for each delay, by the expiry that it last noted for each, which clearing or refreshing a timer leaves as it was; that put the %s list of {a} first, though {b} fell due earlier.", firstDelay)
}

// continuesList reports whether the loop's callback before the first step was a timer of the same list,
// at a time when the first step was already due.
func (c contest) continuesList() bool {
	for id := c.First.ID - 1; id > 0; id-- {
		if before := c.step(id); before.Agent == c.First.Agent && !isDrained(before) && before.Queue != "script" {
			return before.Queue == "timer" && c.delay(before) == c.delay(c.First) && c.FirstDue <= before.Time
		}
	}
	return false
}

// betweenPhases decides between two callbacks of the loop that are not both timers.
func (c contest) betweenPhases() engine.Rule {
	switch c.First.Queue + " " + c.Second.Queue {
	case "immediate immediate":
		return c.rule("immediates-in-order", "Immediates run in the order in which they were queued: {a}, then {b}.")
	case "timer immediate":
		return c.timerBeforeImmediate()
	case "immediate timer":
		return c.immediateBeforeTimer()
	case "io immediate":
		return c.rule("poll-before-check", "The result for {a} was in when the loop polled, and the poll phase runs all such callbacks before the check phase runs immediates ({b}).")
	case "immediate io":
		return c.rule("result-not-in-yet", "The check phase ({a}) does not wait for I/O, and the result for {b} was not in when the loop last polled%s.", turnsOf(c.Second))
	case "timer io":
		return c.rule("timer-before-result", "The timer {a} fell due (at %s) before a poll phase found the result for {b}%s.", inMilliseconds(c.FirstDue), turnsOf(c.Second))
	case "io timer":
		return c.rule("result-before-timer", "The poll phase found the result for {a} (at %s) before a timers phase found {b} due (it fell due at %s).", inMilliseconds(c.First.Time), inMilliseconds(c.SecondDue))
	case "io io":
		if isSignal(c.First) || isSignal(c.Second) {
			return c.aroundSignal()
		}
		if isFromNetwork(c.First) || isFromNetwork(c.Second) {
			return c.rule("arrival-order", "I/O callbacks run in the order in which their results arrive, not that of the calls, and that for {a} came before that for {b}.")
		}
		if requests(c.First) < requests(c.Second) {
			return c.rule("pool-order", "I/O callbacks run in the order in which their work ends, and that of {a} ended before that of {b}%s.", turnsOf(c.Second))
		}
		return c.rule("pool-order", "I/O callbacks run in the order in which their work ends, not that of the calls, and the thread pool was done with {a} before {b}.")
	}
	if c.First.Queue == "close" || c.Second.Queue == "close" {
		return c.aroundClose()
	}
	if rule := c.aroundMessage(); rule.Name != "" {
		return rule
	}
	if c.First.Phase != c.Second.Phase {
		return c.rule("phase-order", "The loop came to a %s phase with {a} ready before it came to a %s phase with {b} ready.", c.First.Phase, c.Second.Phase)
	}
	return engine.Rule{}
}

func isFromNetwork(step engine.Step) bool {
	return strings.HasPrefix(step.Label, "response to ") || strings.HasPrefix(step.Label, "body for ")
}

// turnsOf is a clause on why the second step takes long, if it is a chain of requests.
func turnsOf(step engine.Step) string {
	if requests(step) == 1 {
		return ""
	}
	return "; each of the pool requests of {b} takes a turn of the loop"
}

func (c contest) timerBeforeImmediate() engine.Rule {
	due := inMilliseconds(c.FirstDue)
	switch c.cause(c.Second).Phase {
	case "main":
		return c.rule("timer-was-due", "The timer {a} was already due (since %s) when the loop began, and the timers phase comes before the check phase, where immediates ({b}) run.", due)
	case "timers":
		return c.rule("timers-phase-runs-all-due", "The timers phase runs every timer that is due, {a} included, before the loop moves on to the check phase ({b}).")
	case "check":
		return c.rule("immediate-waits-a-turn", "An immediate that is queued in the check phase ({b}) waits for the next turn, and the timer {a} was due (since %s) at the timers phase in between.", due)
	}
	return c.rule("timer-was-due", "The timer {a} was due (since %s) at a timers phase that came before the next check phase, where immediates ({b}) run.", due)
}

func (c contest) immediateBeforeTimer() engine.Rule {
	queued, set, due := c.cause(c.First), c.cause(c.Second), inMilliseconds(c.SecondDue)
	switch {
	case queued.Phase == "poll":
		return c.rule("check-follows-poll", "The check phase follows the poll phase, so an immediate that is queued there ({a}) runs before the loop gets back to timers ({b}).")
	case queued.Phase == "timers":
		return c.rule("check-before-next-timers", "The timer {b} was not due when the timers phase that queued the immediate {a} read the clock, and the check phase comes before the next timers phase.")
	case queued.Phase != "check" && set.ID > queued.ID && (set.Phase == "check" || set.Phase == "poll"):
		return c.rule("check-before-next-timers", "The timer {b} was set in the %s phase, and the loop runs the waiting immediates ({a}) before it gets back to timers.", set.Phase)
	case queued.Phase == "main" && set.Phase == "main":
		return c.rule("timer-not-due-yet", "The timer {b} was not due yet when the loop began (it fell due at %s), so the loop went on to the check phase, where immediates ({a}) run.", due)
	}
	return c.rule("timer-not-due-yet", "The timer {b} was not due yet at the last timers phase (it fell due at %s), so the loop went on to the check phase, where immediates ({a}) run.", due)
}

func isAsyncWait(step engine.Step) bool { return strings.HasPrefix(step.Label, "Atomics.waitAsync ") }

func isWorkersOutput(step engine.Step) bool { return strings.HasPrefix(step.Label, "print worker ") }

// aroundMessage decides between two callbacks of one thread's loop, of which at least one is a message.
func (c contest) aroundMessage() engine.Rule {
	switch c.First.Queue + " " + c.Second.Queue {
	case "message message":
		return c.betweenMessages()
	case "message immediate":
		return c.rule("poll-before-check", "The message {a} had arrived when the loop polled, and the poll phase delivers messages before the check phase runs immediates ({b}).")
	case "immediate message":
		return c.rule("message-not-in-yet", "The check phase ({a}) does not wait for messages, and {b} had not arrived when the loop last looked for it, in the poll phase.")
	case "timer message":
		return c.rule("timer-before-message", "The timer {a} fell due (at %s) before a poll phase found the message {b}.", inMilliseconds(c.FirstDue))
	case "message timer":
		return c.rule("message-before-timer", "The loop found the message {a} (at %s) before a timers phase found {b} due (it fell due at %s).", inMilliseconds(c.First.Time), inMilliseconds(c.SecondDue))
	case "io message", "message io":
		if isSignal(c.First) || isSignal(c.Second) {
			return c.aroundSignal()
		}
		return c.rule("poll-takes-what-is-in", "The poll phase takes what has arrived, the thread pool's results ahead of ports' messages, and it came to {a} before {b}.")
	}
	return engine.Rule{}
}

func isSignal(step engine.Step) bool { return strings.HasPrefix(step.Label, "process emits 'SIG") }

// aroundSignal decides between two callbacks of the poll phase, of which at least one is for a signal.
func (c contest) aroundSignal() engine.Rule {
	return c.rule("signals-come-last", "A poll phase runs the listeners of signals after all else that it found, in the order of arrival, and the loop came to {a} before {b}.")
}

func (c contest) betweenMessages() engine.Rule {
	first, second := c.cause(c.First), c.cause(c.Second)
	oneSender := first.Agent == second.Agent
	oneListener := c.First.Label == c.Second.Label && c.First.Place == c.Second.Place
	switch {
	case isAsyncWait(c.First) || isAsyncWait(c.Second):
		return c.rule("notifications-before-ports", "The poll phase settles the notified calls of Atomics.waitAsync before it visits ports, and a later notification waits a turn; it came to {a} before {b}.")
	case strings.HasSuffix(c.First.Label, " is online") && strings.HasPrefix(c.First.Label, second.Agent+" "):
		return c.rule("online-comes-first", "A worker says that it is online ({a}) before it runs any code, so before it can cause {b}.")
	case oneSender && c.Second.Label == first.Agent+" emits 'exit'" && strings.HasPrefix(first.Agent, "worker "):
		return c.rule("exit-follows-messages", "Node delivers all that a worker has sent ({a}) before it emits that worker's 'exit' ({b}).")
	case oneSender && isWorkersOutput(c.First) != isWorkersOutput(c.Second):
		return c.rule("output-has-its-own-port", "A worker's output travels to its parent as a message on a port of its own, so nothing ties it to the order of the worker's other messages; the parent came to {a} before {b}.")
	case !oneSender:
		return c.rule("senders-are-independent", "{a} came from %s and {b} from %s. Nothing orders what different threads send, and the loop came to {a} first.", first.Agent, second.Agent)
	case oneListener && c.First.Task < c.Second.Task:
		return c.rule("messages-in-order", "A port delivers its messages in the order in which they were sent, and {a} was sent before {b}.")
	case first.Agent == c.First.Agent && !strings.HasPrefix(first.Agent, "process "):
		return c.rule("ports-take-turns", "The poll phase visits ports one by one, oldest first, and empties each, whatever the order of sending; it came to the port of {a} before that of {b}.")
	}
	return c.rule("channels-take-turns", "Only messages on one channel keep their order. The poll phase takes from each channel what has arrived, and it came to {a} before {b}.")
}

// aroundClose decides where a step is a close callback, and the other is no tick or microtask.
func (c contest) aroundClose() engine.Rule {
	switch {
	case c.First.Queue == "close" && c.Second.Queue == "close" && c.First.Task > c.Second.Task:
		return c.rule("close-newest-first", "The close phase runs its callbacks newest first, and the handle of {a} began to close after that of {b}.")
	case c.First.Queue == "close" && c.Second.Queue == "close":
		return c.rule("close-in-a-later-turn", "The handle of {b} began to close too late for the close phase of {a}; a port whose other end closes hears of that only in the next poll phase.")
	case c.First.Queue == "close":
		return c.rule("close-ends-the-turn", "The close phase ({a}) ends a turn of the loop, and {b} had to wait for the %s phase of a later one.", c.Second.Phase)
	}
	return c.rule("close-comes-last", "A close callback ({b}) waits for the close phase, which ends a turn of the loop and so follows the %s phase ({a}).", c.First.Phase)
}
