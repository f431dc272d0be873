package timers

import (
	"math"
	"time"

	"evloop/engine"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
)

// In a loose run there is no heap. A timer is sure to follow only an earlier one whose delay is no longer.

// unknownLevel stays negative however long a chain grows. Such a timer may be clamped or not.
const unknownLevel = math.MinInt / 2

// offer is start in a loose run. A timer stays in byID, so that clearing it conflicts with its run in either order.
func (ts *Timers) offer(t *timer) {
	if t.priority != loop.NormalPriority {
		ts.agent.Loose.GiveUpProof("a delayed task has a priority")
	}
	ts.armed++
	ts.agent.Spend(profile.SetTimerCost)
	event := ts.nextRun(t)
	if t.ranged == nil && t.shortest == t.longest {
		event.Lane, event.Rank = &ts.lane, int64(t.wait)
		if t.isOwn() {
			event.Lane = &ts.ownLane
		}
	}
	ts.loop.Offer(event)
}

func (ts *Timers) nextRun(t *timer) engine.Offer {
	t.wait = ts.clamp(t, t.delay)
	if t.shortest, t.longest = t.wait, t.wait; t.ranged != nil {
		t.shortest, t.longest = ts.clamp(t, t.ranged.Min), ts.clamp(t, t.ranged.Max)
	}
	if t.level < 0 {
		t.longest = max(t.longest, clampedDelay)
	}
	task := &loop.Task{Source: t.source, Trace: ts.agent.Queue(t.source, t.label, t.origin, 0), IsAccounted: true}
	task.Body = func() { ts.fireOffered(t, task.Trace) }
	return engine.Offer{
		Label: t.label, After: engine.Cost{Min: t.shortest, Typical: t.wait, Max: t.longest + ts.mostLate(t)},
		Run: func() {
			if ts.agent.Footprint.Read(&t.state); !t.isCleared {
				ts.loop.TakeTurn(task)
			}
		},
	}
}

// mostLate is how long an idle loop may sleep past a timer. One with no delay may wait for another's leeway.
func (ts *Timers) mostLate(t *timer) time.Duration {
	if t.longest >= ts.profile.FlexibleDelay || t.isOwn() || t.shortest == 0 {
		return ts.profile.Leeway + profile.TimerWakeCost.Max
	}
	return profile.TimerWakeCost.Max
}

func (ts *Timers) fireOffered(t *timer, trace *engine.Task) {
	ts.lastFired, ts.lastLevel = trace, t.level
	if t.handler(); !t.repeats || t.isCleared {
		return
	}
	late := ts.mostLate(t)
	t.level++
	tick := ts.nextRun(t)
	// On a grid the next tick counts from when this one was due.
	if tick.CountsFromStart = true; ts.profile.IntervalsKeepGrid {
		tick.After.Min = max(tick.After.Min-late, 0)
	}
	ts.loop.Offer(tick)
}

func (ts *Timers) clearOffered(t *timer) {
	ts.agent.Footprint.Store(&t.state, 0)
	t.isCleared = true
}
