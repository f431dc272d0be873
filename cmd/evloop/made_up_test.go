package main

import (
	"path"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"evloop/engine"
)

func TestMadeUpValuesNeverPassForFacts(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/snippets/made-up.txtar")
	if err != nil || len(archive.Files) == 0 {
		t.Fatalf("no snippets: %v", err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			host := "node-cjs@24"
			if path.Ext(file.Name) == ".html" {
				host = "browser@chromium"
			}
			found := exploreInProcess(t, host, engine.Source{Path: path.Join(t.TempDir(), path.Base(file.Name)), Text: string(file.Data)})
			typical, verdict := found.Outcomes[0], found.Verdict
			isFixed, isMarked := verdict.Certainty == engine.Fixed, len(typical.Approximate) > 0
			holds := map[string]bool{
				"steers":     !isFixed && (strings.Contains(found.Doubt, "evloop makes up") || strings.Contains(found.Doubt, "the clock")),
				"marked":     isFixed && isMarked && len(verdict.Approximate) > 0,
				"unaffected": isFixed && !isMarked,
				"decided":    !isFixed && found.Complete && len(found.Outcomes) > 1,
			}
			if !holds[path.Dir(file.Name)] || typical.Status != engine.Finished {
				t.Errorf("%s with %d outcomes (%s%s): %.200q, of which %v are marked",
					verdict.Certainty, len(found.Outcomes), found.Reason, typical.Cause, typical.Output, typical.Approximate)
			}
		})
	}
}
