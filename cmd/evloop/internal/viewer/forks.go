package viewer

import (
	"cmp"
	"fmt"
	"slices"

	"evloop/cmd/evloop/internal/explain"
	"evloop/engine"
)

// side is a run, with what it takes to set it against another.
type side struct {
	name    string
	run     *recording
	outcome *engine.Outcome
}

// forkFrom finds the step of s that decides for its own outcome and against the other's.
func (s side) forkFrom(other side) fork {
	if s.run == nil || other.run == nil {
		return fork{}
	}
	index := explain.FirstDifference(s.outcome, other.outcome)
	quote := func(line string) string { return "“" + clip(s.run.folders.hide(line), longestQuote) + "”" }
	var text string
	switch own, theirs := s.outcome.Output, other.outcome.Output; {
	case index < 0 && s.run.host.Spec == other.run.host.Spec && !slices.Equal(s.outcome.Page, other.outcome.Page):
		index, text = len(own), fmt.Sprintf("This prints the same as %s, but the page ends with other text.", other.name)
	case index < 0 && s.outcome.Exit == other.outcome.Exit && s.outcome.Status == other.outcome.Status:
		return fork{Text: fmt.Sprintf("This prints the same as %s.", other.name)}
	case index < 0:
		index, text = len(own), fmt.Sprintf("This prints the same as %s, but ends otherwise.", other.name)
	case index >= len(own):
		text = fmt.Sprintf("The output ends where %s goes on with %s.", other.name, quote(theirs[index]))
	case index >= len(theirs):
		text = fmt.Sprintf("Line %d of the output will be %s, where that of %s has ended.", index+1, quote(own[index]), other.name)
	default:
		text = fmt.Sprintf("Line %d of the output will be %s, where %s has %s.", index+1, quote(own[index]), other.name, quote(theirs[index]))
	}
	f := fork{Step: s.decidingStep(other, index), Line: index + 1, Text: text}
	// Between the orders of one host, the choices say why.
	if s.run.host.Spec != other.run.host.Spec {
		s.addReason(&f, other, index)
	}
	return f
}

// addReason gives a rule of the loop, unless a host lacks a name. As in explain.Compare, only two lines that swap
// places then say something about order.
func (s side) addReason(f *fork, other side, index int) {
	own, theirs := s.run.explained, other.run.explained
	var rule string
	var swapped bool
	if index < min(len(s.outcome.Output), len(other.outcome.Output)) {
		if why, ok := own.WhyNot(index, other.outcome.Output[index]); ok {
			rule = why.Reasons[0].Text
			_, swapped = theirs.WhyNot(index, s.outcome.Output[index])
		}
	}
	if swapped || own.Missing == theirs.Missing {
		f.Why = rule
	} else if own.Missing != "" {
		f.Step = cmp.Or(own.MissingIn, f.Step)
	}
	for _, each := range []side{s, other} {
		if missing := each.run.explained.Missing; missing != "" && own.Missing != theirs.Missing {
			f.Text += fmt.Sprintf(" On %s an error cuts the code short: %s.", each.name, missing)
		}
	}
}

// decidingStep takes the first step that differs after the last line that both print. Steps may also differ before
// that, which counts only if nothing later does: silent callbacks often swap places to no effect.
func (s side) decidingStep(other side, index int) int {
	own, theirs := s.run.explained, other.run.explained
	printing := len(own.Steps)
	if index < len(own.Lines) {
		printing = min(own.Lines[index].Step, printing)
	}
	sameHost := s.run.host.Spec == other.run.host.Spec
	same := func(a, b engine.Step) bool {
		// Hosts word their labels differently.
		return a.Agent == b.Agent && a.Queue == b.Queue && a.Place == b.Place && (a.Label == b.Label || !sameHost)
	}
	firstToDiffer := func(ownDone, theirsDone int) int {
		for i, j := ownDone, theirsDone; i < printing; i, j = i+1, j+1 {
			if j >= len(theirs.Steps) || !same(own.Steps[i], theirs.Steps[j]) {
				return i + 1
			}
		}
		return 0
	}
	candidates := []int{0, firstToDiffer(0, 0), printing}
	if index > 0 && index <= min(len(own.Lines), len(theirs.Lines)) {
		candidates[0] = firstToDiffer(own.Lines[index-1].Step, theirs.Lines[index-1].Step)
	}
	if i := slices.IndexFunc(candidates, func(id int) bool { return id > 0 }); i >= 0 {
		return candidates[i]
	}
	return 0
}
