package viewer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"evloop/engine"
)

// stopsOf words each stop as "STEP KIND WHAT < FRAME < FRAME".
func stopsOf(data Page) (rows []string) {
	run := data.Runs[0]
	for _, s := range run.Stops {
		row := strings.TrimSpace(fmt.Sprintf("%d %s %s", s.Step, s.Kind, s.Text))
		for _, index := range s.Items {
			row += " " + run.Items[index].Queue
		}
		for _, f := range run.Stacks[s.Stack].Frames {
			row += fmt.Sprintf(" < %s@%s:%d", f.Name, data.Listings[run.Files[f.At.File]].Name, f.At.Line)
		}
		rows = append(rows, row)
	}
	return rows
}

func TestEachPrintAndSchedulingCallIsAStopWithItsStack(t *testing.T) {
	config := configOf(t, "main.js", `Error.stackTraceLimit = 0;
const { wait } = require('./wait.js');
async function main() {
  await wait();
  console.log('done');
}
main().finally();
clearTimeout(setTimeout(main));`, "wait.js", "exports.wait = function wait() {\n  return new Promise((resolve) => setTimeout(resolve, 5));\n};")
	want := []string{
		"1 begin",
		"1 queue timer < @wait.js:2 < wait@wait.js:2 < main@main.js:4 < @main.js:7",
		"1 queue pending-promise < main@main.js:4 < @main.js:7",
		"1 queue pending-promise < @main.js:7",
		"1 queue timer < @main.js:8",
		"1 cancel timer < @main.js:8",
		"2 begin", "2 queue microtask",
		"3 begin", "3 print done < main@main.js:5", "3 queue microtask",
		"4 begin", "4 end",
	}
	if diff := cmp.Diff(want, stopsOf(dataOf(t, pageOfRun(t, "node-cjs@24", config)))); diff != "" {
		t.Error(diff)
	}
}

func TestEvalWorkersKeepTheirOwnSource(t *testing.T) {
	data := dataOf(t, pageOfRun(t, "node-cjs@24", configOf(t, "main.js",
		"const { Worker } = require('worker_threads');\nfor (const n of [1, 2]) new Worker(`console.log(${n})`, { eval: true });")))
	var texts []string
	for _, s := range data.Runs[0].Steps {
		if s.Agent > 0 && s.Queue == "script" || strings.HasPrefix(s.Label, "print worker") {
			texts = append(texts, data.Listings[data.Runs[0].Files[s.At.File]].Text)
		}
	}
	slices.Sort(texts)
	if diff := cmp.Diff([]string{"console.log(1)", "console.log(1)", "console.log(2)", "console.log(2)"}, texts); diff != "" {
		t.Error(diff)
	}
}

func TestAPageHoldsTheStartOfALongRunAndSaysSo(t *testing.T) {
	for snippet, want := range map[string]string{
		"(async () => { for (let i = 0; i < 20500; i++) await i })()": "This page holds the first 20,000 of 20,501 steps.",
		"console.log('\\n'.repeat(200000))":                           "This page ends within step 1, which does more than a page can hold.",
	} {
		run := dataOf(t, pageOfRun(t, "node-cjs@24", configOf(t, "long.js", snippet))).Runs[0]
		if run.Ending.Cut != want || len(run.Steps) > MostSteps || len(run.Lines) > mostLines {
			t.Errorf("%s: %d steps and %d lines, with the remark %q", snippet, len(run.Steps), len(run.Lines), run.Ending.Cut)
		}
	}
}

func TestASwitchLandsOnTheStepThatDecides(t *testing.T) {
	for snippet, want := range map[string]int{
		race: 3,
		// The callbacks that race print nothing, and a line that both orders share comes after them.
		"let s = ''; setTimeout(() => s += 't'); setImmediate(() => s += 'i');\nsetTimeout(() => { console.log('both'); console.log(s) }, 100)": 2,
	} {
		runs := dataOf(t, pageOfOutcomes(t, configOf(t, "race.js", snippet))).Runs
		if len(runs) != 2 || runs[0].Forks[1].Step != want || runs[1].Forks[0].Step != want {
			t.Errorf("%s: %d runs and the forks %v, want step %d", snippet, len(runs), runs[0].Forks, want)
		}
	}
}

func TestAPageWithAWorkerIsShownInOrderOfTime(t *testing.T) {
	run := dataOf(t, pageOfRun(t, "browser", configOf(t, "main.js", `new Worker('worker.js').postMessage(1);
setTimeout(() => document.body.append('late'), 40);`,
		"worker.js", "onmessage = () => setTimeout(() => console.log('timer'), 200);"))).Runs[0]
	early := slices.IndexFunc(run.Items, func(it item) bool { return it.Label == "message to worker 1" })
	if owner := run.Agents[run.Items[early].Agent]; owner != "worker 1" {
		t.Errorf("the early message waits in the queue of %s", owner)
	}
	paint := slices.IndexFunc(run.Stops, func(s stop) bool { return s.Kind == paints })
	last := run.Steps[len(run.Steps)-1]
	if paint < 0 || last.Stop != paint+1 || run.Stops[paint].Step != len(run.Steps)-1 {
		t.Errorf("the paint is stop %d, and the worker's timer begins at stop %d", paint, last.Stop)
	}
	if printed := run.Stops[run.Lines[0].Parts[0].Stop]; printed.Text != "timer" {
		t.Errorf("the line leads to %v", printed)
	}
}

func TestOnlyWholeFoldersAreHidden(t *testing.T) {
	hider := newFolderHider(engine.Config{Entry: engine.Source{Path: "/home/ann/my app/main.js"}})
	for text, want := range map[string]string{
		"at f (/home/ann/my app/main.js:1:2)": "at f (…/main.js:1:2)",
		"file:///home/ann/my%20app/main.js":   "file://…/main.js",
		"/home/ann /home/ann/other":           "… …/other",
		"\x1b[32m/home/ann/my app":            "\x1b[32m…",
		"/home /home/anna /x/home/ann":        "/home /home/anna /x/home/ann",
	} {
		if got := hider.hide(text); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
	route := newFolderHider(engine.Config{Entry: engine.Source{Path: "/app/main.js", Text: "get('/app')"}})
	if got := route.hide("GET /app"); got != "GET /app" {
		t.Errorf("a route becomes %q", got)
	}
}
