package rivals

import (
	"cmp"
	"slices"
)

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
			return c.between(b.step, a.step)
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

// logsOf gives the log that a step is part of, and the one that it is not.
func (c *comparison) logsOf(s *step) (own, another *Log) {
	if c.other.byKey[s.key] == s {
		return c.other, c.typical
	}
	return c.typical, c.other
}

// twin is the same callback in the run that s is no part of, or nil.
func (c *comparison) twin(s *step) *step {
	own, another := c.logsOf(s)
	// A callback of the run's end has no steady parent, but nothing else looks like it.
	if alike := another.byLook[s.look()]; another.byKey[s.key] == nil && len(alike) == 1 && len(own.byLook[s.look()]) == 1 {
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
			if found := c.behindAccess(read, twin.accesses[i]); found != nil {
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

// behindAccess takes the same access in both runs, and looks at it once.
func (c *comparison) behindAccess(here, there *access) *Race {
	if own, _ := c.logsOf(here.step); own == c.typical {
		here, there = there, here
	}
	if c.visited[here] || !here.reads {
		return nil
	}
	c.visited[here] = true
	for _, write := range slices.Concat(here.parts, there.parts) {
		if found := c.behindRead(here.ofKey(write.at.key), there.ofKey(write.at.key)); found != nil {
			return found
		}
	}
	return c.behindRead(here, there)
}

// behindRead takes a read of the other run, and its twin.
func (c *comparison) behindRead(here, there *access) *Race {
	if here.seesTheSameAs(there) {
		return nil
	}
	seen, usual := here.source, there.source
	// Either the read has overtaken the usual write, or another write has overtaken the read or been overtaken itself.
	for _, pair := range [][2]*access{{here, usual}, {seen, here}, {usual, seen}} {
		first, second := pair[0], pair[1]
		if first == nil || second == nil || first.step.key == second.step.key {
			continue
		}
		if c.haveSwapped(second.step, first.step) {
			return c.over(first, second, here)
		}
		switch {
		case c.weak != nil:
		case first == here && c.twin(second.step) == nil:
			c.weak = c.over(first, second, here)
		case second == here && c.twin(first.step) == nil:
			c.weak = cmp.Or(c.behindExtra(first.step), c.over(first, second, here))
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

// behindExtra explains a step that the typical run lacks, such as a retry. Its first cause that is extra too, such as a
// timeout, has overtaken the callback that would have kept it from running.
func (c *comparison) behindExtra(extra *step) *Race {
	for cause := extra.cause; cause != nil; cause = cause.cause {
		if c.twin(cause) == nil {
			extra = cause
		}
	}
	for _, usual := range c.typical.steps {
		if overtaken := c.other.byKey[usual.key]; len(usual.accesses) > 0 && overtaken != nil && overtaken.ID > extra.ID {
			return c.between(extra, overtaken)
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
				return c.between(own[i-1], own[i])
			}
		}
		found = cmp.Or(found, c.between(own[i-1], own[i]))
	}
	return found
}
