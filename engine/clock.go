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
	// startUpTime is what performance.now() reads as a snippet starts.
	startUpTime = 25 * time.Millisecond
)

// Cost is how long something takes: one row of a host's table of measured durations.
type Cost struct {
	// Name completes "because ... took longer", such as "the first console.log".
	Name              string
	Min, Typical, Max time.Duration
}

// schedule is the one mechanism through which every open decision of a run goes.
type schedule struct {
	timing Timing
	// offset shifts the millisecond boundaries; it is chosen at the first reading that shows them.
	offset       time.Duration
	offsetChosen bool
}

// choose picks a duration. Code is what the agent itself does, as against waiting.
func (s *schedule) choose(cost Cost, code bool) time.Duration {
	if code && s.timing == Ideal {
		return cost.Min
	}
	return cost.Typical
}

// millisecondOffset typically puts the first reading halfway between two boundaries. The next
// boundary is then crossed exactly when that is more likely than not.
func (s *schedule) millisecondOffset(now time.Duration) time.Duration {
	if !s.offsetChosen {
		into := s.choose(Cost{"the clock's millisecond", 0, time.Millisecond / 2, time.Millisecond - 1}, false)
		s.offset, s.offsetChosen = (into-now%time.Millisecond+time.Millisecond)%time.Millisecond, true
	}
	return s.offset
}

type precision int

const (
	wholeMilliseconds precision = iota
	fullPrecision
)

// clock is an agent's place on the virtual timeline.
type clock struct {
	now time.Duration
	// lastRead is the precision of the snippet's last clock read; readSinceSpin is cleared by each
	// iteration of a busy-wait, and spinReads counts the iterations of this step that read the clock.
	lastRead      precision
	readSinceSpin bool
	spinReads     int
}

// Now returns the agent's virtual time since the run began.
func (a *Agent) Now() time.Duration { return a.now }

// Millisecond returns the virtual time at which a clock of whole milliseconds last ticked.
func (a *Agent) Millisecond() time.Duration {
	offset := a.run.schedule.millisecondOffset(a.now)
	return (a.now + offset).Truncate(time.Millisecond) - offset
}

// Spend keeps the agent busy for a cost.
func (a *Agent) Spend(cost Cost) { a.advance(a.run.schedule.choose(cost, true)) }

// Latency chooses how long something takes that happens outside the agent.
func (a *Agent) Latency(cost Cost) time.Duration { return a.run.schedule.choose(cost, false) }

func (a *Agent) advance(by time.Duration) {
	a.now += by
	if until := a.run.config.Until; until > 0 && a.now > until {
		a.now = until
		a.halt(Result{Status: Stopped})
	}
}

// readClock is a read by the snippet.
func (a *Agent) readClock(p precision) time.Duration {
	a.advance(clockReadCost)
	a.lastRead, a.readSinceSpin = p, true
	if p == wholeMilliseconds {
		return a.Millisecond() + a.run.schedule.offset
	}
	return a.now
}

// exactSpins is how many iterations of a busy-wait that does work are charged their real cost.
const exactSpins = 20_000

// spin is an iteration of a busy-wait. It skips ahead as far as the loop's condition cannot notice.
func (a *Agent) spin(idle bool) {
	if !a.readSinceSpin {
		return
	}
	a.readSinceSpin = false
	if a.spinReads++; !idle && a.spinReads <= exactSpins {
		return
	}
	if a.lastRead == wholeMilliseconds {
		a.advance(a.Millisecond() + time.Millisecond - a.now)
	} else {
		a.advance(min(time.Duration(a.spinReads)*time.Microsecond, 50*time.Microsecond))
	}
}
