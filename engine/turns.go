package engine

import (
	"runtime"
	"slices"
	"strings"
)

// Agents are goroutines, so that one can wait in the middle of a callback, but only one runs at a time. It runs ahead
// of the others for as long as nothing of theirs can affect it. Before it looks at what they may have sent or changed,
// it lets them catch up. So their order is a decision only where two agents are both about to look.

// standing says when an agent can have its next turn. Lower ones go first.
type standing uint8

const (
	ready standing = iota
	// catchingUp: once every other agent has reached its horizon.
	catchingUp
	// pastUntil: only to stop the run, once no other agent can go on.
	pastUntil
	// waiting: when it is woken, or to learn that it never will be.
	waiting
	finished
)

type turn struct {
	resume   chan struct{}
	standing standing
	horizon  Instant
	// waitsFor is what Wait was told.
	waitsFor string
}

// CatchUp lets the other agents run up to an instant, which must not be before Now. It returns true once nothing that
// they do can come before that instant. It returns false sooner if one of them calls Wake: the host must then look at
// what has arrived and plan again. The agent's own clock does not move.
func (a *agent) CatchUp(to Instant) bool {
	if a.Alone() {
		return true
	}
	a.horizon = to
	return !a.block(catchingUp)
}

// Sync lets the other agents catch up with the present. It comes before each use of something that agents share.
func (a *agent) Sync() {
	for !a.Alone() && !a.CatchUp(a.Now()) {
		continue
	}
}

// Wait returns true when another agent calls Wake. If no agent can go on, it returns false, in the oldest of those
// that wait. What completes the sentence "main waits for". The agent's own clock does not move.
func (a *agent) Wait(what string) bool {
	a.waitsFor = what
	return a.block(waiting)
}

// Wake tells an agent that is in CatchUp or Wait that something has been sent to it.
func (a *agent) Wake() {
	if a.standing == catchingUp || a.standing == waiting {
		a.standing = ready
	}
}

// Alone reports whether every other agent has ended.
func (a *agent) Alone() bool { return len(a.run.live) == 1 }

// Hang ends the run after Wait has returned false, on a host whose process would then stay for good.
func (a *agent) Hang() {
	a.run.findings.hung = true
	if until := a.run.config.Until; until > 0 {
		a.now = Instant{}.Add(until)
		a.halt(Result{Status: Stopped})
	}
	var waits []string
	for _, agent := range a.run.live {
		waits = append(waits, agent.name+" waits for "+agent.waitsFor)
		if agent.now.Elapsed() > a.now.Elapsed() {
			a.now = agent.now
		}
	}
	a.halt(Result{Status: Limit, Cause: "the snippet never ends, and nothing more can happen: " +
		strings.Join(summarise("", waits), "; ") + ". To take the output so far as a full answer, use --until=60s"})
}

// block gives up the turn, and reports whether it came back through Wake.
func (a *agent) block(standing standing) (woken bool) {
	a.standing = standing
	if next := a.run.nextAgent(); next != a {
		a.run.handOver(next)
		a.awaitTurn()
	}
	woken, a.standing = a.standing == ready, ready
	return woken
}

func (a *agent) awaitTurn() {
	<-a.resume
	if a.run.ended || a.stopped {
		runtime.Goexit()
	}
}

func (r *run) handOver(next *agent) {
	if r.current = next; next == nil {
		close(r.over)
		return
	}
	next.resume <- struct{}{}
}

// nextAgent breaks ties by age. Once the run has ended, each agent gets one more turn, to unwind.
func (r *run) nextAgent() *agent {
	if len(r.live) == 0 {
		return nil
	}
	next := slices.MinFunc(r.live, func(a, b *agent) int { return int(a.standing) - int(b.standing) })
	if r.ended || next.standing != catchingUp {
		return next
	}
	return earliestHorizon(slices.DeleteFunc(slices.Clone(r.live), func(a *agent) bool { return a.standing != catchingUp }))
}

// earliestHorizon decides nothing about the order of the other agents.
func earliestHorizon(agents []*agent) *agent {
	last := len(agents) - 1
	rest := make([]Instant, len(agents))
	rest[last] = agents[last].horizon
	for i := last - 1; i > 0; i-- {
		rest[i] = agents[i].Earlier(agents[i].horizon, rest[i+1])
	}
	for i, a := range agents[:last] {
		other := "another agent"
		if i == last-1 {
			other = agents[last].name
		}
		if a.NotAfter(a.horizon, rest[i+1], Question{Yes: a.name + " was ahead of " + other, No: other + " was ahead of " + a.name}) {
			return a
		}
	}
	return agents[last]
}
