package main

import (
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/options"
	"evloop/engine"
)

const recordingSuffix = ".observed.json"

var recordings = flag.String("recordings", "", "a copy of testdata in which some cases were recorded anew; only those are run")

var testdataFolder = filepath.Join("..", "..", "testdata")

var sourceExtensions = []string{".html", ".mjs", ".js", ".cjs", ".ts", ".jsx"}

// recording is what real runtimes printed, by the name of the host that models each.
type recording map[string]struct {
	Outcomes []recordedOutcome `json:"outcomes"`
}

type recordedOutcome struct {
	Stdout []string `json:"stdout"`
	Exit   int      `json:"exit"`
}

// TestRecordings holds every host against every recording of it. It is here, where all hosts are known.
func TestRecordings(t *testing.T) {
	t.Parallel()
	folder := testdataFolder
	if *recordings != "" {
		folder = *recordings
	}
	top := realPath(t, folder)
	names := listCases(t, os.DirFS(top))
	if *recordings != "" {
		names = slices.DeleteFunc(names, func(name string) bool {
			_, err := os.Stat(filepath.Join(top, name+recordingSuffix))
			return err != nil
		})
	}
	if len(names) == 0 {
		t.Fatalf("no cases under %s", top)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkCase(t, filepath.Join(top, filepath.FromSlash(name)))
		})
	}
}

func realPath(t *testing.T, name string) string {
	resolved, err := filepath.Abs(name)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

// listCases lists the files that have a recording or need one, without their extensions.
// A case is HOST/TOPIC/NAME.js, or the entry of a folder HOST/TOPIC/NAME whose other files support it.
func listCases(t *testing.T, testdata fs.FS) []string {
	var names []string
	folders := map[string]bool{}
	err := fs.WalkDir(testdata, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		depth, extension := strings.Count(name, "/"), filepath.Ext(name)
		stem, recorded := strings.CutSuffix(name, recordingSuffix)
		switch {
		case entry.IsDir() && depth == 2:
			folders[name] = true
		case recorded:
			names = append(names, stem)
			delete(folders, filepath.ToSlash(filepath.Dir(name)))
		case depth <= 2 && slices.Contains(sourceExtensions, extension):
			names = append(names, strings.TrimSuffix(name, extension))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for folder := range folders {
		names = append(names, folder+"/main")
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func readRecording(t *testing.T, stem string) recording {
	data, err := os.ReadFile(stem + recordingSuffix)
	if err != nil {
		t.Fatalf("the case has no recording; see docs/testing.md: %v", err)
	}
	var recorded recording
	if err := json.Unmarshal(data, &recorded); err != nil || len(recorded) == 0 {
		t.Fatalf("the recording names no host: %v", err)
	}
	return recorded
}

func checkCase(t *testing.T, stem string) {
	entry := readEntry(t, stem)
	for host, observed := range readRecording(t, stem) {
		t.Run(host, func(t *testing.T) {
			if isRace(stem) {
				checkRace(t, host, entry, observed.Outcomes)
				return
			}
			got := runInProcess(t, host, configOf(t, entry))
			matches := func(want recordedOutcome) bool { return cmp.Equal(want, got, cmpopts.EquateEmpty()) }
			if !slices.ContainsFunc(observed.Outcomes, matches) {
				t.Errorf("-recorded +evloop:\n%s", cmp.Diff(observed.Outcomes[0], got, cmpopts.EquateEmpty()))
			}
			checkOneOutcome(t, host, entry)
		})
	}
}

func readEntry(t *testing.T, stem string) engine.Source {
	for _, extension := range sourceExtensions {
		if text, err := os.ReadFile(stem + extension); err == nil {
			return engine.Source{Path: filepath.ToSlash(stem + extension), Text: string(text)}
		}
	}
	t.Fatal("the recording has no source")
	return engine.Source{}
}

func hostNamed(t *testing.T, name string) engine.Host {
	spec, err := hosts.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return hosts.Choice{Spec: spec}.Host()
}

// configOf takes the user's input from the case's comment, as the recorder did.
func configOf(t *testing.T, entry engine.Source) engine.Config {
	settings := options.Defaults()
	request, err := settings.RequestFor(input.Snippet{Source: entry}, hosts.Spec{}, pflag.NewFlagSet("none", pflag.ContinueOnError))
	if err != nil {
		t.Fatal(err)
	}
	return engine.Config{Entry: entry, Root: filepath.Dir(entry.Path), Inputs: request.Config.Inputs, Limits: request.Config.Limits}
}

func runInProcess(t *testing.T, hostName string, config engine.Config) recordedOutcome {
	host := hostNamed(t, hostName)
	var stdout strings.Builder
	config.Detail = engine.WithSteps
	result, err := engine.Run(host, config, func(event engine.Event) {
		if event.Output != nil && event.Output.Stream == engine.Stdout {
			stdout.WriteString(event.Output.Text)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	if result.Status == engine.Refused || result.Status == engine.Limit {
		t.Fatalf("%s: %s", result.Status, result.Cause)
	}
	if result.Cause != "" {
		t.Log(result.Cause)
	}
	outcome := recordedOutcome{Exit: result.Exit}
	for line := range strings.Lines(stdout.String()) {
		outcome.Stdout = append(outcome.Stdout, strings.TrimSuffix(line, "\n"))
	}
	return outcome
}
