// Package search finds every outcome that a snippet can have, and gives the verdict and the schedule tokens.
// It asks for runs by their Spec and reads their summaries, so it knows nothing of hosts or of JavaScript.
package search

import (
	"context"

	"evloop/engine/internal/looks"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/meter"
	"evloop/engine/internal/rivals"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/timeline"
	"evloop/engine/internal/trace"
)

// Program is a snippet with its host and its flags.
type Program struct {
	// Run must be a pure function of the spec, and safe to call from several goroutines.
	Run func(Spec) *Run
	// Context stops runs and searches.
	Context context.Context
	snippet.Namer
	Identity Identity
	// HasUntil says that runs may be stopped before they end.
	HasUntil bool
}

// Spec is what sets one run of a program apart from the others.
type Spec struct {
	// IsIdeal makes code free.
	IsIdeal bool
	Plan    timeline.Plan
	Nudges  []timeline.Nudge
	// IsShown passes the run's events to the caller.
	IsShown bool
	// KeepsTrail keeps what a search needs: the trail, the output and the looks.
	KeepsTrail bool
	// IsAudited has the code report what it looks at.
	IsAudited bool
	// VariesDraws makes each random delay of audited code a choice within its range.
	VariesDraws bool
	// Accesses, if set, gets the run's steps, and what the user's own code reads and writes.
	Accesses *rivals.Log
	// Loose is set for a loose run.
	Loose *sched.LooseRun
	// Variation is set for a run in another world, and Repeat then holds the decisions that it must take.
	Variation madeup.Variation
	Repeat    []int32
}

// Run is the summary of a finished run. It holds on to no runtime.
type Run struct {
	Spec
	Result trace.Result
	// Err is a fault in the snippet's syntax.
	Err      error
	Timeline *timeline.Timeline
	sched.Tally

	// MadeUp holds the kinds of value that were made up, and HoldsMadeUp says that code had one.
	MadeUp      madeup.Set
	HoldsMadeUp bool
	// FirstUses says where each kind was first asked for, if the run IsAudited.
	FirstUses map[madeup.Kind]snippet.Position
	Looks     looks.Record
	// DelayDraws are the random numbers that have become such a choice.
	DelayDraws madeup.Draws

	// Libraries counts the built-in files that were run.
	Libraries int
	Totals    meter.Totals
}

// Effort is counted in loop iterations, and these are what other things are worth in real time.
const agentEffort, libraryEffort, stepEffort = 10_000, 1_000, 20

// watchedSlowdown is how much longer code takes while its footprint is noted.
const watchedSlowdown = 4

func (r *Run) effort() int64 {
	code := int64(libraryEffort*r.Libraries+stepEffort*r.Steps) + r.Totals.Iterations
	if r.Loose != nil {
		code *= watchedSlowdown
	}
	return int64(agentEffort*r.Threads) + code + r.Totals.FastEffort
}

// shortfall is why a run that is not the typical one leaves a search incomplete, if it does.
func (r *Run) shortfall() string {
	if r.Result.Status.IsAnswer() {
		return ""
	}
	return "on another schedule, " + r.Result.Cause
}

// run makes a run, and gives it its token.
func (p *Program) run(spec Spec) *Run {
	r := p.Run(spec)
	r.Result.Schedule = p.token(r).String()
	return r
}

// runAudited makes a run as a search needs it: with its code audited, if that turns out to hold a made-up value.
func (p *Program) runAudited(spec Spec) *Run { return p.audited(p.run(spec)) }

func (p *Program) audited(r *Run) *Run {
	// Without the audit a plan may lack some of its choices, so how the run ended then says nothing.
	mayHaveStrayed := r.VariesDraws && len(r.Plan)+len(r.Nudges) > 0 && r.MadeUp.Has(madeup.Chance)
	if r.IsAudited || !r.HoldsMadeUp || !r.Result.Status.IsAnswer() && !mayHaveStrayed {
		return r
	}
	return p.run(Spec{IsIdeal: r.IsIdeal, Loose: r.Loose, Plan: r.Plan, Nudges: r.Nudges, KeepsTrail: true, IsAudited: true, VariesDraws: r.VariesDraws})
}
