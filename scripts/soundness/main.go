// Soundness runs random racy programs many times in real Node, and checks that explore lists every order seen.
//
//	go run ./scripts/soundness -node .cache/node/bin/node24
//
// For an order that the default search lacks, it finds the least --jitter that lists it.
// It exits with 1 if there is none up to -most-jitter, and with 2 if it cannot compare.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"evloop/engine"
	"evloop/hostnode"
	"evloop/scripts/racy"
)

type options struct {
	count, seed uint64
	runs        int
	node, out   string
	mostJitter  time.Duration
}

// tally counts orders, and the runs that showed them.
type tally struct{ orders, runs int }

func (t *tally) add(runs int) { t.orders, t.runs = t.orders+1, t.runs+runs }

func (t tally) String() string { return fmt.Sprintf("%d orders in %d runs", t.orders, t.runs) }

type totals struct {
	listed, stalled, missed tally
	incomplete              int
}

func main() {
	var o options
	flag.Uint64Var(&o.count, "count", 100, "number of programs")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the first program; the others count up from it")
	flag.IntVar(&o.runs, "runs", 30, "runs of each program in Node")
	flag.StringVar(&o.node, "node", "node", "real Node; its version chooses the host")
	flag.StringVar(&o.out, "out", filepath.Join(".cache", "soundness"), "folder for the programs with an order that is not listed")
	flag.DurationVar(&o.mostJitter, "most-jitter", 64*time.Millisecond, "the longest stall that may excuse an order")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	sum, err := run(ctx, o)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "soundness:", err)
		os.Exit(2)
	}
	fmt.Printf("listed: %s\nlisted with more jitter: %s\nmissed: %s\nincomplete searches: %d\n", sum.listed, sum.stalled, sum.missed, sum.incomplete)
	if sum.missed.orders > 0 {
		os.Exit(1)
	}
}

func run(ctx context.Context, o options) (sum totals, err error) {
	if flag.NArg() > 0 || o.count < 1 || o.runs < 1 {
		return sum, errors.New("there are no arguments, and -count and -runs are at least 1; see -help")
	}
	host, err := hostOf(ctx, o.node)
	if err != nil {
		return sum, err
	}
	if o.out, err = filepath.Abs(o.out); err != nil {
		return sum, err
	}
	if err := os.MkdirAll(o.out, 0o750); err != nil {
		return sum, err
	}
	// One program at a time, since runs side by side would stall each other.
	for seed := o.seed; seed < o.seed+o.count; seed++ {
		entry := engine.Source{Path: filepath.Join(o.out, fmt.Sprintf("seed%d.js", seed)), Text: racy.Program(seed, 6)}
		if seed%5 == 0 {
			entry.Text = racy.PoolProgram(seed, 2+int(seed/5%3), 1)
		}
		if err := sum.check(ctx, o, host, entry); err != nil {
			return sum, fmt.Errorf("%s: %w", entry.Path, err)
		}
	}
	return sum, nil
}

func hostOf(ctx context.Context, node string) (engine.Host, error) {
	version, err := exec.CommandContext(ctx, node, "--version").Output()
	if err != nil {
		return nil, err
	}
	var major int
	if _, err := fmt.Sscanf(string(version), "v%d.", &major); err != nil {
		return nil, fmt.Errorf("%s gives %q as its version", node, version)
	}
	return hostnode.New(hostnode.CommonJS, major)
}

// check leaves the program on disk if it has an order to report.
func (sum *totals) check(ctx context.Context, o options, host engine.Host, entry engine.Source) error {
	seen, err := observe(ctx, o, entry)
	if err != nil {
		return err
	}
	explorer, err := engine.NewExplorer(host, engine.Config{Entry: entry}, nil)
	if err != nil {
		return err
	}
	search := searches{explorer, map[time.Duration]engine.Exploration{}}
	usual := engine.DefaultBounds().Jitter
	if found := search.with(usual); !found.Complete {
		sum.incomplete++
		fmt.Printf("%s: %s\n", entry.Path, found.Reason)
	}
	before := sum.listed.runs
	for _, order := range slices.Sorted(maps.Keys(seen)) {
		subject := fmt.Sprintf("%s: %q, in %d of %d runs,", entry.Path, order, seen[order], o.runs)
		switch jitter, ok := search.leastJitter(order, usual, o.mostJitter); {
		case !ok:
			sum.missed.add(seen[order])
			fmt.Println(subject, "is MISSED")
		case jitter > usual:
			sum.stalled.add(seen[order])
			fmt.Printf("%s needs --jitter=%v\n", subject, jitter)
		default:
			sum.listed.add(seen[order])
		}
	}
	if sum.listed.runs-before < o.runs {
		return nil
	}
	return os.Remove(entry.Path)
}

// observe counts how often Node prints each order.
func observe(ctx context.Context, o options, entry engine.Source) (map[string]int, error) {
	if err := os.WriteFile(entry.Path, []byte(entry.Text), 0o600); err != nil {
		return nil, err
	}
	seen := map[string]int{}
	for range o.runs {
		node := exec.CommandContext(ctx, o.node, entry.Path)
		node.Env = []string{}
		printed, err := node.Output()
		if err != nil {
			return nil, err
		}
		seen[strings.Join(strings.Fields(string(printed)), " ")]++
	}
	return seen, nil
}
