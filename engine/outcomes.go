package engine

import (
	"cmp"
	"regexp"
	"slices"
	"sync"
	"time"
)

// Outcome is one order that a snippet can print, with a run that shows it.
type Outcome struct {
	// Output is the console's lines on both streams, and Stdout those on the first.
	Output, Stdout []string
	Exit           int
	Status         Status
	// Cause is as in a Result.
	Cause string
	// Schedule is the token that replays the run.
	Schedule string
	// Choices are what went otherwise than in the typical run, in words. The last one made the outcome differ.
	Choices []string
	// Stall is by how much, in whole milliseconds, the run goes beyond the ranges of its costs.
	Stall time.Duration
	// ClockLines are the indexes in Output of the lines that show a clock reading, which other runs print a little differently.
	ClockLines []int
	// Masked is Output with a NUL for each number that is known to be a reading. It is nil if none is.
	Masked []string
}

// outcomeSet merges the runs of a search into outcomes.
type outcomeSet struct {
	base trial
	list []*member
	// seen holds hashes of the outputs, and of the steps of runs that read the clock.
	seen map[uint64]*member
	// doubt is the first that a run has raised.
	doubt string
}

type member struct {
	Outcome
	// witness has what it takes to run it again.
	witness   trial
	readClock bool
	// masked is Output without its clock readings. It is nil until it is needed.
	masked []string
	// furthest is the member, of those merged into this one under Until, that printed the most.
	furthest *member
}

func (s *outcomeSet) add(r *run, b *branch) {
	s.doubt = cmp.Or(s.doubt, r.doubt)
	text := mix(r.console.hash, uint64(r.result.Exit))
	if s.seen == nil {
		s.seen = map[uint64]*member{}
	}
	home := s.seen[text]
	if home == nil {
		home = s.place(r, b)
	}
	if s.seen[text] = home; r.readClock && s.seen[r.stepsHash] == nil {
		s.seen[r.stepsHash] = home
	}
}

// place finds the outcome of a run whose text is new.
func (s *outcomeSet) place(r *run, b *branch) *member {
	m := &member{Outcome: r.outcome(), witness: s.base, readClock: r.readClock}
	m.witness.plan, m.Choices, m.Stall, m.furthest = r.timeline.Taken, b.choices(), b.stall, m
	// The same steps can print something else only by reading the clock. But a word that changes is another outcome.
	if same := s.seen[r.stepsHash]; same != nil && r.readClock && same.Exit == m.Exit {
		if lines, ok := differInNumbers(same.Output, m.Output); ok {
			same.addClockLines(lines)
			return same
		}
	}
	if m.readClock || s.base.config.Until > 0 {
		for _, known := range s.list {
			if known.absorbs(m) {
				return known
			}
		}
	}
	s.list = append(s.list, m)
	return m
}

func (r *run) outcome() Outcome {
	return Outcome{
		Output: r.console.lines, Stdout: r.console.stdout,
		Exit: r.result.Exit, Status: r.result.Status, Cause: r.result.Cause, Schedule: r.result.Schedule,
	}
}

// absorbs merges another run that differs only in clock readings, or in how far it had got when it was stopped.
func (m *member) absorbs(other *member) bool {
	short, long := m.furthest, other
	if len(short.Output) > len(long.Output) {
		short, long = long, short
	}
	sameEnd := len(short.Output) == len(long.Output) && (short.Exit == long.Exit || long.Status == Stopped)
	if !sameEnd && short.Status != Stopped {
		return false
	}
	common := len(short.Output)
	if _, alike := differInNumbers(short.Output, long.Output[:common]); !alike || !slices.Equal(short.mask(), long.mask()[:common]) {
		return false
	}
	m.furthest = long
	return true
}

// mask runs the witness again with a false clock: the numbers that change are readings.
func (m *member) mask() []string {
	if m.masked != nil || !m.readClock {
		return orElse(m.masked, m.Output)
	}
	m.masked = slices.Clone(m.Output)
	m.witness.skewed = true
	skewed := m.witness.run().console.lines
	lines, ok := differInNumbers(m.Output, skewed)
	if !ok {
		return m.masked
	}
	m.addClockLines(lines)
	for _, i := range lines {
		others := number().FindAllString(skewed[i], -1)
		m.masked[i] = number().ReplaceAllStringFunc(m.Output[i], func(n string) string {
			if other := others[0]; other != n {
				n = "\x00"
			}
			others = others[1:]
			return n
		})
		m.Masked = m.masked
	}
	return m.masked
}

func orElse(lines, fallback []string) []string {
	if lines == nil {
		return fallback
	}
	return lines
}

func (m *member) addClockLines(lines []int) {
	m.ClockLines = slices.Compact(slices.Sorted(slices.Values(append(m.ClockLines, lines...))))
}

// number takes in the unit of console.time, which changes at a second.
var number = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+(?:\.\d+)?(?:e[+-]\d+)?(?:m?s\b)?`) })

// differInNumbers returns the lines in which two outputs differ, and whether that is only in numbers.
func differInNumbers(a, b []string) (lines []int, ok bool) {
	if len(a) != len(b) {
		return nil, false
	}
	for i := range a {
		if a[i] == b[i] {
			continue
		}
		if number().ReplaceAllString(a[i], "0") != number().ReplaceAllString(b[i], "0") {
			return nil, false
		}
		lines = append(lines, i)
	}
	return lines, true
}
