package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// cost counts the processor time of every child too.
type cost struct{ wall, cpu time.Duration }

type result struct {
	cost
	// output is the end of stdout.
	output string
}

// tail keeps the last bytes that are written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const keep = 16 << 10
	*t = append(*t, p...)
	*t = slices.Delete(*t, 0, max(len(*t)-keep, 0))
	return len(p), nil
}

// run runs a command in an empty environment, and fails unless it exits with 0.
func run(arguments ...string) (result, error) { return runWatched(func(int) {}, arguments...) }

// runWatched tells started the process's ID.
func runWatched(started func(pid int), arguments ...string) (result, error) {
	var stdout, stderr tail
	command := exec.Command(arguments[0], arguments[1:]...)
	command.Env, command.Stdout, command.Stderr = []string{}, &stdout, &stderr
	start := time.Now()
	err := command.Start()
	if err == nil {
		started(command.Process.Pid)
		err = command.Wait()
	}
	if err != nil {
		return result{}, fmt.Errorf("%s: %w\n%s%s", strings.Join(arguments, " "), err, stdout, stderr)
	}
	state := command.ProcessState
	return result{cost{time.Since(start), state.UserTime() + state.SystemTime()}, string(stdout)}, nil
}

func median(costs []cost) cost {
	var walls, cpus []time.Duration
	for _, c := range costs {
		walls, cpus = append(walls, c.wall), append(cpus, c.cpu)
	}
	slices.Sort(walls)
	slices.Sort(cpus)
	return cost{walls[len(walls)/2], cpus[len(cpus)/2]}
}

func write(folder, name, text string) (path string, err error) {
	path = filepath.Join(folder, name)
	return path, os.WriteFile(path, []byte(text), 0o644)
}

// inTurns runs commands in turn, so that a change of load meets them all, and returns the median cost of each.
func inTurns(rounds int, commands ...[]string) ([]cost, error) {
	costs := make([][]cost, len(commands))
	for range rounds {
		for i, command := range commands {
			r, err := run(command...)
			if err != nil {
				return nil, err
			}
			costs[i] = append(costs[i], r.cost)
		}
	}
	medians := make([]cost, len(commands))
	for i := range costs {
		medians[i] = median(costs[i])
	}
	return medians, nil
}
