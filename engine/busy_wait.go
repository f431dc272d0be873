package engine

import "time"

// busyWait follows a loop whose condition reads the clock.
type busyWait struct {
	active, skipped bool
	// read means that the clock was read since the last iteration.
	read       bool
	iterations int
	began      Instant
	// anchor is the last reading before the loop, from which such a loop nearly always counts.
	anchor Instant
}

// exactIterations is how many iterations of a busy-wait that does work are charged their real cost.
const exactIterations = 20_000

// spin is an iteration of a busy-wait. It skips ahead as far as the loop's condition cannot notice.
func (a *Agent) spin(idle bool) {
	w := &a.wait
	if !w.read {
		return
	}
	if w.read = false; !w.active {
		w.active, w.began, w.anchor = true, a.reads[0].at, a.reads[1].at
	}
	if w.iterations++; !idle && w.iterations <= exactIterations {
		return
	}
	w.skipped, a.unsettled = true, pendingWork{}
	grid, into := time.Millisecond, a.now.Elapsed()
	if a.reads[0].precision == wholeMilliseconds {
		into += a.run.timeline.Phase(a.now.instant)
	} else if into -= w.anchor.Elapsed(); into < 10*time.Millisecond {
		grid /= 50
	} else {
		grid /= 10
	}
	a.moveTo(a.now.Add(grid - into%grid))
}

// endBusyWait ties the present to the loop's anchor: however long the code before it took, the wait ends then.
func (a *Agent) endBusyWait() {
	w := &a.wait
	if w.skipped {
		anchor := w.anchor
		if a.reads[0].precision == wholeMilliseconds {
			anchor = a.Millisecond(anchor)
		}
		rebase := func(i Instant) Instant { return a.Later(w.began, anchor.Add(i.Elapsed()-anchor.Elapsed())) }
		a.now = rebase(a.now.Add(-a.unsettled.typical)).Add(a.unsettled.typical)
		a.reads[0].at = a.now.Add(a.reads[0].at.Elapsed() - a.now.Elapsed())
	}
	w.active, w.skipped = false, false
}
