package oracle

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// Compare explores a snippet on several hosts in place of the request's. It fails only if no host takes the snippet.
func (o Oracle) Compare(ctx context.Context, request runner.Request, snippet input.Snippet, on []hosts.Request) (explain.Comparison, error) {
	var trials []explain.Trial
	var firstRejection error
	for _, request.Host = range on {
		trial, err := o.try(ctx, request)
		if err != nil {
			trial = explain.Trial{Host: request.Host.Presume(snippet.Source).Spec.String(), Rejection: rejection(snippet.Locate(err))}
			firstRejection = cmp.Or(firstRejection, err)
		}
		if !slices.ContainsFunc(trials, func(known explain.Trial) bool { return known.Host == trial.Host }) {
			trials = append(trials, trial)
		}
		if ctx.Err() != nil {
			break
		}
	}
	if ctx.Err() == nil && !slices.ContainsFunc(trials, func(t explain.Trial) bool { return t.Rejection == "" }) {
		return explain.Comparison{}, firstRejection
	}
	return explain.Compare(trials), nil
}

func (o Oracle) try(ctx context.Context, request runner.Request) (explain.Trial, error) {
	var recorded recording
	request.Bounds.IgnoresPage = true
	found, err := o.ask(ctx, request, runner.Search, &recorded, nil)
	if !found.Result.Status.IsAnswer() {
		found.Exploration = engine.Exploration{
			Outcomes: []engine.Outcome{outcomeOf(found.Result, recorded.run.Output())},
			Verdict:  engine.Verdict{Certainty: engine.Unknown, Reason: runDidNotEnd},
		}
	}
	return explain.Trial{Host: found.Host.Spec.String(), Run: &recorded.run, Found: found.Exploration}, err
}

// rejection words why a host does not start a snippet.
func rejection(err error) string {
	if syntax, ok := errors.AsType[*engine.SyntaxError](err); ok {
		worded := *syntax
		worded.Message = "syntax error: " + worded.Message
		return worded.Error()
	}
	return err.Error()
}
