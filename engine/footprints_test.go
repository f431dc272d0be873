package engine_test

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"evloop/engine"
)

var (
	//go:embed testdata/footprints/conflicting.txt
	conflictingPairs string
	//go:embed testdata/footprints/independent.txt
	independentPairs string
)

// eventHost runs a script that calls event(callback) some times, and then each callback as an event of a footprint.
type eventHost struct {
	toyHost
	// order lists the callbacks to run, by their places.
	order []int
	trace *eventTrace
}

// eventTrace is what such a run has shown.
type eventTrace struct {
	// conflicts has, for each callback that ran, the earlier ones with which it conflicts, by their places in the order.
	conflicts [][]int
	// hasOrdered says that something has looked at an order that appends had left open.
	hasOrdered bool
}

func (h eventHost) Main(a *engine.Agent, config engine.Config) error {
	var callbacks []goja.Value
	global := a.Runtime().GlobalObject()
	_ = global.Set("event", func(callback goja.Value) { callbacks = append(callbacks, callback) })
	_ = global.Set("unaccounted", func() {})
	_ = global.Set("accounted", func() { a.Footprint.Accounted() })
	_ = global.Set("hostReads", func(value goja.Value) { a.Footprint.Accounted(); a.Touches.Read(value) })
	_ = global.Set("hostWrites", func(value goja.Value) { a.Footprint.Accounted(); a.Touches.Write(value) })
	_ = global.Set("foreign", &struct{ Field int }{})
	if err := h.toyHost.Main(a, config); err != nil {
		return err
	}
	a.Footprint.EndEvent()
	crash := func(thrown goja.Value) { a.Crash(1, thrown, "") }
	for _, place := range h.order {
		if thrown := a.Step(a.Queue("event", "event", a.Here(), 0), func() { a.Call(callbacks[place], nil) }); thrown != nil {
			crash(thrown)
		}
		a.RunMicrotasks(crash)
		var earlier []int
		for _, event := range a.Footprint.EndEvent() {
			if event > 0 {
				earlier = append(earlier, event-1)
			}
		}
		h.trace.conflicts = append(h.trace.conflicts, earlier)
	}
	h.trace.hasOrdered = len(a.Footprint.Ordered) > 0
	return nil
}

// setting is one of the ways in which code is compiled.
type setting struct {
	name      string
	host      toyHost
	isAudited bool
}

var settings = []setting{
	{name: "main.js", host: toyHost{dialect: engine.Node24}},
	{name: "main.js", host: toyHost{dialect: engine.Node24}, isAudited: true},
	{name: "main.js", host: toyHost{dialect: engine.Chromium, asScript: true}},
}

func (s setting) String() string {
	return fmt.Sprintf("%s (script: %t, audited: %t)", s.name, s.host.asScript, s.isAudited)
}

func (s setting) runEvents(t *testing.T, setUp string, callbacks []string, order ...int) (trace eventTrace, output string) {
	t.Helper()
	text := setUp + ";\n"
	for _, callback := range callbacks {
		text += "event(() => " + callback + ");\n"
	}
	run, err := engine.RunWatched(eventHost{s.host, order, &trace}, engine.Config{Entry: engine.Source{Path: "/" + s.name, Text: text}}, s.isAudited)
	if err != nil || run.Status != engine.Finished {
		t.Fatalf("%s: %v %s\n%s", s, err, run.Cause, text)
	}
	return trace, run.Output
}

// footprintCases reads lines of the form "set-up ▸ callback ▸ callback".
func footprintCases(text string) (cases [][]string) {
	for line := range strings.Lines(text) {
		if parts := strings.Split(strings.TrimSpace(line), " ▸ "); len(parts) > 1 {
			cases = append(cases, parts)
		}
	}
	return cases
}

func TestCallbacksThatShareStateConflict(t *testing.T) {
	for _, c := range footprintCases(conflictingPairs) {
		for _, s := range settings {
			for _, order := range [][]int{{0, 1}, {1, 0}} {
				if trace, _ := s.runEvents(t, c[0], c[1:], order...); len(trace.conflicts[1]) == 0 {
					t.Errorf("%s: no conflict in the order %v: %s", s, order, strings.Join(c, " ▸ "))
				}
			}
		}
	}
}

func TestIndependentCallbacksDoNotConflict(t *testing.T) {
	for _, c := range footprintCases(independentPairs) {
		for _, s := range settings {
			for _, order := range [][]int{{0, 1}, {1, 0}} {
				if trace, _ := s.runEvents(t, c[0], c[1:], order...); len(trace.conflicts[1]) > 0 || trace.hasOrdered {
					t.Errorf("%s: a conflict in the order %v: %s", s, order, strings.Join(c, " ▸ "))
				}
			}
		}
	}
}

