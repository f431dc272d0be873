package sched

import (
	"cmp"
	"strings"
	"time"

	"evloop/engine/internal/snippet"
	"evloop/engine/internal/timeline"
)

// Cost is how long something takes: one row of a host's table of measured durations.
type Cost struct {
	// Name says what takes the time, such as "the first console.log".
	Name              string
	Min, Typical, Max time.Duration
	// Outside marks a wait for something other than the agent. Ideal timing cuts every other cost to its Min.
	Outside bool
}

// Question words a comparison for the reader. In Yes and No, {a} and {b} stand for the tasks A and B.
type Question struct {
	A, B    *Task
	Yes, No string
}

// Choices is the run's timeline in the terms of hosts: costs, and questions about tasks. It implements engine.Choices.
type Choices struct {
	*timeline.Timeline
	settings *Settings
	// CutShort names the first long wait that ends after Until, but need not.
	CutShort string
	// HasRanges is set once Within has made a choice.
	HasRanges bool
}

func (c *Choices) After(from timeline.Instant, cost Cost) timeline.Instant {
	if c.settings.IsIdeal && !cost.Outside {
		cost.Typical, cost.Max = cost.Min, cost.Min
	}
	end := c.Timeline.After(from, timeline.Range{Min: cost.Min, Typical: cost.Typical, Max: cost.Max})
	// A frame or a message can be early too, but by less than this, which puts little more before the stop.
	// A wait whose least is 0 only rounds a time up, as to the next tick of an interval.
	const longWait = 20 * time.Millisecond
	if until := c.settings.Until; cost.Outside && cost.Min > 0 && cost.Max > longWait && from.Elapsed()+cost.Min < until && until < end.Elapsed() {
		c.CutShort = cmp.Or(c.CutShort, cost.Name)
	}
	return end
}

func (c *Choices) Within(from timeline.Instant, least, typical, most time.Duration) timeline.Instant {
	if least == most {
		return from.Add(least)
	}
	c.HasRanges = true
	return c.Timeline.After(from, timeline.Range{Min: least, Typical: typical, Max: most, IsGiven: true})
}

func (c *Choices) NotAfter(x, y timeline.Instant, question Question) bool {
	if c.Trail == nil {
		return c.Timeline.NotAfter(x, y, nil)
	}
	return c.Timeline.NotAfter(x, y, askedQuestion{c.settings.Namer, question})
}

// Probe is NotAfter for a comparison that steers nothing yet, but whose other answer a search should try.
func (c *Choices) Probe(x, y timeline.Instant, words string) bool {
	return c.Timeline.Probe(x, y, askedQuestion{Question: Question{Yes: words, No: words}})
}

func (c *Choices) Choose(options int, word func(option int) Question) int {
	return c.Timeline.Choose(options, freeQuestion{c.settings.Namer, word})
}

func (c *Choices) Reduces() bool { return !c.settings.IsUnreduced }

type askedQuestion struct {
	namer snippet.Namer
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
		return cmp.Or(task.Name, task.record.Label+" of "+q.namer.Describe(task.record.Origin.Position))
	}
	a, b := name(q.A), name(q.B)
	if a == b && q.A != nil && q.B != nil {
		earlier, later := "an earlier "+a, "a later "+a
		if a, b = earlier, later; q.A.record.ID > q.B.record.ID {
			a, b = later, earlier
		}
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "{a}", a), "{b}", b)
}

type freeQuestion struct {
	namer snippet.Namer
	word  func(option int) Question
}

func (q freeQuestion) Answer(option int) string {
	return askedQuestion{q.namer, q.word(option)}.Answer(0)
}
