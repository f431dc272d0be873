// Package delays tells which timers stand for a range of delays, so that a search can try them all: those for which
// the user states a latency, and those whose delay is random.
package delays

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/invent"
	"evloop/engine/internal/looks"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/script"
	"evloop/engine/internal/snippet"
)

// longest is the longest delay that a host takes.
const longest = math.MaxInt32

// Timer is one that a host is setting.
type Timer struct {
	Label string
	// Asked is in milliseconds, and not negative.
	Asked float64
	// Argument is the value from which that comes. It is nil unless the timer waits just once, and may then be random.
	Argument goja.Value
	// IsHostsOwn marks a timer that the host sets for its own ends, for which only a comment states a latency.
	IsHostsOwn bool
}

// Delay is what a timer stands for, in whole milliseconds. The host has yet to apply its own least delay.
type Delay struct {
	Min, Typical, Max time.Duration
	// Name is for Task.Name.
	Name string
	// IsStated means that the timer stands for a latency. Otherwise it is a real one, and must run as such.
	IsStated bool
	// IsDrawn means that the range covers a random number, which the host then need not pass to ActsOn.
	IsDrawn bool
}

// Label adds the delay of this run to a timer's label.
func (d *Delay) Label(label string, chosen time.Duration) string {
	milliseconds := chosen.Round(time.Millisecond).Milliseconds()
	switch {
	case d.IsStated:
		return fmt.Sprintf("%s (takes %d ms)", label, milliseconds)
	case chosen == d.Typical:
		return label
	}
	function, _, _ := strings.Cut(label, "setTimeout ")
	return fmt.Sprintf("%ssetTimeout (random, %d ms)", function, milliseconds)
}

// Reader answers for one agent. It implements engine.Delays.
type Reader struct {
	Thread  *sched.Thread
	Scripts *script.Loaded
	Ledger  *invent.Ledger
	Looker  *looks.Looker
	// Vary is the factor of Config.Vary.
	Vary float64
}

// Of returns nil for a timer whose delay is just what it asks for.
func (r *Reader) Of(t Timer) *Delay {
	run, label := r.Thread.Run, t.Label
	asked, isDrawn := r.claimDraw(t.Argument)
	if isDrawn {
		label = fmt.Sprint("random delay ", len(r.Ledger.Delays))
	} else {
		asked = madeup.Spread{Least: t.Asked, Shown: t.Asked, Most: t.Asked}
	}
	d := Delay{Min: whole(asked.Least), Typical: whole(asked.Shown), Max: whole(asked.Most), IsDrawn: isDrawn}
	if takes, file, found := r.Scripts.Takes(); found {
		where := run.Describe(snippet.Position{File: file, Line: takes.Line})
		r.Thread.Reporter.Assume(fmt.Sprintf("%s takes %s", where, takes.Latency))
		d.Min, d.Max, d.IsStated = takes.Min.Truncate(time.Millisecond), takes.Max.Truncate(time.Millisecond), true
		d.Typical = min(max(d.Typical, d.Min), d.Max)
		return d.named(label + " of " + where)
	}
	varies := r.Vary > 1 && !t.IsHostsOwn && whole(asked.Most*r.Vary) > 0
	if !varies && !isDrawn {
		return nil
	}
	at := r.Thread.Code.Position()
	if varies && run.Package(at.File) == "" {
		r.Thread.Reporter.Assume("each delay is right to within a factor of " + strconv.FormatFloat(r.Vary, 'f', -1, 64))
		d.Min, d.Max, d.IsStated = whole(asked.Least/r.Vary), whole(asked.Most*r.Vary), true
	} else if !isDrawn {
		return nil
	}
	return d.named(label + " of " + run.Describe(at))
}

// claimDraw takes the random number behind a delay for one timer. An audit then finds any other use of it.
func (r *Reader) claimDraw(argument goja.Value) (madeup.Spread, bool) {
	if r.Ledger.Delays == nil || argument == nil {
		return madeup.Spread{}, false
	}
	spread, ok := r.Ledger.Tags.Of(argument).Spread()
	if !ok || spread.Least < 0 || spread.Most > longest || r.Ledger.Delays[spread.Draw.Index] {
		return spread, false
	}
	r.Ledger.Delays[spread.Draw.Index] = true
	// The range may itself depend on something that is made up.
	r.Looker.ActsOn(math.Floor(spread.Least))
	r.Looker.ActsOn(math.Floor(spread.Most))
	return spread, true
}

// Suppose marks the run as one that may not be real.
func (r *Reader) Suppose(doubt string) { r.Thread.Run.Supposed = doubt }

func (d Delay) named(name string) *Delay {
	d.Name = fmt.Sprintf("%s (%s)", name, snippet.Latency{Min: d.Min, Max: d.Max})
	return &d
}

// whole drops a fraction, as hosts do.
func whole(milliseconds float64) time.Duration {
	return time.Duration(min(milliseconds, longest)) * time.Millisecond
}
