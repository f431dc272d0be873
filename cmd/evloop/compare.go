package main

import (
	"strings"

	"github.com/spf13/cobra"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/viewer"
)

// usualHosts are what compare takes without --host.
var usualHosts = []hosts.Spec{{Name: "node-cjs"}, {Name: "node-esm"}, {Name: "node-cjs", Version: "10"}, {Name: "browser"}}

func newCompareCommand(child runner.Runner) *cobra.Command {
	var named []hosts.Spec
	c := newSnippetCommand(child, "show every line and step", "text", "json", "html")
	c.limits.schedules = verdictSchedules
	cmd := c.define(&cobra.Command{
		Use:   "compare FILE | - | -e CODE",
		Short: "Show the order on several hosts, side by side",
		Long: `Show the typical order on several hosts side by side, and explain the first
difference. Hosts that agree share a column, and a host that lacks something
that the snippet uses says so in its own.

Without --host, the hosts are ` + joinSpecs(usualHosts) + `.
A page is compared across browsers.
A single --host is compared with the one that run would take.

The exit code is 0 for an answer, 2 for bad usage or input, and 3 when an
unmodelled API or a limit cuts the run short on some host.`,
		Example: `  evloop compare quiz.js
  evloop compare quiz.js --host=node-cjs@10
  evloop compare quiz.js --host=node@18,node@26 --format=json`,
	}, func(c *snippetCommand, args []string) error { return compare(c, args, named) })
	host := cmd.Flags().Lookup("host")
	host.Value, host.Usage = severalHosts(&named), "the hosts, with commas between (repeatable)"
	return cmd
}

// severalHosts adds to its target each time that it is set.
func severalHosts(target *[]hosts.Spec) value[[]hosts.Spec] {
	parse := func(text string) ([]hosts.Spec, error) {
		specs := *target
		for name := range strings.SplitSeq(text, ",") {
			spec, err := hosts.Parse(strings.TrimSpace(name))
			if err != nil {
				return nil, err
			}
			specs = append(specs, spec)
		}
		return specs, nil
	}
	return value[[]hosts.Spec]{target, "NAMES", parse, joinSpecs, hosts.Specs()}
}

func joinSpecs(specs []hosts.Spec) string {
	names := make([]string, len(specs))
	for i, spec := range specs {
		names[i] = spec.String()
	}
	return strings.Join(names, ", ")
}

func compare(c *snippetCommand, args []string, named []hosts.Spec) error {
	if err := c.load(args); err != nil {
		return err
	}
	var on []hosts.Request
	for _, spec := range hostsToCompare(c, named) {
		request := hosts.RequestFor(spec, "--host", c.snippet, c.page.neededBy())
		request.AnyScript = len(named) == 0 && spec != c.host
		on = append(on, request)
	}
	ctx, stop := untilInterrupt()
	defer stop()
	ask, stopProgress := c.searching()
	compared, err := ask.Compare(ctx, c.request, c.snippet, on)
	switch stopProgress(); {
	case err != nil:
	case c.format == "html":
		err = viewer.WriteHosts(ctx, c.renderOptions(), c.ask, c.request, compared.Trials)
	case c.format == "json":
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

// hostsToCompare may list the snippet's own host, which is that of its comment, or else empty, to be inferred.
func hostsToCompare(c *snippetCommand, named []hosts.Spec) []hosts.Spec {
	switch own := []hosts.Spec{c.host}; {
	case len(named) == 1:
		return append(own, named...)
	case len(named) > 1:
		return named
	case c.snippet.IsPage() || c.page.neededBy() != "":
		return hosts.Browsers(c.host)
	case c.host != hosts.Spec{}:
		return append(own, usualHosts...)
	}
	return usualHosts
}
