package search

import (
	"cmp"
	"slices"
	"time"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/rivals"
	"evloop/engine/internal/trace"
)

// Outcome is one order that a snippet can print, with a run that shows it.
type Outcome struct {
	// Output is the console's lines on both streams, and Stdout those on the first.
	Output, Stdout []string
	// Prints are the writes, the host's reports among them, if the Config attributes them.
	Prints []trace.Print
	// Page is as in a Result, and PageIsApproximate says that it shows a made-up value.
	Page              []string
	PageIsApproximate bool
	Exit              int
	Status            trace.Status
	// Cause and Tests are as in a Result.
	Cause string
	Tests []trace.Test
	// Schedule is the token that replays the run.
	Schedule string
	// Choices are what went otherwise than in the typical run, in words. The last one made the outcome differ.
	Choices []string
	// Race names the callbacks whose order sets it apart from the first outcome, under Bounds.NamesRaces. It may be nil even so.
	Race *rivals.Race
	// Stall is by how much, in whole milliseconds, the run goes beyond the ranges of its costs.
	Stall time.Duration
	// Approximate are the indexes in Output of the lines that show a made-up value, which real runs print otherwise.
	Approximate []int
	// ClockLines are those of them that show the date or a clock reading.
	ClockLines []int
	// Masked is Output with a NUL for each number that is known to be a reading. It is nil if none is.
	Masked []string
	// Pattern is Output with a NUL for each made-up part of any kind. It is nil if there is none.
	Pattern []string
}

// outcomeSet merges the runs of a search into outcomes.
type outcomeSet struct {
	program     *Program
	ignoresPage bool
	list        []*member
	// byText finds an outcome by a hash of the output and of what the code looked at. byPath has the steps in place of the output.
	byText, byPath map[uint64]*member
	// orders has the hash of each run's steps.
	orders map[uint64]bool
	// doubt is the first that a run has raised, and assumed what any has taken for granted.
	doubt   string
	assumed []string
	// effort is that of the audits after the first.
	effort int64
	// hasTiedDraw means that a run may be no real one, because its delays are not the numbers that its code held.
	// The list then takes no more.
	hasTiedDraw bool
}

// member has the page's text at the end of its Output. See page.go.
type member struct {
	Outcome
	// furthest is the member, of those merged into this one under Until, that printed the most.
	furthest    *member
	replay      Spec
	isRaceNamed bool
}

func (s *outcomeSet) add(r *Run, b *branch) *member {
	if s.doubt = cmp.Or(s.doubt, r.Doubt); s.ignoresPage {
		r = r.withoutPage()
	}
	if s.assume(r.Assumed); s.byText == nil {
		s.byText, s.byPath, s.orders = map[uint64]*member{}, map[uint64]*member{}, map[uint64]bool{}
	}
	text, path := r.attributedHash(), fingerprint.Mix(r.StepsHash, r.Looks.Hash)
	if r.MadeUp != 0 {
		text = fingerprint.Mix(text, r.Looks.Hash)
	}
	home := s.byText[text]
	if home == nil {
		home = s.place(r, b, s.byPath[path])
	} else if r.madeUpValues() != 0 && r.Result.Status.IsAnswer() && !s.orders[r.StepsHash] {
		s.auditAgain(r, home)
	}
	s.orders[r.StepsHash] = true
	if s.byText[text] = home; r.MadeUp.Has(madeup.Clock) && !r.SharesMemory && s.byPath[path] == nil {
		s.byPath[path] = home
	}
	return home
}

// madeUpValues leaves out readings of the clock, which equal no constant by chance.
func (r *Run) madeUpValues() madeup.Set { return r.MadeUp &^ madeup.Only(madeup.Clock) }

// auditAgain is for a known outcome in a new order. That may use a made-up value where the other used an equal constant.
func (s *outcomeSet) auditAgain(r *Run, home *member) {
	found := s.program.audit(r, r.madeUpValues())
	s.doubt, s.effort = cmp.Or(s.doubt, found.doubt), s.effort+found.effort
	home.Approximate = union(home.Approximate, found.byOthers.Lines())
}

func (s *outcomeSet) assume(clauses []string) {
	for _, clause := range clauses {
		if !slices.Contains(s.assumed, clause) {
			s.assumed = append(s.assumed, clause)
		}
	}
}

