package engine

import (
	"runtime"
	"slices"
	"time"
)

// Child describes another agent.
type Child struct {
	// Name is what the trace calls it, such as "worker 1".
	Name string
	// Start is when it begins, which must not be before its parent's present.
	Start Instant
	// Silent lets the others print without waiting for it. If it calls Write, the run is refused.
	Silent bool
	// Main is its whole life. It has globals and queues of its own.
	Main func(*Agent)
}

// life is what sets an agent apart from the first.
type life struct {
	silent, stopped bool
	// index counts the run's agents from 0. It, epoch and knows serve the search for data races.
	index int
	epoch int32
	knows knowledge
	// stint is how much work the agent does before the others get a turn, and worked is how much of that it has done.
	stint, worked int64
}

const (
	// firstStint doubles each time that it is used up, as each such turn may be a branch of the search.
	firstStint = 1 << 20
	// stepWork is what a step counts for, where an iteration counts 1.
	stepWork = 1 << 12
)

// Spawn starts another agent. Tasks that are queued for it with its Queue method are due to the step that is running.
func (a *agent) Spawn(child Child) *agent {
	a.LimitAgents(a.run.spawned)
	if r := a.run; r.record != nil && r.merger == nil {
		r.merger = newMerger(r)
		r.record = r.merger.add
	}
	return a.run.spawn(child, a.cause)
}

func (r *run) spawn(child Child, cause int) *agent {
	a := &agent{run: r, name: child.Name, turn: turn{resume: make(chan struct{}, 1)}, life: life{silent: child.Silent, stint: firstStint}}
	a.front = &Agent{Clock: a, Choices: a, Tasks: a, Turns: a, Reporter: a, Realm: a, Compiler: a, Values: a, Contexts: a, Inventions: a, inner: a}
	a.Hooks = &a.front.Hooks
	a.now, a.cause, a.watch = child.Start, cause, newWatch(a)
	a.index, r.spawned, r.live = r.spawned, r.spawned+1, append(r.live, a)
	go func() {
		defer func() {
			a.standing = finished
			r.live = slices.DeleteFunc(r.live, func(other *agent) bool { return other == a })
			r.handOver(r.nextAgent())
		}()
		defer r.notePanic()
		a.awaitTurn()
		a.moveTo(child.Start)
		a.install()
		child.Main(a.front)
	}()
	return a
}

// Quit ends an agent other than the first from within, as returning from its Main would. No finally block runs.
func (a *agent) Quit() { runtime.Goexit() }

// Stop ends another agent now, even in the middle of a callback. That agent may have run ahead:
// the host must discard what it has sent after the returned instant.
func (a *agent) Stop(other *agent) Instant {
	a.Sync()
	now := a.Now()
	if a.run.merger != nil {
		a.run.merger.cut(other, now.Elapsed())
	}
	if other.standing != finished {
		other.stopped, other.standing = true, ready
	}
	return now
}

// doWork keeps an agent that never looks at the others from running ahead without end.
func (a *agent) doWork(amount int64) {
	// Nobody stops the first agent, so its loops need to give way only to output.
	if a.endsStint(amount) && (a.index > 0 || a.sharesOutput()) {
		a.giveWay()
	}
}

// doStepWork gives way in any case, since the trace holds an agent's steps back while it is ahead.
func (a *agent) doStepWork() {
	if a.endsStint(stepWork) {
		a.giveWay()
	}
	if a.unsettled.typical >= time.Millisecond {
		a.fixPresent()
	}
}

func (a *agent) endsStint(amount int64) bool {
	if a.worked += amount; a.worked < a.stint || a.wait.active && a.wait.iterations < firstStint {
		return false
	}
	a.worked = 0
	return !a.Alone()
}

func (a *agent) giveWay() {
	a.stint *= 2
	a.Sync()
}

// fixPresent settles how long the work so far took, so that an event gets its place among other agents' events.
func (a *agent) fixPresent() {
	if a.run.spawned > 1 {
		a.Now()
	}
}

// sharesOutput reports whether another agent may print.
func (a *agent) sharesOutput() bool {
	return slices.ContainsFunc(a.run.live, func(other *agent) bool { return other != a && !other.silent })
}
