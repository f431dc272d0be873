package engine

import (
	"math"
	"slices"
	"time"

	"github.com/dop251/goja"
)

// Agents take turns at each single access to shared memory, so a search covers every sequentially consistent order.
// That is all there is to a program without data races. One with a data race is doubted (see data_races.go).

// accessCost keeps a read and the write that follows it apart, so that another agent can come between them.
const accessCost = time.Nanosecond

var (
	notifyCost      = Cost{Name: "waking from Atomics.wait", Min: time.Microsecond, Typical: 60 * time.Microsecond, Max: time.Millisecond, Outside: true}
	waitTimeoutCost = Cost{Name: "the end of a timed Atomics.wait", Typical: 150 * time.Microsecond, Max: time.Millisecond}
)

// sharedBlock is the memory of a SharedArrayBuffer.
type sharedBlock struct {
	bytes   []byte
	waiters []*waiter
	history accessHistory
}

type waiter struct {
	agent    *agent
	offset   int
	notified bool
	wakes    Instant
	learns   knowledge
}

// sharedMemoryExports is "engine/shared-blocks", on which js/shared-memory.js stands.
func (a *agent) sharedMemoryExports() goja.Value {
	rt, exports := a.realm.Runtime, a.realm.NewObject()
	set := func(name string, function any) { _ = exports.Set(name, function) } // The object is new.
	set("share", func(buffer goja.ArrayBuffer) *sharedBlock {
		a.run.sharesMemory = true
		return &sharedBlock{bytes: buffer.Bytes()}
	})
	set("open", func(block *sharedBlock) goja.ArrayBuffer { return rt.NewArrayBuffer(block.bytes) })
	set("access", a.access)
	set("wait", a.waitOnMemory)
	set("notify", a.notify)
	return exports
}

// access comes just before the agent reads or writes some bytes.
func (a *agent) access(block *sharedBlock, offset, length int, kind accessKind) {
	a.advance(accessCost)
	a.Sync()
	block.history.note(a, offset, length, len(block.bytes), kind)
}

// waitOnMemory is the blocking part of Atomics.wait. It reports whether the agent was notified in time.
func (a *agent) waitOnMemory(block *sharedBlock, offset int, milliseconds float64) bool {
	a.ActsOn(milliseconds)
	w := &waiter{agent: a, offset: offset}
	block.waiters = append(block.waiters, w)
	if milliseconds > math.MaxInt32 {
		for what := "Atomics.notify, at " + a.run.describeLine(a.here()); !w.notified; {
			if !a.Wait(what) {
				a.Hang()
			}
		}
	} else {
		deadline := a.After(a.Now().Add(time.Duration(milliseconds*float64(time.Millisecond))), waitTimeoutCost)
		for !w.notified {
			if a.CatchUp(deadline) {
				block.waiters = slices.DeleteFunc(block.waiters, func(other *waiter) bool { return other == w })
				a.Sleep(deadline)
				return false
			}
		}
	}
	a.learn(w.learns)
	a.Sleep(w.wakes)
	return true
}

// notify wakes the longest waiting first, and returns how many it woke.
func (a *agent) notify(block *sharedBlock, offset int, most float64) (woken int) {
	a.Sync()
	block.waiters = slices.DeleteFunc(block.waiters, func(w *waiter) bool {
		if w.agent.stopped {
			return true
		}
		if w.offset != offset || float64(woken) >= most {
			return false
		}
		woken++
		w.notified, w.wakes, w.learns = true, a.After(a.Now(), notifyCost), a.tell()
		w.agent.Wake()
		return true
	})
	return woken
}
