package main

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

func TestTheStatusLineGivesWayToTheReport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		status := &statusLine{terminal: &terminal}
		stop := status.follow(statusInterval, func() string { return "Checked 1 of 2 snippets" })
		time.Sleep(statusInterval * 3 / 2)
		fmt.Fprint(status.around(&terminal), "result\n")
		stop()
		if got, want := terminal.String(), "\r\x1b[KChecked 1 of 2 snippets (Ctrl-C stops)\r\x1b[Kresult\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestTheStatusLineGivesWayToPartOfALine(t *testing.T) {
	var terminal strings.Builder
	status := &statusLine{terminal: &terminal}
	out, loop := status.around(&terminal), describeProgress(&runner.Progress{Place: engine.Place{Line: 3}, Iterations: 1_234_000_000})

	status.show(loop)
	fmt.Fprint(out, "part of ")
	status.show(loop)
	fmt.Fprint(out, "a line\n")

	const want = "\r\x1b[KComputing at line 3: 1,234 million iterations and calls (Ctrl-C stops)\r\x1b[Kpart of a line\n"
	if terminal.String() != want {
		t.Errorf("got %q, want %q", terminal.String(), want)
	}
}
