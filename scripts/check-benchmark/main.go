// Check-benchmark times evloop check against starting Node for each puzzle, on the same cores.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

var (
	evloop = flag.String("evloop", "./evloop", "the binary to time")
	node   = flag.String("node", "/usr/bin/node", "the Node to compare it with")
	count  = flag.Int("count", 1000, "number of puzzles")
	keep   = flag.String("keep", "", "write the puzzles to this folder, and leave them there")
)

func main() {
	flag.Parse()
	if err := compare(); err != nil {
		fmt.Fprintln(os.Stderr, "check-benchmark:", err)
		os.Exit(1)
	}
}

// cost counts the processor time of every child too.
type cost struct {
	wall, cpu time.Duration
}

func compare() (err error) {
	folder := *keep
	if folder == "" {
		if folder, err = os.MkdirTemp("", "puzzles"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	} else if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	files := make([]string, *count)
	for i := range files {
		files[i] = filepath.Join(folder, fmt.Sprintf("%04d.js", i))
		if err := os.WriteFile(files[i], []byte(puzzle(uint64(i))), 0o644); err != nil {
			return err
		}
	}
	// What Node prints becomes the answers, so the two are also compared.
	slow, err := runEach(files)
	if err != nil {
		return err
	}
	fast, summary, err := check(folder)
	if err != nil {
		return fmt.Errorf("%s%w", summary, err)
	}
	fmt.Printf("%d puzzles on %d cores: %s", *count, runtime.GOMAXPROCS(0), summary)
	fmt.Printf("node for each  %7.2f s  %7.2f s of CPU\n", slow.wall.Seconds(), slow.cpu.Seconds())
	fmt.Printf("evloop check   %7.2f s  %7.2f s of CPU\n", fast.wall.Seconds(), fast.cpu.Seconds())
	fmt.Printf("times faster   %7.1f    %7.1f\n", slow.wall.Seconds()/fast.wall.Seconds(), slow.cpu.Seconds()/fast.cpu.Seconds())
	return nil
}

// runEach keeps every core busy with one Node after another, in an empty environment.
func runEach(files []string) (cost, error) {
	var next, cpu atomic.Int64
	printed, errs := make([][]byte, len(files)), make([]error, len(files))
	var workers sync.WaitGroup
	start := time.Now()
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
				command := exec.Command(*node, files[i])
				command.Env = []string{}
				if printed[i], errs[i] = command.Output(); errs[i] != nil {
					return
				}
				cpu.Add(int64(cpuOf(command)))
			}
		})
	}
	workers.Wait()
	spent := cost{time.Since(start), time.Duration(cpu.Load())}
	for i, file := range files {
		answer := "// Output:\n// " + strings.ReplaceAll(strings.TrimSpace(string(printed[i])), "\n", "\n// ") + "\n"
		errs = append(errs, os.WriteFile(file, []byte(puzzle(uint64(i))+answer), 0o644))
	}
	return spent, errors.Join(errs...)
}

func check(folder string) (cost, string, error) {
	command := exec.Command(*evloop, "check", "--strict", folder)
	start := time.Now()
	summary, err := command.CombinedOutput()
	if err != nil {
		return cost{}, string(summary), err
	}
	return cost{time.Since(start), cpuOf(command)}, string(summary), nil
}

func cpuOf(command *exec.Cmd) time.Duration {
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}
