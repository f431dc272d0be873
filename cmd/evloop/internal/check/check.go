package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	// claim is the answer that is being judged.
	claim document.Claim
	// earlier are the fences that the snippet continues.
	earlier []*document.Snippet
}

func (o Options) check(ctx context.Context, ask oracle.Oracle, task Task) (results []Result) {
	if !task.Runs() {
		return []Result{task.known}
	}
	e := &examination{Options: o, Task: task, ctx: ctx, ask: ask, claim: task.claims[0], rules: expect.Rules{Strict: o.Strict}}
	err := e.investigate()
	if err == nil {
		e.known.Verdict = e.found.Verdict.Certainty
	}
	for _, e.claim = range e.claims {
		if e.known.Line = e.claim.Line(); err != nil {
			results = append(results, e.unusable(err))
		} else {
			results = append(results, e.judge())
		}
	}
	if e.needsAnswer && !slices.ContainsFunc(results, func(r Result) bool { return r.Status != Skipped }) {
		return o.addAnswer(ctx, ask, task)
	}
	e.allowForHost(results)
	return results
}

func (o Options) addAnswer(ctx context.Context, ask oracle.Oracle, task Task) []Result {
	d, err := task.document.AddBlankAnswer()
	if err != nil {
		return []Result{task.known.with(Invalid, "", err.Error())}
	}
	claims := d.Snippets[0].Claims
	if len(claims) == 0 || claims[len(claims)-1].Confidence < expect.Declared {
		return []Result{task.known.with(Invalid, "", "an answer cannot be added, since the file ends within a comment or a string")}
	}
	return o.check(ctx, ask, o.planClaim(d.Snippets[0], claims[len(claims)-1]))
}

// investigate finds the outcomes that the answers are held to.
func (e *examination) investigate() (err error) {
	if e.request, err = e.Prepare(e.snippet, e.host); err != nil {
		return err
	}
	if e.request.Host.MayBeBrowser(e.snippet.Source) && e.claim.FromBrowser() && !e.claim.IsBeside(e.rules) {
		e.request.Host = hosts.Request{Spec: hosts.Spec{Name: "browser"}, Origin: "its answer", AnyScript: true}
	}
	e.request.Config.Attributes = e.claim.Note != nil || e.claim.Options != nil
	if e.claim.Confidence < expect.Headed || e.isDoubted() {
		lowerDefaults(&e.request.Config.Limits)
	}
	if err = e.search(); err != nil {
		return err
	}
	var notes []*expect.Note
	for _, claim := range e.claims {
		if claim.IsBeside(e.rules) {
			notes = append(notes, claim.Note)
		}
	}
	// The text as it stands comes first, since a probe would hide a name that is declared twice.
	if probed := expect.Probed(e.snippet.Text, notes); notes != nil && probed != e.snippet.Text {
		e.request.Config.Entry.Text = probed
		if err = e.search(); err != nil {
			return err
		}
	}
	e.continueEarlier()
	return nil
}

// lowerDefaults is for answers without a heading. Much of the code that has such runs for ever, and must hold nothing up.
func lowerDefaults(limits *engine.Limits) {
	const mostSteps, mostIterations, mostLines = 5_000, 5_000_000, 5_000
	defaults := engine.DefaultLimits()
	if limits.Steps == defaults.Steps {
		limits.Steps = mostSteps
	}
	if limits.Iterations == defaults.Iterations {
		limits.Iterations = mostIterations
	}
	if limits.OutputLines == defaults.OutputLines {
		limits.OutputLines = mostLines
	}
}

// isDoubted is true of an "// Output:" that may be prose or abridged. What --update writes can look so, and must pass.
func (e *examination) isDoubted() bool { return !e.Strict && e.claim.Doubt() != "" }

func (e *examination) search() (err error) {
	goal := runner.QuietSearch
	if e.Typical {
		goal = runner.TypicalOutcome
	}
	solve := e.ask.Solve
	if e.claim.IsBeside(e.rules) {
		solve = e.ask.Orders
	}
	e.found, err = solve(e.ctx, e.request, goal)
	e.known.Host, e.rules.Browser = e.found.Host.Spec.String(), e.found.Host.Spec.IsBrowser()
	return err
}

