package readings

import (
	"time"

	"evloop/engine/internal/madeup"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/timeline"
)

// BusyWait follows a loop whose condition reads the clock. While one runs, it is the clock's sched.BusyWait.
type BusyWait struct {
	reader  *Reader
	skipped bool
	// read means that the clock was read since the last iteration.
	read       bool
	iterations int
	// loop is the loop's position in its file.
	loop  int64
	began timeline.Instant
	// anchor is the last reading before the loop, from which such a loop nearly always counts.
	anchor timeline.Instant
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

// IsActive reports whether such a loop is running.
func (w *BusyWait) IsActive() bool { return w.reader.clock.BusyWait != nil }

// Iterations counts those of the running step.
func (w *BusyWait) Iterations() int { return w.iterations }

// NextStep starts that count anew.
func (w *BusyWait) NextStep() { w.iterations = 0 }

// Spin is an iteration of a loop that may be a busy-wait. It skips ahead as far as the loop's condition cannot notice.
func (w *BusyWait) Spin(loop int64, idle bool) {
	r := w.reader
	if !w.read {
		return
	}
	if w.loop != loop {
		w.Interrupt()
	}
	if w.read = false; !w.IsActive() {
		r.clock.Settle()
		r.clock.BusyWait, w.loop, w.began, w.anchor = w, loop, r.reads[0].at, r.reads[1].at
	}
	// However long the last iteration took, the wait ends when the clock says so.
	r.clock.TakeAsTypical()
	r.inventor.Tags.NextRound()
	if w.iterations++; !idle && w.iterations <= exactIterations[r.inventor.WorldOf(madeup.Clock)] {
		return
	}
	w.skipped = true
	grid, into := time.Millisecond, r.clock.Peek().Elapsed()
	if shift, whole := r.wholeMilliseconds(r.reads[0].of); whole {
		into += shift + r.choices.Phase(r.clock.Peek())
	} else if into -= w.anchor.Elapsed(); into < 10*time.Millisecond {
		grid /= 50
	} else {
		grid /= 10
	}
	r.clock.MoveTo(r.clock.Peek().Add(grid - into%grid))
}

// Duration gives the work of an iteration another length in each world, since their number is made up.
func (w *BusyWait) Duration(more sched.Work) time.Duration {
	switch w.reader.inventor.WorldOf(madeup.Clock) {
	case madeup.Other:
		return max(time.Duration(min(more.Most, sched.LongestWork)), more.Typical)
	case madeup.High:
		return time.Duration(more.Least)
	default:
		return more.Typical
	}
}

// Interrupt is End for an iteration that does something which takes a time of its own.
func (w *BusyWait) Interrupt() { w.end(false) }

// End ties the present to the loop's anchor: however long the code before it took, the wait ends then.
func (w *BusyWait) End() { w.end(true) }

func (w *BusyWait) end(isOver bool) {
	r := w.reader
	if !w.IsActive() {
		return
	}
	if w.test.isOpen {
		r.inventor.Thread.Reporter.Doubt(r.inventor.Thread.Where() + " leaves or interrupts a loop that waits for the clock, and slower code might not get that far")
	}
	r.clock.BusyWait, w.test.isOpen, w.test.isOwned = nil, false, false
	r.inventor.Tags.EndRounds()
	if w.skipped || isOver {
		anchor := w.anchor
		if shift, whole := r.wholeMilliseconds(r.reads[0].of); whole {
			anchor = r.choices.Millisecond(anchor.Add(shift))
		}
		r.clock.Rebase(func(i timeline.Instant) timeline.Instant {
			return r.choices.Later(w.began, anchor.Add(i.Elapsed()-anchor.Elapsed()))
		})
		r.reads[0].at = r.clock.Peek().Add(r.reads[0].at.Elapsed() - r.clock.Peek().Elapsed())
	}
	w.skipped = false
}

// decidesAlone reports whether a comparison is the test of a running wait, which is no decision: it changes its answer
// in some iteration, and nothing else can happen until then.
func (w *BusyWait) decidesAlone(site int64, answer bool) bool {
	last := w.test
	if !w.IsActive() || last.isOwned && last.site != site {
		return false
	}
	isOpen := last.site != site || last.answer == answer && (last.isOpen || !last.isOwned)
	w.test = clockTest{site: site, answer: answer, isOpen: isOpen, isOwned: true}
	return true
}

func (w *BusyWait) noteTest(site int64, answer bool) {
	if !w.test.isOwned {
		w.test = clockTest{site: site, answer: answer}
	}
}
