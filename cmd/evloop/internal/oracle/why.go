package oracle

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// recording is the observer that keeps a run whole, to be explained.
type recording struct {
	silent
	run    explain.Run
	host   hosts.Choice
	result engine.Result
}

func (*recording) Detail() engine.Detail      { return engine.WithQueues }
func (r *recording) Start(host hosts.Choice)  { r.host = host }
func (r *recording) Event(event engine.Event) { r.run.Event(event) }

func (r *recording) End(result engine.Result) {
	r.result = result
	r.run.End(r.host.Host()) // The host only words its rules here, and runs nothing.
}

// Why is the answer to why one line comes before another.
type Why struct {
	explain.Explanation
	// Apart is set if no outcome has both lines. Of the rest, only Found and Shortfall are then.
	Apart *Apart
	// IsUntypical means that the typical run lacks a line, so another is explained.
	IsUntypical bool
	// AsAsked is false if the lines come in the opposite order to that of the question.
	AsAsked  bool
	Reversal explain.Reversal
	// Shortfall says why the answer is not a full one.
	Shortfall string
	// Found has the result of the run that is explained, and Shown is its outcome.
	Found Findings
	Shown *engine.Outcome
}

// CutShort is the error of a question that the part of the run which is known cannot answer.
type CutShort string

func (c CutShort) Error() string { return string(c) }

// Why explains the order of the two lines that the words name, as explain.Run.Find reads them, in the order of the
// request's schedule. It searches until it finds the opposite order. The error may also be an *explain.NotFound or a CutShort.
func (o Oracle) Why(ctx context.Context, request runner.Request, wordA, wordB string) (Why, error) {
	w, err := o.whyInOneRun(ctx, request, wordA, wordB)
	notFound, isNotFound := errors.AsType[*explain.NotFound](err)
	if (isNotFound && !notFound.Ambiguous || errors.Is(err, errSameLine) && wordA != wordB) && request.Config.Schedule == "" {
		return o.whyElsewhere(ctx, request, wordA, wordB, err)
	}
	return w, err
}

func (o Oracle) whyInOneRun(ctx context.Context, request runner.Request, wordA, wordB string) (w Why, err error) {
	var recorded recording
	explainOnce := sync.OnceValue(func() error {
		a, b, err := recorded.findLines(wordA, wordB)
		if err == nil {
			w.Explanation, w.AsAsked = recorded.run.Why(a, b), a.Number < b.Number
		}
		return err
	})
	settled := func(found Findings) bool {
		if explainOnce() != nil || !recorded.result.Status.IsAnswer() || w.First.Text == w.Second.Text {
			return true
		}
		reversal := recorded.run.Reverse(w.Explanation, found.Exploration)
		return reversal.Possible == explain.Yes && !reversal.Alone || reversal.Possible == explain.Never && !found.Complete
	}
	if request.Bounds.IgnoresPage = true; request.Config.Schedule == "" {
		w.Found, err = o.ask(ctx, request, runner.Search, &recorded, settled)
	} else if w.Found, err = o.Run(ctx, request, &recorded); err == nil && !settled(w.Found) {
		request.Config.Schedule = "" // The search has the request's timing, which a token would override.
		w.Found, err = o.ask(ctx, request, runner.Search, silent{}, settled)
	}
	if err == nil {
		err = explainOnce()
	}
	if err != nil {
		return Why{}, err
	}
	w.Found.Result, w.Shown = recorded.result, recorded.run.Among(w.Found.Outcomes)
	w.Shown.Exit, w.Shown.Status = recorded.result.Exit, recorded.result.Status
	if !recorded.result.Status.IsAnswer() {
		w.Reversal, w.Shortfall = explain.Reversal{Possible: explain.Unknown, Reason: runDidNotEnd}, recorded.result.Cause
	} else if w.Reversal = recorded.run.Reverse(w.Explanation, w.Found.Exploration); w.Reversal.Possible == explain.Unknown && !settled(w.Found) {
		w.Shortfall = w.Found.Reason
	}
	return w, nil
}

var errSameLine = errors.New("give two different lines")

func (r *recording) findLines(wordA, wordB string) (a, b explain.Line, err error) {
	if a, err = r.run.Find(wordA); err == nil {
		b, err = r.run.Find(wordB)
	}
	if err == nil && a.Number == b.Number {
		err = fmt.Errorf("%q and %q are both line %d of the output; %w", wordA, wordB, a.Number, errSameLine)
	}
	notFound, ok := errors.AsType[*explain.NotFound](err)
	switch {
	case !ok || notFound.Ambiguous:
	case !r.result.Status.IsAnswer():
		err = CutShort("the run was cut short before it printed both lines. " + r.result.Cause)
	case r.run.Cut:
		err = CutShort("the two lines are not within the first " + units.Grouped(explain.MostRecorded) + " steps and lines, which is all that why looks at")
	case r.result.Status == engine.Crashed:
		notFound.Problem += ". The snippet crashes: " + r.result.Cause
	}
	return a, b, err
}
