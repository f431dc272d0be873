package main

import (
	"github.com/spf13/cobra"

	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/viewer"
)

func newCompareCommand(child runner.Runner) *cobra.Command {
	flags := options.ForCompare()
	cmd := newSnippetCommand(child, flags.Command).define(&cobra.Command{
		Use:   "compare FILE | - | -e CODE",
		Short: "Show the order on several hosts, side by side",
		Long: `Show the typical order on several hosts side by side, and explain the first
difference. Hosts that agree share a column, and a host that lacks something
that the snippet uses says so in its own.

Without --host, the hosts are ` + options.UsualHosts() + `.
A page is compared across browsers.
A single --host is compared with the one that run would take.

The exit code is 0 for an answer, 2 for bad usage or input, and 3 when an
unmodelled API or a limit cuts the run short on some host.`,
		Example: `  evloop compare quiz.js
  evloop compare quiz.js --host=node-cjs@10
  evloop compare quiz.js --host=node@18,node@26 --format=json`,
	}, func(c *snippetCommand, args []string) error { return compare(c, args, flags) })
	flags.TakeSeveralHosts(cmd.Flags())
	return cmd
}

func compare(c *snippetCommand, args []string, flags *options.Comparison) error {
	if err := c.load(args); err != nil {
		return err
	}
	ctx, stop := untilInterrupt(c.cmd.Context())
	defer stop()
	ask, stopProgress := c.searching()
	compared, err := ask.Compare(ctx, c.request, c.snippet, flags.Hosts(c.snippet))
	switch stopProgress(); {
	case err != nil:
	case c.Format == "html":
		err = viewer.WriteHosts(ctx, c.renderOptions(), c.ask, c.request, compared.Trials)
	case c.Format == "json":
		err = render.ComparisonJSON(c.renderOptions(), compared)
	default:
		err = render.ComparisonText(c.renderOptions(), compared)
	}
	if err != nil {
		return err
	}
	for _, trial := range compared.Trials {
		if typical := trial.Typical(); !typical.Status.IsAnswer() {
			return cutShort(ctx, "on "+trial.Host+": "+typical.Cause)
		}
	}
	if ctx.Err() != nil {
		return cutShort(ctx, "the comparison was interrupted")
	}
	return nil
}
