package uv

import (
	"slices"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
)

// A snippet sees only the last request of an operation, and cannot see the end of a turn in which only the pool has
// work. So this form of the poll phase decides nothing but which callback is next. How far each operation has got,
// and which results share a turn, stay in the instants, where they give a search no branches.

const (
	// mostBusyTurns bounds the revisions of a forecast, each of which makes work for the solver.
	mostBusyTurns = 3
	// mostForecast keeps a run from taking quadratic time over more operations than any search could cover.
	mostForecast = 16
)

func (p *Pool) canForecast() bool {
	if !p.agent.Reduces() || len(p.operations) == 0 || len(p.operations) > mostForecast || p.busyTurns > mostBusyTurns {
		return false
	}
	return len(p.operations) <= poolThreads || p.flows() || !slices.ContainsFunc(p.operations, func(op *operation) bool { return op.more > 0 })
}

func (p *Pool) pollByForecast() {
	// Unreferenced work or an owed drain does not keep the loop from waiting, but must follow the first silent result.
	if !p.loop.onlyWaitingRemains() && p.loop.pollMayWait() {
		p.settleForecasts()
		p.wait()
	}
	polled := p.agent.Now()
	for first := true; p.canForecast(); first = false {
		op := p.nextByForecast(&polled, first)
		if op == nil {
			return
		}
		if p.passedOn = op.last(); op.effect != nil {
			if p.takeEffect(op); op.resume == nil {
				continue
			}
		}
		p.operations = slices.DeleteFunc(p.operations, func(other *operation) bool { return other == op })
		p.freeThread(op)
		op.more, op.forecast = 0, nil
		p.takeResult(op)
	}
	p.settleForecasts()
	p.deliverResults(polled)
}

// nextByForecast waits for the operation that ends first. It returns nil if another phase has work before that.
// It updates polled, the instant at which the loop took its present batch of results.
func (p *Pool) nextByForecast(polled *engine.Instant, first bool) *operation {
	a, l, present := p.agent, p.loop, p.agent.Now()
	p.reviseForecasts(present)
	op := p.firstToFinish(p.operations)
	// A callback may have opened a handle, which the next poll phase has to serve.
	if !l.onlyWaitingRemains() || l.Handles.takePart() {
		if a.NotAfter(op.last(), *polled, op.againstPoll()) {
			return op
		}
		p.passedOn = *polled
		return nil
	}
	nextPoll := present
	if !first {
		nextPoll = a.After(present, l.TurnCost())
	}
	if next := l.Timer.Next(); next != nil {
		alarm := l.Timer.Alarm()
		limit := a.Later(nextPoll, a.After(alarm, next.Wake))
		if !first {
			limit = a.Select(alarm, nextPoll, *polled, limit)
		}
		if !a.NotAfter(op.last(), limit, op.againstTimer(next)) {
			l.Sleep(a.Later(limit, alarm))
			p.passedOn = limit
			return nil
		}
	}
	woken := a.After(a.Later(nextPoll, op.last()), cost.PollWake)
	if first {
		l.Sleep(woken)
		*polled = woken
	} else {
		l.Sleep(a.Select(op.last(), *polled, present, woken))
		*polled = a.Select(op.last(), *polled, *polled, woken)
	}
	return op
}

// reviseForecasts holds back the requests that the loop could not make while it was away.
func (p *Pool) reviseForecasts(present engine.Instant) {
	for _, op := range p.operations {
		if op.more == 0 {
			continue
		}
		a, each, result := p.agent, p.costWithWait(op), op.ready
		each.Max += cost.PollWake.Max // The loop has to wake before it makes each request.
		if op.forecast == nil {
			for result = a.Later(result, present); len(op.forecast) < op.more; {
				result = a.After(result, each)
				op.forecast = append(op.forecast, result)
			}
			continue
		}
		for i, expected := range op.forecast {
			heldBack := a.Later(expected, a.After(a.Later(result, present), each))
			result = a.Select(result, p.passedOn, expected, heldBack)
			op.forecast[i] = result
		}
	}
}

// settleForecasts decides how far each operation has got.
func (p *Pool) settleForecasts() {
	for _, op := range p.operations {
		p.settleForecast(op)
	}
}

func (p *Pool) settleForecast(op *operation) {
	question := engine.Question{A: op.task, Yes: "the pool had got further with {a}", No: "the pool was slow for {a}"}
	for _, next := range take(&op.forecast) {
		if !p.agent.NotAfter(op.ready, p.passedOn, question) {
			break
		}
		op.ready, op.more = next, op.more-1
	}
}
