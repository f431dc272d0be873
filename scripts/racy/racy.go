// Package racy writes small random Node programs whose order may depend on timing, for testing the search.
package racy

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"evloop/scripts/internal/hazard"
)

const helpers = `const fs = require('fs');
const timers = {};
function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
`

// Program returns a CommonJS program, for any version of Node, that sets about the given number of tasks.
func Program(seed uint64, tasks int) string {
	w := writer{random: rand.New(rand.NewPCG(seed, 1)), left: tasks}
	w.text.WriteString(helpers)
	for w.left > tasks/2 {
		w.statement("")
	}
	return w.text.String()
}

// PoolProgram is like Program, but begins with a number of jobs for the thread pool.
func PoolProgram(seed uint64, jobs, tasks int) string {
	w := writer{random: rand.New(rand.NewPCG(seed, 3)), left: tasks}
	w.text.WriteString(helpers + "const crypto = require('crypto');\n")
	for range jobs {
		job := hazard.Pick(w.random, poolJobs...)
		// The lines of many jobs would have more orders than a test can list.
		if jobs > 3 && w.random.IntN(2) == 0 {
			w.line("", "%s() => {});", job.call)
			continue
		}
		w.left++
		w.task("", w.label(job.name), job.call, ")")
	}
	for w.left > 0 {
		w.statement("")
	}
	return w.text.String()
}

var poolJobs = []struct{ name, call string }{
	{"stat", "fs.stat(__filename, "},
	{"read", "fs.readFile(__filename, "},
	{"write", "fs.writeFile('/dev/null', 'text', "},
	{"hash", "crypto.pbkdf2('a', 'b', 2000, 16, 'sha512', "},
	{"slowHash", "crypto.pbkdf2('a', 'b', 40000, 16, 'sha512', "},
}

type writer struct {
	random *rand.Rand
	text   strings.Builder
	// left is how many more tasks may be set.
	left, labels int
	timers       []string
}

var delays = []int{0, 0, 1, 2, 3, 5, 5, 10, 10, 15, 30}

func (w *writer) line(indent, format string, args ...any) {
	w.text.WriteString(indent + fmt.Sprintf(format, args...) + "\n")
}

func (w *writer) label(kind string) string {
	w.labels++
	return fmt.Sprintf("%s%d", kind, w.labels)
}

func (w *writer) statement(indent string) {
	delay := hazard.Pick(w.random, delays...)
	switch n := w.random.IntN(20); {
	case n < 7:
		name := w.label("timer")
		w.task(indent, name, "timers."+name+" = setTimeout(", fmt.Sprintf(", %d)", delay))
		w.timers = append(w.timers, name)
	case n < 10:
		w.task(indent, w.label("immediate"), "setImmediate(", ")")
	case n < 11:
		w.task(indent, w.label("stat"), "fs.stat(__filename, ", ")")
	case n < 12:
		w.task(indent, w.label("read"), "fs.readFile(__filename, ", ")")
	case n < 13:
		name := w.label("interval")
		w.left--
		w.line(indent, "let %sRuns = 0;", name)
		w.line(indent, "const %[1]s = setInterval(() => { console.log('%[1]s'); if (++%[1]sRuns === 2) clearInterval(%[1]s); }, %d);", name, delay)
	case n < 14:
		w.task(indent, w.label("tick"), "process.nextTick(", ")")
	case n < 15:
		w.task(indent, w.label("then"), "Promise.resolve().then(", ")")
	case n < 17:
		w.line(indent, "console.log('%s');", w.label("log"))
	case n < 18:
		w.line(indent, "spin(%d);", 2+delay)
	case n < 19:
		w.task(indent, w.label("unreferenced"), hazard.Pick(w.random, "setImmediate(", "setTimeout("), fmt.Sprintf(", %d).unref()", delay))
	case len(w.timers) > 0:
		w.line(indent, "clearTimeout(timers.%s);", hazard.Pick(w.random, w.timers...))
	}
}

func (w *writer) task(indent, label, before, after string) {
	w.left--
	w.line(indent, "%s() => {", before)
	w.line(indent, "  console.log('%s');", label)
	for n := w.random.IntN(3); n > 0 && w.left > 0; n-- {
		w.statement(indent + "  ")
	}
	w.line(indent, "}%s;", after)
}
