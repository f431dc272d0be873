package engine_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"evloop/engine"
)

var nodeDialects = map[string]engine.Dialect{
	"node-cjs@10": engine.Node10, "node-cjs@18": engine.Node18, "node-cjs@20": engine.Node20,
	"node-cjs@22": engine.Node22, "node-cjs@24": engine.Node24, "node-cjs@26": engine.Node26,
}

var needsNode = regexp.MustCompile(`\b(process\.|require\(|setImmediate|setInterval|clearTimeout)`)

// The recordings that use nothing but the language hold for the engine alone, whatever a real host adds.
func TestRecordedLanguageCases(t *testing.T) {
	for _, folder := range []string{"promises", "async", "language"} {
		recordings, _ := filepath.Glob("../testdata/node/" + folder + "/*.observed.json")
		cases := 0
		for _, recording := range recordings {
			name := strings.TrimSuffix(recording, ".observed.json") + ".js"
			text, err := os.ReadFile(name)
			if errors.Is(err, fs.ErrNotExist) || needsNode.Match(text) { // The first is a module.
				continue
			}
			if err != nil {
				t.Fatal(err)
			}
			cases++
			t.Run(folder+"/"+filepath.Base(name), func(t *testing.T) { checkRecording(t, recording, filepath.Base(name), string(text)) })
		}
		if cases == 0 {
			t.Errorf("testdata/node/%s has no case that needs only the language", folder)
		}
	}
}

func checkRecording(t *testing.T, recording, name, text string) {
	var hosts map[string]struct {
		Outcomes []struct{ Stdout []string }
	}
	data, err := os.ReadFile(recording)
	if err == nil {
		err = json.Unmarshal(data, &hosts)
	}
	if err != nil {
		t.Fatal(err)
	}
	compared := false
	for host, observed := range hosts {
		if dialect, ok := nodeDialects[host]; ok {
			compared = true
			run := toyHost{dialect: dialect}.run(t, name, text)
			if diff := cmp.Diff(observed.Outcomes[0].Stdout, run.stdout); diff != "" {
				t.Errorf("%s: %s %s (-real +evloop)\n%s", host, run.Status, run.Cause, diff)
			}
		}
	}
	checkWatchingChangesNothing(t, name, text)
	if !compared {
		t.Error("the case has no recording from Node")
	}
}

// checkWatchingChangesNothing compares the output, the virtual time and the count of iterations and calls.
func checkWatchingChangesNothing(t *testing.T, name, text string) {
	host, config := toyHost{dialect: engine.Node24}, engine.Config{Entry: engine.Source{Path: "/" + name, Text: text}}
	plain, plainErr := engine.RunOnPaths(host, config, false)
	watched, watchedErr := engine.RunWatched(host, config, false)
	if strings.Contains(plain.Output, "Maximum call stack size") {
		watched.Time, watched.Slow = plain.Time, plain.Slow // An endless yield* is stopped by the depth of Go's own stack.
	}
	if diff := cmp.Diff(plain, watched); diff != "" || (plainErr == nil) != (watchedErr == nil) {
		t.Errorf("with a footprint: %v (-without +with)\n%s", watchedErr, diff)
	}
}
