package hostnode

import (
	"maps"
	"slices"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
)

// meters are what perf_hooks reads. They only look on: their readings are clock readings, so they
// take instants as they are, and give a search no decision and the trace no step.
type meters struct {
	started         bool
	loopStart, idle time.Duration
	monitors        []*delayMonitor
}

// delayMonitor is the unreferenced libuv timer of monitorEventLoopDelay. It records the time between its calls.
type delayMonitor struct {
	resolution, due time.Duration
	// previous is its last call, or 0.
	previous time.Duration
	// gaps counts the samples of each length that the histogram has not taken yet.
	gaps map[time.Duration]int64
}

// monitorWakeDelay is how late an idle loop typically calls that timer.
const monitorWakeDelay = 130 * us

// Sleep is every wait of the loop's. A wait also stands for the turns that the loop's shortcuts leave out.
func (t *thread) Sleep(deadline engine.Instant) {
	from := t.Now().Elapsed()
	t.Agent.Sleep(deadline)
	to := t.Now().Elapsed()
	if to == from {
		return
	}
	t.meters.idle += to - from
	for _, m := range t.meters.monitors {
		if m.due < to && t.immediates.waiting > 0 {
			t.Refuse("monitorEventLoopDelay waking the loop for an unreferenced immediate")
		}
		m.idleThrough(from, to)
	}
}

// callMonitors is their part of a timers phase that begins. One that fell due after Node's own timers goes after
// them, in the function that is returned.
func (t *thread) callMonitors() (afterTimers func()) {
	began := t.Now().Elapsed()
	call := func(dueBy time.Duration) {
		for _, m := range t.meters.monitors {
			if m.due <= dueBy {
				m.call(t.Now().Elapsed())
			}
		}
	}
	if list := t.timers.order.next(); list != nil {
		call(min(began, list.expiry.Elapsed()))
	} else {
		call(began)
	}
	return func() { call(began) }
}

func (m *delayMonitor) call(now time.Duration) {
	if m.previous > 0 {
		m.gaps[now-m.previous]++
	}
	m.previous, m.due = now, now+m.resolution
}

func (m *delayMonitor) idleThrough(from, to time.Duration) {
	if m.due > to {
		return
	}
	m.call(min(max(from, m.due+monitorWakeDelay), to))
	period := m.resolution + monitorWakeDelay
	if calls := int64((to - m.previous) / period); calls > 0 {
		m.gaps[period] += calls
		m.previous += time.Duration(calls) * period
		m.due = m.previous + m.resolution
	}
}

// meterExports is native/meters. Its times are in milliseconds, and its samples in nanoseconds.
func (t *thread) meterExports() goja.Value {
	exports, all := t.Runtime().NewObject(), &t.meters
	set := func(name string, function any) { mustDefine(exports.Set(name, function)) }
	inMilliseconds := func(d time.Duration) float64 { return float64(d) / float64(ms) }
	set("hasStarted", func() bool { return all.started })
	set("loopTime", func() float64 { return inMilliseconds(t.Now().Elapsed() - all.loopStart) })
	set("idleTime", func() float64 { return inMilliseconds(all.idle) })
	set("newMonitor", func(resolution int64) *delayMonitor {
		const longest = 1 << 40 // No run lasts that many milliseconds, and more would overflow.
		return &delayMonitor{resolution: time.Duration(min(resolution, longest)) * ms, gaps: map[time.Duration]int64{}}
	})
	set("enable", func(m *delayMonitor) {
		m.due, all.monitors = t.Now().Elapsed()+m.resolution, append(all.monitors, m)
	})
	set("disable", func(m *delayMonitor) {
		all.monitors = slices.DeleteFunc(all.monitors, func(other *delayMonitor) bool { return other == m })
	})
	set("reset", func(m *delayMonitor) {
		m.previous = 0
		clear(m.gaps)
	})
	set("takeSamples", func(m *delayMonitor, take func(gap, count int64)) {
		for _, gap := range slices.Sorted(maps.Keys(m.gaps)) {
			take(int64(gap), m.gaps[gap])
		}
		clear(m.gaps)
	})
	return exports
}
