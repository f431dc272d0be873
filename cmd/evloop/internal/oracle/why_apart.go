package oracle

import (
	"context"
	"slices"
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

// lineOf returns the line of an outcome that is the word, or else the first that has it.
func lineOf(o *engine.Outcome, word string) (line string, found bool) {
	i := slices.Index(o.Output, word)
	if i < 0 && word != "" {
		i = slices.IndexFunc(o.Output, func(line string) bool { return strings.Contains(line, word) })
	}
	if i < 0 {
		return "", false
	}
	return o.Output[i], true
}

func firstWith(outcomes []engine.Outcome, words ...string) *engine.Outcome {
	for i := range outcomes {
		lacks := func(word string) bool {
			_, found := lineOf(&outcomes[i], word)
			return !found
		}
		if !slices.ContainsFunc(words, lacks) {
			return &outcomes[i]
		}
	}
	return nil
}

// whyElsewhere is for a line that the typical run lacks. It returns notFound if no other outcome has the line either.
func (o Oracle) whyElsewhere(ctx context.Context, request runner.Request, wordA, wordB string, notFound error) (Why, error) {
	request.Bounds.IgnoresPage = true
	found, err := o.ask(ctx, request, runner.Search, silent{}, func(soFar Findings) bool { return firstWith(soFar.Outcomes, wordA, wordB) != nil })
	if err != nil {
		return Why{}, err
	}
	if both := firstWith(found.Outcomes, wordA, wordB); both != nil {
		if both == &found.Outcomes[0] {
			return Why{}, notFound
		}
		request.Config.Schedule = both.Schedule
		w, err := o.whyInOneRun(ctx, request, wordA, wordB)
		w.IsUntypical = true
		return w, err
	}
	apart := &Apart{}
	for i, word := range []string{wordA, wordB} {
		if apart.Outcomes[i] = firstWith(found.Outcomes, word); apart.Outcomes[i] == nil {
			return Why{}, notFound
		}
		apart.Lines[i], _ = lineOf(apart.Outcomes[i], word)
	}
	return Why{Apart: apart, Found: found, Shortfall: found.Reason}, nil
}
