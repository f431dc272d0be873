package expect

import (
	"slices"
	"strings"

	"evloop/engine"
)

// Guess is an answer that someone typed, in one line or several.
func Guess(lines []string) *Answer {
	return &Answer{Confidence: Headed, Orders: []Order{{Lines: lines}}}
}

// ForgiveCase lets a guess have its letters in either case, unless that is all that tells two lines of the outcomes apart.
func (a *Answer) ForgiveCase(outcomes []engine.Outcome) {
	spellings, seen := map[string]string{}, map[string]bool{}
	for _, outcome := range outcomes {
		for _, line := range outcome.Output {
			if seen[line] {
				continue
			}
			seen[line] = true
			key := keyOf(tokenize(respell(line), nil))
			folded := strings.ToLower(strings.ToUpper(key))
			if known, ok := spellings[folded]; ok && known != key {
				return
			}
			spellings[folded] = key
		}
	}
	a.Orders[0].anyCase = true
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
		} else if len(order.Lines) == 1 && len(pieces) < len(items)-m.Right {
			m.Guessed = firstEntry(m.Guessed, items[m.Right].text)
		}
	}
	return m
}

var entryBreak = pattern(`\s*(?:-{1,2}>|={1,2}>|[→⇒➔➡⟶,，、;；])|\s+`)

// firstEntry cuts the first of several wrong lines out of their list. If only spaces part them, it takes as many
// words as the right line has.
func firstEntry(list, right string) string {
	words, end := len(strings.Fields(right)), len(list)
	for _, span := range entryBreak().FindAllStringIndex(list, -1) {
		before := list[:span[0]]
		switch {
		case before == "" || strings.Count(before, "[")+strings.Count(before, "{") > strings.Count(before, "]")+strings.Count(before, "}"):
		case !isBlank(list[span[0]:span[1]]):
			return strings.TrimFunc(before, isSpelling)
		case len(strings.Fields(before)) >= words:
			end = min(end, span[0])
		}
	}
	return strings.TrimFunc(list[:end], isSpelling)
}

// Covers reports whether a guess names as many lines as an outcome has.
func (a *Answer) Covers(outcome *engine.Outcome) bool {
	order, items := &a.Orders[0], itemsOf(linesOf(outcome))
	return len(order.reading(order.Lines, items, outcome, Rules{}).cover().pieces) >= len(items)
}

// WithoutAnswers hides the answers in a snippet's comments, for someone who is to guess them.
func WithoutAnswers(source Source) string {
	text := source.Text
	var spans []Span
	for _, a := range InComments(source).Answers {
		if a.Note == nil || a.Note.marks == nil {
			spans = append(spans, Span{a.Offset, a.Orders[len(a.Orders)-1].end()})
			continue
		}
		for _, m := range a.Note.marks {
			spans = append(spans, m.span)
		}
	}
	slices.SortFunc(spans, func(a, b Span) int { return b.Start - a.Start })
	for _, span := range spans {
		text = text[:span.Start] + "(hidden)" + text[span.End:]
	}
	return text
}
