package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"

	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/supervise"
	"evloop/cmd/evloop/internal/units"

	"github.com/spf13/cobra"
)

// version is set by a release build, with -ldflags "-X main.version=...".
var version string

func newRootCommand(child *supervise.Runner) *cobra.Command {
	root := &cobra.Command{
		Use:   "evloop",
		Short: "Say in what order a JavaScript snippet prints, and why",
		Long: `evloop says in what order a JavaScript snippet prints, and why. It runs the
snippet against a model of the event loop, on a virtual clock, and needs no
JavaScript runtime.`,
		Example: `  evloop run quiz.js
  evloop run quiz.js --host=node-esm@20 --queues
  evloop explore quiz.js
  evloop why quiz.js tick timeout
  evloop compare quiz.js
  evloop guess quiz.js
  evloop quiz
  evloop check docs
  evloop test
  evloop hosts`,
		Version:       buildVersion(),
		Args:          rejectUnknownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SilenceErrors: true,
		SilenceUsage:  true,

		SuggestionsMinimumDistance: 2,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		// In "evloop quiz.js --queues", the fault is the missing command.
		if !cmd.HasParent() && cmd.Flags().NArg() > 0 {
			return rejectUnknownCommand(cmd, cmd.Flags().Args())
		}
		return options.ExplainFlagError(err, cmd.Flags(), cmd.CommandPath())
	})
	root.AddCommand(newRunCommand(child), newExploreCommand(child), newWhyCommand(child), newCompareCommand(child),
		newGuessCommand(child), newQuizCommand(), newCheckCommand(child), newTestCommand(child), newHostsCommand())
	for _, cmd := range root.Commands() {
		if slices.Contains([]string{"run", "explore", "check", "test"}, cmd.Name()) {
			addWatch(cmd, child)
		}
	}
	return root
}

func rejectUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	problem := fmt.Sprintf("there is no command %q; ", args[0])
	if filepath.Ext(args[0]) != "" || args[0] == "-" {
		return errors.New(problem + "to run that file, use: evloop run " + args[0])
	}
	if similar := root.SuggestionsFor(args[0]); len(similar) > 0 {
		return errors.New(problem + "did you mean " + units.OneOf(similar) + "?")
	}
	return errors.New(problem + "see evloop --help")
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
