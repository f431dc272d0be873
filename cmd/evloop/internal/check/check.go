package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"evloop/cmd/evloop/internal/document"
	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// examination is a task while it is being checked.
type examination struct {
	Options
	Task
	ctx     context.Context
	ask     oracle.Oracle
	request runner.Request
	rules   expect.Rules
	found   oracle.Findings
}

func (o Options) check(ctx context.Context, ask oracle.Oracle, task Task) Result {
	if !task.Runs() {
		return task.known
	}
	e := &examination{Options: o, Task: task, ctx: ctx, ask: ask}
	var err error
	if e.request, err = o.Prepare(e.snippet, e.host); err != nil {
		return e.unusable(err)
	}
	if e.request.Host.MayBeBrowser(e.snippet.Source) && e.claim.FromBrowser() {
		e.request.Host = hosts.Request{Spec: hosts.Spec{Name: "browser"}, Origin: "its answer", AnyScript: true}
	}
	if e.claim.Confidence < expect.Headed || !e.Strict && e.claim.Abridged() {
		if result, settled := e.probe(); settled && e.needsAnswer {
			return o.addAnswer(ctx, ask, task)
		} else if settled {
			return result
		}
	}
	if err := e.search(e.request, e.Typical); err != nil {
		return e.unusable(err)
	}
	if other, ok := e.overruled(e.found.Host.Spec); ok {
		return e.known.with(Skipped, "", fmt.Sprintf("the answer on line %d is the one for %s", other.Line(), e.found.Host.Spec))
	}
	e.known.Verdict = e.found.Verdict.Certainty
	return e.judge()
}

func (o Options) addAnswer(ctx context.Context, ask oracle.Oracle, task Task) Result {
	d, err := task.document.AddBlankAnswer()
	if err != nil {
		return task.known.with(Invalid, "", err.Error())
	}
	if claims := d.Snippets[0].Claims; len(claims) == 0 || claims[0].Confidence < expect.Declared {
		return task.known.with(Invalid, "", "an answer cannot be added, since the file ends within a comment or a string")
	}
	return o.check(ctx, ask, o.planClaim(d.Snippets[0], d.Snippets[0].Claims[0]))
}

func (e *examination) search(request runner.Request, typical bool) (err error) {
	goal := runner.QuietSearch
	if typical {
		goal = runner.TypicalOutcome
	}
	e.found, err = e.ask.Solve(e.ctx, request, goal)
	e.known.Host, e.rules = e.found.Host.Spec.String(), expect.Rules{Strict: e.Strict, Browser: e.found.Host.Spec.IsBrowser()}
	return err
}

// probe takes a short look at a snippet whose answer may be none, so that an endless one holds nothing up.
func (e *examination) probe() (result Result, settled bool) {
	const mostSteps, mostIterations = 20_000, 5_000_000
	brief := e.request
	limits := &brief.Config.Limits
	limits.Steps, limits.Iterations = min(limits.Steps, mostSteps), min(limits.Iterations, mostIterations)
	if err := e.search(brief, true); err != nil {
		return e.unusable(err), true
	}
	typical := &e.found.Outcomes[0]
	// One line without a heading could never fail, so it does not pass either.
	enough := len(typical.Output) > 1 || len(typical.Output) == 1 && e.claim.Confidence > expect.Implied
	if enough && e.claim.Allows(typical, expect.Rules{Browser: e.rules.Browser}) {
		return Result{}, false
	}
	reason := e.claim.Unrecognised(typical, e.rules)
	return e.known.with(Skipped, "", reason), reason != ""
}

// unusable is the result of a snippet that does not start.
func (e *examination) unusable(err error) Result {
	syntax, isSyntax := errors.AsType[*engine.SyntaxError](err)
	switch {
	case e.claim.Confidence < expect.Headed && (isSyntax || e.snippet.Fence == nil):
		return e.known.with(Skipped, "", "it has no sure answer, and does not run: "+err.Error())
	case !isSyntax:
		return e.known.with(Invalid, "", err.Error())
	case e.snippet.Fence != nil:
		return e.fragment(fmt.Sprintf("it has a syntax error on line %d: %s", e.snippet.Line+syntax.Place.Line, syntax.Message))
	}
	return e.known.with(Invalid, "", "syntax error: "+err.Error())
}

func (e *examination) judge() Result {
	typical := &e.found.Outcomes[0]
	if !typical.Status.IsAnswer() {
		return e.known.with(Incomplete, "", e.inFileLines(typical.Cause))
	}
	fit := e.claim.FitTo(e.found.Exploration, e.rules)
	if fit.Allowed == nil || typical.Status == engine.Crashed && !e.statesExit() {
		if result, excused := e.excuse(fit); excused {
			return result
		}
	}
	result := e.verdict(fit)
	switch stale := result.Status == Failed || result.Kind == Impossible || e.document.Unsaved(); {
	case !e.Update || !stale:
	case !e.found.Complete:
		return e.known.with(Incomplete, "", "the answer was not updated, since "+e.inFileLines(e.found.Reason))
	default:
		result.correction = &document.Correction{Snippet: e.snippet, Claim: e.claim, Outcomes: e.found.Outcomes, Rules: e.rules}
	}
	return result
}

func (e *examination) statesExit() bool {
	_, stated := e.claim.ExitOf(0)
	return stated
}

// verdict passes no incomplete search but a sample, and fails one only for what a longer search could not excuse.
func (e *examination) verdict(fit expect.Fit) Result {
	certainty, usual := e.found.Verdict.Certainty, fit.Typical || fit.Textbook
	mayBeTiming := !e.Strict && certainty != engine.Race && (usual || certainty == engine.Unknown && fit.Allowed != nil)
	isCovered := e.found.Complete || e.found.Sampled
	switch {
	case fit.Denied == nil && isCovered:
		return e.pass()
	case fit.Denied == nil, mayBeTiming && !isCovered, e.found.Doubt != "" && e.claim.Confidence < expect.Declared:
		return e.known.with(Incomplete, "", e.inFileLines(e.found.Reason))
	case mayBeTiming && certainty == engine.Unknown:
		return e.known.with(Incomplete, "", e.inFileLines(e.found.Verdict.Reason))
	case fit.Allowed == nil:
		return e.wrong()
	}
	result := e.known.with(Failed, Sometimes, "the answer is only sometimes right: "+e.possibilities())
	if certainty == engine.TimingDependent && usual {
		result = e.known.with(Passed, Timing, "the answer depends on timing: "+timingOf(fit))
		if e.Strict {
			result.Status = Failed
		}
	}
	result.Counter = e.counterexample(fit.Denied)
	return result
}

func (e *examination) pass() Result {
	if order := e.claim.ImpossibleOrder(e.found.Exploration, e.rules); order >= 0 && !e.Typical && !e.found.Sampled {
		return e.known.with(Passed, Impossible, fmt.Sprintf("order %d of the answer never occurs", order+1))
	}
	crashed := slices.IndexFunc(e.found.Outcomes, func(o engine.Outcome) bool { return o.Exit != 0 })
	if crashed >= 0 && !e.statesExit() && !e.claim.TellsOfCrash(&e.found.Outcomes[crashed]) {
		return e.known.with(Passed, Exit, "the lines are right, but "+e.ending(&e.found.Outcomes[crashed]))
	}
	return e.known.with(Passed, "", "")
}