// place finds the outcome of a run whose text is new. samePath is that of a run whose code did just the same, if any.
func (s *outcomeSet) place(r *Run, b *branch, samePath *member) *member {
	m := &member{Outcome: r.Outcome(), replay: r.replay()}
	m.Output, m.Choices, m.Stall, m.furthest = r.text().Lines, b.choices(), b.stall, m
	// The same path can print something else only by reading the clock. But a word that changes is another outcome.
	if samePath != nil && samePath.EndsLike(&m.Outcome) {
		if lines, ok := differInNumbers(samePath.Output, m.Output); ok {
			samePath.addClockLines(lines)
			return samePath
		}
	}
	if r.MadeUp != 0 && r.Result.Status.IsAnswer() {
		found := s.program.audit(r, r.MadeUp)
		s.hasTiedDraw = s.hasTiedDraw || found.hasTiedDraw()
		if s.doubt = cmp.Or(s.doubt, found.doubt); len(s.list) > 0 {
			s.effort += found.effort
		}
		m.mark(r, found)
	}
	if s.hasTiedDraw {
		return m
	}
	if r.MadeUp != 0 || s.program.HasUntil {
		for _, known := range s.list {
			if known.absorbs(m) {
				return known
			}
		}
	}
	s.list = append(s.list, m)
	return m
}

// Outcome is what the run printed, with nothing marked.
func (r *Run) Outcome() Outcome {
	return Outcome{
		Output: r.Console.Lines, Stdout: r.Console.Stdout, Prints: r.Console.Prints, Page: r.Result.Page,
		Exit: r.Result.Exit, Status: r.Result.Status, Cause: r.Result.Cause, Tests: r.Result.Tests, Schedule: r.Result.Schedule,
	}
}

func (m *member) mark(r *Run, found audit) {
	m.ClockLines, m.Masked = found.byClock.Lines(), found.byClock.WithoutNumbers()
	if m.Approximate = union(m.ClockLines, found.byOthers.Lines()); m.Approximate != nil {
		m.Pattern = madeup.Pattern(r.text(), found.byClock, found.byOthers)
	}
}

// EndsLike reports whether two outcomes have the same exit code, or both go on listening.
func (o *Outcome) EndsLike(other *Outcome) bool {
	return o.Exit == other.Exit && (o.Status == trace.Listening) == (other.Status == trace.Listening)
}

// absorbs merges another run that differs only in made-up values, or in how far it had got when it was stopped.
func (m *member) absorbs(other *member) bool {
	short, long := m.furthest, other
	if len(short.Output) > len(long.Output) {
		short, long = long, short
	}
	sameEnd := len(short.Output) == len(long.Output) && (short.EndsLike(&long.Outcome) || long.Status == trace.Stopped)
	if !sameEnd && short.Status != trace.Stopped {
		return false
	}
	for i, line := range short.Output {
		if line != long.Output[i] && !short.isAlike(long, i) {
			return false
		}
	}
	m.furthest = long
	return true
}

// isAlike allows for a rounded reading, which only some runs show to be one.
func (m *member) isAlike(other *member, i int) bool {
	if m.Pattern != nil && other.Pattern != nil && m.Pattern[i] == other.Pattern[i] {
		return true
	}
	isRounded := func(o *member) bool {
		return slices.Contains(o.ClockLines, i) && (o.Pattern == nil || o.Pattern[i] == o.Output[i])
	}
	return (isRounded(m) || isRounded(other)) && withoutNumbers(m.Output[i]) == withoutNumbers(other.Output[i])
}

func (m *member) addClockLines(lines []int) {
	m.ClockLines, m.Approximate = union(m.ClockLines, lines), union(m.Approximate, lines)
}

func union(a, b []int) []int {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func withoutNumbers(line string) string { return madeup.Number().ReplaceAllString(line, "0") }

// differInNumbers returns the lines in which two outputs differ, and whether that is only in numbers.
func differInNumbers(a, b []string) (lines []int, ok bool) {
	if len(a) != len(b) {
		return nil, false
	}
	for i := range a {
		if a[i] == b[i] {
			continue
		}
		if withoutNumbers(a[i]) != withoutNumbers(b[i]) {
			return nil, false
		}
		lines = append(lines, i)
	}
	return lines, true
}
