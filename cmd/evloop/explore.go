package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/render"
)

type exploreOptions struct {
	settings
	format string
	noFold bool
	output destination
}

func (o *exploreOptions) bind(flags *pflag.FlagSet) {
	flags.Var(oneOf(&o.format, "FORMAT", "text", "json", "html"), "format", "text, json or html")
	flags.BoolVar(&o.noFold, "no-fold", o.noFold, "show every order and every line")
	o.bindSearch(flags)
	o.settings.bind(flags)
}

func newExploreCommand() *cobra.Command {
	options := exploreOptions{settings: defaultSettings(), format: "text"}
	cmd := &cobra.Command{
		Use:   "explore FILE | - | -e CODE",
		Short: "List every possible order, and what decides between them",
		Long: `List every order in which a snippet can print, the typical one first. Each comes
with what brings it about, and a command that replays it step by step.

The exit code is 0 for a complete search, 2 for bad usage or input, and 3 when
there may be more orders than are listed.`,
		Example: `  evloop explore quiz.js
  evloop explore quiz.js --jitter=50ms
  evloop explore quiz.js --format=html -o orders.html
  evloop explore quiz.js --timing=ideal --format=json`,
		RunE: options.explore,
	}
	cmd.Flags().SortFlags = false
	options.bind(cmd.Flags())
	options.output.bind(cmd)
	takeSnippet(cmd)
	completeFlagValues(cmd)
	return cmd
}

func (o *exploreOptions) explore(cmd *cobra.Command, args []string) error {
	snippet, run, err := o.load(cmd, args, o.bind)
	if err != nil {
		return err
	}
	if err := o.output.check(run.Config); err != nil {
		return err
	}

	ctx, stop := untilInterrupt(cmd.Context())
	defer stop()
	var worker job.Worker
	defer worker.Close()
	progress, stopProgress := showProgress()
	host, found, err := worker.Explore(ctx, job.Explore{Run: run, Search: o.search()}, job.Watch{Progress: progress})
	stopProgress()
	if err != nil {
		return locate(err, snippet)
	}

	options := o.output.redirect(renderOptions(cmd, snippet, o.noFold))
	switch explored := (render.Explored{Exploration: found, Host: host, Timing: run.Config.Timing, Jitter: o.jitter}); o.format {
	case "html":
		err = writeOutcomesPage(ctx, &worker, run, options, found)
	case "json":
		err = render.ExplorationJSON(options, explored)
	default:
		err = render.ExplorationText(options, explored)
	}
	if err != nil || found.Complete {
		return err
	}
	return cutShort(ctx, found.Reason)
}
