package uv

import (
	"slices"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
)

// Poller is the kernel's epoll, for the handles of rank ByPoller.
type Poller interface {
	// Poll was entered at the instant began, and has returned by now. It lists the ready handles in the order of service.
	Poll(began engine.Instant) []Handle
	// Noun is what a question calls one of its handles.
	Noun() string
}

// Handles is a loop's open handles, and the form of the poll phase in which they take part.
type Handles struct {
	Poller Poller
	// PolledAt is when the loop last looked for messages.
	PolledAt engine.Instant

	loop  *Loop
	agent *engine.Agent
	// libuv moves each handle to the end of its list as it visits it.
	visited, unvisited []Handle
	// standing holds those that Node has from the start.
	standing []Handle
	// syncedAt is the last instant up to which the other threads have caught up.
	syncedAt engine.Instant
}

// Open gives a handle to the loop, as its newest.
func (h *Handles) Open(handle Handle) {
	state := handle.Common()
	h.agent.Footprint.Write(&state.Setup)
	if _, canTake := handle.(Taker); !canTake {
		h.agent.Loose.GiveUpProof("a socket, a pipe or a signal is in use")
	}
	state.Loop, state.Context, h.visited = h.loop, h.agent.NewResource(), append(h.visited, handle)
}

// OpenAsOldest is for a handle that Node has from the start, and that the model makes on first use.
func (h *Handles) OpenAsOldest(handle Handle) {
	handle.Common().Loop, h.visited = h.loop, slices.Insert(h.visited, 0, handle)
	h.standing = append(h.standing, handle)
}

// serveStanding is for a poll phase in which no handle took part, until a callback of the pool's gave one a message.
func (h *Handles) serveStanding() {
	for _, handle := range h.standing {
		if handle.Rank() == ByAge && hasMessage(handle) {
			handle.Serve()
		}
	}
}

// All returns a copy of the list.
func (h *Handles) All() []Handle { return slices.Concat(h.visited, h.unvisited) }

// Holders names the handles that keep the loop alive.
func (h *Handles) Holders(hold func(noun string, origin engine.Origin)) {
	for _, handle := range h.All() {
		if state := handle.Common(); state.Referenced && state.Holder != "" {
			hold(state.Holder, state.Origin)
		}
	}
}

func (h *Handles) has(test func(Handle) bool) bool {
	return slices.ContainsFunc(h.visited, test) || slices.ContainsFunc(h.unvisited, test)
}

func isReferenced(handle Handle) bool { return handle.Common().Referenced }
func hasMessage(handle Handle) bool   { return handle.Next() != nil }
func usesPoller(handle Handle) bool   { return handle.Rank() == ByPoller }
func goesByArrival(handle Handle) bool {
	return handle.Rank() == ByArrival || handle.Rank() == AfterArrivals
}

func (h *Handles) mayReceive(handle Handle) bool { return handle.MayReceive() && !h.agent.Alone() }
func (h *Handles) isActive(handle Handle) bool   { return hasMessage(handle) || h.mayReceive(handle) }

// takePart reports whether a message can come in the next poll phase, or the loop waits for one in vain.
func (h *Handles) takePart() bool {
	return h.has(h.isActive) || h.has(isReferenced) || h.has(usesPoller) || !h.loop.OneShots.isEmpty()
}

func (h *Handles) poll() {
	h.loop.Pool.settleForecasts()
	began := h.agent.Now()
	if h.loop.pollMayWait() {
		h.wait()
	}
	last := slices.DeleteFunc(h.All(), func(handle Handle) bool { return handle.Rank() != Last || !h.HasArrived(handle) })
	if h.has(usesPoller) {
		h.serveAround(h.Poller.Poll(began))
	} else {
		h.serveList()
	}
	for _, handle := range last {
		handle.Serve()
	}
}

