package main

import (
	"context"
	"os"
	"os/signal"
	"path"

	"github.com/fatih/color"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/suggest"
)

// runFormats lists the values of --format, the default first.
var runFormats = []struct {
	name string
	new  func(render.Options) render.Renderer
}{
	{"trace", render.Trace},
	{"plain", render.Plain},
	{"json", render.JSON},
}

type runOptions struct {
	settings
	format string
	queues bool
	noFold bool
}

func (o *runOptions) bind(flags *pflag.FlagSet) {
	var formats []string
	for _, format := range runFormats {
		formats = append(formats, format.name)
	}
	flags.Var(oneOf(&o.format, "FORMAT", formats...), "format", suggest.OneOf(formats))
	flags.BoolVar(&o.queues, "queues", o.queues, "show what waits in each queue after each step")
	flags.BoolVar(&o.noFold, "no-fold", o.noFold, "show every step and line of a long repetition")
	o.settings.bind(flags)
}

func newRunCommand() *cobra.Command {
	options := runOptions{settings: defaultSettings(), format: runFormats[0].name}
	cmd := &cobra.Command{
		Use:   "run FILE | - | -e CODE",
		Short: "Show the typical order, step by step",
		Long: `Run a snippet and show each callback in the order in which it typically runs:
its phase, its queue, its line, the step that queued it, and what it prints.

A comment such as "// evloop: --host=node-esm --until=3s" in the first ten
lines of a file sets flags for that file. The command line wins.

The exit code is 0 for an answer (also when the snippet crashes), 2 for bad
usage or input, and 3 when an unmodelled API or a limit cuts the answer short.`,
		Example: `  evloop run quiz.js
  evloop run quiz.js --queues
  evloop run quiz.js --host=node-cjs@10 --format=plain
  evloop run clock.js --until=3s
  evloop run -e 'setTimeout(() => console.log(2)); console.log(1)'
  evloop run - --prelude sleep.js --format=json < fragment.js`,
		RunE: func(cmd *cobra.Command, args []string) error { return options.run(cmd, args) },
	}
	cmd.Flags().SortFlags = false
	options.bind(cmd.Flags())
	takeSnippet(cmd)
	completeFlagValues(cmd)
	return cmd
}

// run has a copy of the options, which the snippet's comment may change.
func (o runOptions) run(cmd *cobra.Command, args []string) error {
	snippet, err := loadSnippet(cmd, args, o.limits.source)
	if err != nil {
		return err
	}
	commentFlags := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	o.bind(commentFlags)
	run, err := o.prepare(snippet, commentFlags, cmd.Flags())
	if err != nil {
		return err
	}
	renderer := o.renderer(snippet.Name, path.Base(snippet.Path))
	run.Config.Detail = renderer.Detail()

	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // The first Ctrl-C shows the run so far; the second ends evloop at once.
	var worker job.Worker
	defer worker.Close()

	result, err := worker.Run(ctx, run, renderer)
	if err != nil {
		return locate(err, snippet)
	}
	switch err := renderer.End(result); {
	case err != nil || render.Answered(result.Status):
		return err
	case ctx.Err() != nil:
		return &exitError{exitInterrupted, result.Cause}
	default:
		return &exitError{exitNoAnswer, result.Cause}
	}
}

func (o runOptions) renderer(name, entry string) render.Renderer {
	options := render.Options{
		Stdout: color.Output, Stderr: color.Error, Screen: screenOf(os.Stdout),
		Name: name, Entry: entry, Queues: o.queues, NoFold: o.noFold,
	}
	for _, format := range runFormats {
		if format.name == o.format {
			return format.new(options)
		}
	}
	panic("the flag accepted an unknown format")
}
