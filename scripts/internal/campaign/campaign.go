// Package campaign is what the scripts share that hold evloop to a real runtime on random programs.
package campaign

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// Options are the flags that each of them has.
type Options struct {
	Count, Seed uint64
	Runs        int
	Out         string
}

// Main parses the flags, with the present Count and Runs as defaults, makes the folder Out and calls run.
// It exits with 1 if that finds a fault, and with 2 if it cannot compare.
func (o *Options) Main(name string, run func(context.Context) (hasFaults bool, err error)) {
	flag.Uint64Var(&o.Count, "count", o.Count, "number of programs")
	flag.Uint64Var(&o.Seed, "seed", 1, "seed of the first program; the others count up from it")
	flag.IntVar(&o.Runs, "runs", o.Runs, "runs of each program in the real runtime")
	flag.StringVar(&o.Out, "out", filepath.Join(".cache", name), "folder for the programs and what they printed")
	flag.Parse()
	if hasFaults, err := o.start(run); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
		os.Exit(2)
	} else if hasFaults {
		os.Exit(1)
	}
}

func (o *Options) start(run func(context.Context) (bool, error)) (hasFaults bool, err error) {
	if flag.NArg() > 0 || o.Count < 1 || o.Runs < 1 {
		return false, errors.New("there are no arguments, and -count and -runs are at least 1; see -help")
	}
	if err := os.MkdirAll(o.Out, 0o750); err != nil {
		return false, err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return run(ctx)
}

// ForEach does so many jobs, some at once, up to the first error.
func ForEach(ctx context.Context, jobs, atOnce int, do func(ctx context.Context, index int) error) error {
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(max(atOnce, 1))
	for i := 0; i < jobs && inner.Err() == nil; i++ {
		group.Go(func() error { return do(inner, i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// NodeVersion returns the major version of a real Node.
func NodeVersion(ctx context.Context, node string) (major int, err error) {
	version, err := exec.CommandContext(ctx, node, "--version").Output()
	if err != nil {
		return 0, err
	}
	if _, err := fmt.Sscanf(string(version), "v%d.", &major); err != nil {
		return 0, fmt.Errorf("%s is not Node: its version is %q", node, version)
	}
	return major, nil
}
