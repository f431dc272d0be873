package hostnode

import (
	"strings"

	"evloop/engine"
)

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
