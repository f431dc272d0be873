package oracle

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// Apart is the answer about two lines that no outcome has together.
type Apart struct {
	// Lines are the two as they are printed, and Outcomes holds the first outcome with each.
	Lines    [2]string
	Outcomes [2]*engine.Outcome
}

// sought is a word as it is read among several outcomes.
type sought struct {
	text string
	// isWhole means that a line with more in it does not count, as "not ready" must not for "ready".
	isWhole bool
}

// seek reads @N as that line of the typical outcome.
func seek(outcomes []engine.Outcome, word string) sought {
	if digits, isMarked := strings.CutPrefix(word, "@"); isMarked && len(outcomes) > 0 {
		if n, err := strconv.Atoi(digits); err == nil && n >= 1 && n <= len(outcomes[0].Output) {
			return sought{outcomes[0].Output[n-1], true}
		}
	}
	isPrinted := slices.ContainsFunc(outcomes, func(o engine.Outcome) bool { return slices.Contains(o.Output, word) })
	return sought{word, isPrinted || strings.Trim(word, "0123456789") == ""}
}

// in returns the index of its first line in an outcome, or -1.
func (s sought) in(o *engine.Outcome) int {
	return slices.IndexFunc(o.Output, func(line string) bool { return line == s.text || !s.isWhole && strings.Contains(line, s.text) })
}

// firstWithBoth returns nil unless an outcome has a line for each word.
func firstWithBoth(outcomes []engine.Outcome, wordA, wordB string) *engine.Outcome {
	a, b := seek(outcomes, wordA), seek(outcomes, wordB)
	for i := range outcomes {
		if atA, atB := a.in(&outcomes[i]), b.in(&outcomes[i]); atA >= 0 && atB >= 0 && atA != atB {
			return &outcomes[i]
		}
	}
	return nil
}

// whyElsewhere is for a line that the typical run lacks. It returns notFound if no other outcome has the line either.
func (o Oracle) whyElsewhere(ctx context.Context, request runner.Request, wordA, wordB string, notFound error) (Why, error) {
	request.Bounds.IgnoresPage = true
	found, err := o.ask(ctx, request, runner.Search, silent{}, func(soFar Findings) bool { return firstWithBoth(soFar.Outcomes, wordA, wordB) != nil })
	if err != nil {
		return Why{}, err
	}
	words := [2]sought{seek(found.Outcomes, wordA), seek(found.Outcomes, wordB)}
	if both := firstWithBoth(found.Outcomes, wordA, wordB); both != nil {
		if both == &found.Outcomes[0] {
			return Why{}, notFound
		}
		request.Config.Schedule = both.Schedule
		w, err := o.whyInOneRun(ctx, request, words[0].text, words[1].text)
		w.IsUntypical = true
		return w, err
	}
	apart := &Apart{}
	for i, word := range words {
		at := slices.IndexFunc(found.Outcomes, func(each engine.Outcome) bool { return word.in(&each) >= 0 })
		if at < 0 {
			return Why{}, notFound
		}
		apart.Outcomes[i] = &found.Outcomes[at]
		apart.Lines[i] = apart.Outcomes[i].Output[word.in(apart.Outcomes[i])]
	}
	if apart.Outcomes[0] == apart.Outcomes[1] {
		return Why{}, notFound
	}
	return Why{Apart: apart, Found: found, Shortfall: found.Reason}, nil
}
