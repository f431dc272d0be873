// Soundness runs random programs many times in real Node, and checks that explore lists every order seen.
//
//	go run ./scripts/soundness -node .cache/node/bin/node24
//
// For an order that a complete search lacks, it finds the least --jitter that lists it, and runs the program again to
// tell a stall from a fault. It exits with 1 if there is a fault, and with 2 if it cannot compare.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"time"
)

type options struct {
	count, seed  uint64
	runs         int
	node, out    string
	mostJitter   time.Duration
	plain, again bool
}

func main() {
	var o options
	flag.Uint64Var(&o.count, "count", 100, "number of programs")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the first program; the others count up from it")
	flag.IntVar(&o.runs, "runs", 10, "runs of each program in Node")
	flag.StringVar(&o.node, "node", "node", "real Node; its version chooses the host")
	flag.StringVar(&o.out, "out", filepath.Join(".cache", "soundness"), "folder for the programs and what they printed")
	flag.DurationVar(&o.mostJitter, "most-jitter", 64*time.Millisecond, "the longest stall that may excuse an order")
	flag.BoolVar(&o.plain, "plain", false, "write programs of tasks alone: no heavy built-ins, random sources, clock branches or computed names")
	flag.BoolVar(&o.again, "again", false, "judge the programs and outputs that are in the -out folder, without running Node")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	sum, err := run(ctx, o)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "soundness:", err)
		os.Exit(2)
	}
	fmt.Print(sum)
	if sum.hasFaults() {
		os.Exit(1)
	}
}

// run keeps Node's runs apart from the searches and from each other, since they would stall.
func run(ctx context.Context, o options) (sum *totals, err error) {
	if flag.NArg() > 0 || o.count < 1 || o.runs < 1 {
		return nil, errors.New("there are no arguments, and -count and -runs are at least 1; see -help")
	}
	if o.out, err = filepath.Abs(o.out); err != nil {
		return nil, err
	}
	var seen *observations
	if o.again {
		seen, err = load(o.out)
	} else {
		seen, err = observe(ctx, o)
	}
	if err != nil {
		return nil, err
	}
	judgements, err := judgeAll(ctx, o, seen)
	if err != nil {
		return nil, err
	}
	if !o.again {
		if err := seen.rerun(ctx, o, judgements); err != nil {
			return nil, err
		}
	}
	sum = newTotals()
	for _, j := range judgements {
		j.report(os.Stdout, o.out)
		sum.add(j)
	}
	return sum, nil
}
