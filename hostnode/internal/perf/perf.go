// Package perf is what perf_hooks reads of a loop. It only looks on: its readings are clock readings, so it takes
// instants as they are, and gives a search no decision and the trace no step.
package perf

import (
	"maps"
	"slices"
	"time"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/uv"
)

// observer is the loop's uv.Observer.
type observer struct {
	agent    *engine.Agent
	loop     *uv.Loop
	monitors []*monitor
}

// monitor is the unreferenced libuv timer of monitorEventLoopDelay. It records the time between its calls.
type monitor struct {
	resolution, due time.Duration
	// previous is its last call, or 0.
	previous time.Duration
	// gaps counts the samples of each length that the histogram has not taken yet.
	gaps map[time.Duration]int64
}

// wakeDelay is how late an idle loop typically calls that timer.
const wakeDelay = 130 * time.Microsecond

// Exports begins to observe a loop, and returns native/meters. Its times are in milliseconds, and its samples in nanoseconds.
func Exports(agent *engine.Agent, loop *uv.Loop) web.Native {
	o := &observer{agent: agent, loop: loop}
	inMilliseconds := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	loop.Observer = o
	return web.Native{
		"hasStarted": func() bool { return loop.StartTime > 0 },
		"loopTime":   func() float64 { return inMilliseconds(o.now() - loop.StartTime) },
		"idleTime":   func() float64 { return inMilliseconds(loop.IdleTime) },
		"newMonitor": func(resolution int64) *monitor {
			const longest = 1 << 40 // No run lasts that many milliseconds, and more would overflow.
			return &monitor{resolution: time.Duration(min(resolution, longest)) * time.Millisecond, gaps: map[time.Duration]int64{}}
		},
		"enable": func(m *monitor) { m.due, o.monitors = o.now()+m.resolution, append(o.monitors, m) },
		"disable": func(m *monitor) {
			o.monitors = slices.DeleteFunc(o.monitors, func(other *monitor) bool { return other == m })
		},
		"reset": func(m *monitor) { m.previous, m.gaps = 0, map[time.Duration]int64{} },
		"takeSamples": func(m *monitor, take func(gap, count int64)) {
			for _, gap := range slices.Sorted(maps.Keys(m.gaps)) {
				take(int64(gap), m.gaps[gap])
			}
			clear(m.gaps)
		},
	}
}

func (o *observer) now() time.Duration { return o.agent.Now().Elapsed() }

func (o *observer) Slept(from, to time.Duration) {
	for _, m := range o.monitors {
		if m.due < to && o.loop.Check.HasWork() {
			o.agent.Refuse("monitorEventLoopDelay waking the loop for an unreferenced immediate")
		}
		m.idleThrough(from, to)
	}
}

// TimersPhase calls the monitors that are due. One that fell due after Node's own timers goes after them.
func (o *observer) TimersPhase() (end func()) {
	if len(o.monitors) == 0 {
		return func() {}
	}
	began := o.now()
	if next := o.loop.Timer.Next(); next != nil {
		o.callDue(min(began, next.At.Elapsed()))
	} else {
		o.callDue(began)
	}
	return func() { o.callDue(began) }
}

func (o *observer) callDue(by time.Duration) {
	for _, m := range o.monitors {
		if m.due <= by {
			m.call(o.now())
		}
	}
}

func (m *monitor) call(now time.Duration) {
	if m.previous > 0 {
		m.gaps[now-m.previous]++
	}
	m.previous, m.due = now, now+m.resolution
}

func (m *monitor) idleThrough(from, to time.Duration) {
	if m.due > to {
		return
	}
	m.call(min(max(from, m.due+wakeDelay), to))
	period := m.resolution + wakeDelay
	if calls := int64((to - m.previous) / period); calls > 0 {
		m.gaps[period] += calls
		m.previous += time.Duration(calls) * period
		m.due = m.previous + m.resolution
	}
}
