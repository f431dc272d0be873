package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"evloop/cmd/evloop/internal/check"
	"evloop/cmd/evloop/internal/document"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/units"
)

type checkOptions struct {
	*batch
	strict, typical, update, hook bool
}

func newCheckCommand(child runner.Runner) *cobra.Command {
	o := checkOptions{batch: newBatch(child)}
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
of writing an answer are read too, such as "console.log(x); // 3" and multiple
choice; -v says what was skipped, and why.

The exit code is 0 if all is well, 1 if an answer fails, 2 for bad usage or
input or if there is nothing to check, and 3 if a check could not be completed.`,
		Example: `  evloop check README.md docs
  evloop check quiz.js --update
  evloop check . --strict --format=github --shard=1/4`,
		RunE: o.check,
	}
	flags := cmd.Flags()
	o.bindOwn(flags, "snippets")
	flags.BoolVar(&o.strict, "strict", false, "fail on spelling, timing and fragments too")
	flags.BoolVar(&o.typical, "typical", false, "check only the typical order")
	flags.BoolVar(&o.update, "update", false, "write or correct the answers")
	flags.BoolVar(&o.hook, "hook", false, "for a commit's files, which may have no answer")
	o.bindSettings(cmd)
	cmd.MarkFlagsMutuallyExclusive("sample", "typical")
	cmd.MarkFlagsMutuallyExclusive("sample", "update")
	return cmd
}

func (o *checkOptions) check(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return errors.New("give the files or folders to check, as in: evloop check README.md docs")
	}
	find := document.Find
	if o.hook {
		find = document.FindChanged
	}
	files, err := find(paths)
	if err != nil {
		return err
	}
	pool, closePool := o.pool()
	defer closePool()
	checker := o.checker(cmd, pool)
	all := checker.Plan(files)
	tasks := check.Shard(all, o.shard.index, o.shard.count)

	ctx, stop := untilInterrupt(cmd.Context())
	defer stop()
	summary, err := o.report(ctx, len(tasks), "snippet", func(done func(), report func(check.Result) error) error {
		return checker.Run(ctx, tasks, done, report)
	})
	if err != nil {
		return err
	}
	// A CI matrix may have more parts than there are answers.
	mayBeEmpty := o.hook || o.shard.count > 1 && slices.ContainsFunc(all, check.Task.Runs)
	switch err := conclude(summary, "check"); {
	case err != nil || summary.Passed+summary.Updated > 0 || mayBeEmpty:
		return err
	case summary.Skipped == 0:
		return errors.New("nothing was checked: there is no snippet in " + units.Plural(len(files), "script, page or Markdown file"))
	}
	return errors.New("nothing was checked; -v says why, and evloop check FILE --update writes a script's answer")
}

func (o *checkOptions) checker(cmd *cobra.Command, pool check.Pool) check.Options {
	return check.Options{
		Strict: o.strict, Typical: o.typical, Update: o.update, Pool: pool, Host: o.Host,
		Prepare: func(snippet *document.Snippet, host hosts.Spec) (runner.Request, error) {
			request, err := o.RequestFor(snippet.Snippet, host, cmd.Flags())
			o.sample.applyTo(&request.Bounds)
			return request, err
		},
		Replay: func(snippet *document.Snippet, earlier []*document.Snippet, host hosts.Spec, schedule string) string {
			command := options.CommandFor(cmd.Flags(), snippet.Snippet)("run", host)
			for _, fence := range earlier {
				command += " --prelude=" + options.ShellWord(fence.Name)
			}
			if schedule == "" {
				return command
			}
			return command + " --schedule=" + schedule
		},
	}
}
