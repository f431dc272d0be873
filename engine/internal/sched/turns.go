package sched

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"time"

	"evloop/engine/internal/timeline"
	"evloop/engine/internal/trace"
)

// Threads are goroutines, so that one can wait in the middle of a callback, but only one runs at a time. It runs ahead
// of the others for as long as nothing of theirs can affect it. Before it looks at what they may have sent or changed,
// it lets them catch up. So their order is a decision only where two threads are both about to look.

// threadState says when a thread can have its next turn. Lower ones go first.
type threadState uint8

const (
	ready threadState = iota
	// catchingUp goes on once every other thread has reached its horizon.
	catchingUp
	// pastUntil goes on only to stop the run, once no other thread can go on.
	pastUntil
	// waiting goes on when it is woken, or to learn that it never will be.
	waiting
	// idle goes on when a loose run takes one of its offers.
	idle
	finished
)

// Work is counted in loop iterations.
const (
	// firstTimeSlice doubles each time that it is used up, as each such turn may be a branch of the search.
	firstTimeSlice = 1 << 20
	stepWork       = 1 << 12
)

// Turns says when a thread runs. It implements engine.Turns.
type Turns struct {
	thread *Thread
	resume chan struct{}
	state  threadState
	// isAtRest holds during WaitAtRest, which also sets listens.
	isAtRest, listens bool
	horizon           timeline.Instant
	// waitsFor is what Wait was told.
	waitsFor  string
	isStopped bool
	// timeSlice is how much work the thread does before the others get a turn, and worked is how much of that it has done.
	timeSlice, worked int64
	// unchecked is the work since the last look at whether the run is cancelled.
	unchecked int64
}

func (t *Turns) CatchUp(to timeline.Instant) bool {
	if t.Alone() {
		return true
	}
	t.thread.Offers.GiveUpProof("a thread waits for a time")
	t.horizon = to
	return !t.block(catchingUp)
}

func (t *Turns) Sync() {
	if offers := &t.thread.Offers; offers.IsLoose() {
		offers.split()
		return
	}
	for !t.Alone() && !t.CatchUp(t.thread.Clock.Now()) {
		continue
	}
}

func (t *Turns) Wait(what string) bool {
	if t.waitsFor = what; t.thread.Offers.IsLoose() {
		t.thread.Offers.wait()
		return true
	}
	return t.block(waiting)
}

func (t *Turns) Wake() {
	if t.thread.Offers.IsLoose() {
		t.thread.Offers.wake()
	} else if t.state == catchingUp || t.state == waiting {
		t.state = ready
	}
}

func (t *Turns) Alone() bool { return len(t.thread.Run.live) == 1 }

func (t *Turns) Quit() { runtime.Goexit() }

func (t *Turns) WaitAtRest(what string, listens bool) bool {
	t.isAtRest, t.listens = true, listens
	woken := t.Wait(what)
	t.isAtRest = !woken
	return woken
}

func (t *Turns) Hang() {
	r := t.thread.Run
	hasWork := slices.ContainsFunc(r.live, func(each *Thread) bool { return !each.Turns.isAtRest })
	if r.Until > 0 || hasWork || !slices.ContainsFunc(r.live, func(each *Thread) bool { return each.Turns.listens }) {
		t.thread.hang()
	}
	t.thread.joinLatest()
	t.thread.halt(trace.Result{Status: trace.Listening}, Ending{})
}

func (t *Turns) LimitAgents(asked int) {
	if limit := t.thread.Run.MaxAgents; asked > limit {
		t.thread.HaltAtLimit(fmt.Sprintf("was still starting workers or processes after %d of them (--max-agents)", limit))
	}
}

// Stop ends another thread now, even in the middle of a callback, and returns that instant.
func (t *Turns) Stop(other *Thread) timeline.Instant {
	t.thread.Offers.GiveUpProof("a thread is stopped")
	t.Sync()
	now := t.thread.Clock.Now()
	if merger := t.thread.Run.merger; merger != nil {
		merger.cut(other, now.Elapsed())
	}
	if other.Turns.state != finished {
		other.Turns.isStopped, other.Turns.state = true, ready
	}
	return now
}

// IsStopped reports whether another thread has stopped this one.
func (t *Turns) IsStopped() bool { return t.isStopped }

