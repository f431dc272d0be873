package engine

import (
	"time"

	"evloop/engine/internal/madeup"
)

// busyWait follows a loop whose condition reads the clock.
type busyWait struct {
	active, skipped bool
	// read means that the clock was read since the last iteration.
	read       bool
	iterations int
	// loop is the loop's position in its file.
	loop  int64
	began Instant
	// anchor is the last reading before the loop, from which such a loop nearly always counts.
	anchor Instant
	test   clockTest
}

// clockTest is the last comparison of a duration in audited code.
type clockTest struct {
	site   int64
	answer bool
	// isOpen means that it is a wait's, and has not changed its answer yet. isOwned means that the wait has a test.
	isOpen, isOwned bool
}

// exactIterations is how many iterations of a busy-wait that does work are charged their real cost, in each world.
var exactIterations = [...]int{madeup.Shown: 20_000, madeup.Other: 3_001, madeup.High: 30_011}

// spin is an iteration of a busy-wait. It skips ahead as far as the loop's condition cannot notice.
func (a *agent) spin(loop int64, idle bool) {
	w := &a.wait
	if !w.read {
		return
	}
	if w.loop != loop {
		a.endBusyWait(false)
	}
	if w.read = false; !w.active {
		a.settleWork()
		w.active, w.loop, w.began, w.anchor = true, loop, a.reads[0].at, a.reads[1].at
	}
	// However long the last iteration took, the wait ends when the clock says so.
	a.unsettled = pendingWork{}
	a.run.madeUp.tags.NextRound()
	if w.iterations++; !idle && w.iterations <= exactIterations[a.run.variation.worldOf(madeup.Clock)] {
		return
	}
	w.skipped = true
	grid, into := time.Millisecond, a.now.Elapsed()
	if shift, whole := a.wholeMilliseconds(a.reads[0].of); whole {
		into += shift + a.run.timeline.Phase(a.now.instant)
	} else if into -= w.anchor.Elapsed(); into < 10*time.Millisecond {
		grid /= 50
	} else {
		grid /= 10
	}
	a.moveTo(a.now.Add(grid - into%grid))
}

// inOtherWorld changes how long the work of an iteration takes, since their number is made up.
func (a *agent) inOtherWorld(more pendingWork) time.Duration {
	switch a.run.variation.worldOf(madeup.Clock) {
	case madeup.Other:
		return max(time.Duration(min(more.most, longestWork)), more.typical)
	case madeup.High:
		return time.Duration(more.least)
	default:
		return more.typical
	}
}

// endBusyWait ties the present to the loop's anchor: however long the code before it took, the wait ends then.
// It is also called, without isOver, when an iteration does something that takes a time of its own.
func (a *agent) endBusyWait(isOver bool) {
	w := &a.wait
	if !w.active {
		return
	}
	if w.test.isOpen {
		a.Doubt(a.run.describeLine(a.here()) + " leaves or interrupts a loop that waits for the clock, and slower code might not get that far")
	}
	w.active, w.test.isOpen, w.test.isOwned = false, false, false
	a.run.madeUp.tags.EndRounds()
	if w.skipped || isOver {
		anchor := w.anchor
		if shift, whole := a.wholeMilliseconds(a.reads[0].of); whole {
			anchor = a.Millisecond(anchor.Add(shift))
		}
		rebase := func(i Instant) Instant { return a.Later(w.began, anchor.Add(i.Elapsed()-anchor.Elapsed())) }
		a.now = rebase(a.now.Add(-a.unsettled.typical)).Add(a.unsettled.typical)
		a.reads[0].at = a.now.Add(a.reads[0].at.Elapsed() - a.now.Elapsed())
	}
	w.skipped = false
}

// decidesAlone reports whether a comparison is the test of a running wait, which is no decision: it changes its answer
// in some iteration, and nothing else can happen until then.
func (w *busyWait) decidesAlone(site int64, answer bool) bool {
	last := w.test
	if !w.active || last.isOwned && last.site != site {
		return false
	}
	isOpen := last.site != site || last.answer == answer && (last.isOpen || !last.isOwned)
	w.test = clockTest{site: site, answer: answer, isOpen: isOpen, isOwned: true}
	return true
}

func (w *busyWait) noteTest(site int64, answer bool) {
	if !w.test.isOwned {
		w.test = clockTest{site: site, answer: answer}
	}
}
