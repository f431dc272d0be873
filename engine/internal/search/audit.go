package search

import (
	"cmp"
	"slices"
	"time"

	"evloop/engine/internal/loose"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/trace"
)

// audit is what other worlds show of a run that has made something up. See package madeup.
type audit struct {
	program *Program
	run     *Run
	// draws, if set, are the only random values that it varies.
	draws madeup.Draws

	// doubt says where a made-up value can steer the code, if one can.
	doubt string
	// byClock and byOthers are the lines that show a reading, and those that show another made-up value.
	byClock, byOthers madeup.Marks
	effort            int64
}

// auditEffort allows for a run in each world, and for audited code being slower.
func (r *Run) auditEffort() int64 { return 3*(r.Totals.Iterations+r.BuiltInCalls) + r.effort() }

// unaudited stands in for a run that is too heavy to be repeated in a quick search.
func (r *Run) unaudited() *Run {
	same := *r
	same.MadeUp, same.HoldsMadeUp = 0, false
	same.Doubt = cmp.Or(r.Doubt, "the snippet does too much work for a quick look at what it does with made-up values")
	return &same
}

func (p *Program) audit(r *Run, kinds madeup.Set) audit {
	found := audit{program: p, run: r}
	clock, depth := kinds&madeup.Only(madeup.Clock), kinds&madeup.Only(madeup.StackDepth)
	found.byClock, found.byOthers = madeup.NewMarks(r.text()), madeup.NewMarks(r.text())
	ofClock := found
	sideBySide(func() { ofClock.vary(clock, &found.byClock) }, func() {
		found.vary(depth, &found.byOthers)
		found.vary(kinds&^(clock|depth), &found.byOthers)
	})
	found.doubt, found.effort = cmp.Or(ofClock.doubt, found.doubt), ofClock.effort+found.effort
	return found
}

// sideBySide passes a panic of either function on to its caller.
func sideBySide(first, second func()) {
	panicked := make(chan any, 1)
	go func() {
		defer func() { panicked <- recover() }()
		first()
	}()
	second()
	if cause := <-panicked; cause != nil {
		panic(cause)
	}
}

// vary tries several kinds together, and each alone only to name the one that steers.
func (found *audit) vary(kinds madeup.Set, marks *madeup.Marks) {
	coincidences := madeup.NewCoincidences(found.run.Looks.Log)
	var departure *snippet.Position
	for _, world := range kinds.Worlds() {
		coincidences.NextWorld()
		other := found.inWorld(madeup.Variation{Kinds: kinds, World: world, Draws: found.draws, Coincidences: coincidences})
		found.effort, departure = found.effort+other.effort(), cmp.Or(departure, other.Looks.Departure)
		marks.Compare(other.text())
	}
	at, coincides := coincidences.First()
	if steers := departure != nil || coincides && kinds.CanCoincide(); found.doubt != "" || !steers {
		return
	}
	if each := slices.Collect(kinds.All()); len(each) > 1 {
		for _, kind := range each {
			found.vary(madeup.Only(kind), marks)
		}
	} else if departure == nil {
		departure = &at
	}
	if departure != nil {
		found.doubt = cmp.Or(found.doubt, found.steeredBy(kinds, *departure))
	}
}

// inWorld repeats a run with other values. It takes the same decisions, so that only those values can make it differ.
func (found *audit) inWorld(v madeup.Variation) *Run {
	r := found.run
	v.Reference, v.IsReferenceStopped = r.Looks.Log, r.Result.Status == trace.Stopped
	other := found.program.Run(Spec{
		IsIdeal: r.IsIdeal, Plan: r.Timeline.Taken, KeepsTrail: true, IsAudited: r.IsAudited, VariesDraws: r.VariesDraws,
		Variation: v, Repeat: r.Timeline.Answers, Loose: r.sameEvents(),
	})
	const noticeable = time.Millisecond
	switch {
	case other.Looks.Departure != nil, r.Result.Status == trace.Stopped, other.Result.Status == trace.Stopped:
	case other.StepsHash != r.StepsHash, v.ComparesLooks() && other.Looks.Log.End() != madeup.Same, other.Result.Exit != r.Result.Exit, other.Result.Status != r.Result.Status,
		len(other.Console.Writes) != len(r.Console.Writes), v.ComparesLooks() && (other.Worked-r.Worked).Abs() > noticeable+r.Worked/4,
		// Two events may commute only because a made-up value happens to equal another.
		!slices.EqualFunc(other.Events, r.Events, (*loose.Event).FollowsNoMoreThan):
		other.Looks.Departure = &snippet.Position{}
	}
	return other
}

// steeredBy takes a position without a line where the effect showed only at the end.
func (found *audit) steeredBy(kinds madeup.Set, at snippet.Position) string {
	if at.Line != 0 {
		return kinds.Steer(found.program.Describe(at))
	}
	for kind := range kinds.All() {
		at = found.run.FirstUses[kind]
	}
	return kinds.Steer("what the snippet does") + " for " + found.program.Describe(at)
}
