// Differential runs random race-free programs in real Node and in evloop, and reports where they differ.
//
//	go run ./scripts/differential -node .cache/node/bin/node24 -evloop ./evloop -count 2000
//
// It exits with 1 if a program differs, and with 2 if it cannot compare.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"evloop/scripts/internal/campaign"
	"evloop/scripts/internal/generate"
)

type options struct {
	campaign.Options
	node, evloop         string
	esm, streams, reduce bool
	jobs                 int
}

func main() {
	o := options{Options: campaign.Options{Count: 200, Runs: 1}}
	flag.StringVar(&o.node, "node", "node", "real Node; its version chooses the host")
	flag.StringVar(&o.evloop, "evloop", "./evloop", "the binary under test")
	flag.BoolVar(&o.esm, "esm", false, "write ES modules")
	flag.BoolVar(&o.streams, "streams", false, "write programs about streams, for Node 18 and later")
	flag.BoolVar(&o.reduce, "reduce", false, "also save each program that differs without the statements that do not matter")
	flag.IntVar(&o.jobs, "jobs", runtime.NumCPU(), "programs to run at once")
	o.Main("differential", func(ctx context.Context) (bool, error) { return run(ctx, o) })
}

func run(ctx context.Context, o options) (hasFaults bool, err error) {
	pair, err := newPair(ctx, o.node, o.evloop, o.esm)
	if err != nil {
		return false, err
	}
	var failed atomic.Uint64
	err = campaign.ForEach(ctx, int(o.Count), o.jobs, func(ctx context.Context, i int) error {
		report, err := try(ctx, o, pair, o.Seed+uint64(i))
		if report != "" {
			failed.Add(1)
			fmt.Println(report)
		}
		return err
	})
	if err == nil {
		fmt.Printf("%d passed, %d failed\n", o.Count-failed.Load(), failed.Load())
	}
	return failed.Load() > 0, err
}

// try returns a report if the seed's program differs, and then leaves the program on disk.
func try(ctx context.Context, o options, pair pair, seed uint64) (string, error) {
	stem := filepath.Join(o.Out, fmt.Sprintf("node%d-seed%d", pair.target.Node, seed))
	write := generate.RaceFree
	if o.streams {
		write = generate.Streams
	}
	file, program := stem+pair.target.Extension(), write(seed, pair.target)
	found, err := pair.compare(ctx, file, program, o.Runs)
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	if found == nil {
		return "", os.Remove(file)
	}
	if o.reduce && !found.racy {
		file = stem + "-reduced" + pair.target.Extension()
		if found, err = pair.reduce(ctx, file, program, found); err != nil {
			return "", fmt.Errorf("%s: %w", file, err)
		}
	}
	return fmt.Sprintf("seed %d (%s): %s", seed, file, found), nil
}
