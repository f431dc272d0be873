package hostnode

import (
	"slices"

	"evloop/engine/surface"
)

// hiddenGlobals are those that are not enumerable, which is most. Defining them all would take a fifth of a puzzle's
// run, so each waits for code that names it, for as long as no code can reach it in another way.
type hiddenGlobals struct {
	thread  *thread
	started bool
	waiting []surface.Member
}

// waysToTheGlobalObject are the names of which code needs one to reach a global without naming it.
var waysToTheGlobalObject = []string{"globalThis", "global", "this", "eval", "Function", "constructor"}

// defineMentioned is told the sorted names in a file, before it runs.
func (h *hiddenGlobals) defineMentioned(names []string) {
	mentions := func(name string) bool {
		_, found := slices.BinarySearch(names, name)
		return found
	}
	if slices.ContainsFunc(waysToTheGlobalObject, mentions) {
		h.defineAll()
	} else {
		h.define(mentions)
	}
}

// defineAll must come before any library runs.
func (h *hiddenGlobals) defineAll() { h.define(func(string) bool { return true }) }

// define defines the enumerable globals and the hidden ones that are needed, in their real order.
func (h *hiddenGlobals) define(needed func(name string) bool) {
	t, members := h.thread, h.waiting
	if !h.started {
		shape, _ := t.surface().Object("globalThis")
		members = shape.Members()
	}
	h.started, h.waiting = true, nil
	var waiting []surface.Member
	for i, member := range members {
		if member.Enumerable || needed(member.Name) {
			t.defineGlobal(t.Runtime().GlobalObject(), member)
		} else {
			waiting = append(slices.Grow(waiting, len(members)-i), member)
		}
	}
	h.waiting = waiting
}
