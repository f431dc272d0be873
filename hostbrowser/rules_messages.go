package hostbrowser

import "evloop/engine"

// senderOf names the agent that queued a step.
func (c contest) senderOf(step engine.Step) string {
	if step.QueuedBy == 0 {
		return step.Agent
	}
	return c.Steps[step.QueuedBy-1].Agent
}

func (c contest) comesFromOutside(step engine.Step) bool {
	return step.Queue == messageSource && c.senderOf(step) != step.Agent
}

func (c contest) aroundLaunch() engine.Rule {
	if c.Second.Queue != launchSource {
		return c.rule("worker-script-arrived", "The worker's script had arrived ({a}) before {b} was ready.")
	}
	return c.rule("worker-starts-late", "A worker starts only once its script has arrived, in a task of its parent's ({b}), and {a} was ready before that.")
}

// aroundMessage decides between two tasks of one agent, of which at least one was sent by another.
func (c contest) aroundMessage() engine.Rule {
	first, second := c.senderOf(c.First), c.senderOf(c.Second)
	switch {
	case c.First.Queue == scriptSource:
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
