package main

import (
	"github.com/spf13/cobra"

	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/viewer"
)

func newExploreCommand(child runner.Runner) *cobra.Command {
	var sample sampleSize
	cmd := newSnippetCommand(child, options.ForExplore()).define(&cobra.Command{
		Use:   "explore FILE | - | -e CODE",
		Short: "List every possible order, and what decides between them",
		Long: `List every order in which a snippet can print, the typical one first. Each comes
with what brings it about, and a command that replays it step by step.

The exit code is 0 for a complete search or a whole --sample, 2 for bad usage or
input, and 3 when there may be more orders than are listed.`,
		Example: `  evloop explore quiz.js
  evloop explore quiz.js --jitter=50ms
  evloop explore cache.js --vary=3x
  evloop explore quiz.js --format=html -o orders.html
  evloop explore quiz.js --timing=ideal --format=json`,
	}, func(c *snippetCommand, args []string) error { return explore(c, args, sample) })
	sample.bind(cmd)
	return cmd
}

func explore(c *snippetCommand, args []string, sample sampleSize) error {
	if err := c.load(args); err != nil {
		return err
	}
	sample.applyTo(&c.request.Bounds)
	ctx, stop := untilInterrupt(c.cmd.Context())
	defer stop()
	ask, stopProgress := c.searching()
	found, err := ask.Explore(ctx, c.request)
	switch stopProgress(); {
	case err != nil:
	case c.Format == "html":
		err = viewer.WriteOutcomes(ctx, c.renderOptions(), c.ask, c.request, found)
	case c.Format == "json":
		err = render.ExplorationJSON(c.renderOptions(), found)
	default:
		err = render.ExplorationText(c.renderOptions(), found)
	}
	if err != nil || found.Complete || found.Sampled {
		return err
	}
	return cutShort(ctx, found.Reason)
}
