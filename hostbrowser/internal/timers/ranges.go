package timers

import (
	"time"

	"evloop/engine"
)

// settleZero decides whether a timer with a range has no delay at all, since it is then queued in another way.
func (ts *Timers) settleZero(t *timer) {
	d := t.ranged
	if ts.clamp(t, d.Min) == 0 && d.Max > 0 {
		// Option 0 is the typical one.
		words := []string{"had a delay", "had no delay at all"}
		if d.Typical == 0 {
			words[0], words[1] = words[1], words[0]
		}
		departs := ts.agent.Choose(2, func(option int) engine.Question { return engine.Question{Yes: d.Name + " " + words[option]} }) == 1
		if departs == (d.Typical > 0) {
			d.Typical, d.Max = 0, 0
		} else {
			d.Min, d.Typical = time.Millisecond, max(d.Typical, time.Millisecond)
		}
	}
	t.delay = d.Typical
}

// spread takes the instant at which a timer is typically due, and chooses one within its range.
func (ts *Timers) spread(t *timer, typical engine.Instant) engine.Instant {
	if t.shortest, t.longest, t.flexibleAfter = t.wait, t.wait, nil; t.ranged == nil {
		return typical
	}
	start := typical.Add(-t.wait)
	t.shortest, t.longest = ts.clamp(t, t.ranged.Min), ts.clamp(t, t.ranged.Max)
	if flexible := ts.profile.FlexibleDelay; !t.isOwn() && t.shortest < flexible && flexible <= t.longest {
		t.flexibleAfter = new(start.Add(flexible - 1))
	}
	due := ts.agent.Within(start, t.shortest, t.wait, t.longest)
	t.chosen = due.Elapsed() - start.Elapsed()
	return due
}

func (t *timer) leastLeeway() time.Duration {
	if t.flexibleAfter != nil {
		return 0
	}
	return t.leeway
}

func (t *timer) nextLabel() string {
	switch {
	case t.ranged != nil:
		return t.ranged.Label(t.label, t.chosen)
	case t.wait != t.delay:
		return t.label + " (clamped to 4 ms)"
	}
	return t.label
}
