package main

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"evloop/scripts/internal/campaign"
)

// measureCheck makes what Node prints the puzzles' answers, so the two are also compared.
func measureCheck(folder string, t *table) error {
	const count, target = 1000, 15
	files := make([]string, count)
	for i := range files {
		var err error
		if files[i], err = write(folder, puzzleName(i), puzzle(uint64(i))); err != nil {
			return err
		}
	}
	theirs, printed, err := runEach(files)
	if err != nil {
		return err
	}
	for i, output := range printed {
		answer := "// Output:\n// " + strings.ReplaceAll(strings.TrimSpace(output), "\n", "\n// ") + "\n"
		if _, err := write(folder, puzzleName(i), puzzle(uint64(i))+answer); err != nil {
			return err
		}
	}
	ours, err := run(*evloop, "check", "--strict", folder)
	if err != nil {
		return err
	}
	t.begin("`evloop check` on 1,000 puzzles", "Node for each", "Times faster")
	t.row(ours.String(), theirs.String(), t.atLeast(ratio(theirs.wall, ours.wall), target))
	return nil
}

func puzzleName(i int) string { return fmt.Sprintf("%04d.js", i) }

// runEach keeps every core busy with one Node after another.
func runEach(files []string) (cost, []string, error) {
	var cpu atomic.Int64
	printed, start := make([]string, len(files)), time.Now()
	err := campaign.ForEach(context.Background(), len(files), runtime.GOMAXPROCS(0), func(_ context.Context, i int) error {
		r, err := run(*node, files[i])
		printed[i] = r.output
		cpu.Add(int64(r.cpu))
		return err
	})
	return cost{time.Since(start), time.Duration(cpu.Load())}, printed, err
}
