package engine

import (
	"cmp"
	"strings"
	"time"

	"evloop/engine/internal/timeline"
)

// Instant is a point on the virtual timeline. It remembers which choices it depends on, so a host must
// compare instants with Agent.NotAfter: that is how a search learns where a run could go another way.
type Instant struct{ instant timeline.Instant }

// Add returns a later instant, or an earlier one for a negative d.
func (i Instant) Add(d time.Duration) Instant { return Instant{i.instant.Add(d)} }

// Elapsed returns the time since the run began, for showing. Nothing may be decided by it.
func (i Instant) Elapsed() time.Duration { return i.instant.At }

// Cost is how long something takes: one row of a host's table of measured durations.
type Cost struct {
	// Name says what takes the time, such as "the first console.log".
	Name              string
	Min, Typical, Max time.Duration
	// Outside marks a wait for something other than the agent. Ideal timing cuts every other cost to its Min.
	Outside bool
}

// After chooses when something ends that starts at from.
func (a *agent) After(from Instant, cost Cost) Instant {
	if a.run.config.Timing == Ideal && !cost.Outside {
		cost.Typical, cost.Max = cost.Min, cost.Min
	}
	return Instant{a.run.timeline.After(from.instant, timeline.Range{Min: cost.Min, Typical: cost.Typical, Max: cost.Max})}
}

// Millisecond returns what a clock of whole milliseconds shows at an instant.
func (a *agent) Millisecond(at Instant) Instant { return Instant{a.run.timeline.Floor(at.instant)} }

// Later returns the later of two instants.
func (a *agent) Later(x, y Instant) Instant {
	return Instant{a.run.timeline.Later(x.instant, y.instant)}
}

// Earlier returns the earlier of two instants.
func (a *agent) Earlier(x, y Instant) Instant {
	return Instant{a.run.timeline.Earlier(x.instant, y.instant)}
}

// Select returns then if x is not after y, and else otherwise, which must never be before then.
// A host uses it in place of NotAfter where the same callback runs next either way, to spare the search a branch.
func (a *agent) Select(x, y, then, otherwise Instant) Instant {
	return Instant{a.run.timeline.Select(x.instant, y.instant, then.instant, otherwise.instant)}
}

// Question words a comparison for the reader. In Yes and No, {a} and {b} stand for the tasks A and B.
type Question struct {
	A, B    *Task
	Yes, No string
}

// NotAfter decides whether x is at or before y.
func (a *agent) NotAfter(x, y Instant, question Question) bool {
	var asked timeline.Question
	if a.run.timeline.Trail != nil {
		asked = askedQuestion{a.run.config.Entry.Path, question}
	}
	return a.run.timeline.NotAfter(x.instant, y.instant, asked)
}

// Choose makes a decision that the host is free to make. The first option is the typical one,
// and word returns the question whose Yes says that an option was taken.
func (a *agent) Choose(options int, word func(option int) Question) int {
	return a.run.timeline.Choose(options, freeQuestion{a.run.config.Entry.Path, word})
}

type askedQuestion struct {
	entry string
	Question
}

func (q askedQuestion) Answer(option int) string {
	text := q.Yes
	if option != 0 {
		text = q.No
	}
	name := func(task *Task) string {
		if task == nil {
			return "a callback"
		}
		return task.label + " of " + describeLine(q.entry, task.origin)
	}
	a, b := name(q.A), name(q.B)
	if a == b && q.A != nil && q.B != nil {
		earlier, later := "an earlier "+a, "a later "+a
		if a, b = earlier, later; q.A.id > q.B.id {
			a, b = later, earlier
		}
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "{a}", a), "{b}", b)
}

type freeQuestion struct {
	entry string
	word  func(option int) Question
}

func (q freeQuestion) Answer(option int) string {
	return askedQuestion{q.entry, q.word(option)}.Answer(0)
}

// Doubt says that the run depends on something that is no choice, so that a search may miss outcomes. The run goes on,
// but no search that meets it is complete, and the verdict is never Fixed. The reason is a clause for the reader.
func (a *agent) Doubt(reason string) { a.run.doubt = cmp.Or(a.run.doubt, reason) }

// Reduces reports whether a host should merge branches that cannot change what runs next.
// Only tests of those reductions turn it off.
func (a *agent) Reduces() bool { return !a.run.unreduced }
