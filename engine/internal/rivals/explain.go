package rivals

import (
	"cmp"
	"slices"

	"evloop/engine/internal/trace"
)

// Race is two callbacks in the order of one outcome. The typical run has them the other way round, or lacks the first.
type Race struct {
	First, Second Rival
	// Shared is what the code calls the variable, property or collection that both use. It is empty if none is known.
	Shared string
}

// Rival is one of those callbacks.
type Rival struct {
	Label string
	// Place is in the user's own code: where the callback was registered, or the await that it resumes.
	Place trace.Place
	// Caller, if known, has called the function that holds Place. It tells apart two uses of one helper.
	Caller trace.Place
	// Use is where it uses what is shared, and Writes says that it changes it there.
	Use    trace.Place
	Writes bool
}

// comparison sets a run against the typical one.
type comparison struct {
	typical, other *Log
	visited        map[*access]bool
	// left holds the steps whose causes have been looked at.
	left map[*step]bool
	// weak is the first race of which one run lacks a callback. It serves if no two have changed places.
	weak *Race
}

// Explain returns nil if the callbacks of the user's own code come in the same order.
func Explain(typical, other *Log) *Race {
	typical.name()
	other.name()
	c := &comparison{typical: typical, other: other, visited: map[*access]bool{}, left: map[*step]bool{}}
	a, b := lastOnlyIn(typical, other), lastOnlyIn(other, typical)
	if a.step == nil && b.step == nil {
		if a, b = c.firstDifference(); a.step != nil && b.step != nil && c.haveSwapped(a.step, b.step) {
			return between(b.step, a.step)
		}
	}
	for _, differing := range []shown{b, a} {
		if found := c.behind(differing.step, differing.after); found != nil {
			return found
		}
	}
	return cmp.Or(c.weak, c.firstSwap(cmp.Or(b.step, a.step)))
}

// lastOnlyIn finds what one run shows and the other does not. That says more than lines that have only changed places,
// and the last is most often the result.
func lastOnlyIn(one, another *Log) (found shown) {
	counts := map[string]int{}
	for _, each := range another.shown {
		counts[each.text]++
	}
	for _, each := range one.shown {
		if counts[each.text]--; counts[each.text] < 0 {
			found = each
		}
	}
	return found
}

// firstDifference stands for the end of a run by its last callback.
func (c *comparison) firstDifference() (inTypical, inOther shown) {
	i := 0
	for i < min(len(c.typical.shown), len(c.other.shown)) && c.typical.shown[i].text == c.other.shown[i].text {
		i++
	}
	at := func(l *Log) shown {
		if i < len(l.shown) {
			return l.shown[i]
		}
		for _, s := range slices.Backward(l.steps) {
			if s.isOwn {
				return shown{step: s, after: len(s.accesses)}
			}
		}
		return shown{}
	}
	return at(c.typical), at(c.other)
}

// twin is the same callback in the run that s is no part of, or nil.
func (c *comparison) twin(s *step) *step {
	own, another := c.typical, c.other
	if c.other.byKey[s.key] == s {
		own, another = another, own
	}
	// A callback of the run's end has no steady parent, but nothing else has its place.
	if alike := another.byPlace[s.Place]; another.byKey[s.key] == nil && len(alike) == 1 && len(own.byPlace[s.Place]) == 1 {
		return alike[0]
	}
	return another.byKey[s.key]
}

// haveSwapped reports whether the typical run has x first, and the other y.
func (c *comparison) haveSwapped(x, y *step) bool {
	isBefore := func(l *Log, first, second *step) bool {
		a, b := l.byKey[first.key], l.byKey[second.key]
		return a != nil && b != nil && a.ID < b.ID
	}
	return isBefore(c.typical, x, y) && isBefore(c.other, y, x)
}

// behind looks for the cause of what a step does by an access: among the reads before that, and then among the step's causes.
func (c *comparison) behind(s *step, before int) *Race {
	if s == nil {
		return nil
	}
	if twin := c.twin(s); twin != nil {
		alike := 0
		for alike < min(before, len(s.accesses), len(twin.accesses)) && s.accesses[alike].id == twin.accesses[alike].id {
			alike++
		}
		for i, read := range slices.Backward(s.accesses[:alike]) {
			if found := c.behindRead(read, twin.accesses[i]); found != nil {
				return found
			}
		}
	}
	if c.left[s] {
		return nil
	}
	c.left[s] = true
	if found := c.behind(s.cause, mostEntries); found != nil {
		return found
	}
	return c.behind(s.parent, mostEntries)
}

// behindRead takes the same read in both runs.
func (c *comparison) behindRead(here, there *access) *Race {
	if c.other.byKey[here.step.key] != here.step {
		here, there = there, here
	}
	seen, usual := here.source, there.source
	isSameWrite := seen == usual || seen != nil && usual != nil && seen.id == usual.id && seen.step.key == usual.step.key && seen.value == usual.value
	if c.visited[here] || !here.reads || here.value == there.value && (here.value != 0 || isSameWrite) {
		return nil
	}
	c.visited[here] = true
	// Either the read has overtaken the usual write, or another write has overtaken the read or been overtaken itself.
	for _, pair := range [][2]*access{{here, usual}, {seen, here}, {usual, seen}} {
		first, second := pair[0], pair[1]
		if first == nil || second == nil || first.step.key == second.step.key {
			continue
		}
		if c.haveSwapped(second.step, first.step) {
			return over(first, second, here)
		}
		if c.weak == nil && (first == here && c.twin(second.step) == nil || second == here && c.twin(first.step) == nil) {
			c.weak = over(first, second, here)
		}
	}
	for _, write := range []*access{seen, usual} {
		if write != nil {
			if found := c.behind(write.step, write.index+1); found != nil {
				return found
			}
		}
	}
	return nil
}

// firstSwap finds the first callbacks that have changed places, for a race over something that no code of the user's holds,
// such as the order of messages. It prefers a pair with a cause of the step.
func (c *comparison) firstSwap(s *step) (found *Race) {
	var own []*step
	for _, each := range c.other.steps {
		// A step without accesses, such as one of Promise.all, has run none of the user's code.
		if len(each.accesses) > 0 && c.twin(each) != nil {
			own = append(own, each)
		}
	}
	for i := 1; i < len(own); i++ {
		if !c.haveSwapped(own[i], own[i-1]) {
			continue
		}
		for cause := s; cause != nil; cause = cause.cause {
			if cause.key == own[i].key || cause.key == own[i-1].key {
				return between(own[i-1], own[i])
			}
		}
		found = cmp.Or(found, between(own[i-1], own[i]))
	}
	return found
}

func between(first, second *step) *Race {
	return &Race{
		First:  Rival{Label: first.Label, Place: first.Place, Caller: first.caller},
		Second: Rival{Label: second.Label, Place: second.Place, Caller: second.caller},
	}
}

// over takes the name from a write, whose position goja gives more exactly.
func over(first, second, read *access) *Race {
	race := between(first.step, second.step)
	if race.Shared = second.name; first.writes {
		race.Shared = first.name
	}
	race.Shared = cmp.Or(race.Shared, read.name)
	race.First.Use, race.First.Writes = first.place, first.writes
	race.Second.Use, race.Second.Writes = second.place, second.writes
	return race
}
