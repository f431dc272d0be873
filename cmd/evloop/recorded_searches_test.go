package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"evloop/engine"
)

// isRace says whether a case, or its folder, is in a folder named races.
func isRace(stem string) bool {
	folder := filepath.Dir(stem)
	return filepath.Base(folder) == "races" || filepath.Base(filepath.Dir(folder)) == "races"
}

func exploreInProcess(t *testing.T, hostName string, entry engine.Source) engine.Exploration {
	explorer, err := engine.NewExplorer(hostNamed(t, hostName), configOf(t, entry), nil)
	if err != nil {
		t.Fatal(err)
	}
	return explorer.Explore(engine.DefaultBounds())
}

// checkRace wants every recorded outcome listed.
func checkRace(t *testing.T, hostName string, entry engine.Source, recorded []recordedOutcome) {
	found := exploreInProcess(t, hostName, entry)
	if !found.Complete {
		t.Errorf("the search is incomplete: %s", found.Reason)
	}
	for _, want := range recorded {
		if !slices.ContainsFunc(found.Outcomes, func(got engine.Outcome) bool { return got.Exit == want.Exit && slices.Equal(got.Stdout, want.Stdout) }) {
			t.Errorf("none of %d outcomes is %q with exit code %d", len(found.Outcomes), want.Stdout, want.Exit)
		}
	}
}

// checkOneOutcome wants a case that is no race to be found fixed.
func checkOneOutcome(t *testing.T, hostName string, entry engine.Source) {
	found := exploreInProcess(t, hostName, entry)
	if len(found.Outcomes) > 1 {
		other := found.Outcomes[1]
		t.Errorf("the case also prints %q, when %s", other.Output, strings.Join(other.Choices, " and "))
	}
	// A doubt is the host's own statement that no search can settle the case.
	if !found.Complete && found.Reason != found.Doubt {
		t.Errorf("the search is incomplete: %s", found.Reason)
	}
}
