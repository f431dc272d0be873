// Soundness runs random programs many times in real Node, and checks that explore lists every order seen.
//
//	go run ./scripts/soundness -node .cache/node/bin/node24
//
// For an order that a complete search lacks, it finds the least --jitter that lists it, and runs the program again to
// tell a stall from a fault. It exits with 1 if there is a fault, and with 2 if it cannot compare.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"evloop/scripts/internal/campaign"
)

type options struct {
	campaign.Options
	node         string
	mostJitter   time.Duration
	plain, again bool
}

func main() {
	o := options{Options: campaign.Options{Count: 100, Runs: 10}}
	flag.StringVar(&o.node, "node", "node", "real Node; its version chooses the host")
	flag.DurationVar(&o.mostJitter, "most-jitter", 64*time.Millisecond, "the longest stall that may excuse an order")
	flag.BoolVar(&o.plain, "plain", false, "write programs of tasks alone: no heavy built-ins, random sources, clock branches or computed names")
	flag.BoolVar(&o.again, "again", false, "judge the programs and outputs that are in the -out folder, without running Node")
	o.Main("soundness", func(ctx context.Context) (bool, error) { return run(ctx, o) })
}

// run keeps Node's runs apart from the searches and from each other, since they would stall.
func run(ctx context.Context, o options) (hasFaults bool, err error) {
	if o.Out, err = filepath.Abs(o.Out); err != nil {
		return false, err
	}
	var seen *observations
	if o.again {
		seen, err = load(o.Out)
	} else {
		seen, err = observe(ctx, o)
	}
	if err != nil {
		return false, err
	}
	judgements, err := judgeAll(ctx, o, seen)
	if err != nil {
		return false, err
	}
	if !o.again {
		if err := seen.rerun(ctx, o, judgements); err != nil {
			return false, err
		}
	}
	sum := totals{}
	for _, j := range judgements {
		j.report(os.Stdout, o.Out)
		sum.add(j)
	}
	fmt.Print(sum)
	return sum.hasFaults(), nil
}
