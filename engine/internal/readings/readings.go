// Package readings is the clocks that a snippet reads, Date and performance.now(), and the loops that wait on them.
//
// A reading is made up: its digits are marked where they are printed. But a comparison of the time between two readings
// is a decision like any other, so a search finds a timer that wakes early, or a slice of work that ends sooner.
package readings

import (
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/invent"
	"evloop/engine/internal/js"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/timeline"
)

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
var readPause = sched.Cost{Name: "reading the clock", Max: 5 * time.Microsecond}

type clockKind int

const (
	// wallClock is Date's. Its milliseconds need not begin when those of the timers do.
	wallClock clockKind = iota
	// steadyClock is that of performance.now().
	steadyClock
)

type reading struct {
	// at is when it was taken, and shown the instant that it shows.
	at, shown timeline.Instant
	of        clockKind
}

// Shared is what the readings of all a run's agents have in common.
type Shared struct {
	// Count leaves out the readings within busy-waits.
	Count int
	// shift is that of the wall clock's milliseconds.
	shift       time.Duration
	shiftChosen bool
	skew        time.Duration
}

// Reader reads the clocks for one agent.
type Reader struct {
	shared   *Shared
	inventor *invent.Inventor
	clock    *sched.Clock
	choices  *sched.Choices
	// resolution is the step of performance.now(), if a snippet can notice it.
	resolution time.Duration

	// reads are the last one and the one before.
	reads    [2]reading
	lastDate time.Time
	// choicesAtRead counts the run's choices up to the last one.
	choicesAtRead int
	// lastSteady keeps a coarse clock from going back.
	lastSteady timeline.Instant
	Wait       BusyWait
}

// NewReader makes the reader of an inventor's agent.
func NewReader(shared *Shared, inventor *invent.Inventor, resolution time.Duration) *Reader {
	r := &Reader{shared: shared, inventor: inventor, clock: &inventor.Thread.Clock, choices: &inventor.Thread.Run.Choices, resolution: resolution}
	r.Wait.reader = r
	return r
}

// Epoch is the date at which a run is shown to start.
func Epoch() time.Time { return epochs[madeup.Shown] }

// wallClockShift is chosen at the first reading. Half a millisecond lets a timer seem early as well as late.
func (r *Reader) wallClockShift() time.Duration {
	e := r.shared
	// A loose run compares no readings, so the shift would steer nothing there.
	if !e.shiftChosen && !r.inventor.Thread.Offers.IsLoose() {
		e.shiftChosen = true
		e.shift = time.Millisecond / 2 * time.Duration(r.choices.Choose(2, func(int) sched.Question {
			return sched.Question{Yes: "the milliseconds of Date began between those of the timers"}
		}))
	}
	return e.shift
}

// wholeMilliseconds reports whether a clock shows no fractions, and if so how its milliseconds are shifted.
func (r *Reader) wholeMilliseconds(of clockKind) (shift time.Duration, whole bool) {
	if of == wallClock || r.resolution == time.Millisecond {
		return r.wallClockShift(), true
	}
	return 0, false
}

// mostFollowedReadings keeps a snippet that polls the clock from filling the trail. Later readings get no tags.
const mostFollowedReadings = 1000

// followsReadings is false in a busy-wait too, whose iterations decide nothing.
func (r *Reader) followsReadings() bool {
	return !r.Wait.IsActive() && r.IsFollowed()
}

// readClock is a read by the snippet. It returns the time since the run began.
func (r *Reader) readClock(of clockKind) time.Duration {
	if !r.Wait.IsActive() {
		r.shared.Count++
	}
	if r.followsReadings() {
		if r.clock.Settle(); r.shared.Count > 1 && r.choices.Choices() == r.choicesAtRead {
			r.clock.MoveTo(r.choices.After(r.clock.Peek(), readPause))
		}
	}
	r.clock.MoveTo(r.clock.Peek().Add(clockReadCost))
	shown := r.shownAt(r.clock.Peek(), of)
	if of == steadyClock && r.followsTicks() {
		r.lastSteady = r.choices.Later(r.lastSteady, r.lastTick(r.clock.Peek(), 0))
		shown = r.lastSteady
	}
	r.reads[0], r.reads[1] = reading{r.clock.Peek(), shown, of}, r.reads[0]
	r.Wait.read, r.choicesAtRead = true, r.choices.Choices()
	return shown.Elapsed() + r.skew()
}

// followsTicks reports whether the steady clock's steps are shorter than a millisecond, and yet count.
func (r *Reader) followsTicks() bool {
	return r.resolution > 0 && r.resolution < time.Millisecond && r.followsReadings()
}

// lastTick is what such a clock shows at an instant, which it typically lags by the given time.
func (r *Reader) lastTick(at timeline.Instant, lag time.Duration) timeline.Instant {
	cost := sched.Cost{Name: "the clock's last tick", Typical: r.resolution - lag, Max: r.resolution, Outside: true}
	return r.choices.Earlier(at, r.choices.After(at.Add(-r.resolution), cost))
}

