package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

type whyOptions struct {
	settings
	format   string
	noFold   bool
	schedule string
}

func (o *whyOptions) bind(flags *pflag.FlagSet) {
	flags.Var(oneOf(&o.format, "FORMAT", "text", "json"), "format", "text or json")
	flags.BoolVar(&o.noFold, "no-fold", o.noFold, "show every step of a long chain")
	o.bindSearch(flags)
	o.settings.bind(flags)
}

func newWhyCommand() *cobra.Command {
	options := whyOptions{settings: defaultSettings(), format: "text"}
	cmd := &cobra.Command{
		Use:   "why FILE A B",
		Short: "Explain why one line is printed before another",
		Long: `Explain why the line A is printed before the line B: the steps that lead to
each, the rule that decides between them, and whether B can come first.

A and B are each the text of a printed line, a part of just one line, or a line
number of the output. Write @3 for the third line where the snippet prints
numbers. Put -- before a text that starts with a hyphen. As for run, FILE may be
- or -e CODE.

The exit code is 0 for an answer, 2 for bad usage or input, and 3 when the run
or the search for the opposite order was cut short.`,
		Example: `  evloop why quiz.js tick timeout
  evloop why quiz.js 'async1 end' promise2 --host=node-cjs@10
  evloop why quiz.js @3 @4 --format=json`,
		RunE: options.why,
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().Var(token(&options.schedule), "schedule", "explain an order that explore found")
	options.bind(cmd.Flags())
	takeSnippet(cmd)
	completeFlagValues(cmd)
	return cmd
}

func (o *whyOptions) why(cmd *cobra.Command, args []string) error {
	files := 1
	if cmd.Flags().Changed("eval") {
		files = 0
	}
	if len(args) != files+2 {
		return errors.New("give a snippet and two lines of its output, as in: evloop why quiz.js tick timeout; put quotes around a line with spaces")
	}
	snippet, run, err := o.load(cmd, args[:files], o.bind)
	if err != nil {
		return err
	}

	ctx, stop := untilInterrupt(cmd.Context())
	defer stop()
	var worker job.Worker
	defer worker.Close()
	replay := run
	replay.Config.Schedule = o.schedule
	recorded, err := record(ctx, &worker, replay)
	if err != nil {
		return locate(err, snippet)
	}
	a, b, err := findLines(ctx, recorded, args[files], args[files+1])
	if err != nil {
		return err
	}
	answer := render.Why{
		Explanation: recorded.Why(a, b), AsAsked: a.Number < b.Number,
		Host: recorded.host, Result: recorded.result, Timing: run.Config.Timing, Jitter: o.jitter, Output: recorded.Output(),
	}
	var shortfall string
	if answer.Reversal, shortfall, err = o.reverse(ctx, &worker, run, recorded, answer.Explanation); err != nil {
		return err
	}

	write := render.WhyText
	if o.format == "json" {
		write = render.WhyJSON
	}
	if err := write(renderOptions(cmd, snippet, o.noFold), answer); err != nil || shortfall == "" {
		return err
	}
	return cutShort(ctx, shortfall)
}

// reverse searches until it finds the opposite order. A shortfall says why the answer is not a full one.
func (o *whyOptions) reverse(ctx context.Context, worker *job.Worker, run job.Run, recorded *recordedRun, e explain.Explanation) (reversal explain.Reversal, shortfall string, err error) {
	if !render.Answered(recorded.result.Status) {
		return explain.Reversal{Possible: explain.Unknown, Reason: "the run did not end"}, recorded.result.Cause, nil
	}
	progress, stopProgress := showProgress()
	defer stopProgress()
	settled := func(found engine.Exploration) bool {
		reversal := recorded.Reverse(e, found)
		reversed := reversal.Possible == explain.Yes && !reversal.Alone
		return reversed || reversal.Possible == explain.Never && !found.Complete || e.First.Text == e.Second.Text
	}
	_, found, err := worker.Explore(ctx, job.Explore{Run: run, Search: o.search()}, job.Watch{Progress: progress, Enough: settled})
	if reversal = recorded.Reverse(e, found); reversal.Possible == explain.Unknown && !settled(found) {
		shortfall = found.Reason
	}
	return reversal, shortfall, err
}

func findLines(ctx context.Context, recorded *recordedRun, wordA, wordB string) (a, b explain.Line, err error) {
	if a, err = recorded.Find(wordA); err == nil {
		b, err = recorded.Find(wordB)
	}
	if err == nil && a.Number == b.Number {
		err = fmt.Errorf("%q and %q are both line %d of the output; give two different lines", wordA, wordB, a.Number)
	}
	notFound, ok := errors.AsType[*explain.NotFound](err)
	switch {
	case !ok || notFound.Ambiguous:
	case !render.Answered(recorded.result.Status):
		err = cutShort(ctx, "the run was cut short before it printed both lines. "+recorded.result.Cause)
	case recorded.Cut:
		err = cutShort(ctx, fmt.Sprintf("the two lines are not within the first %s steps and lines, which is all that why looks at",
			units.Grouped(explain.MostRecorded)))
	case recorded.result.Status == engine.Crashed:
		notFound.Problem += ". The snippet crashes: " + recorded.result.Cause
	}
	return a, b, err
}
