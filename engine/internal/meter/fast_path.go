package meter

import (
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/fastloop"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/script"
)

// progressWork is how much of the fast path's work lies between two calls of Settings.Progress.
const progressWork = 1 << 27

// FastPath is all that the rest of the engine sees of package fastloop, and all that it sees of the engine.
type FastPath struct {
	fastloop.Runner
	meter *Meter
	// scripts are those with units that the agent has run.
	scripts     []*script.Script
	offered     []goja.Value
	hasComputed bool
}

// Hook is the result of an intrinsic that meters code, whose argument at an index names a unit if there is one.
func (f *FastPath) Hook(c goja.FunctionCall, index int) goja.Value {
	if index < len(c.Arguments) && !f.meter.settings.IsInterpreted && f.Hot(c.Arguments[index].ToInteger()) {
		return f.Realm.ToValue(true)
	}
	return nil
}

// OfferAudited keeps the values in audited code. The fast path reports no looks, so a run of it counts as one at all of them.
func (f *FastPath) OfferAudited(values []goja.Value) {
	if f.Offer(values); f.meter.inventor.IsAudited() {
		f.offered = append(f.offered, values...)
	}
}

// RunAudited is Run, with that look.
func (f *FastPath) RunAudited() bool {
	if f.IsProbing() {
		return f.Run()
	}
	f.hasComputed = false
	hasResults := f.Run()
	if len(f.offered) > 0 && f.hasComputed {
		f.meter.looker.At(f.offered...)
	}
	f.offered = f.offered[:0]
	return hasResults
}

// Add is told of each script that the agent runs.
func (f *FastPath) Add(script *script.Script) {
	if len(script.Units) > 0 && !slices.Contains(f.scripts, script) {
		f.scripts = append(f.scripts, script)
	}
}

func (f *FastPath) Unit(id int64) *fastloop.Unit {
	for _, script := range slices.Backward(f.scripts) {
		if unit := script.Units[id]; unit != nil {
			return unit
		}
	}
	return nil
}

func (f *FastPath) Function(file, source string) *fastloop.Unit {
	if script := f.meter.scripts.ByName[file]; script != nil {
		return script.Functions[source]
	}
	return nil
}

// HasPureGetters lets a worker's loop run to event.data.
func (*FastPath) HasPureGetters(file string) bool {
	return strings.HasPrefix(file, script.LibraryPrefix+"engine/message-event")
}

func (f *FastPath) Charge(work fastloop.Work) {
	m, thread, amount := f.meter, f.meter.thread, work.Iterations+work.Calls
	if m.totals.addFast(work); m.totals.Fast%progressWork < amount {
		m.reportProgress()
	}
	f.hasComputed = f.hasComputed || amount > 0 || work.Returned
	if work.Random {
		m.inventor.SteeredBy(madeup.Chance)
	}
	if work.Inexact {
		m.inventor.SteeredBy(madeup.LastDigit)
	}
	thread.Clock.Advance(time.Duration(work.Iterations)*iterationCost+time.Duration(work.Calls)*callCost, amount*m.heaviest)
	// With another made-up value the loop might not have begun, so a lone agent that has used one counts up to the limit.
	isCertain := m.inventor.Used == 0 && thread.Run.Doubt == ""
	if work.Endless && (isCertain || !thread.Turns.Alone() || thread.Run.Until > 0 || amount == 0) {
		thread.Turns.LoopForGood()
	}
	if !thread.Turns.MayYetBeStopped() {
		m.count(work.Unbounded)
	}
	thread.Turns.CountWork(amount)
}

func (t *Totals) addFast(work fastloop.Work) {
	if t.Fast += work.Iterations + work.Calls; work.Job == 0 {
		t.FastEffort += work.Effort
		return
	}
	if t.FastEffort += fastloop.AttemptEffort; t.FastJobs == nil {
		t.FastJobs = map[uint64]int64{}
	}
	t.FastJobs[work.Job] = work.Effort
}
