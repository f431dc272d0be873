// Package stateful writes small random programs whose tasks share state, for testing the search's reductions. Most
// print only at their end, so the order of their tasks shows only through that state.
package stateful

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"evloop/engine"
	"evloop/scripts/internal/hazard"
)

// Host has what the programs of one host are made of.
type Host struct {
	prelude string
	stores  []store
	sources []source
	// endings call report once the tasks are over.
	endings []string
}

// The longest wait of a task is for a response, and a few of those can follow each other.
const lateReport = "setTimeout(report, 200_000);"

// The hosts. A host's own stores are listed twice, to be picked more often.
var (
	Node = Host{"const fs = require('fs');\n", slices.Concat(languageStores, nodeStores, nodeStores), slices.Concat(commonSources, nodeSources),
		list{lateReport, "process.on('exit', report);", "process.once('beforeExit', report);"}}
	Browser = Host{"", slices.Concat(languageStores, browserStores, browserStores), slices.Concat(commonSources, browserSources), list{lateReport}}
)

// Stubs answer the programs' requests.
var Stubs = []engine.Stub{{
	URL: "https://example.com/stubbed", Name: "stubbed.json", Body: []byte("{}"),
	HasLatency: true, Latency: 5 * time.Millisecond, MaxLatency: 25 * time.Millisecond,
}}

// Program returns a script with two to four tasks. Each line is a statement, or opens or closes an indented block.
func (h Host) Program(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 4))
	w := writer{host: h, random: random, tasks: hazard.Pick(random, 2, 2, 3, 3, 3, 4), harshness: hazard.Pick(random, 0, 0, 10, 25, 60)}
	w.text.WriteString(h.prelude + "const notes = { t1: '', t2: '', t3: '', t4: '' };\n")
	w.text.WriteString("const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));\n")
	for i := range 1 + random.IntN(3) {
		w.declare(fmt.Sprint("s", i+1))
	}
	w.writeReport()
	w.writeEnding()
	for w.written < w.tasks {
		w.writeTask(0)
	}
	return w.text.String()
}

type writer struct {
	host   Host
	random *rand.Rand
	text   strings.Builder
	// harshness is the percentage of statements that may let an order show.
	harshness      int
	tasks, written int
	stores         []namedStore
	// controls are statements that cancel or change a task.
	controls []string
	// last, if set, ends each task. In it, @ is the task's number.
	last string
}

type namedStore struct {
	store
	name string
}

func (w *writer) line(depth int, code string) {
	if code != "" {
		w.text.WriteString(strings.Repeat("  ", depth) + code + "\n")
	}
}

func (w *writer) isHarsh() bool { return w.random.IntN(100) < w.harshness }

func (w *writer) declare(name string) {
	s := namedStore{hazard.Pick(w.random, w.host.stores...), name}
	w.stores = append(w.stores, s)
	w.line(0, s.fill(s.declaration, 0))
}

// fill leaves the ${ of a template alone.
func (s namedStore) fill(code string, task int) string {
	return strings.NewReplacer("${", "${", "$", s.name, "@", fmt.Sprint(task)).Replace(code)
}

func (w *writer) writeReport() {
	w.line(0, "function report() {")
	for _, s := range w.stores {
		shown := s.summary
		if w.random.IntN(4) == 0 {
			shown = hazard.Pick(w.random, s.details...)
		}
		w.line(1, "console.log("+s.fill(shown, 0)+");")
	}
	w.line(1, "console.log(JSON.stringify(notes));")
	w.line(0, "}")
}

func (w *writer) writeEnding() {
	switch w.random.IntN(6) {
	case 0:
		w.line(0, fmt.Sprintf("let left = %d;", w.tasks))
		w.last = hazard.Pick(w.random, "if (--left === 0) report();", "--left || report();", "left -= 1; if (!left) report();")
	case 1:
		w.line(0, fmt.Sprintf("const finish = []; Promise.all(Array.from({ length: 4 }, (_, i) => i < %d && new Promise((resolve) => finish.push(resolve)))).then(report);", w.tasks))
		w.last = "finish[@ - 1]();"
	default:
		w.line(0, hazard.Pick(w.random, w.host.endings...))
	}
}

func (w *writer) pickSource() source {
	var weighted []source
	for _, s := range w.host.sources {
		weighted = append(weighted, slices.Repeat([]source{s}, s.weight)...)
	}
	return hazard.Pick(w.random, weighted...)
}

func (w *writer) writeTask(depth int) {
	w.written++
	task, s := w.written, w.pickSource()
	fill := func(code string) string {
		for strings.Contains(code, "~") {
			code = strings.Replace(code, "~", hazard.Pick(w.random, delays...), 1)
		}
		return strings.ReplaceAll(code, "$", fmt.Sprint("t", task))
	}
	w.line(depth, fill(s.opening))
	for range 1 + w.random.IntN(2) {
		w.line(depth+1, w.statement(task)+";")
	}
	if w.written < w.tasks && w.random.IntN(4) == 0 {
		w.writeTask(depth + 1)
	}
	w.line(depth+1, strings.ReplaceAll(w.last, "@", fmt.Sprint(task)))
	inside, closing, _ := strings.Cut(fill(s.closing), "}")
	w.line(depth+1, strings.TrimSpace(inside))
	w.line(depth, "}"+closing)
	// The variable of an inner task is out of the others' scope.
	if depth == 0 && s.control != nil {
		w.controls = append(w.controls, fill(hazard.Pick(w.random, s.control...)))
	}
}

func (w *writer) statement(task int) string {
	s := hazard.Pick(w.random, w.stores...)
	read := s.fill(hazard.Pick(w.random, append(list{s.summary}, s.details...)...), task)
	switch kind := w.random.IntN(10); {
	case len(w.controls) > 0 && w.random.IntN(5) == 0:
		return hazard.Pick(w.random, w.controls...)
	case !w.isHarsh():
		return s.fill(hazard.Pick(w.random, s.mild...), task)
	case kind < 5:
		return s.fill(hazard.Pick(w.random, s.harsh...), task)
	case kind < 7:
		return fmt.Sprintf("notes.t%d += String(%s)", task, read)
	case kind < 9:
		other := hazard.Pick(w.random, w.stores...)
		return fmt.Sprintf("if (%s) %s", read, other.fill(hazard.Pick(w.random, other.mild...), task))
	}
	return fmt.Sprintf("console.log(%s)", hazard.Pick(w.random, read, "'tick'", fmt.Sprint(task)))
}
