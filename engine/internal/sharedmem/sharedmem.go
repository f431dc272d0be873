// Package sharedmem is the memory behind SharedArrayBuffer and Atomics.
//
// Agents take turns at each single access to shared memory, so a search covers every sequentially consistent order.
// That is all there is to a program without data races. One with a data race is doubted (see data_races.go).
package sharedmem

import (
	"math"
	"slices"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/looks"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/timeline"
)

var (
	// accessCost lets any number of other agents' accesses come between two of one agent's.
	accessCost      = sched.Cost{Name: "a use of shared memory", Min: time.Nanosecond, Typical: time.Nanosecond, Max: 2 * time.Microsecond, Outside: true}
	notifyCost      = sched.Cost{Name: "waking from Atomics.wait", Min: time.Microsecond, Typical: 60 * time.Microsecond, Max: time.Millisecond, Outside: true}
	waitTimeoutCost = sched.Cost{Name: "the end of a timed Atomics.wait", Typical: 150 * time.Microsecond, Max: time.Millisecond}
)

// sharedBlock is the memory of a SharedArrayBuffer.
type sharedBlock struct {
	bytes   []byte
	waiters []*waiter
	history accessHistory
	cell    footprint.Cell
	// pollers wait for a write, and writtenAt is that of the last one that found any.
	pollers   []*sched.Thread
	writtenAt timeline.Instant
}

type waiter struct {
	thread   *sched.Thread
	offset   int
	notified bool
	wakes    timeline.Instant
	released sched.VectorClock
	// async is nil if the thread is blocked.
	async *AsyncWait
}

// Accessor is one agent's way to the blocks.
type Accessor struct {
	*sched.Thread
	looker *looks.Looker
	poll   poll
}

// New makes that of a thread.
func New(thread *sched.Thread, looker *looks.Looker) *Accessor {
	return &Accessor{Thread: thread, looker: looker}
}

// Exports is "engine/shared-blocks", on which js/shared-memory.js stands. It gives the host each new AsyncWait.
func (t *Accessor) Exports(rt *goja.Runtime, host func(*AsyncWait)) goja.Value {
	exports := rt.NewObject()
	set := func(name string, function any) { _ = exports.Set(name, function) } // The object is new.
	set("share", func(buffer goja.ArrayBuffer) *sharedBlock {
		t.Run.SharesMemory = true
		return &sharedBlock{bytes: buffer.Bytes()}
	})
	set("open", func(block *sharedBlock) goja.ArrayBuffer {
		t.Run.Footprint.Accounted()
		return rt.NewArrayBuffer(block.bytes)
	})
	set("access", t.access)
	set("wait", t.waitOnMemory)
	set("waitAsync", func(block *sharedBlock, offset int, milliseconds float64, resolve func(outcome string)) {
		if host == nil {
			t.Reporter.Refuse("Atomics.waitAsync")
		}
		host(t.waitAsync(block, offset, milliseconds, resolve))
	})
	set("notify", t.notify)
	return exports
}

// access comes just before the agent reads or writes some bytes.
func (t *Accessor) access(block *sharedBlock, offset, length int, kind accessKind) {
	if t.Run.Footprint.Accounted(); t.Turns.Alone() {
		t.Clock.Advance(accessCost.Typical, 0)
	} else {
		t.Clock.Spend(accessCost)
	}
	t.Turns.Sync()
	t.Run.Footprint.Read(&block.cell)
	block.history.note(t.Thread, offset, length, len(block.bytes), kind)
	if t.poll.note(block, offset, length); kind&writes != 0 {
		t.Run.Footprint.Write(&block.cell)
		block.wakePollers(t.Thread)
	}
}

// waitOnMemory is the blocking part of Atomics.wait. It reports whether the agent was notified in time.
func (t *Accessor) waitOnMemory(block *sharedBlock, offset int, milliseconds float64) bool {
	t.looker.ActsOn(milliseconds)
	t.Run.Footprint.Accounted()
	t.Run.Footprint.Write(&block.cell)
	w := &waiter{thread: t.Thread, offset: offset}
	block.waiters = append(block.waiters, w)
	if milliseconds > math.MaxInt32 {
		for what := "Atomics.notify, at " + t.Where(); !w.notified; {
			if !t.Turns.Wait(what) {
				t.Turns.Hang()
			}
		}
	} else {
		deadline := t.Run.Choices.After(t.Clock.Now().Add(time.Duration(milliseconds*float64(time.Millisecond))), waitTimeoutCost)
		for !w.notified {
			if t.Turns.CatchUp(deadline) {
				block.remove(w)
				t.Clock.Sleep(deadline)
				return false
			}
		}
	}
	t.Order.Acquire(w.released)
	t.Clock.Sleep(w.wakes)
	return true
}

// notify wakes the longest waiting first, and returns how many it woke.
func (t *Accessor) notify(block *sharedBlock, offset int, most float64) (woken int) {
	t.Run.Footprint.Accounted()
	t.Turns.Sync()
	t.Run.Footprint.Write(&block.cell)
	block.waiters = slices.DeleteFunc(block.waiters, func(w *waiter) bool {
		if w.thread.Turns.IsStopped() {
			return true
		}
		if w.offset != offset || float64(woken) >= most {
			return false
		}
		woken++
		if w.notified, w.released = true, t.Order.Release(); w.async != nil {
			w.async.OnNotify(t.Clock.Now(), w.thread == t.Thread)
		} else {
			w.wakes = t.Run.Choices.After(t.Clock.Now(), notifyCost)
		}
		w.thread.Turns.Wake()
		return true
	})
	return woken
}
