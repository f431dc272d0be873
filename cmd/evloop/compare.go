package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/render"
	"evloop/engine"
)

// usualHosts returns what compare takes without --host.
func usualHosts() (specs []hosts.Spec) {
	for _, name := range []string{"node-cjs", "node-esm", "node-cjs@10", "browser"} {
		if spec, err := hosts.Parse(name); err == nil {
			specs = append(specs, spec)
		}
	}
	return specs
}

type compareOptions struct {
	settings
	format string
	noFold bool
	output destination
	hosts  []hosts.Spec
}

func (o *compareOptions) bind(flags *pflag.FlagSet) {
	flags.Var(oneOf(&o.format, "FORMAT", "text", "json", "html"), "format", "text, json or html")
	flags.BoolVar(&o.noFold, "no-fold", o.noFold, "show every line and step")
	o.bindSearch(flags)
	o.settings.bind(flags)
}

func newCompareCommand() *cobra.Command {
	options := compareOptions{settings: defaultSettings(), format: "text"}
	options.limits.schedules = verdictSchedules
	cmd := &cobra.Command{
		Use:   "compare FILE | - | -e CODE",
		Short: "Show the order on several hosts, side by side",
		Long: `Show the typical order on several hosts side by side, and explain the first
difference. Hosts that agree share a column, and a host that lacks something
that the snippet uses says so in its own.

Without --host, the hosts are ` + joinSpecs(usualHosts()) + `.
A page is compared across browsers.
A single --host is compared with the one that run would take.

The exit code is 0 for an answer, 2 for bad usage or input, and 3 when an
unmodelled API or a limit cuts the run short on some host.`,
		Example: `  evloop compare quiz.js
  evloop compare quiz.js --host=node-cjs@10
  evloop compare quiz.js --host=node@18,node@26 --format=json`,
		RunE: options.compare,
	}
	cmd.Flags().SortFlags = false
	options.bind(cmd.Flags())
	host := cmd.Flags().Lookup("host")
	host.Value, host.Usage = severalHosts(&options.hosts), "the hosts, with commas between (repeatable)"
	options.output.bind(cmd)
	takeSnippet(cmd)
	completeFlagValues(cmd)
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

func (o *compareOptions) compare(cmd *cobra.Command, args []string) error {
	snippet, run, err := o.load(cmd, args, o.bind)
	if err != nil {
		return err
	}
	if err := o.output.check(run.Config); err != nil {
		return err
	}

	ctx, stop := untilInterrupt(cmd.Context())
	defer stop()
	trials, err := o.tryAll(ctx, run, snippet)
	if err != nil {
		return locate(err, snippet)
	}
	switch options := o.output.redirect(renderOptions(cmd, snippet, o.noFold)); o.format {
	case "html":
		err = writeHostsPage(ctx, run, options, trials)
	case "json":
		err = render.ComparisonJSON(options, explain.Compare(trials))
	default:
		err = render.ComparisonText(options, explain.Compare(trials))
	}
	if err != nil {
		return err
	}
	for _, trial := range trials {
		if typical := trial.Typical(); !render.Answered(typical.Status) {
			return cutShort(ctx, "on "+trial.Host+": "+typical.Cause)
		}
	}
	if ctx.Err() != nil {
		return cutShort(ctx, "the comparison was interrupted")
	}
	return nil
}

// specs lists the hosts to compare. The snippet's own is that of its comment, or else empty, to be inferred.
func (o *compareOptions) specs(snippet input.Snippet) []hosts.Spec {
	switch own := []hosts.Spec{o.host}; {
	case len(o.hosts) == 1:
		return append(own, o.hosts...)
	case len(o.hosts) > 1:
		return o.hosts
	case snippet.IsPage() || o.page.neededBy() != "":
		return hosts.Browsers(o.host)
	case o.host != hosts.Spec{}:
		return append(own, usualHosts()...)
	}
	return usualHosts()
}

// tryAll fails only if no host takes the snippet.
func (o *compareOptions) tryAll(ctx context.Context, run job.Run, snippet input.Snippet) (trials []explain.Trial, err error) {
	var worker job.Worker
	defer worker.Close()
	progress, stopProgress := showProgress()
	defer stopProgress()
	var firstRejection error
	for _, spec := range o.specs(snippet) {
		trial := explain.Trial{Host: spec.String()}
		if run.Host, err = hosts.Choose(spec, "--host", snippet, o.page.neededBy()); err == nil {
			run.Host.MayBeModule = run.Host.MayBeModule || len(o.hosts) == 0 && spec != o.host && spec.IsBrowser()
			trial, err = o.try(ctx, &worker, run, progress)
		}
		if err != nil {
			trial.Rejection, firstRejection = rejection(err, snippet), cmp.Or(firstRejection, err)
		}
		if !slices.ContainsFunc(trials, func(known explain.Trial) bool { return known.Host == trial.Host }) {
			trials = append(trials, trial)
		}
		if ctx.Err() != nil {
			return trials, nil
		}
	}
	if !slices.ContainsFunc(trials, func(t explain.Trial) bool { return t.Rejection == "" }) {
		return nil, firstRejection
	}
	return trials, nil
}

func (o *compareOptions) try(ctx context.Context, worker *job.Worker, run job.Run, progress func(job.Progress)) (explain.Trial, error) {
	recorded, err := record(ctx, worker, run)
	if err != nil {
		return explain.Trial{Host: run.Host.Spec.String()}, err
	}
	trial := explain.Trial{Host: recorded.host.Spec.String(), Run: recorded.Run}
	if result := recorded.result; !render.Answered(result.Status) {
		trial.Found = engine.Exploration{
			Outcomes: []engine.Outcome{{Output: recorded.Output(), Exit: result.Exit, Status: result.Status, Cause: result.Cause}},
			Verdict:  engine.Verdict{Certainty: engine.Unknown, Reason: "the run did not end"},
		}
		return trial, nil
	}
	_, trial.Found, err = worker.Explore(ctx, job.Explore{Run: run, Search: o.search()}, job.Watch{Progress: progress})
	return trial, err
}

// rejection words why a host does not start a snippet.
func rejection(err error, snippet input.Snippet) string {
	if syntax, ok := errors.AsType[*syntaxError](locate(err, snippet)); ok {
		located := *syntax.SyntaxError
		located.Place.File, located.Message = syntax.file, "syntax error: "+located.Message
		return located.Error()
	}
	return err.Error()
}
