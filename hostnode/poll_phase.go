package hostnode

import (
	"slices"

	"evloop/engine"
)

// pollPhase waits if there is nothing else to do, and then takes the results that the pool has.
func (t *thread) pollPhase() {
	t.EnterPhase("poll")
	if t.usesMail() {
		t.pollWithMail()
		return
	}
	if t.pool.busyTurns++; t.onlyWaitingRemains() || len(t.pool.operations) == 0 {
		t.pool.busyTurns = 0
	}
	if t.canForecast() {
		t.pollByForecast()
		return
	}
	t.settleForecasts()
	if t.alive() && t.pollMayWait() {
		t.waitForEvent()
	}
	if len(t.pool.operations) > 0 {
		t.deliverResults(t.Now())
	}
}

// deliverResults handles the batch of results that were there at an instant.
func (t *thread) deliverResults(polled engine.Instant) {
	for _, op := range t.takeResults(polled) {
		if op.more == 0 {
			t.makeCallback(op.callback)
			continue
		}
		op.more--
		t.request(op)
	}
}

func (t *thread) waitForEvent() {
	first := t.firstToFinish(t.pool.operations)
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
	if op.remote {
		return arrivalRace(op.task, list.about)
	}
	return engine.Question{
		A: op.task, B: list.about, Yes: "the pool answered for {a} before {b} woke the loop", No: "{b} woke the loop before the pool answered for {a}",
	}
}

func poolAgainstPoll(op *operation) engine.Question {
	if op.remote {
		return arrivalRace(op.task, nil)
	}
	return engine.Question{A: op.task, Yes: "the pool had answered for {a} by the poll phase", No: "the pool had not answered for {a} yet at the poll phase"}
}

// takeResults returns the operations whose request is done, in the order in which they finished.
func (t *thread) takeResults(polled engine.Instant) (done []*operation) {
	t.pool.operations = slices.DeleteFunc(t.pool.operations, func(op *operation) bool {
		if !t.NotAfter(op.ready, polled, poolAgainstPoll(op)) {
			return false
		}
		// An operation that goes on runs no code of the snippet's, so its place among the others does not show.
		at := len(done)
		for op.more == 0 && at > 0 && (done[at-1].more > 0 || !t.finishesFirst(done[at-1], op)) {
			at--
		}
		done = slices.Insert(done, at, op)
		t.pool.freeThread(op)
		return true
	})
	return done
}
