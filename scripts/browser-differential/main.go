// Browser-differential runs random programs in a real browser, and checks that evloop lists each order seen.
//
//	go run ./scripts/browser-differential -browser firefox -count 200
//
// It exits with 1 if an order is missing, and with 2 if it cannot compare.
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

	"evloop/hostbrowser"
	"evloop/scripts/internal/generate"
)

type options struct {
	count, seed  uint64
	browser, out string
	runs         int
	jitter       time.Duration
	again        bool
}

func main() {
	var o options
	flag.Uint64Var(&o.count, "count", 200, "number of programs")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the first program; the others count up from it")
	flag.StringVar(&o.browser, "browser", "chromium", "chromium or firefox")
	flag.StringVar(&o.out, "out", filepath.Join(".cache", "browser-differential"), "folder for the programs and what they printed")
	flag.IntVar(&o.runs, "runs", 1, "runs of each program in the browser")
	flag.DurationVar(&o.jitter, "jitter", 50*time.Millisecond, "the stall that a busy machine may need to explain an order")
	flag.BoolVar(&o.again, "again", false, "judge what the browser printed last time, without running it")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	counts, err := run(ctx, o)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "browser-differential:", err)
		os.Exit(2)
	}
	for _, f := range []finding{typical, listed, stalled, undecided, missing} {
		fmt.Printf("%5d %s\n", counts[f], f)
	}
	if counts[missing] > 0 {
		os.Exit(1)
	}
}

func run(ctx context.Context, o options) (map[finding]int, error) {
	if flag.NArg() > 0 || o.count < 1 || o.runs < 1 || o.browser == "" {
		return nil, errors.New("there are no arguments, -browser has a value, and -count and -runs are at least 1; see -help")
	}
	host, err := hostbrowser.New(hostbrowser.Classic, o.browser)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(o.out, 0o750); err != nil {
		return nil, err
	}
	programs := make([]*program, o.count)
	for i := range programs {
		seed := o.seed + uint64(i)
		file := filepath.Join(o.out, fmt.Sprintf("seed%d.js", seed))
		if programs[i], err = newProgram(host, file, generate.Browser(seed)); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	printed, err := observe(ctx, o, programs)
	if err != nil {
		return nil, err
	}
	counts := map[finding]int{}
	for _, p := range programs {
		if len(printed[p.file]) == 0 || ctx.Err() != nil {
			return nil, errors.Join(fmt.Errorf("%s was not compared", p.file), ctx.Err())
		}
		for _, lines := range printed[p.file] {
			found := p.judge(lines, o.jitter)
			if counts[found]++; found != typical && found != listed {
				fmt.Printf("%s: %s: %v; run prints %v\n", p.file, found, lines, p.typical())
			}
		}
	}
	return counts, nil
}
