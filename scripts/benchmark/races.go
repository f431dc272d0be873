package main

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var realRuns = flag.Int("real-runs", 200, "how often the part races runs each program in Node")

// Each program NAME.js checks its own invariant, and exits with 0 only if that holds. NAME.repaired.js is its twin.
//
//go:embed testdata/races testdata/stub-fetch.js
var raceFiles embed.FS

const (
	twinSuffix = ".repaired.js"
	raceBudget = 10 * time.Second
)

func measureRaces(folder string, t *table) error {
	if err := os.CopyFS(folder, raceFiles); err != nil {
		return err
	}
	twins, err := fs.Glob(raceFiles, "testdata/races/*"+twinSuffix)
	if err != nil {
		return err
	}
	var found, accused, proved, explained int
	t.begin("Program", "Fault found", fmt.Sprintf("Of %d runs of Node", *realRuns), "Twin", "Twin's schedules", "Named lines that the twin changes")
	for _, twin := range twins {
		r := race{stem: filepath.Join(folder, strings.TrimSuffix(twin, twinSuffix)), preload: filepath.Join(folder, "testdata/stub-fetch.js")}
		if err := errors.Join(r.findFault(), r.explain(), r.searchTwin(), r.runInNode()); err != nil {
			return err
		}
		found, accused, proved = found+count(r.fault.hasFault()), accused+count(r.twin.hasFault()), proved+count(r.twin.Verdict == "fixed")
		explained += count(r.explanation.hits() > 0)
		t.row(filepath.Base(r.stem), r.faultInWords(), fmt.Sprint(r.exposed), r.twinInWords(), fmt.Sprint(r.twin.Schedules), r.explanation.String())
	}
	t.begin("Faults found", "Twins with a fault", "Twins proved", "Repairs named")
	t.row(t.atLeast(float64(found), float64(len(twins))), t.atMost(float64(accused), 0), t.atLeast(float64(proved), 15),
		t.atLeast(float64(explained), float64(len(twins))))
	return nil
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

type race struct {
	stem, preload string
	fault, twin   search
	explanation   explanation
	// exposed counts the real runs that meet the fault.
	exposed int
}

// findFault raises the number of schedules until one shows the fault, since a search does not stop at a fault.
func (r *race) findFault() (err error) {
	for schedules := 1; ; schedules *= 4 {
		r.fault, err = explore(r.stem+".js", raceBudget, fmt.Sprint("--max-schedules=", schedules))
		if err != nil || r.fault.hasFault() || r.fault.Complete || r.fault.wall >= raceBudget || schedules > 10_000 {
			return err
		}
	}
}

func (r *race) searchTwin() (err error) {
	r.twin, err = explore(r.stem+twinSuffix, raceBudget)
	return err
}

// runInNode also runs the twin now and then, and fails if that does, because it is then no repair.
func (r *race) runInNode() error {
	for i := range *realRuns {
		var exit *exec.ExitError
		if _, err := run(*node, "--require", r.preload, r.stem+".js"); errors.As(err, &exit) {
			r.exposed++
		} else if err != nil {
			return err
		}
		if i%10 > 0 {
			continue
		}
		if _, err := run(*node, "--require", r.preload, r.stem+twinSuffix); err != nil {
			return err
		}
	}
	return nil
}

func (r *race) faultInWords() string {
	if !r.fault.hasFault() {
		return "no: " + r.fault.Reason
	}
	return fmt.Sprintf("%s, by schedule %d", duration(r.fault.wall), r.fault.Schedules)
}

func (r *race) twinInWords() string {
	switch {
	case r.twin.hasFault():
		return "FAULT"
	case r.twin.Verdict == "fixed":
		return "fixed in " + duration(r.twin.wall)
	}
	return r.twin.Verdict + ": " + r.twin.Reason
}

// hasFault does not count a run that evloop has refused or cut short.
func (s search) hasFault() bool {
	return slices.ContainsFunc(s.Outcomes, func(o outcome) bool { return o.Exit != 0 && (o.Status == "finished" || o.Status == "crashed") })
}