// unusable is the result of a snippet that does not start.
func (e *examination) unusable(err error) Result {
	syntax, isSyntax := errors.AsType[*engine.SyntaxError](err)
	if isSyntax {
		if result, isJudged := e.judgeSyntaxError(syntax); isJudged {
			return result
		}
	}
	switch {
	case e.claim.Confidence < expect.Headed && !isSyntax && e.snippet.Fence == nil:
		return e.known.with(Skipped, Fragment, "it has no sure answer, and does not run: "+err.Error())
	case !isSyntax:
		return e.known.with(Invalid, "", err.Error())
	case e.snippet.Fence != nil || e.claim.Confidence < expect.Headed:
		return e.fragment(e.inFileLines(fmt.Sprintf("it has a syntax error on line %d", syntax.Place.Line)) + ": " + syntax.Message)
	}
	return e.known.with(Invalid, "", "syntax error: "+err.Error())
}

// judgeSyntaxError judges a multiple choice that offers one, and a note that tells of an error on its line.
func (e *examination) judgeSyntaxError(syntax *engine.SyntaxError) (result Result, isJudged bool) {
	var holds bool
	if e.claim.IsBeside(e.rules) {
		isJudged, holds = e.claim.Note.TellsOfErrorOn(syntax.Place.Line, "SyntaxError")
	} else if isJudged = e.claim.Offers("SyntaxError"); isJudged {
		holds = e.claim.Allows(&engine.Outcome{Prints: []engine.Print{{Text: "SyntaxError: " + syntax.Message, Report: true}}}, e.rules)
	}
	if holds {
		return e.known.with(Passed, "", ""), isJudged
	}
	place := e.inFileLines(fmt.Sprintf("line %d", syntax.Place.Line))
	return e.known.with(Failed, Wrong, fmt.Sprintf("the answer is %s, but %s has a SyntaxError: %s",
		strings.TrimSpace(e.claim.Orders[0].Lines[0]), place, syntax.Message)), isJudged
}

func (e *examination) judge() Result {
	if other, ok := e.overruled(e.found.Host.Spec); ok && e.claim.Note == nil {
		return e.known.with(Skipped, OtherHost, fmt.Sprintf("the answer on line %d is the one for %s", other.Line(), e.found.Host.Spec))
	}
	typical := &e.found.Outcomes[0]
	if !typical.Status.IsAnswer() {
		return e.unfinished(e.inFileLines(typical.Cause))
	}
	if !e.found.Complete && e.found.Schedules == 0 && typical.Output == nil {
		return e.known.with(Incomplete, "", e.inFileLines(e.found.Reason)) // The search was halted before it had sent a line.
	}
	fit := e.claim.FitTo(e.found.Exploration, e.rules)
	if result, excused := e.excuse(fit); excused {
		return result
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

// unfinished is the result of a run that is refused or meets a limit.
func (e *examination) unfinished(cause string) Result {
	switch {
	case e.isDoubted():
		return e.known.with(Skipped, Unclear, e.claim.Doubt())
	case e.claim.IsBeside(e.rules) && e.claim.Note.IsTentative():
		return e.known.with(Skipped, NoAnswer, "its comment may be a remark, and "+cause)
	}
	return e.known.with(Incomplete, "", cause)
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
	case fit.Allowed == nil && !e.Strict && isCovered &&
		!slices.ContainsFunc(e.found.Outcomes, func(o engine.Outcome) bool { return !e.claim.AllowsEnd(&o, e.rules) }):
		return e.known.with(Passed, Partial, "the answer has only the last lines that are printed")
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
		if e.claim.Orders[order].IsTranscript {
			// An "Or:" only allows an order, but a transcript says that it was seen.
			result := e.known.with(Failed, Wrong, fmt.Sprintf("transcript %d of the answer never occurs", order+1))
			result.Counter = e.counterexample(&e.found.Outcomes[0])
			result.Counter.Expected = e.claim.Orders[order].Stated()
			return result
		}
		return e.known.with(Passed, Impossible, fmt.Sprintf("order %d of the answer never occurs", order+1))
	}
	crashed := slices.IndexFunc(e.found.Outcomes, func(o engine.Outcome) bool { return o.Exit != 0 })
	if crashed >= 0 && !e.claim.IsBeside(e.rules) && !e.statesExit() && !e.claim.TellsOfCrash(&e.found.Outcomes[crashed]) {
		return e.known.with(Passed, Exit, "the lines are right, but "+e.ending(&e.found.Outcomes[crashed]))
	}
	return e.known.with(Passed, "", "")
}
