// Differential runs random race-free programs in real Node and in evloop, and reports where they differ.
//
//	go run ./scripts/differential -node .cache/node/bin/node24 -evloop ./evloop -count 2000
//
// It exits with 1 if a program differs, and with 2 if it cannot compare.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"evloop/scripts/internal/generate"
)

type options struct {
	count, seed       uint64
	node, evloop, out string
	esm, reduce       bool
	streams           bool
	jobs, runs        int
}

func main() {
	var o options
	flag.Uint64Var(&o.count, "count", 200, "number of programs")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the first program; the others count up from it")
	flag.StringVar(&o.node, "node", "node", "real Node; its version chooses the host")
	flag.StringVar(&o.evloop, "evloop", "./evloop", "the binary under test")
	flag.StringVar(&o.out, "out", filepath.Join(".cache", "differential"), "folder for the programs that differ")
	flag.BoolVar(&o.esm, "esm", false, "write ES modules")
	flag.BoolVar(&o.streams, "streams", false, "write programs about streams, for Node 18 and later")
	flag.BoolVar(&o.reduce, "reduce", false, "also save each program that differs without the statements that do not matter")
	flag.IntVar(&o.jobs, "jobs", runtime.NumCPU(), "programs to run at once")
	flag.IntVar(&o.runs, "runs", 1, "runs of each program in Node; more than one looks for races in the generator")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	failed, err := run(ctx, o)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "differential:", err)
		os.Exit(2)
	}
	fmt.Printf("%d passed, %d failed\n", o.count-failed, failed)
	if failed > 0 {
		os.Exit(1)
	}
}

func run(ctx context.Context, o options) (uint64, error) {
	if flag.NArg() > 0 || o.count < 1 || o.jobs < 1 || o.runs < 1 {
		return 0, errors.New("there are no arguments, and -count, -jobs and -runs are at least 1; see -help")
	}
	pair, err := newPair(ctx, o.node, o.evloop, o.esm)
	if err != nil {
		return 0, err
	}
	if err := os.MkdirAll(o.out, 0o750); err != nil {
		return 0, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var taken, failed atomic.Uint64
	var workers sync.WaitGroup
	for range o.jobs {
		workers.Go(func() {
			for n := taken.Add(1); n <= o.count && ctx.Err() == nil; n = taken.Add(1) {
				if report, err := try(ctx, o, pair, o.seed+n-1); err != nil {
					cancel(err)
				} else if report != "" {
					failed.Add(1)
					fmt.Println(report)
				}
			}
		})
	}
	workers.Wait()
	return failed.Load(), context.Cause(ctx)
}

// try returns a report if the seed's program differs, and then leaves the program on disk.
func try(ctx context.Context, o options, pair pair, seed uint64) (string, error) {
	stem := filepath.Join(o.out, fmt.Sprintf("node%d-seed%d", pair.target.Node, seed))
	write := generate.RaceFree
	if o.streams {
		write = generate.Streams
	}
	file, program := stem+pair.target.Extension(), write(seed, pair.target)
	found, err := pair.compare(ctx, file, program, o.runs)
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
