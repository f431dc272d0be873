package oracle

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// Solve finds the orders that an answer is held to, by one of the goals that search. The search is incomplete if it
// prints a made-up value, which no answer can have. An answer may have a clock reading that is near the printed one,
// and leaves out a stack's frames.
func (o Oracle) Solve(ctx context.Context, request runner.Request, goal runner.Goal) (Findings, error) {
	found, err := o.Orders(ctx, request, goal)
	for _, outcome := range found.Outcomes {
		for _, i := range outcome.Approximate {
			if line := outcome.Output[i]; !slices.Contains(outcome.ClockLines, i) && !expect.IsStackFrame(line) {
				doubt := fmt.Sprintf("the line %.60q shows a value that evloop makes up", line)
				found.Complete, found.Reason, found.Doubt = false, cmp.Or(found.Reason, doubt), cmp.Or(found.Doubt, doubt)
				return found, err
			}
		}
	}
	return found, err
}

// Orders is Solve for a caller that looks at some lines only, and sees to those that are made up.
func (o Oracle) Orders(ctx context.Context, request runner.Request, goal runner.Goal) (Findings, error) {
	request.Bounds.IgnoresPage = true
	return o.ask(ctx, request, goal, silent{}, nil)
}

// Answer reads what someone has typed as a guess at the findings.
func (f Findings) Answer(lines []string) *expect.Answer {
	answer := expect.Guess(lines)
	answer.ForgiveCase(f.Outcomes)
	return answer
}

// Grade is what a guess is worth.
type Grade string

// The grades.
const (
	Right    Grade = "right"
	Possible Grade = "possible"
	Wrong    Grade = "wrong"
	Ungraded Grade = "unknown"
)

// Guess is a graded answer.
type Guess struct {
	Found Findings
	Grade Grade
	// Reason says why it is Ungraded.
	Reason string
	expect.Fit

	// A wrong answer has its first mistake against Denied, and why if that is a matter of order.
	Mistake     expect.Mistake
	Explanation *explain.Explanation
	// Instead says how the line that belongs there comes about, if no order explains the mistake.
	Instead *explain.Explanation
	// RightOn lists the hosts whose order it is.
	RightOn []hosts.Spec
}

// Guess grades an answer against what Solve has found. As for check, the textbook's order and the typical one are both right.
func (o Oracle) Guess(ctx context.Context, request runner.Request, found Findings, answer *expect.Answer) (g Guess, err error) {
	if typical := &found.Outcomes[0]; !typical.Status.IsAnswer() {
		return Guess{Found: found, Grade: Ungraded, Reason: typical.Cause}, nil
	}
	rules := expect.Rules{Browser: found.Host.Spec.IsBrowser()}
	g = Guess{Found: found, Fit: answer.FitTo(found.Exploration, rules)}
	usual := (g.Typical || g.Textbook) && found.Verdict.Certainty == engine.TimingDependent
	switch {
	case g.Allowed != nil && found.Complete && (g.Denied == nil || usual):
		g.Grade = Right
	case g.Allowed != nil && g.Denied != nil && !usual:
		g.Grade = Possible
	case !found.Complete:
		g.Grade, g.Reason = Ungraded, found.Reason
	default:
		g.Grade, g.RightOn = Wrong, o.RightOn(ctx, request, found.Host.Spec, answer, false)
		err = o.explainMistake(ctx, request, answer, rules, &g)
	}
	return g, err
}

// explainMistake goes by the outcome that the answer follows furthest, so that it blames no order which is possible.
func (o Oracle) explainMistake(ctx context.Context, request runner.Request, answer *expect.Answer, rules expect.Rules, g *Guess) error {
	for i := range g.Found.Outcomes {
		if mistake := answer.FirstMistake(&g.Found.Outcomes[i], rules); i == 0 || mistake.Right > g.Mistake.Right {
			g.Mistake, g.Denied = mistake, &g.Found.Outcomes[i]
		}
	}
	var recorded recording
	request.Config.Schedule = g.Denied.Schedule
	_, err := o.Run(ctx, request, &recorded)
	m := g.Mistake
	if err != nil || m.Index < 0 || m.Index >= len(recorded.run.Lines) {
		return err
	}
	if explanation, ok := recorded.run.WhyNot(m.Index, m.Guessed); ok && m.Printed {
		g.Explanation = &explanation
	} else if line := recorded.run.Lines[m.Index]; line.Step > 0 {
		g.Instead = new(recorded.run.Whence(line))
	}
	return nil
}

// RightOn lists the other hosts whose typical order an answer has.
func (o Oracle) RightOn(ctx context.Context, request runner.Request, ranOn hosts.Spec, answer *expect.Answer, strict bool) (specs []hosts.Spec) {
	for _, spec := range ranOn.Rivals() {
		request.Host = hosts.Request{Spec: spec}
		found, err := o.ask(ctx, request, runner.TypicalOutcome, silent{}, nil)
		if err != nil || !found.Complete {
			continue
		}
		// A host on which the snippet dies early has not got the author's order.
		typical := &found.Outcomes[0]
		_, stated := answer.ExitOf(0)
		meant := typical.Exit == 0 || stated || answer.TellsOfCrash(typical)
		if meant && len(typical.Output) > 0 && answer.Allows(typical, expect.Rules{Strict: strict, Browser: spec.IsBrowser()}) {
			specs = append(specs, spec)
		}
	}
	return specs
}
