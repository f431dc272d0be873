package engine

import "time"

// epoch is the date at which every run starts.
var epoch = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// What JavaScript itself costs, as V8 runs it once it is warm.
const (
	iterationCost = time.Nanosecond
	callCost      = 3 * time.Nanosecond
	clockReadCost = 40 * time.Nanosecond
	stepCost      = 100 * time.Nanosecond
	// workSpread is the factor by which JavaScript may run faster or slower than that.
	workSpread = 4
	// noticeableWork is the least work whose duration is a choice. Under ideal timing, less is free.
	noticeableWork = 20 * time.Microsecond
	// startUpTime is what performance.now() reads as a snippet starts.
	startUpTime = 25 * time.Millisecond
)

type precision int

const (
	wholeMilliseconds precision = iota
	fullPrecision
)

// clock is an agent's place on the virtual timeline.
type clock struct {
	now Instant
	// unsettled is the part of now that is JavaScript charged at its typical cost, with no choice made yet.
	unsettled pendingWork
	// reads are the snippet's last clock read and the one before.
	reads [2]reading
	wait  busyWait
}

type reading struct {
	at        Instant
	precision precision
}

// Now returns the agent's present instant.
func (a *Agent) Now() Instant {
	a.endBusyWait()
	a.settleWork()
	return a.now
}

// Spend keeps the agent busy for a cost.
func (a *Agent) Spend(cost Cost) {
	end := a.After(a.Now(), cost)
	if a.watch != nil {
		a.watch.spend("the call", cost.Name, end.Elapsed())
	}
	a.moveTo(end)
}

// Sleep lets time pass until a deadline, unless that is past.
func (a *Agent) Sleep(deadline Instant) {
	end := a.Later(a.Now(), deadline)
	if a.watch != nil {
		a.watch.sleep(end.Elapsed())
	}
	a.moveTo(end)
}

func (a *Agent) moveTo(instant Instant) {
	a.now = instant
	if until := a.run.config.Until; until > 0 && instant.Elapsed() > until {
		a.now = instant.Add(until - instant.Elapsed())
		a.block(pastUntil)
		a.halt(Result{Status: Stopped})
	}
}

// advance charges for loops and calls.
func (a *Agent) advance(by time.Duration) {
	a.addWork(pendingWork{least: float64(by) / workSpread, typical: by, most: float64(by) * workSpread})
}

func (a *Agent) addWork(more pendingWork) {
	if w := a.watch; w != nil && a.now.Elapsed()+more.typical >= w.nextSample {
		w.sampleCode(a.now.Elapsed() + more.typical)
	}
	a.unsettled.add(more)
	a.moveTo(a.now.Add(more.typical))
}

func (a *Agent) settleWork() {
	work, ideal := a.unsettled, a.run.config.Timing == Ideal
	a.unsettled = pendingWork{}
	switch {
	case work.typical < noticeableWork && ideal:
		a.now = a.now.Add(-work.typical)
	case work.most >= float64(noticeableWork*workSpread) && !ideal:
		a.moveTo(a.After(a.now.Add(-work.typical), work.cost()))
	}
}

// readClock is a read by the snippet. It is no decision, whatever the snippet does with it.
func (a *Agent) readClock(p precision) time.Duration {
	if !a.wait.active {
		a.settleWork()
	}
	a.moveTo(a.now.Add(clockReadCost))
	a.reads[0], a.reads[1] = reading{a.now, p}, a.reads[0]
	a.wait.read, a.run.readClock = true, true
	shown := a.now.Elapsed()
	if p == wholeMilliseconds {
		shown = (shown + a.run.timeline.Phase(a.now.instant)).Truncate(time.Millisecond)
	}
	if a.run.skewed {
		shown += a.run.skew.next(a.run.timeline.Choices(), a.wait.active)
	}
	return shown
}

// skew grows wherever another schedule could have given another reading.
type skew struct {
	amount  time.Duration
	choices int
}

func (s *skew) next(choices int, inBusyWait bool) time.Duration {
	if s.amount == 0 || choices != s.choices && !inBusyWait {
		s.amount += 13 * time.Millisecond
	}
	s.choices = choices
	return s.amount
}
