package loose

import "slices"

// Reducer asks for runs until every order of the events is equivalent to one that it has seen. It is dynamic
// partial-order reduction with source sets and sleep sets (Abdulla, Aronis, Jonsson and Sagonas, 2014).
//
// An event is asleep if it has been tried first at an earlier point, and nothing since conflicts with it. Running it can
// then show nothing new. Cells have no names that last from one run to the next, so a run only puts such events off,
// and whether they were asleep is worked out afterwards.
type Reducer struct {
	// points are those of the present run. The first has the event that begins every run.
	points []*point
	// hint is that of the branch that the last point is on.
	hint []Name
	// isFilling says that the last point has had only events that were asleep.
	isFilling bool
}

// point is a state between two events.
type point struct {
	taken Name
	// tried holds what was taken here before.
	tried []Name
	// branches are yet to be taken. Each lists the events that lead to the reversal of a race.
	branches [][]Name
}

// Script returns that of the next run, but for its Lateness.
func (r *Reducer) Script() Script {
	script := Script{Hint: r.hint, Avoid: map[Name]bool{}}
	for _, p := range r.points {
		script.Given = append(script.Given, p.taken)
		for _, name := range p.tried {
			script.Avoid[name] = true
		}
	}
	return script
}

// Progress is what a run means for a Reducer.
type Progress struct {
	// IsNew says that no run before it was equivalent.
	IsNew bool
	// IsDone says that no further run is needed, and IsStuck that one is needed which cannot be made.
	IsDone, IsStuck bool
}

// Accept takes the events of the run that Script asked for.
func (r *Reducer) Accept(events []*Event) (progress Progress) {
	run := analysis{r, events, map[Name][]int{}}
	for i, p := range r.points {
		for _, name := range p.tried {
			run.triedAt[name] = append(run.triedAt[name], i)
		}
	}
	progress.IsNew = true
	for i, branch := max(len(r.points)-1, 0), len(r.points)-1; i < len(events) && progress.IsNew; i++ {
		if i > branch {
			r.points = append(r.points, &point{taken: events[i].Name})
		}
		if progress.IsNew = !run.isAsleep(events[i], i); progress.IsNew {
			progress.IsStuck = !run.reverseRaces(events[i]) || progress.IsStuck
		} else if (i > branch || r.isFilling) && run.fill(i) {
			return progress
		}
	}
	progress.IsDone = !r.backtrack()
	return progress
}

func (r *Reducer) backtrack() bool {
	for r.isFilling = false; len(r.points) > 0; r.points = r.points[:len(r.points)-1] {
		if p := r.points[len(r.points)-1]; len(p.branches) > 0 {
			p.tried, p.taken = append(p.tried, p.taken), p.branches[0][0]
			r.hint, p.branches = p.branches[0][1:], p.branches[1:]
			return true
		}
	}
	return false
}

func (p *point) covers(name Name) bool {
	return p.taken == name || slices.Contains(p.tried, name) || slices.ContainsFunc(p.branches, func(b []Name) bool { return b[0] == name })
}

// analysis is a Reducer's work on one run.
type analysis struct {
	*Reducer
	events []*Event
	// triedAt has the points at which each event was tried before, in order.
	triedAt map[Name][]int
}

// isAsleep reports whether an event of the run was asleep at a point that is not after its own.
func (a analysis) isAsleep(e *Event, at int) bool {
	last := e.past.last()
	return slices.ContainsFunc(a.triedAt[e.Name], func(since int) bool { return last < since && since < at })
}

// fill looks for another event to take at the last point, where the one that was taken is asleep.
func (a analysis) fill(at int) bool {
	p := a.points[at]
	for _, name := range a.events[at].Enabled {
		isKnownAsleep := func(e *Event) bool { return e.Name == name && a.isAsleep(e, at) }
		if !p.covers(name) && !slices.ContainsFunc(a.events[at:], isKnownAsleep) {
			p.tried, p.taken, a.hint, a.isFilling = append(p.tried, p.taken), name, nil, true
			return true
		}
	}
	return false
}

// reverseRaces returns false if it cannot plan for one of them.
func (a analysis) reverseRaces(e *Event) bool {
	p := a.points[e.Event]
	for _, name := range e.Displaced {
		if !p.covers(name) {
			p.branches = append(p.branches, []Name{name})
		}
	}
	return !slices.ContainsFunc(e.races, func(r race) bool { return !a.reverse(e, r) })
}

// reverse plans a run in which an event comes before its rival. Any event that such a run could begin with will do.
func (a analysis) reverse(e *Event, r race) bool {
	p := a.points[r.with]
	var branch []Name
	for _, between := range a.events[r.with+1 : e.Event] {
		if between.past.has(r.with) {
			continue
		}
		if between.past.last() < r.with && (p.covers(between.Name) || a.isAsleep(between, r.with)) {
			return true
		}
		branch = append(branch, between.Name)
	}
	if r.isDirect && p.covers(e.Name) {
		return true
	}
	if branch = append(branch, e.Name); !slices.Contains(a.events[r.with].Enabled, branch[0]) {
		return len(branch) == 1 && e.wasIdle
	}
	p.branches = append(p.branches, branch)
	return true
}
