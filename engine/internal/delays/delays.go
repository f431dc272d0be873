// Package delays tells which timers stand for a range of delays, so that a search can try them all.
package delays

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"evloop/engine/internal/sched"
	"evloop/engine/internal/script"
	"evloop/engine/internal/snippet"
)

// longest is the longest delay that a host takes.
const longest = math.MaxInt32

// Delay is what a timer stands for, in whole milliseconds. The host has yet to apply its own least delay.
type Delay struct {
	Min, Typical, Max time.Duration
	// Name is for Task.Name.
	Name string
}

// Label adds the delay of this run to a timer's label.
func (d *Delay) Label(label string, chosen time.Duration) string {
	return fmt.Sprintf("%s (takes %d ms)", label, chosen.Round(time.Millisecond).Milliseconds())
}

// Reader answers for one agent. It implements engine.Delays.
type Reader struct {
	Thread  *sched.Thread
	Scripts *script.Loaded
	// Vary is the factor of Config.Vary.
	Vary float64
}

func (r *Reader) Stated(label string, asked float64, isHostsOwn bool) *Delay {
	run := r.Thread.Run
	if takes, file, found := r.Scripts.Takes(); found {
		where := run.Describe(snippet.Position{File: file, Line: takes.Line})
		r.Thread.Reporter.Assume(fmt.Sprintf("%s takes %s", where, takes.Latency))
		least, most := takes.Min.Truncate(time.Millisecond), takes.Max.Truncate(time.Millisecond)
		return named(Delay{Min: least, Typical: min(max(whole(asked), least), most), Max: most}, label+" of "+where)
	}
	if r.Vary <= 1 || isHostsOwn {
		return nil
	}
	at, delay := r.Thread.Code.Position(), Delay{Min: whole(asked / r.Vary), Typical: whole(asked), Max: whole(asked * r.Vary)}
	if delay.Min == delay.Max || strings.Contains("/"+run.ShortPath(at.File), "/node_modules/") {
		return nil
	}
	r.Thread.Reporter.Assume("each delay is right to within a factor of " + strconv.FormatFloat(r.Vary, 'f', -1, 64))
	return named(delay, label+" of "+run.Describe(at))
}

func named(d Delay, name string) *Delay {
	d.Name = fmt.Sprintf("%s (%s)", name, snippet.Latency{Min: d.Min, Max: d.Max})
	return &d
}

// whole drops a fraction, as hosts do.
func whole(milliseconds float64) time.Duration {
	return time.Duration(min(milliseconds, longest)) * time.Millisecond
}
