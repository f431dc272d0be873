// Package generate writes random JavaScript programs for comparing evloop with a real runtime.
//
// A program is a series of scenes, each of which starts once the loop has run dry. The grammar gives a
// scene its promises and ticks, and the scene says which tasks they may set. So whether a program can
// race is up to its scenes alone.
package generate

import (
	"math/rand/v2"
	"strings"
)

// Target is the runtime that a program is written for.
type Target struct {
	// Node is the major version. A program uses only the syntax and built-ins of that version.
	Node int
	// Module makes the program an ES module, with top-level await.
	Module bool
}

// Extension is the file extension that tells Node the program's format.
func (t Target) Extension() string {
	if t.Module {
		return ".mjs"
	}
	return ".js"
}

// RaceFree returns a program whose stdout and exit code do not depend on how fast it runs.
func RaceFree(seed uint64, target Target) string {
	return newWriter(seed, target, language, raceFreeScenes, harmlessHazards, nodeHazards).program()
}

func newWriter(seed uint64, target Target, grammars ...grammar) *writer {
	w := &writer{random: rand.New(rand.NewPCG(seed, 0)), target: target, grammar: grammar{}, used: map[*rule]bool{}}
	for _, g := range grammars {
		for symbol, rules := range g {
			w.grammar[symbol] = append(w.grammar[symbol], rules...)
		}
	}
	return w
}

const helpers = `const root = global;
function show(key, value) {
  if (value instanceof Promise) return 'a promise';
  return value instanceof Error ? [value.name, value.message, value.errors] : value;
}
function log(label, ...values) { console.log(label, JSON.stringify(values, show)); return label; }
function ruler(label, left) { if (left > 0) Promise.resolve().then(() => ruler(log(label, left), left - 1)); }
function watch(label, promise) { promise.then((value) => log(label, value), (reason) => log(label, 'rejected', reason)); }
function fail(reason) { throw reason; }
class Sub extends Promise {}
class Loud extends Promise { then(...handlers) { log('Loud.then'); return super.then(...handlers); } }
class Plain extends Promise { static get [Symbol.species]() { return Promise; } }
`

// The later scenes come first in the text, since a top-level await may never resume.
const outline = `$onRejection
$onException
process.on('exit', (code) => log('exit', code));
const scenes = [
  $laterScenes
];
process.on('beforeExit', () => scenes.length > 0 && scenes.shift()());
$firstScene
`

func (w *writer) program() string {
	top := scope{can: failsToClose}
	var imports string
	switch {
	case w.target.Module:
		top.can |= awaits
		imports = "import timers from 'node:timers/promises';\n"
	case w.target.Node >= 18:
		imports = "const timers = require('node:timers/promises');\n"
	}
	return withoutBlankLines(imports + helpers + w.expand(outline, &top))
}

func withoutBlankLines(program string) string {
	var text strings.Builder
	for line := range strings.Lines(program) {
		if strings.TrimSpace(line) != "" {
			text.WriteString(line)
		}
	}
	return text.String()
}