// serveList serves the pool, whose handle is the oldest, and then the handles that go by age or by arrival.
func (h *Handles) serveList() {
	h.loop.Pool.deliverResults(h.agent.Now())
	h.PolledAt = h.agent.Now()
	for h.visited, h.unvisited = nil, h.All(); len(h.unvisited) > 0; {
		isDue := h.unvisited[0].Rank() == ByAge || goesByArrival(h.unvisited[0]) && h.bringFirstArrivalForward()
		handle := h.unvisited[0]
		if h.visited, h.unvisited = append(h.visited, handle), h.unvisited[1:]; isDue {
			handle.Serve()
		}
	}
}

// bringFirstArrivalForward moves the handle whose turn it is, of those that go by arrival, to the front of the
// unvisited ones. It returns false if none is ready.
func (h *Handles) bringFirstArrivalForward() bool {
	var first Handle
	for _, handle := range h.unvisited {
		if !goesByArrival(handle) || first != nil && handle.Rank() > first.Rank() || !h.ArrivedBy(handle, h.PolledAt) {
			continue
		}
		if first == nil || handle.Rank() < first.Rank() || !h.ArrivesFirst(first.Next().Arrival, first.Next().Task, handle.Next()) {
			first = handle
		}
	}
	if first != nil {
		i := slices.Index(h.unvisited, first)
		h.unvisited = slices.Insert(slices.Delete(h.unvisited, i, i+1), 0, first)
	}
	return first != nil
}

// ArrivesFirst decides whether a task's message, which arrives at an instant, is ahead of another.
func (h *Handles) ArrivesFirst(at engine.Instant, task *engine.Task, other *Envelope) bool {
	return h.agent.NotAfter(at, other.Arrival, engine.Question{A: task, B: other.Task, Yes: "{a} arrived before {b}", No: "{b} arrived before {a}"})
}

// serveAround serves what the Poller has reported. The pool and the list count as one more descriptor among those.
func (h *Handles) serveAround(ready []Handle) {
	polled, noun := h.agent.Now(), h.Poller.Noun()
	if h.has(h.mayReceive) {
		h.sync()
	}
	var other earliest
	h.loop.Pool.TakeEffects(polled)
	h.loop.Pool.includeResults(&other)
	h.includeArrivals(&other, func(handle Handle) bool { return !usesPoller(handle) })
	listIsReady := other.set && (len(ready) == 0 || h.agent.NotAfter(other.at, polled, engine.Question{
		Yes: "the pool or a channel was ready at the same poll as a " + noun, No: "only " + noun + "s were ready at the poll",
	}))
	for _, each := range ready {
		if listIsReady && !h.agent.NotAfter(each.Common().ReadySince, other.at, engine.Question{
			Yes: "a " + noun + " was ready before the pool or a channel", No: "the pool or a channel was ready before a " + noun,
		}) {
			listIsReady = false
			h.serveList()
		}
		each.Serve()
	}
	if listIsReady {
		h.serveList()
	}
}

func (h *Handles) sync() {
	if h.syncedAt != h.agent.Now() {
		h.agent.Sync()
		h.syncedAt = h.agent.Now()
	}
}

// HasArrived decides whether a handle has a message to take now.
func (h *Handles) HasArrived(handle Handle) bool { return h.ArrivedBy(handle, h.agent.Now()) }

// ArrivedBy is HasArrived for an instant that is not after the present.
func (h *Handles) ArrivedBy(handle Handle, look engine.Instant) bool {
	h.agent.Loose.GiveUpProof("it matters whether a message has arrived")
	if h.mayReceive(handle) {
		h.sync()
	}
	m := handle.Next()
	if m == nil {
		return false
	}
	question := engine.Question{A: m.Task, Yes: "{a} had arrived when the loop looked", No: "{a} had not arrived yet when the loop looked"}
	if m.Task == nil {
		question.Yes, question.No = "Node's own message between threads was quick", "Node's own message between threads was slow"
	}
	return m.From == h.agent || h.agent.NotAfter(m.Arrival, look, question)
}

