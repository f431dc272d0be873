package explain

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"evloop/engine"
	"evloop/hostnode"
)

func node(t *testing.T, format hostnode.Format, major int) engine.Host {
	t.Helper()
	host, err := hostnode.New(format, major)
	if err != nil {
		t.Fatal(err)
	}
	return host
}

func recordSource(host engine.Host, source engine.Source) (*Run, *engine.Explorer, error) {
	run := &Run{}
	explorer, err := engine.NewExplorer(host, engine.Config{Entry: source, Detail: engine.WithQueues}, run.Event)
	run.End(host)
	return run, explorer, err
}

// try runs code in which log is console.log.
func try(t *testing.T, host engine.Host, code string) Trial {
	t.Helper()
	run, explorer, err := recordSource(host, engine.Source{Path: "/quiz.js", Text: "const { log } = console; " + code})
	if err != nil {
		return Trial{Host: host.Name(), Rejection: err.Error()}
	}
	return Trial{Host: host.Name(), Run: run, Found: explorer.Explore(engine.DefaultBounds())}
}

func why(t *testing.T, run *Run, wordA, wordB string) Explanation {
	t.Helper()
	a, errA := run.Find(wordA)
	b, errB := run.Find(wordB)
	if err := errors.Join(errA, errB); err != nil {
		t.Fatal(err)
	}
	return run.Why(a, b)
}

func ruleNames(e Explanation) string {
	var names []string
	for _, reason := range e.Reasons {
		names = append(names, reason.Name)
	}
	return strings.Join(names, " ")
}

func TestWhyAComesBeforeB(t *testing.T) {
	cjs, esm, old := node(t, hostnode.CommonJS, 24), node(t, hostnode.ESModule, 24), node(t, hostnode.CommonJS, 10)
	const ready = "Promise.resolve()"
	for _, c := range []struct {
		host              engine.Host
		code, rules, note string
		reversed          Possibility
	}{
		{cjs, `new Promise(() => log('a')); log('b')`, "same-step", "", Never},
		{cjs, `(async () => { await 0; log('b') })(); log('a')`, "runs-to-its-end", "", Never},
		{cjs, `(async () => { await READY; log('a') })(); READY.then(() => log('b'))`, "microtasks-in-order", "", Never},
		{old, `(async () => { await READY; log('b') })(); READY.then(() => log('a'))`, "fewer-hops", "await wraps", Never},
		{cjs, `READY.then(() => READY).then(() => log('b')); READY.then().then().then(() => log('a'))`, "fewer-hops", "three ticks", Never},
		{cjs, `READY.then(() => READY).then(() => log('a')); READY.then().then().then().then(() => log('b'))`, "same-hops", "three ticks", Never},
		{cjs, `READY.finally(() => {}).then(() => log('b')); READY.then(() => {}).then(() => log('a'))`, "fewer-hops", "finally waits", Never},
		{cjs, `Promise.all([1]).then(() => log('b')); READY.then(() => log('a'))`, "fewer-hops", "Promise.all learns", Never},
		{cjs, "let go; new Promise((r) => go = r).then(() => log('b'))\nREADY.then(() => log('a')); go()", "microtasks-in-order", "higher in the code", Never},
		{cjs, `READY.then(() => log('b')); process.nextTick(log, 'a')`, "ticks-before-microtasks", "", Never},
		{esm, `process.nextTick(log, 'b'); READY.then(() => log('a'))`, "module-runs-in-a-microtask", "", Never},
		{cjs, `READY.then(() => { process.nextTick(log, 'b'); READY.then(() => log('a')) })`, "microtasks-drain-fully", "", Never},
		{cjs, `setTimeout(log, 0, 'b'); READY.then(() => log('a'))`, "drain-before-the-loop", "", Never},
		{cjs, `setTimeout(() => READY.then(() => log('a'))); setTimeout(log, 0, 'b')`, "same-delay-in-order drain-after-each-callback", "", Never},
		{old, `setImmediate(() => READY.then(() => log('b'))); setImmediate(log, 'a')`, "no-drain-inside-a-batch", "", Never},
		{cjs, `require('fs').stat('.', () => { setTimeout(log, 0, 'b'); setImmediate(log, 'a') })`, "check-follows-poll", "", Never},
		{cjs, `setTimeout(() => setTimeout(log, 50, 'b'), 80); setTimeout(log, 100, 'a')`, "timers-by-due-time", "", Never},
		{cjs, `setTimeout(log, 0, 'a'); setImmediate(log, 'b'); log('slow')`, "timer-was-due", "", Yes},
		{cjs, `process.on('exit', () => log('b')); setTimeout(log, 5, 'a')`, "exit-comes-last", "", Never},
		{cjs, `process.on('unhandledRejection', log); Promise.reject('x'); process.on('unhandledRejection', () => log('b')); READY.then(() => log('a'))`, "rejections-after-the-drain", "", Never},
		{cjs, `process.stdout.write('b'); setImmediate(() => console.error('a'))`, "unfinished-line", "", Never},
		{cjs, `setTimeout(log, 200 + process.pid % 2, 'b'); setTimeout(log, 5, 'a')`, "timers-by-due-time", "", Unknown},
	} {
		t.Run(c.rules, func(t *testing.T) {
			trial := try(t, c.host, strings.ReplaceAll(c.code, "READY", ready))
			e := why(t, trial.Run, "b", "a")
			if e.First.Text != "a" || ruleNames(e) != c.rules {
				t.Errorf("%s is first, by %v", e.First.Text, e.Reasons)
			}
			if notes := strings.Join(e.Notes, "\n"); !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
				t.Errorf("the notes are %q, want %q", notes, c.note)
			}
			if got := trial.Run.Reverse(e, trial.Found); got.Possible != c.reversed {
				t.Errorf("reversed: %+v, want %s", got, c.reversed)
			}
		})
	}
}

