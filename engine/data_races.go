package engine

import (
	"fmt"
	"slices"
)

// A data race is two accesses to the same memory that nothing orders, of which one writes and one is not atomic.
// Processors and V8 reorder such accesses in ways that no interleaving shows. They are found with vector clocks.

// knowledge holds, for each agent by index, the last of its epochs that happened before. It is never changed in place.
type knowledge []int32

func (k knowledge) of(index int) int32 {
	if index < len(k) {
		return k[index]
	}
	return 0
}

func (k knowledge) with(other knowledge) knowledge {
	merged := make(knowledge, max(len(k), len(other)))
	for i := range merged {
		merged[i] = max(k.of(i), other.of(i))
	}
	return merged
}

// tell ends the agent's epoch, and returns what one who hears from it learns.
func (a *agent) tell() knowledge {
	a.epoch++
	told := a.knows.with(make(knowledge, a.index+1))
	told[a.index] = a.epoch
	return told
}

func (a *agent) learn(told knowledge) {
	if told != nil {
		a.knows = a.knows.with(told)
	}
}

func (a *agent) learnFrom(task *Task) {
	if task.follows != nil {
		a.learn(*task.follows)
	}
}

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
	stored map[int]knowledge
}

type blockUser struct {
	agent *agent
	// epochs holds, for each kind and cell, the epoch of the agent's last access.
	epochs [accessKinds][]int32
}

func (h *accessHistory) note(a *agent, offset, length, size int, kind accessKind) {
	if a.run.doubt != "" {
		return
	}
	first, end := offset/cellSize, (offset+length+cellSize-1)/cellSize
	if kind&atomically != 0 {
		a.learn(h.stored[first])
	}
	var own *blockUser
	for _, user := range h.users {
		if user.agent == a {
			own = user
		} else if user.racesWith(a, first, end, kind) {
			a.Doubt(fmt.Sprintf("%s and %s use the same shared memory at %s with nothing to order them, which is a data race",
				user.agent.name, a.name, a.run.describeLine(a.here())))
		}
	}
	if own == nil {
		own = &blockUser{agent: a}
		h.users = append(h.users, own)
	}
	if own.epochs[kind] == nil {
		own.epochs[kind] = make([]int32, (size+cellSize-1)/cellSize)
	}
	for cell := first; cell < end; cell++ {
		own.epochs[kind][cell] = a.epoch + 1
	}
	if kind == writes|atomically {
		if h.stored == nil {
			h.stored = map[int]knowledge{}
		}
		h.stored[first] = a.tell()
	}
}

func (u *blockUser) racesWith(a *agent, first, end int, kind accessKind) bool {
	known := a.knows.of(u.agent.index)
	for earlier, epochs := range u.epochs {
		conflicts := (accessKind(earlier)|kind)&writes != 0 && accessKind(earlier)&kind&atomically == 0
		if conflicts && epochs != nil && slices.ContainsFunc(epochs[first:end], func(epoch int32) bool { return epoch > known }) {
			return true
		}
	}
	return false
}
