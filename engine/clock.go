package engine

import "time"

// What JavaScript itself costs, as V8 runs it once it is warm.
const (
	iterationCost = time.Nanosecond
	callCost      = 3 * time.Nanosecond
	stepCost      = 100 * time.Nanosecond
	// workSpread is the factor by which JavaScript may run faster or slower than that.
	workSpread = 4
	// noticeableWork is the least work whose duration is a choice. Under ideal timing, less is free.
	noticeableWork = 20 * time.Microsecond
)

// clock is an agent's place on the virtual timeline.
type clock struct {
	now Instant
	// unsettled is the part of now that is JavaScript charged at its typical cost, with no choice made yet.
	unsettled pendingWork
	readings
	wait busyWait
}

// Now returns the agent's present instant.
func (a *agent) Now() Instant {
	a.endBusyWait(false)
	a.settleWork()
	return a.now
}

// Spend keeps the agent busy for a cost.
func (a *agent) Spend(cost Cost) {
	end := a.After(a.Now(), cost)
	if a.watch != nil {
		a.watch.spend("the call", cost.Name, end.Elapsed())
	}
	a.moveTo(end)
}

// Sleep lets time pass until a deadline, unless that is past.
func (a *agent) Sleep(deadline Instant) {
	end := a.Later(a.Now(), deadline)
	if a.watch != nil {
		a.watch.sleep(end.Elapsed())
	}
	a.moveTo(end)
}

func (a *agent) moveTo(instant Instant) {
	a.now = instant
	if until := a.run.config.Until; until > 0 && instant.Elapsed() > until {
		a.now = instant.Add(until - instant.Elapsed())
		a.block(pastUntil)
		a.halt(Result{Status: Stopped})
	}
}

// advance charges for loops and calls.
func (a *agent) advance(by time.Duration) { a.advanceWeighed(by, 0) }

// advanceWeighed takes the nanoseconds that the operations within them may add.
func (a *agent) advanceWeighed(by time.Duration, weight int64) {
	a.addWork(pendingWork{least: float64(by) / workSpread, typical: by, most: float64(by)*workSpread + float64(weight)})
}

func (a *agent) addWork(more pendingWork) {
	if a.wait.active {
		more.typical = a.inOtherWorld(more)
	} else {
		a.run.worked += more.typical
	}
	if w := a.watch; w != nil && a.now.Elapsed()+more.typical >= w.nextSample {
		w.sampleCode(a.now.Elapsed() + more.typical)
	}
	a.unsettled.add(more)
	a.moveTo(a.now.Add(more.typical))
}

func (a *agent) settleWork() {
	work, ideal := a.unsettled, a.run.config.Timing == Ideal
	a.unsettled = pendingWork{}
	switch {
	case work.typical < noticeableWork && ideal:
		a.now = a.now.Add(-work.typical)
	case work.most >= float64(noticeableWork*workSpread) && !ideal:
		a.moveTo(a.After(a.now.Add(-work.typical), work.cost()))
	}
}
