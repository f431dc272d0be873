package hostnode

import (
	"slices"

	"evloop/engine"
)

// pollPhase waits if there is nothing else to do, and then takes the results that the pool has.
func (t *thread) pollPhase() {
	t.EnterPhase("poll")
	if t.alive() && t.immediates.referenced == 0 && !t.hasDeferredCallbacks() {
		t.skipSilentTurns()
		t.waitForEvent()
	}
	for _, op := range t.takeResults() {
		if op.more == 0 {
			t.makeCallback(op.callback)
			continue
		}
		op.more--
		t.request(op)
	}
}

func (t *thread) waitForEvent() {
	var first *operation
	for _, op := range t.pool.operations {
		if first == nil || !t.finishesFirst(first, op) {
			first = op
		}
	}
	if list := t.timers.order.next(); list != nil {
		alarm := t.After(t.timerAlarm(), timerWakeCost(list.key.delay))
		if first == nil || !t.NotAfter(first.ready, alarm, poolAgainstTimer(first, list)) {
			t.Sleep(alarm)
			return
		}
	}
	t.Sleep(first.ready)
	t.Spend(pollWakeCost)
}

func poolAgainstTimer(op *operation, list *timerList) engine.Question {
	return engine.Question{
		A: op.task, B: list.about, Yes: "the pool answered for {a} before {b} woke the loop", No: "{b} woke the loop before the pool answered for {a}",
	}
}

// takeResults returns the operations whose request is done, in the order in which they finished.
func (t *thread) takeResults() (done []*operation) {
	if len(t.pool.operations) == 0 {
		return nil
	}
	now := t.Now()
	t.pool.operations = slices.DeleteFunc(t.pool.operations, func(op *operation) bool {
		question := engine.Question{A: op.task, Yes: "the pool had answered for {a} by the poll phase", No: "the pool had not answered for {a} yet at the poll phase"}
		if !t.NotAfter(op.ready, now, question) {
			return false
		}
		// An operation that goes on runs no code of the snippet's, so its place among the others does not show.
		at := len(done)
		for op.more == 0 && at > 0 && (done[at-1].more > 0 || !t.finishesFirst(done[at-1], op)) {
			at--
		}
		done = slices.Insert(done, at, op)
		if thread := t.pool.threadOf(op); thread >= 0 {
			t.pool.threads[thread] = nil
		}
		return true
	})
	return done
}

// skipSilentTurns takes an idle loop through the turns that only pass an operation on to its next request,
// up to the first thing that a snippet can see. Their order among each other then gives a search no branches.
func (t *thread) skipSilentTurns() {
	ops := t.pool.operations
	if !t.Reduces() || len(ops) > poolThreads || t.immediates.waiting > 0 || t.drainOwed() ||
		!slices.ContainsFunc(ops, func(op *operation) bool { return op.more > 0 }) {
		return
	}
	// A chain holds the instants at which an undisturbed loop would take each of an operation's results.
	now, chains, winner := t.Now(), make([][]engine.Instant, len(ops)), 0
	end := func(i int) engine.Instant { return chains[i][len(chains[i])-1] }
	for i, op := range ops {
		chains[i] = append(chains[i], t.Later(op.ready, now))
		for range op.more {
			chains[i] = append(chains[i], t.After(end(i), op.cost))
		}
		if i > 0 && !t.NotAfter(end(winner), end(i), poolRace(ops[winner], op)) {
			winner = i
		}
	}
	horizon, against := end(winner), ops[winner].task
	if list := t.timers.order.next(); list != nil {
		if alarm := t.timerAlarm(); !t.NotAfter(horizon, alarm, poolAgainstTimer(ops[winner], list)) {
			horizon, against = alarm, list.about
		}
	}
	for i, op := range ops {
		question := engine.Question{A: against, B: op.task, Yes: "the pool was slow for {b}, and {a} came up first", No: "the pool got further with {b} before {a} came up"}
		for taken := 0; op.more > 0 && !t.NotAfter(horizon, chains[i][taken], question); op.more-- {
			taken++
			op.ready = chains[i][taken]
		}
	}
}
