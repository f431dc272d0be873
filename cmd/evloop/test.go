package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/check"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/suite"
	"evloop/engine"
)

func newTestCommand(child runner.Runner) *cobra.Command {
	o := newBatch(child)
	cmd := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run node:test files under every order, to find flaky tests",
		Long: `Run each test of files written for node:test under every order in which its
callbacks can run. A test that fails in any order fails, with the assertion,
what decided, and a command that replays it. A folder is searched for the files
that node --test would run, and the default is the working folder.

The exit code is 0 if all is well, 1 if a test fails, 2 for bad usage or input
or if there is nothing to test, and 3 if a search could not be completed.`,
		Example: `  evloop test
  evloop test test/cache.test.js --vary=3x
  evloop test --format=junit --shard=1/4`,
		RunE: func(cmd *cobra.Command, paths []string) error { return test(o, cmd, paths) },
	}
	o.bindOwn(cmd.Flags(), "tests")
	o.bindSettings(cmd)
	return cmd
}

func test(o *batch, cmd *cobra.Command, paths []string) error {
	if o.Test.Name != "" {
		return errors.New("--test and --tests-up-to are for run and explore, which take one file")
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	files, err := suite.Find(paths)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return errors.New("nothing was tested: no file is named like cache.test.js or lies in a folder named test")
	}
	pool, closePool := o.pool()
	defer closePool()
	tester := suite.Options{
		Pool: pool,
		Prepare: func(file string) (input.Snippet, runner.Request, error) {
			return prepareTestFile(o, file, cmd.Flags())
		},
		Replay: func(file input.Snippet, host hosts.Spec, chosen engine.TestChoice, schedule string) string {
			return options.CommandFor(cmd.Flags(), file)("run", host) + testFlag(chosen) + " --schedule=" + schedule
		},
	}
	ctx, stop := untilInterrupt(cmd.Context())
	defer stop()
	all := tester.Plan(ctx, files)
	tasks := check.Shard(all, o.shard.index, o.shard.count)
	summary, err := o.report(ctx, len(tasks), "test", func(done func(), report func(check.Result) error) error {
		return tester.Run(ctx, tasks, done, report)
	})
	if err != nil {
		return err
	}
	if err := conclude(summary, "test"); err != nil || summary.Passed > 0 || o.shard.count > 1 && slices.ContainsFunc(all, suite.Task.Runs) {
		return err
	}
	return errors.New("nothing was tested, since every test is skipped")
}

func prepareTestFile(o *batch, file string, commandLine *pflag.FlagSet) (input.Snippet, runner.Request, error) {
	snippet, err := input.Script(file, o.MaxSource())
	if err != nil {
		return snippet, runner.Request{}, err
	}
	// Code for Node may well name a browser's globals.
	s := o.Settings
	if s.Host == (hosts.Spec{}) {
		s.Host.Name = "node"
	}
	request, err := s.RequestFor(snippet, hosts.Spec{}, commandLine)
	o.sample.applyTo(&request.Bounds)
	return snippet, request, err
}

func testFlag(chosen engine.TestChoice) string {
	switch {
	case chosen.Name == "":
		return ""
	case chosen.WithEarlier:
		return " --tests-up-to=" + options.ShellWord(chosen.Name)
	}
	return " --test=" + options.ShellWord(chosen.Name)
}
