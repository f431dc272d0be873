package sharedmem

import (
	"fmt"
	"slices"

	"evloop/engine/internal/sched"
)

// A data race is two accesses to the same memory that nothing orders, of which one writes and one is not atomic.
// Processors and V8 reorder such accesses in ways that no interleaving shows. They are found with vector clocks.

// accessKind has the values that js/shared-memory.js passes.
type accessKind int

const (
	writes accessKind = 1 << iota
	atomically
	accessKinds = 4
)

// cellSize is the grain of the search for races. Neighbouring bytes can only add doubt.
const cellSize = 4

type accessHistory struct {
	users []*blockUser
	// stored holds what an atomic read of a cell learns.
	stored map[int]sched.VectorClock
}

type blockUser struct {
	thread *sched.Thread
	// epochs holds, for each kind and cell, the epoch of the agent's last access.
	epochs [accessKinds][]int32
}

func (h *accessHistory) note(t *sched.Thread, offset, length, size int, kind accessKind) {
	if t.Run.Doubt != "" {
		return
	}
	first, end := offset/cellSize, (offset+length+cellSize-1)/cellSize
	if kind&atomically != 0 {
		t.Order.Acquire(h.stored[first])
	}
	var own *blockUser
	for _, user := range h.users {
		if user.thread == t {
			own = user
		} else if user.racesWith(t, first, end, kind) {
			t.Reporter.Doubt(fmt.Sprintf("%s and %s use the same shared memory at %s with nothing to order them, which is a data race",
				user.thread.Name, t.Name, t.Where()))
		}
	}
	if own == nil {
		own = &blockUser{thread: t}
		h.users = append(h.users, own)
	}
	if own.epochs[kind] == nil {
		own.epochs[kind] = make([]int32, (size+cellSize-1)/cellSize)
	}
	for cell := first; cell < end; cell++ {
		own.epochs[kind][cell] = t.Order.Ended + 1
	}
	if kind == writes|atomically {
		if h.stored == nil {
			h.stored = map[int]sched.VectorClock{}
		}
		h.stored[first] = t.Order.Release()
	}
}

func (u *blockUser) racesWith(t *sched.Thread, first, end int, kind accessKind) bool {
	known := t.Order.Known.Of(u.thread.Index)
	for earlier, epochs := range u.epochs {
		conflicts := (accessKind(earlier)|kind)&writes != 0 && accessKind(earlier)&kind&atomically == 0
		if conflicts && epochs != nil && slices.ContainsFunc(epochs[first:end], func(epoch int32) bool { return epoch > known }) {
			return true
		}
	}
	return false
}
