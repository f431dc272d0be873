package timers

import (
	"slices"
	"time"

	"evloop/engine"
)

// fewDelays is the most values of a random delay that are tried one by one. A range lets a delay have a fraction, and so
// few values may not be enough for every order that fractions would give.
const fewDelays = 5

// narrow decides as much of a delay as no range can hold: whether it is 0, since the timer is then queued in another way.
func (ts *Timers) narrow(t *timer) {
	const ms = time.Millisecond
	d := t.ranged
	var parts []engine.Latency
	switch {
	case !d.IsStated && d.Max-d.Min < fewDelays*ms:
		for each := d.Min; each <= d.Max; each += ms {
			parts = append(parts, engine.Latency{Min: each, Max: each})
		}
	case ts.clamp(t, d.Min) == 0 && d.Max > 0:
		parts = []engine.Latency{{}, {Min: ms, Max: d.Max}}
	default:
		parts = []engine.Latency{{Min: d.Min, Max: d.Max}}
	}
	typical := slices.IndexFunc(parts, func(part engine.Latency) bool { return d.Typical <= part.Max })
	parts[0], parts[typical] = parts[typical], parts[0]
	part := parts[ts.agent.Choose(len(parts), func(option int) engine.Question {
		return engine.Question{Yes: d.Name + " took " + parts[option].String()}
	})]
	d.Min, d.Max, t.delay = part.Min, part.Max, min(max(d.Typical, part.Min), part.Max)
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
	case t.ranged != nil && (t.ranged.IsStated || t.chosen != t.wait || t.delay != t.ranged.Typical):
		return t.ranged.Label(t.label, t.chosen)
	case t.wait != t.delay:
		return t.label + " (clamped to 4 ms)"
	}
	return t.label
}
