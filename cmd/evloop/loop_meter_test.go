package main

import (
	"fmt"
	"strings"
	"testing"

	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/render"
	"evloop/engine"
)

func TestTheLoopMeterGivesWayToOutput(t *testing.T) {
	var screen strings.Builder
	var meter loopMeter
	options := render.Options{Stdout: &screen, Stderr: &screen}
	meter.attachOn(&screen, &options)
	loop := job.Loop{Place: engine.Place{Line: 3}, Done: 1_234_000_000}

	meter.update(loop)
	fmt.Fprint(options.Stdout, "part of ")
	meter.update(loop)
	fmt.Fprint(options.Stdout, "a line\n")

	const want = "\r\x1b[KComputing at line 3: 1,234 million iterations and calls (Ctrl-C stops)\r\x1b[Kpart of a line\n"
	if screen.String() != want {
		t.Errorf("got %q, want %q", screen.String(), want)
	}
}
