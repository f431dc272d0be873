package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"evloop/cmd/evloop/internal/document"
	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/job"
	"evloop/engine"
)

// trial is a task while it is being checked.
type trial struct {
	Options
	Task
	ctx     context.Context
	worker  *job.Worker
	explore job.Explore
	// ranOn is the host once the child has settled it.
	ranOn hosts.Spec
	rules expect.Rules
	found engine.Exploration
}

func (o Options) check(ctx context.Context, worker *job.Worker, task Task) Result {
	if !task.Runs() {
		return task.known
	}
	t := &trial{Options: o, Task: task, ctx: ctx, worker: worker}
	var err error
	if t.explore, err = o.Prepare(t.snippet, t.host); err != nil {
		return t.unusable(err)
	}
	if host := t.explore.Host; host.MayBeBrowser && t.claim.FromBrowser() {
		t.explore.Host = hosts.Choice{Spec: hosts.Spec{Name: "browser"}, Reason: "its answer", MayBeModule: true}
	}
	if t.claim.Confidence < expect.Headed || !t.Strict && t.claim.Abridged() {
		if result, settled := t.probe(); settled && t.needsAnswer {
			return o.addAnswer(ctx, worker, task)
		} else if settled {
			return result
		}
	}
	if err := t.search(t.explore, t.Typical); err != nil {
		return t.unusable(err)
	}
	if other, ok := t.overruled(t.ranOn); ok {
		return t.known.with(Skipped, "", fmt.Sprintf("the answer on line %d is the one for %s", other.Line(), t.ranOn))
	}
	t.known.Verdict = t.found.Verdict.Certainty
	return t.judge()
}

func (o Options) addAnswer(ctx context.Context, worker *job.Worker, task Task) Result {
	d, err := task.document.AddBlankAnswer()
	if err != nil {
		return task.known.with(Invalid, "", err.Error())
	}
	if claims := d.Snippets[0].Claims; len(claims) == 0 || claims[0].Confidence < expect.Declared {
		return task.known.with(Invalid, "", "an answer cannot be added, since the file ends within a comment or a string")
	}
	return o.check(ctx, worker, o.planClaim(d.Snippets[0], d.Snippets[0].Claims[0]))
}

func (t *trial) search(explore job.Explore, typical bool) error {
	choice, found, err := t.worker.Check(t.ctx, job.Check{Explore: explore, Typical: typical})
	DoubtMadeUpLines(&found)
	t.ranOn, t.found, t.known.Host = choice.Spec, found, choice.Spec.String()
	t.rules = expect.Rules{Strict: t.Strict, Browser: t.ranOn.IsBrowser()}
	return err
}

// probe takes a short look at a snippet whose answer may be none, so that an endless one holds nothing up.
func (t *trial) probe() (result Result, settled bool) {
	const mostSteps, mostIterations = 20_000, 5_000_000
	brief := t.explore
	limits := &brief.Config.Limits
	limits.Steps, limits.Iterations = min(limits.Steps, mostSteps), min(limits.Iterations, mostIterations)
	if err := t.search(brief, true); err != nil {
		return t.unusable(err), true
	}
	typical := &t.found.Outcomes[0]
	// One line without a heading could never fail, so it does not pass either.
	enough := len(typical.Output) > 1 || len(typical.Output) == 1 && t.claim.Confidence > expect.Implied
	if enough && t.claim.Allows(typical, expect.Rules{Browser: t.rules.Browser}) {
		return Result{}, false
	}
	reason := t.claim.Unrecognised(typical, t.rules)
	return t.known.with(Skipped, "", reason), reason != ""
}

// unusable is the result of a snippet that does not start.
func (t *trial) unusable(err error) Result {
	syntax, isSyntax := errors.AsType[*engine.SyntaxError](err)
	switch {
	case t.claim.Confidence < expect.Headed && (isSyntax || t.snippet.Fence == nil):
		return t.known.with(Skipped, "", "it has no sure answer, and does not run: "+err.Error())
	case !isSyntax:
		return t.known.with(Invalid, "", err.Error())
	case t.snippet.Fence != nil:
		return t.fragment(fmt.Sprintf("it has a syntax error on line %d: %s", t.snippet.Line+syntax.Place.Line, syntax.Message))
	}
	return t.known.with(Invalid, "", "syntax error: "+err.Error())
}

func (t *trial) judge() Result {
	typical := &t.found.Outcomes[0]
	if typical.Status == engine.Refused || typical.Status == engine.Limit {
		return t.known.with(Incomplete, "", t.inFileLines(typical.Cause))
	}
	grade := GradeOf(t.claim.Answer, t.found, t.rules)
	if grade.Allowed == nil || typical.Status == engine.Crashed && !t.statesExit() {
		if result, excused := t.excuse(grade); excused {
			return result
		}
	}
	result := t.verdict(grade)
	switch stale := result.Status == Failed || result.Kind == Impossible || t.document.Unsaved(); {
	case !t.Update || !stale:
	case !t.found.Complete:
		return t.known.with(Incomplete, "", "the answer was not updated, since "+t.inFileLines(t.found.Reason))
	default:
		result.correction = &document.Correction{Snippet: t.snippet, Claim: t.claim, Outcomes: t.found.Outcomes, Rules: t.rules}
	}
	return result
}

func (t *trial) statesExit() bool {
	_, stated := t.claim.ExitOf(0)
	return stated
}

// verdict never passes an incomplete search, and fails one only for what a longer search could not excuse.
func (t *trial) verdict(grade Grade) Result {
	certainty, usual := t.found.Verdict.Certainty, grade.Typical || grade.Textbook
	mayBeTiming := !t.Strict && certainty != engine.Race && (usual || certainty == engine.Unknown && grade.Allowed != nil)
	switch {
	case grade.Denied == nil && t.found.Complete:
		return t.pass()
	case grade.Denied == nil, mayBeTiming && !t.found.Complete, t.found.Doubt != "" && t.claim.Confidence < expect.Declared:
		return t.known.with(Incomplete, "", t.inFileLines(t.found.Reason))
	case mayBeTiming && certainty == engine.Unknown:
		return t.known.with(Incomplete, "", t.inFileLines(t.found.Verdict.Reason))
	case grade.Allowed == nil:
		return t.wrong()
	}
	result := t.known.with(Failed, Sometimes, "the answer is only sometimes right: "+t.possibilities())
	if certainty == engine.TimingDependent && usual {
		result = t.known.with(Passed, Timing, "the answer depends on timing: "+timingOf(grade))
		if t.Strict {
			result.Status = Failed
		}
	}
	result.Counter = t.counterexample(grade.Denied)
	return result
}

func (t *trial) pass() Result {
	if order := impossibleOrder(t.claim.Answer, t.found, t.rules); order >= 0 && !t.Typical {
		return t.known.with(Passed, Impossible, fmt.Sprintf("order %d of the answer never occurs", order+1))
	}
	crashed := slices.IndexFunc(t.found.Outcomes, func(o engine.Outcome) bool { return o.Exit != 0 })
	if crashed >= 0 && !t.statesExit() && !t.claim.TellsOfCrash(&t.found.Outcomes[crashed]) {
		return t.known.with(Passed, Exit, "the lines are right, but "+t.ending(&t.found.Outcomes[crashed]))
	}
	return t.known.with(Passed, "", "")
}