func TestReverse(t *testing.T) {
	const race = `setTimeout(log, 0, 'x'); setImmediate(log, 'y'); `
	reverse := func(code, a, b string) Reversal {
		trial := try(t, node(t, hostnode.CommonJS, 24), code)
		return trial.Run.Reverse(why(t, trial.Run, a, b), trial.Found)
	}
	if r := reverse(race+`log('slow')`, "x", "y"); r.Possible != Yes || !slices.Equal(r.Witness.Output, []string{"slow", "y", "x"}) {
		t.Errorf("a race: %+v", r)
	}
	const gap = `setTimeout(log, 300, 'b'); setTimeout(log, 200, 'a')`
	if r := reverse(gap, "a", "b"); r.Possible != Never || r.Witness == nil || r.WithinJitter {
		t.Errorf("a gap between delays has a margin: %+v", r)
	}
	if r := reverse(race+gap, "a", "b"); r.Possible != Never || !r.WithinJitter {
		t.Errorf("a gap beside a race holds only within the jitter: %+v", r)
	}
	if r := reverse(`log('x'); setImmediate(log, 'x')`, "@1", "@2"); r.Possible != Unknown {
		t.Errorf("equal lines: %+v", r)
	}
	const clock = `const start = Date.now(), at = (name) => log(name, Date.now() - start); setTimeout(at, 0, 'x'); setImmediate(at, 'y')`
	if r := reverse(clock, "x", "y"); r.Possible != Yes {
		t.Errorf("lines with clock readings: %+v", r)
	}
	const cancelled = `const timer = setTimeout(log, 0, 'x'); setImmediate(() => { clearTimeout(timer); log('y') }); log('slow')`
	if r := reverse(cancelled, "x", "y"); r.Possible != Yes || !r.Alone {
		t.Errorf("a line that is not always printed: %+v", r)
	}
}

func TestFind(t *testing.T) {
	for _, c := range []struct {
		lines, word string
		want        int
	}{
		{"ab a b", "a", 2}, {"start end", "nd", 2}, {"start end", "2", 2}, {"start end", "@1", 1}, {"t2 t1", "2", 2},
		{"2 1", "2", 1}, {"2 1", "@2", 2}, {"5 6", "1", 0}, {"x x", "x", 0}, {"ab ac", "a", 0}, {"a b", "@3", 0}, {"a b", "", 0},
	} {
		var run Run
		run.Event(engine.Event{Output: &engine.Output{Text: strings.ReplaceAll(c.lines, " ", "\n") + "\n"}})
		if line, err := run.Find(c.word); line.Number != c.want || (err != nil) != (c.want == 0) {
			t.Errorf("%q in %q: line %d (%v), want %d", c.word, c.lines, line.Number, err, c.want)
		}
	}
}

func TestWhyNextAndWhyNot(t *testing.T) {
	run := try(t, node(t, hostnode.CommonJS, 24), `setTimeout(log, 0, 'c'); queueMicrotask(() => log('b')); process.nextTick(log, 'a')`).Run
	var names []string
	for _, step := range run.Steps {
		names = append(names, run.WhyNext(step.ID).Name)
	}
	if diff := cmp.Diff([]string{"first-step", "ticks-before-microtasks", "drain-before-the-loop", "nothing-else-waits"}, names); diff != "" {
		t.Error(diff)
	}
	if e, ok := run.WhyNot(0, "b"); !ok || ruleNames(e) != "ticks-before-microtasks" {
		t.Errorf("why b is not first: %v", e.Reasons)
	}
	if _, ok := run.WhyNot(1, "a"); ok {
		t.Error("a line that was printed already has an explanation")
	}
}

func TestEveryOrderOfTheLoopHasARule(t *testing.T) {
	for _, topic := range []string{"promises", "async", "ticks", "timers", "phases", "legacy"} {
		files, _ := filepath.Glob("../../../../testdata/node/" + topic + "/*.js") // The pattern is valid.
		if len(files) == 0 {
			t.Fatalf("no cases on %s", topic)
		}
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, major := range []int{10, 24} {
				run, _, err := recordSource(node(t, hostnode.CommonJS, major), engine.Source{Path: "/quiz.js", Text: string(text)})
				if err != nil {
					continue // Node 10 lacks the syntax.
				}
				var rules []engine.Rule
				for _, step := range run.Steps {
					rules = append(rules, run.WhyNext(step.ID))
				}
				for i := 1; i < min(len(run.Lines), 50); i++ {
					rules = append(rules, run.Why(run.Lines[i-1], run.Lines[i]).Reasons...)
				}
				for _, rule := range rules {
					if rule.Name == Unexplained || strings.Contains(rule.Text, "%!") {
						t.Errorf("%s on Node %d: %s", file, major, rule.Text)
					}
				}
			}
		}
	}
}
