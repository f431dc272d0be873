package sharedmem

import (
	"math"
	"slices"
	"time"

	"evloop/engine/internal/timeline"
)

// AsyncWait is a call of Atomics.waitAsync whose promise is pending. The host says when that settles.
type AsyncWait struct {
	// Timeout counts only if HasTimeout is set.
	Timeout    time.Duration
	HasTimeout bool
	// OnNotify is for the host to set. The agent that notifies calls it, which isOwn says is the one that waits.
	OnNotify func(at timeline.Instant, isOwn bool)

	block   *sharedBlock
	waiter  *waiter
	resolve func(outcome string)
}

// Withdraw ends the wait, and returns false if it has been notified first. The other agents must have caught up.
func (w *AsyncWait) Withdraw() bool {
	w.block.remove(w.waiter)
	return !w.waiter.notified
}

// Settle resolves the promise of a wait that has been notified or withdrawn.
func (w *AsyncWait) Settle() {
	if !w.waiter.notified {
		w.resolve("timed-out")
		return
	}
	w.waiter.thread.Order.Acquire(w.waiter.released)
	w.resolve("ok")
}

func (t *Accessor) waitAsync(block *sharedBlock, offset int, milliseconds float64, resolve func(outcome string)) *AsyncWait {
	t.looker.ActsOn(milliseconds)
	w := &AsyncWait{block: block, HasTimeout: milliseconds <= math.MaxInt32, resolve: resolve}
	if w.HasTimeout {
		w.Timeout = time.Duration(milliseconds * float64(time.Millisecond))
	}
	w.waiter = &waiter{thread: t.Thread, offset: offset, async: w}
	block.waiters = append(block.waiters, w.waiter)
	return w
}

func (b *sharedBlock) remove(w *waiter) {
	b.waiters = slices.DeleteFunc(b.waiters, func(other *waiter) bool { return other == w })
}
