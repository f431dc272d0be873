package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/fatih/color"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/check"
	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/report"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/supervise"
	"evloop/cmd/evloop/internal/units"
)

// batch is what the commands share that search many things, and report on each.
type batch struct {
	options.Settings
	format  string
	verbose bool
	jobs    int64
	shard   shard
	sample  sampleSize
	child   runner.Runner
}

// shard counts from 1. The zero value is all the work.
type shard struct {
	index, count int
}

// mostJobs keeps a slip of the finger from starting thousands of processes.
const mostJobs = 256

func newBatch(child runner.Runner) *batch {
	return &batch{Settings: options.Defaults(), child: child, format: report.Formats[0]}
}

// bindOwn takes the plural of what is searched.
func (b *batch) bindOwn(flags *pflag.FlagSet, things string) {
	flags.SortFlags = false
	flags.Var(options.OneOf(&b.format, "FORMAT", report.Formats...), "format", units.OneOf(report.Formats))
	flags.BoolVarP(&b.verbose, "verbose", "v", false, "also list what passed, and what was skipped")
	flags.VarP(options.Count(&b.jobs), "jobs", "j", things+" at a time (default: one for each core)")
	flags.Lookup("jobs").DefValue = ""
	flags.Var(options.Value[shard]{Target: &b.shard, Kind: "I/N", Parse: parseShard, Format: shard.String}, "shard", "check only part I of N")
}

func (b *batch) bindSettings(cmd *cobra.Command) {
	b.Bind(cmd.Flags())
	b.sample.bind(cmd)
	for _, name := range []string{"test", "tests-up-to"} {
		cmd.Flags().Lookup(name).Hidden = true
	}
	completeFlagValues(cmd)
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

func (b *batch) pool() (pool check.Pool, closeAll func()) {
	pool = check.Pool{b.child}
	var others []*supervise.Runner
	for range cmp.Or(int(min(b.jobs, mostJobs)), runtime.GOMAXPROCS(0)) - 1 {
		another := &supervise.Runner{}
		pool, others = append(pool, another), append(others, another)
	}
	return pool, func() {
		for _, another := range others {
			another.Close()
		}
	}
}

// report shows the progress and the results of so many tasks, each of which is a thing.
func (b *batch) report(ctx context.Context, tasks int, thing string, run func(done func(), report func(check.Result) error) error) (check.Summary, error) {
	var done atomic.Int64
	status := newStatusLine()
	stopStatus := status.follow(statusInterval, func() string {
		return "Checked " + units.Grouped(done.Load()) + " of " + units.Plural(tasks, thing)
	})
	reporter := report.New(b.format, report.Options{
		Out: status.around(color.Output), Screen: screenOf(os.Stdout), Verbose: b.verbose,
		Workspace: os.Getenv("GITHUB_WORKSPACE"), JobSummary: os.Getenv("GITHUB_STEP_SUMMARY"),
	})
	var summary check.Summary
	err := run(func() { done.Add(1) }, func(result check.Result) error {
		summary.Add(result)
		return reporter.Add(result)
	})
	if stopStatus(); err == nil {
		err = reporter.End(summary)
	}
	if err == nil && ctx.Err() != nil {
		err = cutShort(ctx, "the check was interrupted")
	}
	return summary, err
}

// conclude returns nil if nothing is amiss, which it also is if nothing was checked.
func conclude(summary check.Summary, thing string) error {
	switch {
	case summary.Failed > 0:
		return &exitError{code: exitMismatch}
	case summary.Errors > 0:
		return errors.New(units.Plural(summary.Errors, thing) + " could not be made")
	case summary.Incomplete > 0:
		return &exitError{exitNoAnswer, units.Plural(summary.Incomplete, thing) + " could not be completed"}
	}
	return nil
}
