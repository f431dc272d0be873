// Benchmark reproduces the figures of docs/performance.md, side by side with real Node.
//
//	go run ./scripts/benchmark [FLAGS] [PART]...
//
// It exits with 1 if a target is missed.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

var (
	evloop = flag.String("evloop", "", "the binary to time (default: built from this checkout)")
	node   = flag.String("node", "/usr/bin/node", "the Node to compare it with")
)

var nodeVersion string

// A part works in a folder of its own.
type part struct {
	name    string
	measure func(folder string, t *table) error
}

var parts = []part{
	{"start", measureStart}, {"schedules", measureSchedules}, {"check", measureCheck},
	{"loops", measureLoops}, {"growth", measureGrowth}, {"formats", measureFormats},
	{"races", measureRaces}, {"independent", measureIndependent}, {"express", measureExpress}, {"react", measureReact},
}

func main() {
	var names []string
	for _, p := range parts {
		names = append(names, p.name)
	}
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: benchmark [FLAGS] [%s]...\n", strings.Join(names, " | "))
		flag.PrintDefaults()
	}
	flag.Parse()
	if slices.ContainsFunc(flag.Args(), func(name string) bool { return !slices.Contains(names, name) }) {
		flag.Usage()
		os.Exit(2)
	}
	var t table
	if err := measureAll(&t); err != nil {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(2)
	}
	if t.missed > 0 {
		fmt.Printf("\nTargets missed: %d\n", t.missed)
		os.Exit(1)
	}
}

func measureAll(t *table) (err error) {
	root, err := os.MkdirTemp("", "benchmark")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(root)) }()
	if *evloop == "" {
		*evloop = filepath.Join(root, "evloop")
		build := exec.Command("go", "build", "-o", *evloop, "evloop/cmd/evloop")
		build.Env = append(os.Environ(), "CGO_ENABLED=0") // As for a release.
		if problems, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("%s%w", problems, err)
		}
	}
	version, err := run(*node, "--version")
	if err != nil {
		return err
	}
	nodeVersion = strings.TrimSpace(version.output)
	fmt.Printf("Node %s, %s/%s, %d cores\n", nodeVersion, runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	for _, p := range parts {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), p.name) {
			continue
		}
		folder := filepath.Join(root, p.name)
		if err := os.Mkdir(folder, 0o755); err != nil {
			return err
		}
		if err := p.measure(folder, t); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	return nil
}
