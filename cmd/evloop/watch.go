package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync/atomic"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"evloop/cmd/evloop/internal/document"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/looks"
	"evloop/cmd/evloop/internal/overwrite"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/supervise"
	"evloop/cmd/evloop/internal/watch"
)

// isRound is the key of a context in which a command gives one of the answers of --watch.
type isRound struct{}

func addWatch(cmd *cobra.Command, child *supervise.Runner) {
	answer, isWatching := cmd.RunE, cmd.Flags().Bool("watch", false, "answer again whenever a file that was read changes")
	if cmd.Flags().Lookup("update") != nil {
		cmd.MarkFlagsMutuallyExclusive("watch", "update") // It would write into a file that is being edited.
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !*isWatching || cmd.Context().Value(isRound{}) != nil {
			return answer(cmd, args)
		}
		if cmd.Flags().Changed("eval") || slices.Contains(args, "-") {
			return errors.New("--watch needs a file, since stdin and -e cannot change; save the snippet, and give its name")
		}
		return keepAnswering(cmd, child)
	}
}

// vigil is a command under --watch.
type vigil struct {
	child *supervise.Runner
	// folder is the working folder, and output the file of -o, if there is one.
	folder, output string
}

func keepAnswering(cmd *cobra.Command, child *supervise.Runner) (err error) {
	v := vigil{child: child}
	if v.folder, err = input.RealPath("."); err != nil {
		return err
	}
	if flag := cmd.Flags().Lookup("output"); flag != nil && flag.Changed {
		v.output = flag.Value.String()
	}
	ctx, stop := untilInterrupt(cmd.Context())
	defer stop()
	for err == nil {
		err = v.round(ctx)
	}
	return err
}

// round answers once, and returns nil when it is time to answer again.
func (v vigil) round(interrupt context.Context) error {
	watcher, ctx, err := watch.New(interrupt, watch.Options{Folder: v.folder, IsOwn: v.isOwn, IsSought: document.IsSought})
	if err != nil {
		return err
	}
	defer watcher.Close()
	isBadUsage, err := v.answer(ctx, watcher)
	if isBadUsage || isClosedPipe(err) || err != nil && interrupt.Err() != nil {
		return err
	}
	if ctx.Err() == nil {
		exitCode(err)
		fmt.Fprintln(os.Stderr, "\nWatching for changes. Ctrl-C stops.")
	}
	<-ctx.Done()
	change, isChange := errors.AsType[watch.Change](context.Cause(ctx))
	if isChange {
		watcher.Settle(interrupt)
	}
	switch {
	case interrupt.Err() != nil:
		return &exitError{code: exitInterrupted}
	case !isChange:
		return context.Cause(ctx)
	}
	if isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb" {
		fmt.Fprint(color.Output, "\x1b[H\x1b[2J")
	}
	fmt.Fprintf(os.Stderr, "%s has changed.\n\n", render.Message(input.Shortest(change.Path)))
	return nil
}

// answer reads the command line anew and ends the child, so that nothing is left of an earlier text or its comment.
// An error that comes before any look at the disk is bad usage, which no change can mend.
func (v vigil) answer(ctx context.Context, watcher *watch.Watcher) (isBadUsage bool, err error) {
	// The working folder may be replaced by another of its name.
	watcher.Add(looks.Take(v.folder, looks.Entry))
	if err := os.Chdir(v.folder); err != nil {
		return false, input.Unreadable(v.folder, err)
	}
	var hasLooked atomic.Bool
	stop := looks.Observe(func(look looks.Look) {
		hasLooked.Store(true)
		watcher.Add(look)
	})
	defer stop()
	err = newRootCommand(v.child).ExecuteContext(context.WithValue(ctx, isRound{}, true))
	v.child.Close()
	v.child.Start()
	return err != nil && !hasLooked.Load(), err
}

func (v vigil) isOwn(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return overwrite.IsDraft(path)
	}
	is := func(own os.FileInfo, err error) bool { return err == nil && os.SameFile(info, own) }
	return overwrite.IsDraft(path) || is(os.Stat(v.output)) || is(os.Stdout.Stat()) || is(os.Stderr.Stat())
}
