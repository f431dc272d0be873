package engine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"evloop/engine/internal/madeup"
	"evloop/engine/internal/promise"
)

// audit is what other worlds show of a run that has made something up. See package madeup.
type audit struct {
	// doubt says where a made-up value can steer the code, if one can.
	doubt string
	// byClock and byOthers are the lines that show a reading, and those that show another made-up value.
	byClock, byOthers madeup.Marks
	effort            int64
}

// inSearch runs a trial as a search needs it: with its code audited, if that turns out to hold a made-up value.
func (t trial) inSearch() *run { return t.run().audited() }

func (r *run) audited() *run {
	if r.isAudited || !r.madeUp.isHeld || !r.result.Status.answered() {
		return r
	}
	again := r.silent()
	again.isAudited, again.searching = true, true
	return again.run()
}

// auditEffort allows for a run in each world, and for audited code being slower.
func (r *run) auditEffort() int64 { return 3*(r.iterations+r.builtInCalls) + r.effort() }

// unaudited stands in for a run that is too heavy to be repeated in a quick search.
func (r *run) unaudited() *run {
	same := *r
	same.madeUp = inventions{}
	same.doubt = cmp.Or(r.doubt, "the snippet does too much work for a quick look at what it does with made-up values")
	return &same
}

func (r *run) audit() (found audit) {
	clock, depth := r.madeUp.kinds&madeup.Only(madeup.Clock), r.madeUp.kinds&madeup.Only(madeup.StackDepth)
	found.byClock, found.byOthers = madeup.NewMarks(r.console.Text), madeup.NewMarks(r.console.Text)
	found.vary(r, clock, &found.byClock)
	found.vary(r, depth, &found.byOthers)
	found.vary(r, r.madeUp.kinds&^(clock|depth), &found.byOthers)
	return found
}

// vary tries several kinds together, and each alone only to name the one that steers.
func (found *audit) vary(r *run, kinds madeup.Set, marks *madeup.Marks) {
	coincidences := madeup.NewCoincidences[promise.Origin](r.looks.log)
	var departure *promise.Origin
	for _, world := range kinds.Worlds() {
		coincidences.NextWorld()
		other := r.inWorld(variation{kinds, world, r, coincidences})
		found.effort, departure = found.effort+other.effort(), cmp.Or(departure, other.looks.departure)
		marks.Compare(other.console.Text)
	}
	at, coincides := coincidences.First()
	if steers := departure != nil || coincides && kinds.CanCoincide(); found.doubt != "" || !steers {
		return
	}
	if each := slices.Collect(kinds.All()); len(each) > 1 {
		for _, kind := range each {
			found.vary(r, madeup.Only(kind), marks)
		}
	} else if departure == nil {
		departure = &at
	}
	if departure != nil {
		found.doubt = cmp.Or(found.doubt, r.steeredBy(kinds, *departure))
	}
}

// inWorld repeats a run with other values. It takes the same decisions, so that only those values can make it differ.
func (r *run) inWorld(v variation) *run {
	t := r.silent()
	t.plan, t.draw, t.variation = r.timeline.Taken, nil, v
	other := t.run()
	const noticeable = time.Millisecond
	switch {
	case other.looks.departure != nil, r.result.Status == Stopped, other.result.Status == Stopped:
	case other.stepsHash != r.stepsHash, other.comparesLooks() && other.looks.log.End() != madeup.Same, other.result.Exit != r.result.Exit, other.result.Status != r.result.Status,
		len(other.console.Writes) != len(r.console.Writes), other.comparesLooks() && (other.worked-r.worked).Abs() > noticeable+r.worked/4:
		other.looks.departure = &promise.Origin{}
	}
	return other
}

// steeredBy takes an origin without a line where the effect showed only at the end.
func (r *run) steeredBy(kinds madeup.Set, at promise.Origin) string {
	var nouns []string
	for kind := range kinds.All() {
		nouns = append(nouns, kind.String())
	}
	if at.Line == 0 {
		for kind := range kinds.All() {
			at = r.madeUp.firstUses[kind]
		}
		return "what the snippet does depends on " + strings.Join(nouns, " or ") + ", which evloop makes up for " + r.describeLine(at)
	}
	return r.describeLine(at) + " depends on " + strings.Join(nouns, " or ") + ", which evloop makes up"
}
