package engine

import (
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/fastloop"
	"evloop/engine/internal/madeup"
)

// progressWork is how much of the fast path's work lies between two calls of Config.Progress.
const progressWork = 1 << 27

// fastPath connects an agent to package fastloop.
type fastPath struct {
	fastloop.Runner
	agent *agent
	// scripts are those with units that the agent has run.
	scripts     []*script
	offered     []goja.Value
	hasComputed bool
}

// fastWork is what a run has done on the fast path.
type fastWork struct {
	// done counts iterations and calls.
	done int64
	// effort is what every run pays, and jobs is what only the first to do a job pays for it.
	effort int64
	jobs   map[uint64]int64
}

func (a *agent) installFastPath() {
	a.fast.agent = a
	a.fast.Runner = fastloop.Runner{Engine: &a.fast, Realm: a.realm, Random: a.run.randomSource, Library: a.run.dialect.math}
}

// hook is the result of an intrinsic that meters code, whose argument at an index names a unit if there is one.
func (f *fastPath) hook(c goja.FunctionCall, index int) goja.Value {
	if index < len(c.Arguments) && !f.agent.run.interpreted && f.Hot(c.Arguments[index].ToInteger()) {
		return f.Realm.ToValue(true)
	}
	return nil
}

// offer keeps the values in audited code. The fast path reports no looks, so a run of it counts as one at all of them.
func (f *fastPath) offer(values []goja.Value) {
	if f.Offer(values); f.agent.run.isAudited {
		f.offered = append(f.offered, values...)
	}
}

func (f *fastPath) run() bool {
	if f.IsProbing() {
		return f.Run()
	}
	f.hasComputed = false
	hasResults := f.Run()
	if len(f.offered) > 0 && f.hasComputed {
		f.agent.lookAt(f.offered...)
	}
	f.offered = f.offered[:0]
	return hasResults
}

func (f *fastPath) add(script *script) {
	if len(script.units) > 0 && !slices.Contains(f.scripts, script) {
		f.scripts = append(f.scripts, script)
	}
}

func (f *fastPath) Unit(id int64) *fastloop.Unit {
	for _, script := range slices.Backward(f.scripts) {
		if unit := script.units[id]; unit != nil {
			return unit
		}
	}
	return nil
}

func (f *fastPath) Function(file, source string) *fastloop.Unit {
	if script := f.agent.scripts[file]; script != nil {
		return script.functions[source]
	}
	return nil
}

// HasPureGetters lets a worker's loop run to event.data.
func (*fastPath) HasPureGetters(file string) bool {
	return strings.HasPrefix(file, builtinPrefix+"engine/message-event")
}

func (f *fastPath) Charge(work fastloop.Work) {
	a, r, amount := f.agent, f.agent.run, work.Iterations+work.Calls
	if r.fast.add(work); r.config.Progress != nil && r.record != nil && r.fast.done%progressWork < amount {
		r.config.Progress(r.place(a.here()), r.fast.done)
	}
	f.hasComputed = f.hasComputed || amount > 0 || work.Returned
	if work.Random {
		a.SteeredBy(madeup.Chance)
	}
	if work.Inexact {
		a.SteeredBy(madeup.LastDigit)
	}
	a.advanceWeighed(time.Duration(work.Iterations)*iterationCost+time.Duration(work.Calls)*callCost, amount*a.heaviest)
	// A lone agent counts up to the limit, unless the loop's iterations are too long to be counted.
	if work.Endless && (!a.Alone() || r.config.Until > 0 || amount == 0) {
		a.loopForGood()
	}
	if !a.mayYetBeStopped() {
		a.count(work.Unbounded)
	}
	a.doWork(amount)
}

// loopForGood stands for a loop that has no end and no effect. Only another agent's Stop gets the agent out of it.
func (a *agent) loopForGood() {
	a.watch.loopForGood()
	for a.Wait("the endless loop of " + a.run.describeLine(a.here())) {
		continue
	}
	if a.run.config.Until > 0 {
		a.Hang()
	}
	a.haltAtIterationLimit()
}

// mayYetBeStopped reports whether the first agent, which is another, still has something planned.
func (a *agent) mayYetBeStopped() bool {
	first := a.run.live[0]
	return first != a && first.standing != waiting
}

func (w *fastWork) add(work fastloop.Work) {
	if w.done += work.Iterations + work.Calls; work.Job == 0 {
		w.effort += work.Effort
		return
	}
	if w.effort += fastloop.AttemptEffort; w.jobs == nil {
		w.jobs = map[uint64]int64{}
	}
	w.jobs[work.Job] = work.Effort
}

// newJobs returns the effort of the jobs that no earlier run of a search has done, and notes them. Whether the memo
// really held them depends on other goroutines, and must not decide where a search ends.
func (s *search) newJobs(r *run) (effort int64) {
	if s.jobs == nil {
		s.jobs = map[uint64]bool{}
	}
	for job, cost := range r.fast.jobs {
		if !s.jobs[job] {
			s.jobs[job], effort = true, effort+cost
		}
	}
	return effort
}
