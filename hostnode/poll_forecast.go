package hostnode

import (
	"slices"

	"evloop/engine"
)

// A snippet sees only the last request of an operation, and cannot see the end of a turn in which only the pool has
// work. So this form of the poll phase decides nothing but which callback is next. How far each operation has got,
// and which results share a turn, stay in the instants, where they give a search no branches.

// mostBusyTurns bounds the revisions of a forecast, each of which makes work for the solver.
const mostBusyTurns = 3

// onlyWaitingRemains reports whether nothing but the pool and timers can give the loop work.
func (t *thread) onlyWaitingRemains() bool {
	return t.immediates.waiting == 0 && !t.hasDeferredCallbacks() && !t.drainOwed()
}

func (t *thread) canForecast() bool {
	p := &t.pool
	if !t.Reduces() || len(p.operations) == 0 || len(p.operations) > mostForecast || p.busyTurns > mostBusyTurns {
		return false
	}
	return len(p.operations) <= poolThreads || p.flows() || !slices.ContainsFunc(p.operations, func(op *operation) bool { return op.more > 0 })
}

// mostForecast keeps a run from taking quadratic time over more operations than any search could cover.
const mostForecast = 16

func (t *thread) pollByForecast() {
	// An unreferenced immediate or an owed drain does not keep the loop from waiting, but must follow the first silent result.
	if !t.onlyWaitingRemains() && t.pollMayWait() {
		t.settleForecasts()
		t.waitForEvent()
	}
	polled := t.Now()
	for first := true; t.canForecast(); first = false {
		if !t.deliverNext(&polled, first) {
			return
		}
	}
	t.settleForecasts()
	t.deliverResults(polled)
}

// deliverNext runs the pool's next callback, unless another phase has work before it.
// It updates polled, the instant at which the loop took its present batch of results.
func (t *thread) deliverNext(polled *engine.Instant, first bool) bool {
	present := t.Now()
	t.reviseForecasts(present)
	op := t.firstToFinish(t.pool.operations)
	if !t.onlyWaitingRemains() {
		if !t.NotAfter(op.last(), *polled, poolAgainstPoll(op)) {
			t.pool.passedOn = *polled
			return false
		}
		t.complete(op)
		return true
	}
	nextPoll := present
	if !first {
		nextPoll = t.After(present, turnCost.next(&t.uses.turns))
	}
	if list := t.timers.order.next(); list != nil {
		alarm := t.timerAlarm()
		limit := t.Later(nextPoll, t.After(alarm, timerWakeCost(list.key.delay)))
		if !first {
			limit = t.Select(alarm, nextPoll, *polled, limit)
		}
		if !t.NotAfter(op.last(), limit, poolAgainstTimer(op, list)) {
			t.Sleep(t.Later(limit, alarm))
			t.pool.passedOn = limit
			return false
		}
	}
	woken := t.After(t.Later(nextPoll, op.last()), pollWakeCost)
	if first {
		t.Sleep(woken)
		*polled = woken
	} else {
		t.Sleep(t.Select(op.last(), *polled, present, woken))
		*polled = t.Select(op.last(), *polled, *polled, woken)
	}
	t.complete(op)
	return true
}

func (t *thread) complete(op *operation) {
	t.pool.operations = slices.DeleteFunc(t.pool.operations, func(other *operation) bool { return other == op })
	t.pool.freeThread(op)
	t.pool.passedOn = op.last()
	t.makeCallback(op.callback)
}

// reviseForecasts holds back the requests that the loop could not make while it was away.
func (t *thread) reviseForecasts(present engine.Instant) {
	for _, op := range t.pool.operations {
		if op.more == 0 {
			continue
		}
		cost, result := t.pool.costWithWait(op), op.ready
		if op.forecast == nil {
			for result = t.Later(result, present); len(op.forecast) < op.more; {
				result = t.After(result, cost)
				op.forecast = append(op.forecast, result)
			}
			continue
		}
		for i, expected := range op.forecast {
			heldBack := t.Later(expected, t.After(t.Later(result, present), cost))
			result = t.Select(result, t.pool.passedOn, expected, heldBack)
			op.forecast[i] = result
		}
	}
}

// settleForecasts decides how far each operation has got.
func (t *thread) settleForecasts() {
	for _, op := range t.pool.operations {
		question := engine.Question{A: op.task, Yes: "the pool had got further with {a}", No: "the pool was slow for {a}"}
		for _, next := range op.forecast {
			if !t.NotAfter(op.ready, t.pool.passedOn, question) {
				break
			}
			op.ready, op.more = next, op.more-1
		}
		op.forecast = nil
	}
}
