package main

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheMeterGivesWayToTheReport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		m := meterOn(&terminal, 2)
		m.advance()
		time.Sleep(progressInterval * 3 / 2)
		fmt.Fprint(m.around(&terminal), "result\n")
		m.stop()
		if got, want := terminal.String(), "\r\x1b[KChecked 1 of 2 snippets (Ctrl-C stops)\r\x1b[Kresult\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
