package hostnode

import (
	"slices"

	"evloop/engine"
)

// runLoop is libuv's uv_run: https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop
// Its idle and prepare phases run no code of a snippet's.
func (t *thread) runLoop() {
	if !t.alive() {
		return
	}
	if t.profile.startUpTasks > 0 && !t.ranStartUpTasks {
		t.wakeUp.pending = true
	}
	if !t.profile.timersBeforePoll && t.firstTimersPhase() {
		return
	}
	for when := "when the loop began"; ; when = "at the next timers phase" {
		if t.profile.timersBeforePoll {
			t.timersPhase(when)
		}
		t.pendingPhase()
		t.runStartUpTasks()
		t.sendRequests()
		t.pollPhase()
		t.pendingAfterPoll()
		t.checkPhase()
		t.closePhase()
		t.Spend(turnCost.next(&t.uses.turns))
		if !t.profile.timersBeforePoll {
			t.timersPhase("at the next timers phase")
		}
		if !t.alive() {
			return
		}
	}
}

// alive reports whether anything referenced is left.
func (t *thread) alive() bool {
	return t.timers.referenced > 0 || t.immediates.referenced > 0 || len(t.pool.operations) > 0 || t.hasDeferredCallbacks() ||
		t.mail.has(isReferenced)
}

func (t *thread) hasDeferredCallbacks() bool {
	return len(t.pending) > 0 || len(t.closing) > 0 || len(t.network.unsent) > 0
}

// onlyTimersRemain reports whether the other phases will certainly do nothing until the next timer.
func (t *thread) onlyTimersRemain() bool {
	return t.timers.referenced > 0 && t.immediates.waiting == 0 && len(t.pool.operations) == 0 &&
		!t.hasDeferredCallbacks() && !t.drainOwed() && !t.mail.has((*inbox).isActive)
}

func (t *thread) pendingPhase() {
	t.EnterPhase("pending")
	for _, each := range t.pending.take() {
		t.makeCallback(each)
	}
}

// pendingAfterPoll is how libuv spares what the poll phase has deferred a whole turn's wait.
func (t *thread) pendingAfterPoll() {
	const mostRounds = 8
	for round := 0; round < mostRounds && len(t.pending) > 0; round++ {
		t.pendingPhase()
	}
}

// closePhase runs the newest callback first.
func (t *thread) closePhase() {
	t.EnterPhase("close")
	t.wakeUp = wakeUp{}
	for _, each := range slices.Backward(t.closing.take()) {
		if each.task == nil {
			each.body() // Node's own work, which may or may not come to a callback.
		} else {
			t.makeCallback(each)
		}
	}
}

// callback is something that waits in one of Node's queues.
type callback struct {
	task *engine.Task
	body func()
}

type queue []callback

// take empties the queue.
func (q *queue) take() (batch queue) {
	batch, *q = *q, nil
	return batch
}

// run runs a callback as a step. It returns false if that threw, and a listener kept the process alive.
func (t *thread) run(c callback) bool {
	thrown := t.Step(c.task, c.body)
	if thrown != nil {
		t.uncaught(thrown, false)
	}
	return thrown == nil
}

// makeCallback is how Node enters JavaScript from the loop. After a throw, the drain waits for the next callback.
func (t *thread) makeCallback(c callback) {
	if t.run(c) {
		t.drain()
	}
}
