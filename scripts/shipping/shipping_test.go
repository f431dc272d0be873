//go:build unix

// Package shipping tests the ways in which evloop reaches people who have no Go: the npm packages and the GitHub Action.
package shipping

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// checkout skips a test unless it is asked for, since it needs more than Go and may have to compile evloop anew.
func checkout(t *testing.T) string {
	t.Helper()
	if os.Getenv("EVLOOP_TEST_SHIPPING") == "" {
		t.Skip("set EVLOOP_TEST_SHIPPING=1; this needs bash, curl, Node and npm")
	}
	folder, err := filepath.Abs("../..")
	must(t, err)
	return folder
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	must(t, os.WriteFile(name, []byte(text), 0o755))
}

// pathOf returns a folder that holds these programs and no others.
func pathOf(t *testing.T, programs ...string) string {
	t.Helper()
	folder := t.TempDir()
	for _, program := range programs {
		found, err := exec.LookPath(program)
		must(t, err)
		must(t, os.Symlink(found, filepath.Join(folder, program)))
	}
	return folder
}

// result is how a command ended. Its output has both streams.
type result struct {
	code   int
	output string
}

func finish(t *testing.T, cmd *exec.Cmd) result {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if _, isExit := errors.AsType[*exec.ExitError](err); !isExit {
		must(t, err)
	}
	return result{cmd.ProcessState.ExitCode(), string(output)}
}

func (r result) expect(t *testing.T, code int, parts ...string) {
	t.Helper()
	if r.code != code {
		t.Fatalf("got exit code %d, want %d:\n%s", r.code, code, r.output)
	}
	for _, part := range parts {
		if !strings.Contains(r.output, part) {
			t.Fatalf("%q is not in:\n%s", part, r.output)
		}
	}
}