// earliest is the first of some instants, if there are any.
type earliest struct {
	at  engine.Instant
	set bool
}

func (e *earliest) include(choices engine.Choices, at engine.Instant) {
	if e.set {
		at = choices.Earlier(e.at, at)
	}
	e.at, e.set = at, true
}

func (h *Handles) includeArrivals(first *earliest, counts func(Handle) bool) {
	for _, handle := range h.All() {
		if hasMessage(handle) && counts(handle) {
			first.include(h.agent, handle.Next().Arrival)
		}
	}
}

// wait sleeps until the first message, result of the pool's or expiry, and decides nothing about which that is.
// It returns when the first message or result arrives.
func (h *Handles) wait() engine.Instant {
	a, now := h.agent, h.agent.Now()
	for {
		var event, woken earliest
		h.includeArrivals(&event, hasMessage)
		if h.loop.Pool.includeResults(&event); event.set {
			woken.include(a, a.Select(event.at, now, now, a.Later(now, a.After(event.at, cost.PollWake))))
		}
		if next := h.loop.Timer.Next(); next != nil {
			woken.include(a, a.Later(now, a.After(h.loop.Timer.Alarm(), next.Wake)))
		}
		for _, shot := range h.loop.OneShots.waiting {
			woken.include(a, a.Later(now, a.After(shot.At, shot.Wake)))
		}
		switch {
		case !woken.set:
			if !h.waitForOthers() {
				a.Hang()
			}
		case !h.has(h.mayReceive):
			h.loop.Sleep(woken.at)
			return event.at
		case a.CatchUp(woken.at):
			h.loop.Sleep(woken.at)
			h.syncedAt = a.Now()
			return event.at
		}
	}
}

// waitForOthers returns false if no other thread will ever send anything.
func (h *Handles) waitForOthers() bool {
	holders := slices.DeleteFunc(slices.Clone(h.All()), func(each Handle) bool { return !isReferenced(each) })
	what := holders[0].Common().Awaited
	if slices.ContainsFunc(holders, func(each Handle) bool { return each.Common().IsSocket && !each.Common().Listens }) {
		return h.agent.Wait(what)
	}
	return h.agent.WaitAtRest(what, slices.ContainsFunc(holders, func(each Handle) bool { return each.Common().Listens }))
}

// SkipIdleTurn is for a handle to call after each message. It spares the search the branch on whether the next message
// is in time for this turn, where nothing would run before it in the next turn either. It returns false if that turn
// begins with another handle, and Serve must then return.
func (h *Handles) SkipIdleTurn(current Handle) bool {
	a, l := h.agent, h.loop
	isUrgent := func(handle Handle) bool {
		return hasMessage(handle) && (handle.Next().From == a || handle.Rank() == Last)
	}
	hasOtherWork := !l.onlyWaitingRemains() || len(l.Pool.operations) > 0 || !l.OneShots.isEmpty()
	if !a.Reduces() || h.has(usesPoller) || !l.Alive() || hasOtherWork || h.has(isUrgent) || !h.has(h.isActive) {
		return true
	}
	now := a.Now()
	if next := l.Timer.Next(); next != nil && a.NotAfter(l.Timer.Alarm(), a.After(now, cost.Turn.Early), engine.Question{
		A: next.About, Yes: "{a} was due at the next timers phase", No: "{a} was not due yet at the next timers phase",
	}) {
		return true
	}
	event := h.wait()
	h.PolledAt = a.Now()
	if !slices.ContainsFunc(h.visited, func(handle Handle) bool { return handle != current && h.HasArrived(handle) }) {
		return true
	}
	contested := hasMessage(current) || slices.ContainsFunc(h.unvisited, hasMessage)
	if contested && a.NotAfter(event, now, engine.Question{Yes: "the next message came within the same turn", No: "the next message came a turn later"}) {
		return true
	}
	h.visited, h.unvisited = nil, h.All()
	return false
}
