package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const packagesFolder = "testdata/packages"

func needPackages(t *testing.T, folder string) {
	t.Helper()
	if _, err := os.Stat(filepath.Join(folder, "node_modules")); err != nil {
		if os.Getenv("EVLOOP_NEED_PACKAGES") != "" {
			t.Fatal(err)
		}
		t.Skip("run npm ci in", folder)
	}
}

// checkPackagedRecordings holds the typical run of each program in a folder, or in one below it, to its recording.
func checkPackagedRecordings(t *testing.T, folder string) {
	needPackages(t, folder)
	top, _ := filepath.Glob(filepath.Join(folder, "*"+recordingSuffix))
	below, _ := filepath.Glob(filepath.Join(folder, "*", "*"+recordingSuffix))
	if len(below) == 0 {
		t.Fatal("no recordings in", folder)
	}
	for _, name := range slices.Concat(top, below) {
		stem := strings.TrimSuffix(name, recordingSuffix)
		t.Run(strings.TrimPrefix(filepath.ToSlash(stem), folder+"/"), func(t *testing.T) {
			t.Parallel()
			for host, observed := range readRecording(t, stem) {
				got, _ := evloopIn(t, ".", "run", readEntry(t, stem).Path, "--format=plain", "--host="+host)
				if !slices.ContainsFunc(observed.Outcomes, func(want recordedOutcome) bool { return got == strings.Join(want.Stdout, "\n")+"\n" }) {
					t.Errorf("on %s, got\n%swant\n%s", host, got, strings.Join(observed.Outcomes[0].Stdout, "\n"))
				}
			}
		})
	}
}

func TestServerLibrariesPrintWhatNodePrints(t *testing.T) {
	t.Parallel()
	checkPackagedRecordings(t, packagesFolder)
}

func TestARaceInAHandlerIsFound(t *testing.T) {
	t.Parallel()
	needPackages(t, packagesFolder)
	got, _ := evloopIn(t, packagesFolder, "explore", "oversold-seat.js", "--max-schedules=6", "--timeout=10m")
	if !strings.Contains(got, "seats left: 0") || !strings.Contains(got, "seats left: -1") {
		t.Errorf("both outcomes should be listed:\n%s", got)
	}
}
