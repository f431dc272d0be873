package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"evloop/engine"
	"evloop/scripts/racy"
)

func (j judgement) report(w io.Writer, folder string) {
	file := filepath.Join(folder, j.program.File)
	if !j.found.Complete && j.found.Reason != j.found.Doubt {
		fmt.Fprintf(w, "%s: %s\n", file, j.found.Reason)
	}
	if len(j.exclusions) == 0 {
		return
	}
	finding := "a stall"
	if fault := j.fault(); fault != "" {
		finding = "A FAULT: " + fault
	} else if j.program.Reruns == nil {
		finding = "perhaps a stall: it has not been run again"
	}
	fmt.Fprintf(w, "%s: %s excludes %d of %d runs; %s\n", file, j.found.Verdict.Certainty, len(j.exclusions), len(j.program.Runs), finding)
	for _, e := range j.exclusions {
		if e.jitter == 0 {
			fmt.Fprintf(w, "  %q is not listed with any jitter that was tried\n", racy.Lines(e.output))
		} else {
			fmt.Fprintf(w, "  %q needs --jitter=%v\n", racy.Lines(e.output), e.jitter)
		}
	}
}

// tally counts programs, and then their runs. Each run is listed, a stall, a fault, or left open by an incomplete search.
type tally struct{ programs, listed, stalls, faults, open int }

type totals map[engine.Certainty]tally

func (sum totals) add(j judgement) {
	t := sum[j.found.Verdict.Certainty]
	t.programs++
	t.listed += j.listed
	t.open += len(j.program.Runs) - j.listed - len(j.exclusions)
	if j.fault() == "" {
		t.stalls += len(j.exclusions)
	} else {
		t.faults += len(j.exclusions)
	}
	sum[j.found.Verdict.Certainty] = t
}

func (sum totals) hasFaults() bool {
	for _, t := range sum {
		if t.faults > 0 {
			return true
		}
	}
	return false
}

func (sum totals) String() string {
	const row = "%-8v %9v %12v %16v %16v %18v\n"
	var text strings.Builder
	fmt.Fprintf(&text, row, "verdict", "programs", "runs listed", "excluded: stall", "excluded: fault", "search incomplete")
	for _, verdict := range []engine.Certainty{engine.Fixed, engine.TimingDependent, engine.Race, engine.Unknown} {
		t := sum[verdict]
		fmt.Fprintf(&text, row, verdict, t.programs, t.listed, t.stalls, t.faults, t.open)
	}
	fixed := sum[engine.Fixed]
	fmt.Fprintf(&text, "real runs that a fixed verdict excludes: %d of %d\n", fixed.stalls+fixed.faults, fixed.listed+fixed.stalls+fixed.faults)
	return text.String()
}
