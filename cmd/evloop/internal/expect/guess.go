package expect

import (
	"slices"

	"evloop/engine"
)

// Guess is an answer that someone typed, in one line or several.
func Guess(lines []string) *Answer {
	return &Answer{Confidence: Headed, Orders: []Order{{Lines: lines}}}
}

// Mistake is the first place at which a guess departs from an outcome.
type Mistake struct {
	// Right is how many of its lines come before that.
	Right int
	// Index is that of the line in the outcome which belongs there, or -1 if the outcome has ended.
	Index int
	// Guessed is what the guess has there, or "" if it has ended.
	Guessed string
	// Printed means that Guessed is a line of the outcome, to the letter.
	Printed bool
}

// FirstMistake is for an outcome that the answer does not allow.
func (a *Answer) FirstMistake(outcome *engine.Outcome, rules Rules) Mistake {
	order, items := &a.Orders[0], itemsOf(linesOf(outcome))
	r := order.reading(order.Lines, items, outcome, rules)
	m := Mistake{Index: -1}
	// Following the outcome first keeps "a b" from being taken for one line where it stands for two.
	at := 0
	for reached := r.closure([]int{0}); m.Right < len(items); m.Right++ {
		after := r.after(items[m.Right], reached)
		if after == nil {
			m.Index = items[m.Right].index
			break
		}
		at, reached = slices.Max(after), r.closure(after)
	}
	if pieces := r.coverFrom(at).pieces; len(pieces) > 0 {
		if m.Guessed, m.Printed = pieces[0].text, pieces[0].printed; m.Printed {
			m.Guessed = outcome.Output[pieces[0].index]
		}
	}
	return m
}

// Covers reports whether a guess names as many lines as an outcome has.
func (a *Answer) Covers(outcome *engine.Outcome) bool {
	order, items := &a.Orders[0], itemsOf(linesOf(outcome))
	return len(order.reading(order.Lines, items, outcome, Rules{}).cover().pieces) >= len(items)
}

// WithoutAnswers hides the answers in a snippet's comments, for someone who is to guess them.
func WithoutAnswers(source Source) string {
	text := source.Text
	for _, a := range slices.Backward(InComments(source).Answers) {
		text = text[:a.Offset] + "(hidden)" + text[a.Orders[len(a.Orders)-1].end():]
	}
	return text
}
