package engine

import (
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/timeline"
)

// A reading is made up: its digits are marked where they are printed. But a comparison of the time between two readings
// is a decision like any other, so a search finds a timer that wakes early, or a slice of work that ends sooner.

// epochs holds the date at which a run starts, in each world.
var epochs = [...]time.Time{
	madeup.Shown: time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC),
	madeup.Other: time.Date(2027, time.June, 14, 13, 25, 31, 317e6, time.UTC),
	madeup.Low:   time.Date(2025, time.March, 2, 3, 4, 5, 6e6, time.UTC),
	madeup.High:  time.Date(2099, time.December, 27, 22, 58, 52, 888e6, time.UTC),
}

// The origins of the two clocks, in milliseconds.
var (
	dateOrigin    = &madeup.Unknown{Kind: madeup.Clock, Least: 1735689600000, Most: 4102444800000}
	startUpOrigin = &madeup.Unknown{Kind: madeup.Clock, Least: 0.001, Most: 60_000}
)

const (
	clockReadCost = 40 * time.Nanosecond
	// startUpTime is what performance.now() reads as a snippet starts.
	startUpTime = 25 * time.Millisecond
)

// skewSteps holds what each reading gains on the one before, in each world. One shows in milliseconds, and one in seconds.
var skewSteps = [...]time.Duration{madeup.Other: 13_370 * time.Microsecond, madeup.High: 1_717_710 * time.Microsecond}

// readPause is where a process can stall between two readings.
var readPause = Cost{Name: "reading the clock", Max: 5 * time.Microsecond}

type clockKind int

const (
	// wallClock is Date's. Its milliseconds need not begin when those of the timers do.
	wallClock clockKind = iota
	// steadyClock is that of performance.now().
	steadyClock
)

type reading struct {
	// at is when it was taken, and shown the instant that it shows.
	at, shown Instant
	of        clockKind
}

// readings is what an agent knows of the snippet's reads of the clock.
type readings struct {
	// reads are the last one and the one before.
	reads    [2]reading
	lastDate time.Time
	// choicesAtRead counts the run's choices up to the last one.
	choicesAtRead int
	// lastSteady keeps a coarse clock from going back.
	lastSteady Instant
}

// clockError is what a run adds to its readings.
type clockError struct {
	// shift is that of the wall clock's milliseconds.
	shift       time.Duration
	shiftChosen bool
	skew        time.Duration
}

// wallClockShift is chosen at the first reading. Half a millisecond lets a timer seem early as well as late.
func (a *agent) wallClockShift() time.Duration {
	e := &a.run.clockError
	if !e.shiftChosen {
		e.shiftChosen = true
		e.shift = time.Millisecond / 2 * time.Duration(a.Choose(2, func(int) Question {
			return Question{Yes: "the milliseconds of Date began between those of the timers"}
		}))
	}
	return e.shift
}

// wholeMilliseconds reports whether a clock shows no fractions, and if so how its milliseconds are shifted.
func (a *agent) wholeMilliseconds(of clockKind) (shift time.Duration, whole bool) {
	if of == wallClock || a.run.dialect.resolution == time.Millisecond {
		return a.wallClockShift(), true
	}
	return 0, false
}

// mostFollowedReadings keeps a snippet that polls the clock from filling the trail. Later readings get no tags.
const mostFollowedReadings = 1000

// followsReadings is false in a busy-wait too, whose iterations decide nothing.
func (a *agent) followsReadings() bool {
	return !a.wait.active && a.run.readings <= mostFollowedReadings
}

// readClock is a read by the snippet. It returns the time since the run began.
func (a *agent) readClock(of clockKind) time.Duration {
	if !a.wait.active {
		a.run.readings++
	}
	if a.followsReadings() {
		if a.settleWork(); a.run.readings > 1 && a.run.timeline.Choices() == a.choicesAtRead {
			a.moveTo(a.After(a.now, readPause))
		}
	}
	a.moveTo(a.now.Add(clockReadCost))
	shown := a.shownAt(a.now, of)
	if resolution := a.run.dialect.resolution; of == steadyClock && resolution > 0 && resolution < time.Millisecond && a.followsReadings() {
		lag := Cost{Name: "the clock's last tick", Typical: resolution, Max: resolution, Outside: true}
		a.lastSteady = a.Later(a.lastSteady, a.Earlier(a.now, a.After(a.now.Add(-resolution), lag)))
		shown = a.lastSteady
	}
	a.reads[0], a.reads[1] = reading{a.now, shown, of}, a.reads[0]
	a.wait.read, a.choicesAtRead = true, a.run.timeline.Choices()
	return shown.Elapsed() + a.skew()
}

