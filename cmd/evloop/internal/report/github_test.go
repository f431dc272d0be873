package report

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"evloop/cmd/evloop/internal/check"
	"evloop/engine"
)

func TestAnnotationsAgreeWithTheRunner(t *testing.T) {
	workspace := t.TempDir()
	folder, summary := filepath.Join(workspace, "sub"), filepath.Join(workspace, "summary.md")
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(summary, []byte("earlier\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	var out strings.Builder
	reporter := New("github", Options{Out: &out, Workspace: workspace, JobSummary: summary})
	counter := &check.Counterexample{
		Actual: slices.Repeat([]string{strings.Repeat("😀", 100)}, 50), Outcome: &engine.Outcome{}, Replay: "evloop run a.js",
	}
	for line := 1; line <= mostAnnotations+2; line++ {
		if err := reporter.Add(check.Result{File: "a.js", Line: line, Status: check.Failed, Message: "wrong", Counter: counter}); err != nil {
			t.Fatal(err)
		}
	}
	if err := reporter.End(check.Summary{}); err != nil {
		t.Fatal(err)
	}

	first, _, _ := strings.Cut(out.String(), "\n")
	message, ok := strings.CutPrefix(strings.ReplaceAll(first, "%0A", "\n"), "::error file=sub/a.js,line=1,title=evloop%3A failed::")
	if length := len(utf16.Encode([]rune(message))); !ok || length > longestMessage || !strings.HasSuffix(message, "\nReplay: evloop run a.js") {
		t.Errorf("the first annotation has %d units: %s", length, first)
	}
	written, err := os.ReadFile(summary)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{"earlier\n": true, "sub/a.js:10:": false, "sub/a.js:11:": true, "sub/a.js:12:": true} {
		if strings.Contains(string(written), text) != want {
			t.Errorf("the summary has %q: %v", text, !want)
		}
	}
}
