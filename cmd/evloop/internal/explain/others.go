package explain

import (
	"slices"

	"evloop/engine"
)

// Possibility says whether the second of two lines can come first.
type Possibility string

// The possibilities. Never needs a complete search, or a first line that is printed before the loop has a say.
const (
	Yes     Possibility = "yes"
	Never   Possibility = "never"
	Unknown Possibility = "unknown"
)

// Reversal is what a search says about the opposite order of two lines.
type Reversal struct {
	Possible Possibility
	// Reason says why it is Unknown.
	Reason string
	// Witness shows the opposite order. With Never, it is one that needs a stall beyond the jitter, if any is known.
	Witness *engine.Outcome
	// Alone means that the witness prints the second line and not the first.
	Alone bool
	// WithinJitter means that Never involves a timer, and that the search does not know what a longer stall would do.
	WithinJitter bool
}

// Reverse looks among the outcomes of a search for one in which the second line comes first.
// From one outcome to another, a line is known by its text and by how often that was printed before.
func (r *Run) Reverse(e Explanation, found engine.Exploration) Reversal {
	if e.First.Text == e.Second.Text {
		return Reversal{Possible: Unknown, Reason: "the two lines read the same, so no output can show which came first"}
	}
	own := r.Among(found.Outcomes)
	first, second := identify(own, e.First), identify(own, e.Second)
	known := map[string]bool{}
	for i := range own.Output {
		known[Comparable(own, i)] = true
	}
	hasNewLine := func(o *engine.Outcome) bool {
		for i := range o.Output {
			if !known[Comparable(o, i)] {
				return true
			}
		}
		return false
	}

	if !found.Complete && r.opensEveryOutcome(e.First, own, found) {
		return Reversal{Possible: Never}
	}
	answer := Reversal{Possible: Never}
	if !found.Complete {
		answer = Reversal{Possible: Unknown, Reason: found.Reason}
	}
	for i := range found.Outcomes {
		outcome := &found.Outcomes[i]
		if FirstDifference(outcome, own) < 0 {
			continue
		}
		a, b := first.in(outcome), second.in(outcome)
		switch {
		case a >= 0 && b >= 0 && b < a:
			return Reversal{Possible: Yes, Witness: outcome}
		case answer.Possible == Yes:
		case first.alike(second), (a < 0 || b < 0) && hasNewLine(outcome):
			answer = Reversal{Possible: Unknown, Reason: "another outcome prints other text, in which these lines cannot be recognised; see evloop explore"}
		case a < 0 && b >= 0:
			answer = Reversal{Possible: Yes, Witness: outcome, Alone: true}
		}
	}
	if breach := found.Verdict.Breach; breach != nil && answer.Possible == Never {
		if a, b := first.in(breach), second.in(breach); b >= 0 && b < a {
			answer.Witness = breach
		}
	}
	if answer.Possible == Never && answer.Witness == nil && len(e.ToFirst) > 0 {
		isTimer := func(step engine.Step) bool { return r.due[step.Task] != 0 }
		answer.WithinJitter = (found.Verdict.Certainty != engine.Fixed || found.Verdict.Breach != nil) &&
			slices.ContainsFunc(slices.Concat(e.ToFirst, e.ToSecond), isTimer)
	}
	return answer
}

// opensEveryOutcome reports whether a line comes from the first step or the drain after it, which no choice of
// a schedule reaches. The code there might still go by the clock or by chance, so the search must bear it out.
func (r *Run) opensEveryOutcome(line Line, own *engine.Outcome, found engine.Exploration) bool {
	const leastSchedules = 16
	if found.Doubt != "" || found.Schedules < leastSchedules || line.Step < 1 || line.Unfinished {
		return false
	}
	ofTheLoop := func(step engine.Step) bool { return step.Queue != microtaskQueue && step.Queue != tickQueue }
	departs := func(o engine.Outcome) bool {
		at := FirstDifference(&o, own)
		return 0 <= at && at < line.Number
	}
	return !slices.ContainsFunc(r.Steps[1:line.Step], ofTheLoop) && !slices.ContainsFunc(found.Outcomes, departs)
}

// Among returns the run's output as an outcome. Only a search knows which of its lines are approximate.
func (r *Run) Among(outcomes []engine.Outcome) *engine.Outcome {
	output := r.Output()
	if i := slices.IndexFunc(outcomes, func(o engine.Outcome) bool { return slices.Equal(o.Output, output) }); i >= 0 {
		return &engine.Outcome{Output: output, Approximate: outcomes[i].Approximate, Pattern: outcomes[i].Pattern}
	}
	for _, outcome := range outcomes {
		if own := (&engine.Outcome{Output: output, Approximate: outcome.Approximate}); FirstDifference(own, &outcome) < 0 {
			return own
		}
	}
	return &engine.Outcome{Output: output}
}

// identity is a line apart from its place.
type identity struct {
	text string
	// clock means that the numbers in the line are readings, which text then lacks.
	clock bool
	// earlier is how many lines before it have the same text.
	earlier int
}

func identify(outcome *engine.Outcome, line Line) identity {
	id := identity{text: line.Text, clock: IsApproximate(outcome, line.Number-1)}
	if id.clock {
		id.text = withoutNumbers(id.text)
	}
	for _, text := range outcome.Output[:line.Number-1] {
		if id.matches(text) {
			id.earlier++
		}
	}
	return id
}

func (id identity) matches(text string) bool {
	return text == id.text || id.clock && withoutNumbers(text) == id.text
}

// alike reports whether two lines differ only in clock readings.
func (id identity) alike(other identity) bool {
	return id.matches(other.text) || other.matches(id.text)
}

// in returns the index of the line in an outcome, or -1.
func (id identity) in(outcome *engine.Outcome) int {
	skip := id.earlier
	for i, text := range outcome.Output {
		if id.matches(text) {
			if skip--; skip < 0 {
				return i
			}
		}
	}
	return -1
}

// WhyNot explains why the line at an index is not the text that a guess, or another host, has there.
// It returns false if the run does not print that text later either.
func (r *Run) WhyNot(index int, text string) (Explanation, bool) {
	for _, wanted := range []identity{{text: text}, {text: text, clock: true}} {
		for i := index + 1; i < len(r.Lines); i++ {
			if wanted.matches(r.Lines[i].Text) {
				return r.Why(r.Lines[index], r.Lines[i]), true
			}
		}
	}
	return Explanation{}, false
}