func (a *agent) shownAt(at Instant, of clockKind) Instant {
	shift, whole := a.wholeMilliseconds(of)
	if !whole {
		return at
	}
	boundary := at.Add(shift)
	if !a.followsReadings() {
		boundary = boundary.Add(-(boundary.Elapsed() + a.run.timeline.Phase(boundary.instant)) % time.Millisecond)
	} else {
		boundary = a.Millisecond(boundary)
	}
	return boundary.Add(a.run.timeline.Phase(boundary.instant))
}

// skew falsifies readings in another world, to show where they are printed.
func (a *agent) skew() time.Duration {
	r := a.run
	r.readClock, r.madeUp.kinds = true, r.madeUp.kinds|madeup.Only(madeup.Clock)
	if !a.wait.active || r.clockError.skew == 0 {
		r.clockError.skew += skewSteps[r.variation.worldOf(madeup.Clock)]
	}
	return r.clockError.skew
}

func (a *agent) readDate() time.Time {
	a.lastDate = epochs[a.makeUp(madeup.Clock)].Add(a.readClock(wallClock))
	return a.lastDate
}

func (a *agent) lastReading() *madeup.Quantity {
	if a.run.readings > mostFollowedReadings {
		return nil
	}
	if last := a.reads[0]; last.of == wallClock {
		return madeup.Reading(last.shown.instant, dateOrigin)
	}
	return madeup.Reading(a.reads[0].shown.instant, startUpOrigin)
}

// clockDecider answers the comparisons of durations at one place in the code.
func (a *agent) clockDecider(site int64) madeup.NotAfter {
	return func(x, y timeline.Instant) bool {
		if a.wait.decidesAlone(site, x.At <= y.At) {
			return x.At <= y.At
		}
		where := a.run.describeLine(a.here())
		answer := a.NotAfter(Instant{x}, Instant{y}, Question{
			Yes: "more time had passed on the clock than " + where + " tests for",
			No:  "less time had passed on the clock than " + where + " tests for",
		})
		a.wait.noteTest(site, answer)
		return answer
	}
}

// probeClock has a search try another value of a rounded duration.
func (a *agent) probeClock(x, y timeline.Instant) bool {
	if a.wait.active || a.run.timeline.Trail == nil {
		return x.At <= y.At
	}
	words := "the duration of " + a.run.describeLine(a.here()) + " was rounded otherwise"
	return a.run.timeline.Probe(x, y, askedQuestion{Question: Question{Yes: words, No: words}})
}

// moment is an instant that a library keeps, and that becomes a reading only if the snippet asks for it.
type moment struct {
	js.Opaque
	at Instant
}

// addClockExports gives libraries the steady clock.
func (a *agent) addClockExports(exports *goja.Object) {
	type call = goja.FunctionCall
	realm := a.realm
	inMilliseconds := func(d time.Duration) goja.Value { return realm.ToValue(float64(d) / float64(time.Millisecond)) }
	realm.Method(exports, "moment", 0, func(call) goja.Value { return &moment{js.NewOpaque(), a.now} })
	// now(moment) gives the reading of that moment, and now() a new one.
	realm.Method(exports, "now", 0, func(c call) goja.Value {
		a.makeUp(madeup.Clock)
		if kept, ok := c.Argument(0).(*moment); ok {
			shown := a.shownAt(kept.at, steadyClock)
			return a.run.madeUp.tags.Tag(inMilliseconds(startUpTime+shown.Elapsed()+a.skew()), madeup.Reading(shown.instant, startUpOrigin))
		}
		number := inMilliseconds(startUpTime + a.readClock(steadyClock))
		return a.run.madeUp.tags.Tag(number, a.lastReading())
	})
	// A library that derives a reading from a host's instants adds this, which makes it a made-up one.
	realm.Method(exports, "clockError", 0, func(call) goja.Value {
		a.makeUp(madeup.Clock)
		return inMilliseconds(a.skew())
	})
	js.Put(exports, "startUpTime", realm.ToValue(startUpTime.Milliseconds()))
	realm.Method(exports, "timeOrigin", 0, func(call) goja.Value {
		origin := realm.ToValue(epochs[a.makeUp(madeup.Clock)].Add(-startUpTime).UnixMilli())
		return a.run.madeUp.tags.Tag(origin, dateOrigin.Quantity().Plus(startUpOrigin.Quantity(), -1))
	})
}
