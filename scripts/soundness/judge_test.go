package main

import (
	"slices"
	"testing"
	"time"

	"evloop/engine"
	"evloop/hostnode"
	"evloop/scripts/internal/campaign"
)

func TestStallsAreToldFromFaults(t *testing.T) {
	const (
		text           = "setTimeout(() => console.log('far'), 20); setTimeout(() => console.log('near'), 1);"
		usual, stalled = "near\nfar\n", "far\nnear\n"
	)
	host, err := hostnode.New(hostnode.CommonJS, 24)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		runs, reruns []string
		excluded     int
		fault        string
	}{
		{[]string{usual, usual}, nil, 0, ""},
		{[]string{usual, stalled, usual}, []string{usual}, 1, ""},
		{[]string{usual, stalled, usual}, []string{usual, stalled}, 1, "it happened again on a rerun"},
		{[]string{stalled, stalled, usual}, []string{usual}, 2, "most runs are not listed"},
		{[]string{usual, "near\n", usual}, []string{usual}, 1, "no stall explains it"},
	} {
		j, err := judge(host, options{Options: campaign.Options{Out: "/"}, mostJitter: 64 * time.Millisecond}, &program{"main.js", text, c.runs, c.reruns})
		if err != nil || j.found.Verdict.Certainty != engine.Fixed || len(j.exclusions) != c.excluded || j.fault() != c.fault {
			t.Errorf("%+v: %s excludes %v: %q, %v", c, j.found.Verdict.Certainty, j.exclusions, j.fault(), err)
		}
		if slices.ContainsFunc(j.exclusions, func(e exclusion) bool {
			return e.output == stalled && (e.jitter < 15*time.Millisecond || e.jitter > 20*time.Millisecond)
		}) {
			t.Errorf("a gap of 19 ms is closed by %v", j.exclusions)
		}
	}
}
