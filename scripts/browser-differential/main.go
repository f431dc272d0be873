// Browser-differential runs random programs in a real browser, and checks that evloop lists each order seen.
//
//	go run ./scripts/browser-differential -browser firefox -count 200
//
// It exits with 1 if an order is missing, and with 2 if it cannot compare.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"time"

	"evloop/hostbrowser"
	"evloop/scripts/internal/campaign"
	"evloop/scripts/internal/generate"
)

type options struct {
	campaign.Options
	browser string
	jitter  time.Duration
	again   bool
}

func main() {
	o := options{Options: campaign.Options{Count: 200, Runs: 1}}
	flag.StringVar(&o.browser, "browser", "chromium", "chromium or firefox")
	flag.DurationVar(&o.jitter, "jitter", 50*time.Millisecond, "the stall that a busy machine may need to explain an order")
	flag.BoolVar(&o.again, "again", false, "judge what the browser printed last time, without running it")
	o.Main("browser-differential", func(ctx context.Context) (bool, error) { return run(ctx, o) })
}

func run(ctx context.Context, o options) (hasFaults bool, err error) {
	host, err := hostbrowser.New(hostbrowser.Classic, cmp.Or(o.browser, "any browser"))
	if err != nil {
		return false, err
	}
	programs := make([]*program, o.Count)
	for i := range programs {
		seed := o.Seed + uint64(i)
		file := filepath.Join(o.Out, fmt.Sprintf("seed%d.js", seed))
		if programs[i], err = newProgram(host, file, generate.Browser(seed)); err != nil {
			return false, fmt.Errorf("%s: %w", file, err)
		}
	}
	printed, err := observe(ctx, o, programs)
	if err != nil {
		return false, err
	}
	counts := map[finding]int{}
	for _, p := range programs {
		if len(printed[p.file]) == 0 || ctx.Err() != nil {
			return false, errors.Join(fmt.Errorf("%s was not compared", p.file), ctx.Err())
		}
		for _, lines := range printed[p.file] {
			found := p.judge(lines, o.jitter)
			if counts[found]++; found != typical && found != listed {
				fmt.Printf("%s: %s: %v; run prints %v\n", p.file, found, lines, p.typical())
			}
		}
	}
	for _, f := range []finding{typical, listed, stalled, undecided, missing} {
		fmt.Printf("%5d %s\n", counts[f], f)
	}
	return counts[missing] > 0, nil
}
