package main

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/perfetto"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/viewer"
	"evloop/engine"
)

// runFormats lists the values of --format, the default first.
var runFormats = []struct {
	name string
	new  func(render.Options) render.Renderer
}{
	{"trace", render.Trace},
	{"plain", render.Plain},
	{"json", render.JSON},
	{"html", viewer.Renderer},
	{"perfetto", perfetto.Renderer},
}

// verdictSchedules is the budget of the search for a verdict, which must not keep an answer waiting.
const verdictSchedules = 200

type runOptions struct {
	settings
	format   string
	queues   bool
	noFold   bool
	schedule string
	output   destination
	meter    loopMeter
}

func (o *runOptions) bind(flags *pflag.FlagSet) {
	var formats []string
	for _, format := range runFormats {
		formats = append(formats, format.name)
	}
	flags.Var(oneOf(&o.format, "FORMAT", formats...), "format", strings.Join(formats, ", "))
	flags.BoolVar(&o.queues, "queues", o.queues, "show what waits in each queue after each step")
	flags.BoolVar(&o.noFold, "no-fold", o.noFold, "show every step and line of a long repetition")
	o.bindSearch(flags)
	o.settings.bind(flags)
}

func newRunCommand() *cobra.Command {
	options := runOptions{settings: defaultSettings(), format: runFormats[0].name}
	options.limits.schedules = verdictSchedules
	cmd := &cobra.Command{
		Use:   "run FILE | - | -e CODE",
		Short: "Show the typical order, step by step",
		Long: `Run a snippet and show each callback in the order in which it typically runs:
its phase, its queue, its line, the step that queued it, and what it prints.
A verdict follows: whether the order is fixed, or depends on timing or a race.

A comment such as "// evloop: --host=node-esm --until=3s" in the first ten
lines of a file sets flags for that file. The command line wins.

The exit code is 0 for an answer (also when the snippet crashes), 2 for bad
usage or input, and 3 when an unmodelled API or a limit cuts the answer short.`,
		Example: `  evloop run quiz.js
  evloop run quiz.js --queues
  evloop run quiz.js --format=html -o quiz.html
  evloop run quiz.js --host=node-cjs@10 --format=plain
  evloop run clock.js --until=3s
  evloop run -e 'setTimeout(() => console.log(2)); console.log(1)'
  evloop run - --prelude sleep.js --format=json < fragment.js`,
		RunE: options.run,
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().Var(token(&options.schedule), "schedule", "replay an order that explore found")
	options.bind(cmd.Flags())
	options.output.bind(cmd)
	takeSnippet(cmd)
	completeFlagValues(cmd)
	return cmd
}

func (o *runOptions) run(cmd *cobra.Command, args []string) error {
	snippet, run, err := o.load(cmd, args, o.bind)
	if err != nil {
		return err
	}
	if err := o.output.check(run.Config); err != nil {
		return err
	}
	renderer := o.renderer(cmd, snippet, run.Config)
	run.Config.Detail, run.Config.Schedule = renderer.Detail(), o.schedule

	ctx, stop := untilInterrupt(cmd.Context())
	defer stop()
	run.OnLoop = o.meter.update
	result, verdict, err := o.execute(ctx, run, renderer)
	o.meter.show("")
	if err != nil {
		return locate(err, snippet)
	}
	switch err := renderer.Conclude(verdict); {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return &exitError{exitInterrupted, cmp.Or(result.Cause, verdict.Reason, "interrupted")}
	case render.Answered(result.Status):
		return nil
	default:
		return &exitError{exitNoAnswer, result.Cause}
	}
}

// execute shows the run up to its end, and searches only if the format has a verdict.
func (o *runOptions) execute(ctx context.Context, run job.Run, renderer render.Renderer) (result engine.Result, verdict engine.Verdict, err error) {
	var worker job.Worker
	defer worker.Close()
	if o.format == "plain" {
		if result, err = worker.Run(ctx, run, renderer); err == nil {
			renderer.End(result)
		}
		return result, verdict, err
	}
	verdict, err = worker.Judge(ctx, job.Judge{Run: run, Search: o.search()}, renderer, func(ended engine.Result) {
		result = ended
		renderer.End(ended)
	})
	return result, verdict, err
}

// untilInterrupt ends at the first Ctrl-C, so that the answer so far can be shown. The second ends evloop at once.
func untilInterrupt(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// cutShort is the error of a command that has shown less than a full answer.
func cutShort(ctx context.Context, reason string) error {
	if ctx.Err() != nil {
		return &exitError{exitInterrupted, reason}
	}
	return &exitError{exitNoAnswer, reason}
}

func (o *runOptions) renderer(cmd *cobra.Command, snippet input.Snippet, config engine.Config) render.Renderer {
	options := o.output.redirect(renderOptions(cmd, snippet, o.noFold))
	options.Queues, options.Config = o.queues, config
	o.meter.attach(&options)
	for _, format := range runFormats {
		if format.name == o.format {
			return format.new(options)
		}
	}
	panic("the flag accepted an unknown format")
}