// MayYetBeStopped reports whether the first thread, which is another, still has something planned.
func (t *Turns) MayYetBeStopped() bool {
	first := t.thread.Run.live[0]
	return first != t.thread && first.Turns.state != waiting
}

// LoopForGood stands for a loop that has no end, and no effect on other threads. It does not return.
func (t *Turns) LoopForGood() {
	t.thread.Offers.GiveUpProof("a loop has no end")
	if observer := t.thread.Observer; observer != nil {
		observer.LoopsForGood()
	}
	for t.Wait("the endless loop of " + t.thread.Where()) {
		continue
	}
	if t.thread.Run.Until > 0 || !t.Alone() {
		t.Hang()
	}
	cause := "this run never ends: the loop of " + t.thread.Where() + " repeats for good, and no callback can run until it is over"
	t.thread.Halt(trace.Result{Status: trace.Limit, Cause: cause, IsEndless: true})
}

// CountWork keeps a thread that never looks at the others from running ahead without end.
func (t *Turns) CountWork(amount int64) {
	// Nobody stops the first thread, so its loops need to give way only to output.
	if t.endsTimeSlice(amount) && (t.thread.Index > 0 || t.thread.sharesOutput()) {
		t.giveWay()
	}
}

// countStep gives way in any case, since the trace holds a thread's steps back while it is ahead.
func (t *Turns) countStep() {
	if t.endsTimeSlice(stepWork) {
		t.giveWay()
	}
	if clock := &t.thread.Clock; clock.unsettled.Typical >= time.Millisecond {
		clock.settleAmongThreads()
	}
}

func (t *Turns) endsTimeSlice(amount int64) bool {
	if t.unchecked += amount; t.unchecked >= stepWork {
		t.unchecked = 0
		t.thread.haltIfCancelled()
	}
	if d := t.thread.Run.director; d != nil {
		d.countWork(t.thread, amount)
		return false
	}
	wait := t.thread.Clock.BusyWait
	if t.worked += amount; t.worked < t.timeSlice || wait != nil && wait.Iterations() < firstTimeSlice {
		return false
	}
	t.worked = 0
	return !t.Alone()
}

func (t *Turns) giveWay() {
	t.timeSlice *= 2
	t.Sync()
}

// block gives up the turn, and reports whether it came back through Wake.
func (t *Turns) block(state threadState) (woken bool) {
	t.state = state
	if next := t.thread.Run.nextThread(); next != t.thread {
		t.thread.Run.handOver(next)
		t.awaitTurn()
	}
	woken, t.state = t.state == ready, ready
	return woken
}

func (t *Turns) awaitTurn() {
	if <-t.resume; t.thread.Run.hasEnded || t.isStopped {
		runtime.Goexit()
	}
}

func (r *Run) handOver(next *Thread) {
	if r.current = next; next == nil {
		close(r.over)
		return
	}
	next.Turns.resume <- struct{}{}
}

// nextThread breaks ties by age. Once the run has ended, each thread gets one more turn, to unwind.
func (r *Run) nextThread() *Thread {
	if len(r.live) == 0 {
		return nil
	}
	if r.director != nil && !r.hasEnded {
		if next := r.director.next(); next != nil {
			return next
		}
	}
	next := slices.MinFunc(r.live, func(a, b *Thread) int { return cmp.Compare(a.Turns.state, b.Turns.state) })
	if r.hasEnded || next.Turns.state != catchingUp {
		return next
	}
	return r.earliestHorizon(slices.DeleteFunc(slices.Clone(r.live), func(t *Thread) bool { return t.Turns.state != catchingUp }))
}

// earliestHorizon decides nothing about the order of the other threads.
func (r *Run) earliestHorizon(threads []*Thread) *Thread {
	last := len(threads) - 1
	rest := make([]timeline.Instant, len(threads))
	rest[last] = threads[last].Turns.horizon
	for i := last - 1; i > 0; i-- {
		rest[i] = r.Choices.Earlier(threads[i].Turns.horizon, rest[i+1])
	}
	for i, t := range threads[:last] {
		other := "another agent"
		if i == last-1 {
			other = threads[last].Name
		}
		if r.Choices.NotAfter(t.Turns.horizon, rest[i+1], Question{Yes: t.Name + " was ahead of " + other, No: other + " was ahead of " + t.Name}) {
			return t
		}
	}
	return threads[last]
}
