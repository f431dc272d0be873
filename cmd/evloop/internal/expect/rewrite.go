package expect

import (
	"slices"
	"strconv"
	"strings"

	"evloop/engine"
)

// Form is the kind of place in which an order is written.
type Form int

// The forms. An order in the zero Form cannot be rewritten.
const (
	InComment Form = iota + 1
	OutFile
	// InBlock is a Markdown code block or list.
	InBlock
	// InProse is a list within a sentence.
	InProse
)

// Slot is the place of an order in its file.
type Slot struct {
	Form Form
	// Body runs from the end of the heading or the opening fence to the end of the last line.
	Body Span
	// End is the end of the closing fence, or else of Body.
	End int
	// Margin is what precedes each line.
	Margin string
	// Opening and Closing are the lines of a fence.
	Opening, Closing string
	// Inline means that the first line follows the heading on its line, and Unheaded that there is no heading.
	Inline, Unheaded bool
	// AtLineStart means that Body begins with its first line, and not with the line end before that.
	AtLineStart bool
	// ends has the end of each line.
	ends []int
}

// Add appends a line that ends at an offset.
func (o *Order) Add(line string, end int) {
	o.Lines, o.Slot.ends = append(o.Lines, line), append(o.Slot.ends, end)
	if !isBlank(line) || o.Slot.Form != InComment {
		o.Slot.Body.End, o.Slot.End = end, end
	} else if !slices.ContainsFunc(o.Lines, func(line string) bool { return !isBlank(line) }) {
		o.Lines, o.Slot.ends = nil, nil
	}
}

// Edit replaces a span of a file.
type Edit struct {
	Span
	Text string
}

// Rewrite returns the edits after which the answer has just the outcomes. An order that is right stays as it is spelt.
func (a *Answer) Rewrite(outcomes []engine.Outcome, rules Rules) (edits []Edit, ok bool) {
	if a.IsBeside(rules) {
		return a.Note.rewrite(outcomes)
	}
	exit := outcomes[0].Exit
	oneExit := !slices.ContainsFunc(outcomes, func(o engine.Outcome) bool { return o.Exit != exit })
	if a.ExitOnly {
		return []Edit{{a.SharedExit.Span, exitText(exit)}}, oneExit
	}
	if slices.ContainsFunc(a.Orders, func(o Order) bool { return o.Slot.Form == 0 }) {
		return nil, false
	}
	placed, right := a.place(outcomes, rules)
	last := min(len(placed), len(a.Orders)) - 1
	for i := range a.Orders[:last+1] {
		order := &a.Orders[i]
		if !right[i] || order.Slot.Unheaded {
			edits = append(edits, order.replace(placed[i], rules))
		}
		// What follows the order is written afresh: its exit code and, after the last, the other orders.
		tail := Edit{Span: Span{order.Slot.End, order.end()}}
		if !right[i] && order.Exit == nil && order.Slot.Closing == "" {
			tail.Span = Span{edits[len(edits)-1].End, edits[len(edits)-1].End}
		}
		if !oneExit {
			tail.Text = order.Slot.directive(exitText(placed[i].Exit))
		}
		if i == last {
			if last < len(a.Orders)-1 {
				tail.End = a.Orders[len(a.Orders)-1].end()
			}
			for _, outcome := range placed[last+1:] {
				if tail.Text += order.Slot.another(outcome); !oneExit {
					tail.Text += order.Slot.directive(exitText(outcome.Exit))
				}
			}
			if shared := a.SharedExit; oneExit && (shared == nil && exit != 0 || shared != nil && shared.Code != exit) {
				tail.Text += order.Slot.directive(exitText(exit))
			}
		}
		if order.Slot.AtLineStart && len(order.Lines) == 0 && tail.End == 0 && !right[i] {
			tail.Text += "\n" // The file is empty, or begins with the next order.
		}
		edits = append(edits, tail)
	}
	return edits, true
}

// place returns the outcome for each order to be, and which of the present orders have theirs already.
func (a *Answer) place(outcomes []engine.Outcome, rules Rules) (placed []*engine.Outcome, right []bool) {
	var distinct []*engine.Outcome
	seen := map[string]bool{}
	for i := range outcomes {
		lines := Spell(&outcomes[i])
		if a.Unordered {
			slices.Sort(lines)
		}
		if key := strings.Join(append(lines, exitText(outcomes[i].Exit)), "\n"); !seen[key] {
			seen[key], distinct = true, append(distinct, &outcomes[i])
		}
	}
	placed, right = make([]*engine.Outcome, len(distinct)), make([]bool, len(distinct))
	var homeless []*engine.Outcome
	for _, outcome := range distinct {
		orders := a.Matching(outcome, rules)
		if at := slices.IndexFunc(orders, func(i int) bool { return i < len(placed) && !right[i] }); at >= 0 {
			placed[orders[at]], right[orders[at]] = outcome, true
		} else {
			homeless = append(homeless, outcome)
		}
	}
	for i := range placed {
		if !right[i] {
			placed[i], homeless = homeless[0], homeless[1:]
		}
	}
	return placed, right
}

func (o *Order) end() int {
	if o.Exit != nil {
		return o.Exit.Span.End
	}
	return o.Slot.End
}

// replace keeps a shell prompt before the lines and an explanation after them.
func (o *Order) replace(outcome *engine.Outcome, rules Rules) Edit {
	slot, lines := o.Slot, Spell(outcome)
	if slot.Form == InProse {
		return Edit{slot.Body, "`" + strings.Join(lines, "`, `") + "`"}
	}
	edit := Edit{slot.Body, slot.lines(lines)}
	for i := range o.Lines {
		if !rules.Strict && o.beginsNotes(o.Lines, i) {
			edit.End = slot.ends[len(trimBlank(o.Lines[:i], func(line string) string { return line }))-1]
			break
		}
	}
	switch {
	case slot.Unheaded:
		edit.Text = "Output:" + edit.Text
	case len(o.Lines) > 0 && !rules.Strict && prompt().MatchString(o.Lines[0]):
		edit.Start = slot.ends[0]
	case slot.AtLineStart:
		edit.Text = strings.TrimPrefix(edit.Text, "\n")
	}
	return edit
}

// lines writes each line after a line end.
func (s Slot) lines(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight("\n"+s.Margin+line, " \t"))
	}
	return text.String()
}

func (s Slot) directive(text string) string {
	switch s.Form {
	case OutFile:
		return s.lines([]string{"// " + text})
	case InComment:
		return s.lines([]string{text})
	}
	return s.lines([]string{"", text})
}

func (s Slot) another(outcome *engine.Outcome) string {
	lines := Spell(outcome)
	if s.Opening != "" {
		lines = slices.Concat([]string{"", s.Opening}, lines, []string{s.Closing})
	}
	return s.directive("Or:") + s.lines(lines)
}

func exitText(code int) string { return "Exit: " + strconv.Itoa(code) }
