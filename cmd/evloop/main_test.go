package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected files in the transcripts")

func TestMain(m *testing.M) {
	testscript.Main(roomyTests{m}, map[string]func(){"evloop": main})
}

// roomyTests saves the third of the time that thousands of short runs would spend collecting a small heap.
type roomyTests struct{ *testing.M }

func (tests roomyTests) Run() int {
	debug.SetGCPercent(1000)
	debug.SetMemoryLimit(2 << 30)
	return tests.M.Run()
}

func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("MSYSTEM", "MINGW64") // The transcripts are those of a POSIX shell, which on Windows is Git's.
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "links" {
				return false, fmt.Errorf("there is no condition %q", name)
			}
			return canLink(t), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"capture": capture,
			"exits":   exits,
			"save":    save,
		},
	})
}

// canLink tries it: Windows wants a privilege for symbolic links, and Wine reports success and makes none.
func canLink(t *testing.T) bool {
	if runtime.GOOS != "windows" {
		return true
	}
	link := filepath.Join(t.TempDir(), "link")
	err := os.Symlink("target", link)
	_, readErr := os.Readlink(link)
	return err == nil && readErr == nil
}

// capture is "capture NAME PATTERN": it sets a variable to the pattern's group in its last match in stdout.
func capture(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: capture NAME PATTERN")
	}
	matches := regexp.MustCompile(args[1]).FindAllStringSubmatch(ts.ReadFile("stdout"), -1)
	if len(matches) == 0 {
		ts.Fatalf("no match for %#q in stdout", args[1])
	}
	ts.Setenv(args[0], matches[len(matches)-1][1])
}

// exits is "exits CODE PROGRAM ARGUMENT...": it runs a program that must fail with that code.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGUMENT...")
	}
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit code %s", err, args[0])
	}
}

// save is "save FILE TEXT": it writes a file that a transcript cannot hold. TEXT has Go's escapes.
func save(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: save FILE TEXT")
	}
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
}