func TestOnlyTheLastStepOfACounterStandsOut(t *testing.T) {
	const promises = "const settlers = [], promises = [0, 1, 2].map(() => new Promise((...both) => settlers.push(both)));"
	for _, c := range [][2]string{
		{"let k = 3, done", "--k || (done = 1)"},
		{"let k = 3, done", "{ if (--k === 0) done = 1 }"},
		{"let n = 0, total = 3, done", "{ n++; if (n === total) done = 1 }"},
		{"let n = 0, total = 3, done", "{ n += 1; if (total <= n) done = 1 }"},
		{"let k = 3, done", "{ if (k-- <= 1) done = 1 }"},
		{"const job = { pending: 3, end() { if (!--this.pending) this.done = 1 } }", "job.end()"},
		{"const job = new class { #left = 3; get left() { return this.#left } end() { this.#left--; if (this.left === 0) this.done = 1 } }", "job.end()"},
		{"const all = []; let done", "{ all.push(#); if (all.length === 3) done = 1 }"},
		{"const all = []; let done", "{ if (all.push(#) === 3) done = 1 }"},
		{"const left = new Set([0, 1, 2]); let done", "{ left.delete(#); if (left.size === 0) done = 1 }"},
		{"let k = 3, done; const listener = () => --k || (done = 1)", "void listener.apply(null, [])"},
		{promises + "Promise.all(promises).then((all) => all.join())", "settlers[#][0](#)"},
		{promises + "Promise.allSettled(promises).then((all) => all.length)", "settlers[#][# % 2](#)"},
		{promises + "Promise.any(promises).catch((error) => error.errors.join())", "settlers[#][1](#)"},
	} {
		var callbacks []string
		for i := range 3 {
			callbacks = append(callbacks, strings.ReplaceAll(c[1], "#", fmt.Sprint(i)))
		}
		for _, s := range settings {
			trace, _ := s.runEvents(t, c[0], callbacks, 0, 1, 2)
			if len(trace.conflicts[1]) > 0 || !slices.Equal(trace.conflicts[2], []int{0, 1}) || trace.hasOrdered {
				t.Errorf("%s: conflicts are %v: %s", s, trace, c)
			}
		}
	}
}

func TestTheLosersOfARaceConflictOnlyWithTheWinner(t *testing.T) {
	const setUp = "const ends = []; Promise.race([0, 1, 2].map(() => new Promise((end) => ends.push(end))))"
	trace, _ := settings[0].runEvents(t, setUp, []string{"ends[0]()", "ends[1]()", "ends[2]()"}, 0, 1, 2)
	if !slices.Equal(trace.conflicts[1], []int{0}) || !slices.Equal(trace.conflicts[2], []int{0}) {
		t.Errorf("conflicts are %v", trace.conflicts)
	}
}

func TestALookAtAnOpenOrderIsReported(t *testing.T) {
	for _, c := range footprintCases(`
		let n = 0, p ▸ n++ ▸ p = Promise.resolve().then(() => n++).catch(() => {}) ▸ p.then(() => {})
		let n = 0, p ▸ n++ ▸ p = Promise.resolve().then(() => n++) ▸ console.log([p])
		const a = [] ▸ a.push(1) ▸ a.push(2) ▸ a[0]
		const a = [] ▸ a.push(1) ▸ a.push(2) ▸ a.pop()
		const a = [] ▸ a.push(1) ▸ a.push(2) ▸ [...a]
		const a = [] ▸ a.push(1) ▸ a.push(2) ▸ unaccounted()
		const o = {} ▸ o.a = 1 ▸ o.b = 1 ▸ Object.keys(o)
		const o = {}, outer = { o } ▸ o.a = 1 ▸ o.b = 1 ▸ JSON.stringify(outer)
		const m = new Map() ▸ m.set(1) ▸ m.set(2) ▸ m.keys().next()
		const s = new Set() ▸ s.add(1) ▸ s.add(2) ▸ s.forEach(() => {})`) {
		if trace, _ := settings[0].runEvents(t, c[0], c[1:], 0, 1, 2); !trace.hasOrdered {
			t.Errorf("the order stays open: %s", strings.Join(c, " ▸ "))
		}
	}
}

func TestImportedBindingsConflict(t *testing.T) {
	s := setting{name: "main.mjs", host: toyHost{dialect: engine.Node24, modules: map[string]string{
		"state": "export let a = 1, b = 2; export const setA = (value) => { a = value };",
	}}}
	const imports = "import { a, b, setA } from 'state'; import * as state from 'state'"
	for reader, conflicts := range map[string]bool{"[a]": true, "[state.a]": true, "[b, state.b, Math.PI]": false} {
		if trace, _ := s.runEvents(t, imports, []string{"setA(5)", reader}, 0, 1); len(trace.conflicts[1]) > 0 != conflicts {
			t.Errorf("%s: conflicts are %v", reader, trace.conflicts)
		}
	}
}
