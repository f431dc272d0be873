package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const packagesFolder = "testdata/packages"

func needPackages(t *testing.T) {
	t.Helper()
	if _, err := os.Stat(filepath.Join(packagesFolder, "node_modules")); err != nil {
		if os.Getenv("EVLOOP_NEED_PACKAGES") != "" {
			t.Fatal(err)
		}
		t.Skip("run npm ci in", packagesFolder)
	}
}

func TestServerLibrariesPrintWhatNodePrints(t *testing.T) {
	t.Parallel()
	needPackages(t)
	programs, err := filepath.Glob(filepath.Join(packagesFolder, "*", "*"+recordingSuffix))
	if err != nil || len(programs) == 0 {
		t.Fatalf("no recordings: %v", err)
	}
	for _, name := range programs {
		program := strings.TrimSuffix(name, recordingSuffix) + ".js"
		t.Run(strings.TrimPrefix(filepath.ToSlash(program), packagesFolder+"/"), func(t *testing.T) {
			t.Parallel()
			var recorded recording
			if data, err := os.ReadFile(name); err != nil || json.Unmarshal(data, &recorded) != nil || len(recorded) == 0 {
				t.Fatal("the recording cannot be read")
			}
			for host, observed := range recorded {
				got, _ := evloopIn(t, ".", "run", program, "--format=plain", "--host="+host)
				if !slices.ContainsFunc(observed.Outcomes, func(want recordedOutcome) bool { return got == strings.Join(want.Stdout, "\n")+"\n" }) {
					t.Errorf("got\n%swant\n%s", got, strings.Join(observed.Outcomes[0].Stdout, "\n"))
				}
			}
		})
	}
}

func TestARaceInAHandlerIsFound(t *testing.T) {
	t.Parallel()
	needPackages(t)
	got, _ := evloopIn(t, packagesFolder, "explore", "oversold-seat.js", "--max-schedules=6")
	if !strings.Contains(got, "seats left: 0") || !strings.Contains(got, "seats left: -1") {
		t.Errorf("both outcomes should be listed:\n%s", got)
	}
}
