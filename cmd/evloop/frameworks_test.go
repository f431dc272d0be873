package main

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const frameworksFolder = "testdata/frameworks"

// searchedComponent is the part of explore's JSON that these tests read.
type searchedComponent struct {
	Verdict, Reason string
	Outcomes        []componentOutcome
}

type componentOutcome struct {
	Output []string
	Page   string
}

func exploreComponent(t *testing.T, arguments ...string) (found searchedComponent) {
	t.Helper()
	got, _ := evloopIn(t, frameworksFolder, append([]string{"explore", "--format=json", "--timeout=10m"}, arguments...)...)
	if err := json.Unmarshal([]byte(got), &found); err != nil {
		t.Fatalf("%v\n%s", err, got)
	}
	return found
}

func TestFrameworksPrintWhatBrowsersPrint(t *testing.T) {
	t.Parallel()
	checkPackagedRecordings(t, frameworksFolder)
}

func TestAnOrdinaryComponentIsFixed(t *testing.T) {
	t.Parallel()
	needPackages(t, frameworksFolder)
	for _, name := range []string{"react/dom-after-a-click.jsx", "react/transition.jsx", "react18/legacy-root.jsx", "vue/next-tick.mjs"} {
		if found := exploreComponent(t, name); found.Verdict != "fixed" {
			t.Errorf("%s is %s: %s", name, found.Verdict, found.Reason)
		}
	}
}

// Vue skips a listener that was attached in the same millisecond as the event reached another.
func TestVuesOwnRaceWithTheClockIsListed(t *testing.T) {
	t.Parallel()
	needPackages(t, frameworksFolder)
	found := exploreComponent(t, "vue/bubbling.mjs", "--host=browser-module@chromium")
	for _, want := range readRecording(t, filepath.Join(frameworksFolder, "vue/bubbling"))["browser-module@chromium"].Outcomes {
		if !slices.ContainsFunc(found.Outcomes, func(got componentOutcome) bool { return slices.Equal(got.Output, want.Stdout) }) {
			t.Errorf("%q is not among %q", want.Stdout, found.Outcomes)
		}
	}
}

func TestAStaleResponseIsFoundUntilTheEffectCleansUp(t *testing.T) {
	t.Parallel()
	needPackages(t, frameworksFolder)
	for name, want := range map[string]string{"stale": "race: User 2 is Ada, User 2 is Grace", "cleaned-up": "fixed: User 2 is Grace"} {
		found := exploreComponent(t, "profile/"+name+".jsx", "--host=browser-module@chromium")
		var pages []string
		for _, outcome := range found.Outcomes {
			pages = append(pages, outcome.Page)
		}
		if slices.Sort(pages); found.Verdict+": "+strings.Join(pages, ", ") != want {
			t.Errorf("%s is %s with %q: %s", name, found.Verdict, pages, found.Reason)
		}
	}
}
