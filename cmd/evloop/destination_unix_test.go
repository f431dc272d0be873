//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// inShell runs a script in a folder that has old.txt, and returns what it printed and that file's content afterwards.
func inShell(t *testing.T, script string) (output, content string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "old.txt")
	if err := os.WriteFile(file, []byte("old\n"), 0o640); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
	cmd.Dir = filepath.Dir(file)
	printed, err := cmd.CombinedOutput()
	after, readErr := os.ReadFile(file)
	if err = errors.Join(err, readErr); err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	return string(printed), string(after)
}

func TestAFailedWriteLeavesTheOldOutput(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"plain", "trace", "json", "html", "perfetto"} {
		output, content := inShell(t, `ulimit -f 1; ! evloop run -e 'for (let i = 0; i < 300; i++) console.log(i, "x".repeat(70))' -o old.txt --format=`+format)
		if content != "old\n" || !strings.Contains(output, "file too large") {
			t.Errorf("%s: printed %q, and the file has %.40q", format, output, content)
		}
	}
}

func TestOutputGoesThroughLinksAndPipes(t *testing.T) {
	t.Parallel()
	const run = `evloop run -e 'console.log("new")' --format=plain -o `
	for _, c := range []struct{ script, output, content string }{
		{"ln -s old.txt link; " + run + "link; test -L link && ls -l old.txt | cut -c1-10", "-rw-r-----\n", "new\n"},
		{"ln old.txt link; " + run + "link", "", "new\n"},
		{"mkfifo pipe; cat pipe & " + run + "pipe; wait", "new\n", "old\n"},
		{run + "/dev/stdout", "new\n", "old\n"},
		{run + "/dev/stdout > old.txt", "", "new\n"},
	} {
		if output, content := inShell(t, c.script); output != c.output || content != c.content {
			t.Errorf("%s: printed %q, and the file has %q", c.script, output, content)
		}
	}
}