func (r *Reader) shownAt(at timeline.Instant, of clockKind) timeline.Instant {
	shift, whole := r.wholeMilliseconds(of)
	if !whole {
		return at
	}
	boundary := at.Add(shift)
	if !r.followsReadings() {
		boundary = boundary.Add(-(boundary.Elapsed() + r.choices.Phase(boundary)) % time.Millisecond)
	} else {
		boundary = r.choices.Millisecond(boundary)
	}
	return boundary.Add(r.choices.Phase(boundary))
}

// skew falsifies readings in another world, to show where they are printed.
func (r *Reader) skew() time.Duration {
	if r.inventor.Used |= madeup.Only(madeup.Clock); !r.Wait.IsActive() || r.shared.skew == 0 {
		r.shared.skew += skewSteps[r.inventor.WorldOf(madeup.Clock)]
	}
	return r.shared.skew
}

// Date is the source of time for Date.
func (r *Reader) Date() time.Time {
	r.lastDate = epochs[r.inventor.Use(madeup.Clock)].Add(r.readClock(wallClock))
	return r.lastDate
}

// LastDate is what Date gave last.
func (r *Reader) LastDate() time.Time { return r.lastDate }

// Steady is a reading that is only printed, as by console.time.
func (r *Reader) Steady() time.Duration { return r.readClock(steadyClock) }

// IsFollowed reports whether readings still get tags.
func (r *Reader) IsFollowed() bool { return r.shared.Count <= mostFollowedReadings }

// Last says how the last reading derives from the timeline, if it IsFollowed.
func (r *Reader) Last() *madeup.Quantity {
	if !r.IsFollowed() {
		return nil
	}
	if last := r.reads[0]; last.of == wallClock {
		return madeup.Reading(last.shown, dateOrigin)
	}
	return madeup.Reading(r.reads[0].shown, startUpOrigin)
}

// Decider answers the comparisons of durations at one place in the code.
func (r *Reader) Decider(site int64) madeup.NotAfter {
	return func(x, y timeline.Instant) bool {
		if r.Wait.decidesAlone(site, x.Elapsed() <= y.Elapsed()) {
			return x.Elapsed() <= y.Elapsed()
		}
		if answer, isSettled := r.inventor.Thread.Offers.Settles(x, y); isSettled {
			return answer
		}
		where := r.inventor.Thread.Where()
		answer := r.choices.NotAfter(x, y, sched.Question{
			Yes: "more time had passed on the clock than " + where + " tests for",
			No:  "less time had passed on the clock than " + where + " tests for",
		})
		r.Wait.noteTest(site, answer)
		return answer
	}
}

// Probe has a search try another value of a rounded duration.
func (r *Reader) Probe(x, y timeline.Instant) bool {
	if r.Wait.IsActive() || r.choices.Trail == nil {
		return x.Elapsed() <= y.Elapsed()
	}
	words := "the duration of " + r.inventor.Thread.Where() + " was rounded otherwise"
	return r.choices.Probe(x, y, words)
}

// moment is an instant that a library keeps, and that becomes a reading only if the snippet asks for it.
type moment struct {
	js.Opaque
	// floor is what the clock had last shown by then.
	at, floor timeline.Instant
}

// AddExports gives libraries the steady clock.
func (r *Reader) AddExports(exports *goja.Object) {
	type call = goja.FunctionCall
	realm := r.inventor.Realm
	inMilliseconds := func(d time.Duration) goja.Value { return realm.ToValue(float64(d) / float64(time.Millisecond)) }
	realm.Method(exports, "moment", 0, func(call) goja.Value { return &moment{js.NewOpaque(), r.clock.Peek(), r.lastSteady} })
	// now(moment) gives the reading of that moment, and now() a new one.
	realm.Method(exports, "now", 0, func(c call) goja.Value {
		r.inventor.Use(madeup.Clock)
		if kept, ok := c.Argument(0).(*moment); ok {
			shown := r.shownAt(kept.at, steadyClock)
			if r.followsTicks() {
				shown = r.choices.Later(kept.floor, r.lastTick(kept.at, kept.at.Elapsed()%r.resolution))
			}
			return r.inventor.Tags.Tag(inMilliseconds(startUpTime+shown.Elapsed()+r.skew()), madeup.Reading(shown, startUpOrigin))
		}
		number := inMilliseconds(startUpTime + r.readClock(steadyClock))
		return r.inventor.Tags.Tag(number, r.Last())
	})
	// A library that derives a reading from a host's instants adds this, which makes it a made-up one.
	realm.Method(exports, "clockError", 0, func(call) goja.Value {
		r.inventor.Use(madeup.Clock)
		return inMilliseconds(r.skew())
	})
	js.Put(exports, "startUpTime", realm.ToValue(startUpTime.Milliseconds()))
	realm.Method(exports, "timeOrigin", 0, func(call) goja.Value {
		origin := realm.ToValue(epochs[r.inventor.Use(madeup.Clock)].Add(-startUpTime).UnixMilli())
		return r.inventor.Tags.Tag(origin, dateOrigin.Quantity().Plus(startUpOrigin.Quantity(), -1))
	})
}
