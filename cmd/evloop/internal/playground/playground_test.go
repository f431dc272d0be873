package playground

import (
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"evloop/cmd/evloop/internal/runner"
)

// watchdog keeps the limits of each run.
type watchdog struct {
	armed   []runner.Backstops
	isArmed bool
}

func (w *watchdog) Arm(limits runner.Backstops) { w.armed, w.isArmed = append(w.armed, limits), true }
func (w *watchdog) Disarm()                     { w.isArmed = false }

func answer(t *testing.T, text string, request Request) (Reply, *watchdog) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.js", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	request.File = "a.js"
	var w watchdog
	reply := Answer(t.Context(), request, &w)
	if w.isArmed {
		t.Error("the watchdog is still armed")
	}
	return reply, &w
}

func TestProblemsHaveTheirPlace(t *testing.T) {
	for text, want := range map[string]Problem{
		"\nf('😀', 1 oops)":                     {Message: `Expected ")" but found "oops"`, IsSyntax: true, File: "a.js", Line: 2, Column: 11},
		"\n\nrequire('child_process').spawn()": {Message: "line 3: evloop does not model child_process.spawn", File: "a.js", Line: 3},
		"\n// evloop: --timeout=6s": {
			Message: "in the evloop comment: a file cannot raise a limit; give --timeout=6s on the command line", File: "a.js", Line: 2,
		},
	} {
		reply, _ := answer(t, text, Request{Kind: "run"})
		if diff := cmp.Diff(&want, reply.Problem); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestTypedFlagsWin(t *testing.T) {
	reply, w := answer(t, "// evloop: --host=node-esm\nconsole.log(typeof window)", Request{Kind: "run", Host: "node-cjs", Typed: "--host browser --timeout=1m"})
	if diff := cmp.Diff([][]string{{"object"}}, reply.Printed); diff != "" || w.armed[0].Wall != time.Minute {
		t.Errorf("the limits are %v\n%s", w.armed, diff)
	}
}

func TestTheChosenHostIsComparedFirst(t *testing.T) {
	reply, _ := answer(t, "console.log(1)", Request{Kind: "compare", Host: "node-cjs@18", Typed: "--timeout=1m"})
	if runs := reply.Page.Runs; len(runs) != 5 || runs[0].Host != "node-cjs@18" {
		t.Errorf("there are %d runs, and the first is on %s", len(runs), runs[0].Host)
	}
}

func TestATimeoutIsNoVerdict(t *testing.T) {
	reply, _ := answer(t, "for (let s = ''; ; ) s = String([s.length]);", Request{Kind: "run", Typed: "--timeout=50ms"})
	if run := reply.Page.Runs[0]; !reply.TimedOut || run.Ending.Answered || run.Verdict.Word != "Unknown" {
		t.Errorf("timed out: %v, with %+v and %+v", reply.TimedOut, run.Ending, run.Verdict)
	}
}
