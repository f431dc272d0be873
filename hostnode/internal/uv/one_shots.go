package uv

import (
	"slices"
	"time"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
)

// OneShots holds the loop's other uv_timer_t, which are not Node's Timer. Each runs once, and is then closed.
// None keeps the loop alive while it waits, but closing one takes another turn.
type OneShots struct {
	loop  *Loop
	agent *engine.Agent
	// waiting is in the order in which they were started, which breaks ties.
	waiting []*OneShot
	// updatedAt is when libuv last read the clock of its own accord.
	updatedAt engine.Instant
}

// OneShot is one of them.
type OneShot struct {
	Expiry
	run func()
	// rival is the Timer's expiry for as long as the Timer has not been started again since this was.
	rival Expiry
}

// Start counts the delay from libuv's last reading of the clock. It declares a task, which run has to take or drop.
func (o *OneShots) Start(label string, origin engine.Origin, delay time.Duration, run func()) *OneShot {
	due := o.loop.Timer.LatestReading(o.agent.Millisecond(o.updatedAt)).Add(delay)
	shot := &OneShot{run: run, Expiry: Expiry{At: due, Wake: cost.TimerWake(delay, delay), About: o.agent.Queue("timer", label, origin, due.Elapsed())}}
	if next := o.loop.Timer.Next(); next != nil {
		shot.rival = *next
	}
	o.waiting = append(o.waiting, shot)
	return shot
}

func (o *OneShots) isEmpty() bool { return len(o.waiting) == 0 }
func (o *OneShots) updateTime()   { o.updatedAt = o.agent.Now() }

// runWithTimer is the timers phase. The Timer takes one place among the others, for all of its callbacks.
func (o *OneShots) runWithTimer(when string) (began, reached engine.Instant) {
	timer := o.loop.Timer
	if o.updateTime(); o.isEmpty() {
		return timer.Run(when)
	}
	now := o.agent.Millisecond(o.agent.Now())
	isTimerDue := func() bool { return timer.Next() != nil && o.isDue(timer.Alarm(), timer.Next().About, now, when) }
	for timerIsDue := isTimerDue(); ; {
		o.forgetRivals()
		switch first := o.firstDue(now, when); {
		case timerIsDue && timer.Next() != nil && (first == nil || o.timerPrecedes(first)):
			began, reached = timer.Run(when)
			timerIsDue = false
		case first != nil:
			o.waiting = slices.DeleteFunc(o.waiting, func(shot *OneShot) bool { return shot == first })
			first.run()
			o.loop.Close(func() {})
		default:
			return began, reached
		}
		if o.loop.profile.TimerPhaseRepeats {
			now = timer.LatestReading(now)
			timerIsDue = isTimerDue()
		}
	}
}

func (o *OneShots) forgetRivals() {
	next := o.loop.Timer.Next()
	for _, shot := range o.waiting {
		if next == nil || *next != shot.rival {
			shot.rival = Expiry{}
		}
	}
}

func (o *OneShots) isDue(at engine.Instant, about *engine.Task, now engine.Instant, when string) bool {
	return o.agent.NotAfter(at, now, engine.Question{A: about, Yes: "{a} was already due " + when, No: "{a} was not due yet " + when})
}

func (o *OneShots) firstDue(now engine.Instant, when string) (first *OneShot) {
	for _, shot := range o.waiting {
		if o.isDue(shot.At, shot.About, now, when) && (first == nil || !o.comesFirst(first.Expiry, shot.Expiry)) {
			first = shot
		}
	}
	return first
}

func (o *OneShots) timerPrecedes(shot *OneShot) bool {
	alarm := Expiry{At: o.loop.Timer.Alarm(), About: o.loop.Timer.Next().About}
	if shot.rival != (Expiry{}) {
		return o.comesFirst(alarm, shot.Expiry)
	}
	return !o.comesFirst(shot.Expiry, alarm)
}

// comesFirst gives a tie to the older.
func (o *OneShots) comesFirst(older, newer Expiry) bool {
	return o.agent.NotAfter(older.At, newer.At, engine.Question{A: older.About, B: newer.About, Yes: "{a} fell due no later than {b}", No: "{b} fell due before {a}"})
}
