package engine

import (
	"math"
	"runtime"
)

// Agents are goroutines, so that one can wait in the middle of a callback, but only one runs at a
// time: the one whose virtual clock is furthest behind.

// forever is the deadline of an agent that only another can wake.
var forever = Instant{}.Add(math.MaxInt64)

type turn struct {
	resume   chan struct{}
	wakeAt   Instant
	finished bool
}

// Spawn starts another agent at this one's present time. It has its own globals and queues,
// and ends when main returns or the run ends.
func (a *Agent) Spawn(name string, main func(*Agent)) *Agent {
	return a.run.spawn(name, a.Now(), main)
}

func (r *run) spawn(name string, at Instant, main func(*Agent)) *Agent {
	a := &Agent{run: r, name: name, turn: turn{resume: make(chan struct{}), wakeAt: at}}
	a.now = at
	r.agents = append(r.agents, a)
	go func() {
		defer func() {
			a.finished = true
			r.yielded <- struct{}{}
		}()
		defer r.notePanic()
		a.awaitTurn()
		a.install()
		main(a)
	}()
	return a
}

func (r *run) takeTurns() {
	for next := r.nextAgent(); next != nil; next = r.nextAgent() {
		next.resume <- struct{}{}
		<-r.yielded
	}
}

// nextAgent breaks ties by age. Once the run has ended, each agent gets one more turn, to unwind.
func (r *run) nextAgent() (next *Agent) {
	for _, a := range r.agents {
		if !a.finished && (next == nil || a.wakeAt.Elapsed() < next.wakeAt.Elapsed()) {
			next = a
		}
	}
	return next
}

func (a *Agent) awaitTurn() {
	<-a.resume
	if a.run.ended {
		runtime.Goexit()
	}
}

// Sleep lets virtual time pass until the deadline, or until another agent calls Wake.
// Meanwhile the agents that are behind catch up, so a deadline in the past still has a use.
func (a *Agent) Sleep(deadline Instant) {
	now := a.Now()
	a.wakeAt = deadline
	if a.run.nextAgent() != a {
		a.run.yielded <- struct{}{}
		a.awaitTurn()
	}
	if a.wakeAt == forever {
		a.halt(Result{Status: Limit, Cause: "the snippet waits for something that can never happen"})
	}
	a.moveTo(a.Later(now, a.wakeAt))
}

// Wait is Sleep with no deadline.
func (a *Agent) Wait() { a.Sleep(forever) }

// Wake ends another agent's Sleep at an instant, unless it ends sooner anyway.
func (a *Agent) Wake(other *Agent, at Instant) {
	if at.Elapsed() < other.wakeAt.Elapsed() {
		other.wakeAt = at
	}
}
