package main

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"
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
	var next, cpu atomic.Int64
	printed, errs := make([]string, len(files)), make([]error, len(files))
	var workers sync.WaitGroup
	start := time.Now()
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
				var r result
				if r, errs[i] = run(*node, files[i]); errs[i] != nil {
					return
				}
				printed[i] = r.output
				cpu.Add(int64(r.cpu))
			}
		})
	}
	workers.Wait()
	return cost{time.Since(start), time.Duration(cpu.Load())}, printed, errors.Join(errs...)
}
