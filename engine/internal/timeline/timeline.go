// Package timeline is the one mechanism through which every open decision of a run goes.
//
// A run is concrete: each choice has a value, the typical one unless a Plan says otherwise. A run can also
// keep a Trail of how its instants derive from its choices and of what it decided by comparing them.
// From a trail, a Solver works out the plans under which a decision goes the other way.
package timeline

import "time"

// Instant is a time since the run began. It lies at a fixed distance from one point of the trail.
type Instant struct {
	at    time.Duration
	point int32
}

// Add returns a later instant, or an earlier one for a negative d.
func (i Instant) Add(d time.Duration) Instant { return Instant{i.at + d, i.point} }

// Elapsed returns the time since the run began, for showing. Nothing may be decided by it.
func (i Instant) Elapsed() time.Duration { return i.at }

// Range is the durations that something can take.
type Range struct {
	Min, Typical, Max time.Duration
	// IsGiven marks a delay that is asked for and not measured. No stall makes it longer.
	IsGiven bool
}

// Deviation gives the choice with an index, counted from 0 in the order made, another value than the typical one.
type Deviation struct {
	Choice int
	Value  int64
}

// Plan is a list of deviations, ordered by choice.
type Plan []Deviation

// Timeline makes the choices of one run.
type Timeline struct {
	// Trail is nil unless the run is part of a search.
	Trail *Trail
	// Taken is the part of the plan that has had an effect so far.
	Taken Plan
	// Nudges, ordered by choice, take the place of a plan in a sample.
	Nudges []Nudge
	// Draw, if set, replaces the plan. It is given the bounds of each choice.
	Draw func(least, most int64, stallable bool) int64

	// Answers holds the option of every decision, if Keep is set. Repeat, if set, gives the options in their place.
	Answers, Repeat []int32
	Keep            bool

	plan    Plan
	choices int
	// phase shifts the millisecond boundaries. It is chosen at the first reading that shows them.
	phase       time.Duration
	phaseChosen bool
	// TypicalPhase is how far into its millisecond that first reading typically falls.
	TypicalPhase time.Duration
}

// New returns a timeline that follows a plan.
func New(plan Plan) *Timeline { return &Timeline{plan: plan, TypicalPhase: time.Millisecond / 2} }

// Choices counts the choices made so far.
func (t *Timeline) Choices() int { return t.choices }

// choose lets a value above most stand for a stall, where one is possible.
func (t *Timeline) choose(least, typical, most int64, stallable bool) (value int64, index int) {
	value, index = typical, t.choices
	t.choices++
	switch {
	case t.Draw != nil:
		value = t.Draw(least, most, stallable)
	case len(t.Nudges) > 0 && t.Nudges[0].Choice == index:
		value, t.Nudges = t.Nudges[0].value(least, most, stallable), t.Nudges[1:]
	case len(t.plan) > 0 && t.plan[0].Choice == index:
		if value, t.plan = max(t.plan[0].Value, least), t.plan[1:]; !stallable {
			value = min(value, most)
		}
	}
	if value != typical {
		t.Taken = append(t.Taken, Deviation{index, value})
	}
	return value, index
}

// After returns the instant at which something that starts at from ends.
func (t *Timeline) After(from Instant, r Range) Instant {
	if r.Typical >= time.Millisecond && t.phaseChosen && !r.IsGiven {
		// Where in a millisecond a long and uncertain span ends is chance, so the typical run starts afresh.
		r.Typical = min(max(t.boundaryBefore(from.at+r.Typical)+t.TypicalPhase-from.at, r.Min), r.Max)
	}
	value, index := t.choose(int64(r.Min), int64(r.Typical), int64(r.Max), !r.IsGiven)
	return t.add(point{kind: span, at: from.at + time.Duration(value), from: from, bounds: r, choice: index})
}

// Phase returns what must be added to an instant for millisecond boundaries to be whole numbers.
func (t *Timeline) Phase(now Instant) time.Duration {
	if !t.phaseChosen {
		into, index := t.choose(0, int64(t.TypicalPhase), int64(time.Millisecond-1), false)
		t.phase, t.phaseChosen = fraction(time.Duration(into)-now.at), true
		if t.Trail != nil {
			t.Trail.phase = &phaseChoice{choice: index, reading: now, shift: t.phase}
		}
	}
	return t.phase
}

// Millisecond returns the last millisecond boundary at or before an instant.
func (t *Timeline) Millisecond(i Instant) Instant {
	t.Phase(i)
	return t.add(point{kind: floor, at: t.boundaryBefore(i.at), from: i})
}

func (t *Timeline) boundaryBefore(at time.Duration) time.Duration { return at - fraction(at+t.phase) }

// fraction is d modulo a millisecond, and never negative.
func fraction(d time.Duration) time.Duration {
	return (d%time.Millisecond + time.Millisecond) % time.Millisecond
}

// Later returns the later of two instants. Unlike a comparison, it is no decision.
func (t *Timeline) Later(a, b Instant) Instant {
	return t.pick(point{kind: later, test: comparison{a, b}, from: b, otherwise: a})
}

// Earlier returns the earlier of two instants. It is no decision.
func (t *Timeline) Earlier(a, b Instant) Instant {
	return t.pick(point{kind: earlier, test: comparison{a, b}, from: a, otherwise: b})
}

// Select returns then if a is not after b, and else otherwise, which must never be before then. It is no decision.
func (t *Timeline) Select(a, b, then, otherwise Instant) Instant {
	return t.pick(point{kind: either, test: comparison{a, b}, from: then, otherwise: otherwise})
}

func (t *Timeline) pick(p point) Instant {
	picked := p.otherwise
	if p.test.holds() {
		picked = p.from
	}
	if p.test.isConstant() {
		return picked
	}
	p.at = picked.at
	return t.add(p)
}

// NotAfter decides whether a is at or before b.
func (t *Timeline) NotAfter(a, b Instant, question Question) bool {
	test := comparison{a, b}
	if t.Trail != nil && (!test.isConstant() || t.Trail.Full) {
		t.Trail.decide(Decision{choice: t.choices, test: test, Question: question, Options: 2, Taken: optionOf(test.holds())})
	}
	return t.answer(optionOf(test.holds())) == 0
}

// Probe is NotAfter for a decision that IsProbe.
func (t *Timeline) Probe(a, b Instant, question Question) bool {
	test := comparison{a, b}
	if t.Trail != nil && !test.isConstant() {
		t.Trail.decide(Decision{IsProbe: true, choice: t.choices, test: test, Question: question, Options: 2, Taken: optionOf(test.holds())})
	}
	return test.holds()
}

func (t *Timeline) answer(option int) int {
	if len(t.Repeat) > 0 {
		option, t.Repeat = int(t.Repeat[0]), t.Repeat[1:]
	}
	if t.Keep {
		t.Answers = append(t.Answers, int32(option))
	}
	return option
}

// Choose decides among several options, of which the first is typical.
func (t *Timeline) Choose(options int, question Question) int {
	if options < 2 {
		return 0
	}
	value, index := t.choose(0, 0, int64(options-1), false)
	if t.Trail != nil {
		t.Trail.decide(Decision{free: true, choice: index, Question: question, Options: options, Taken: int(value)})
	}
	return min(t.answer(int(value)), options-1)
}

func (t *Timeline) add(p point) Instant {
	if t.Trail == nil {
		return Instant{at: p.at}
	}
	return Instant{p.at, t.Trail.add(p)}
}
