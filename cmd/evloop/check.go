package main

import (
	"cmp"
	"errors"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/fatih/color"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/check"
	"evloop/cmd/evloop/internal/document"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/report"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/supervise"
	"evloop/cmd/evloop/internal/units"
)

type checkOptions struct {
	settings
	format                           string
	strict, typical, update, verbose bool
	jobs                             int64
	shard                            shard
	sample                           sampleSize
	child                            runner.Runner
}

// shard counts from 1. The zero value is all the work.
type shard struct {
	index, count int
}

// mostJobs keeps a slip of the finger from starting thousands of processes.
const mostJobs = 256

func newCheckCommand(child runner.Runner) *cobra.Command {
	options := checkOptions{settings: defaultSettings(), child: child, format: report.Formats[0]}
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Check the expected outputs in scripts, pages and Markdown",
		Long: `Check that the answers in scripts, pages and Markdown hold for every order in
which their snippets can print. An answer is a comment such as

  // Output:
  // start
  // end

or a NAME.out file beside a script, or in Markdown the next fence after a line
such as "Output:". "// Or:" adds another order, "// Output (node-esm):" is for
one host, and there are "// Unordered output:" and "// Exit: 1". Most other ways
of writing an answer are read too; -v says what was skipped, and why.

The exit code is 0 if all is well, 1 if an answer fails, 2 for bad usage or
input or if there is nothing to check, and 3 if a check could not be completed.`,
		Example: `  evloop check README.md docs
  evloop check quiz.js --update
  evloop check . --strict --format=github --shard=1/4`,
		RunE: options.check,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(oneOf(&options.format, "FORMAT", report.Formats...), "format", units.OneOf(report.Formats))
	flags.BoolVarP(&options.verbose, "verbose", "v", false, "also list what passed, and what was skipped")
	flags.BoolVar(&options.strict, "strict", false, "fail on spelling, timing and fragments too")
	flags.BoolVar(&options.typical, "typical", false, "check only the typical order")
	flags.BoolVar(&options.update, "update", false, "write or correct the answers")
	flags.VarP(count(&options.jobs), "jobs", "j", "snippets at a time (default: one for each core)")
	flags.Lookup("jobs").DefValue = ""
	flags.Var(value[shard]{target: &options.shard, kind: "I/N", parse: parseShard, format: shard.String}, "shard", "check only part I of N")
	options.bind(flags)
	options.sample.bind(cmd)
	cmd.MarkFlagsMutuallyExclusive("sample", "typical")
	cmd.MarkFlagsMutuallyExclusive("sample", "update")
	completeFlagValues(cmd)
	return cmd
}

func parseShard(text string) (shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return shard{}, errors.New("give a part and the number of parts, from 1/4 to 4/4 for example")
	}
	return shard{index, count}, nil
}

func (s shard) String() string {
	if s.count == 0 {
		return ""
	}
	return strconv.Itoa(s.index) + "/" + strconv.Itoa(s.count)
}

func (o *checkOptions) check(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return errors.New("give the files or folders to check, as in: evloop check README.md docs")
	}
	files, err := document.Find(paths)
	if err != nil {
		return err
	}
	checker := o.checker(cmd)
	for range cmp.Or(int(min(o.jobs, mostJobs)), runtime.GOMAXPROCS(0)) - 1 {
		another := &supervise.Runner{}
		defer another.Close()
		checker.Runners = append(checker.Runners, another)
	}
	all := checker.Plan(files)
	tasks := all
	if o.shard.count > 0 {
		tasks = check.Shard(all, o.shard.index, o.shard.count)
	}

	ctx, stop := untilInterrupt()
	defer stop()
	var done atomic.Int64
	status := newStatusLine()
	stopStatus := status.follow(statusInterval, func() string {
		return "Checked " + units.Grouped(done.Load()) + " of " + units.Plural(len(tasks), "snippet")
	})
	reporter := report.New(o.format, report.Options{Out: status.around(color.Output), Screen: screenOf(os.Stdout), Verbose: o.verbose})
	var summary check.Summary
	err = checker.Run(ctx, tasks, func() { done.Add(1) }, func(result check.Result) error {
		summary.Add(result)
		return reporter.Add(result)
	})
	stopStatus()
	if err == nil {
		err = reporter.End(summary)
	}
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return cutShort(ctx, "the check was interrupted")
	}
	// A CI matrix may have more parts than there are answers.
	return conclude(summary, len(files), o.shard.count > 1 && slices.ContainsFunc(all, check.Task.Runs))
}

func conclude(summary check.Summary, files int, mayBeEmpty bool) error {
	switch {
	case summary.Failed > 0:
		return &exitError{code: exitMismatch}
	case summary.Errors > 0:
		return errors.New(units.Plural(summary.Errors, "check") + " could not be made")
	case summary.Incomplete > 0:
		return &exitError{exitNoAnswer, units.Plural(summary.Incomplete, "check") + " could not be completed"}
	case summary.Passed+summary.Updated > 0 || mayBeEmpty:
		return nil
	case summary.Skipped == 0:
		return errors.New("nothing was checked: there is no snippet in " + units.Plural(files, "script, page or Markdown file"))
	}
	return errors.New("nothing was checked; -v says why, and evloop check FILE --update writes a script's answer")
}

func (o *checkOptions) checker(cmd *cobra.Command) check.Options {
	return check.Options{
		Strict: o.strict, Typical: o.typical, Update: o.update, Runners: []runner.Runner{o.child}, Host: o.host,
		Prepare: func(snippet *document.Snippet, host hosts.Spec) (runner.Request, error) {
			request, err := prepareOne(o.settings, snippet, host, cmd.Flags())
			o.sample.applyTo(&request.Bounds)
			return request, err
		},
		Replay: func(snippet *document.Snippet, host hosts.Spec, schedule string) string {
			return commandFor(cmd, snippet.Snippet)("run", host) + " --schedule=" + schedule
		},
	}
}

// prepareOne works on a copy of the settings, since each snippet has its own comment.
func prepareOne(s settings, snippet *document.Snippet, host hosts.Spec, commandLine *pflag.FlagSet) (runner.Request, error) {
	s.page.inputs, s.page.stubs = slices.Clip(s.page.inputs), slices.Clip(s.page.stubs)
	flags := pflag.NewFlagSet("check", pflag.ContinueOnError)
	s.bind(flags)
	request, err := s.prepare(snippet.Snippet, flags, commandLine)
	if err == nil && host != (hosts.Spec{}) {
		request.Host = hosts.RequestFor(host, "the answer", snippet.Snippet, s.page.neededBy())
		err = request.Host.Validate(snippet.Source)
	}
	return request, err
}
