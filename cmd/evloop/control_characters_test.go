package main

import (
	"runtime"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// hostile clears the screen, sets the title, returns the cursor and reorders the line, in 7 and 8 bits.
const (
	hostile   = "<\x1b[2J\x1b]0;t\a\r\b\x7f\u009b2J\u0085\u202e\u2066\u200f\u2028>"
	hostileJS = `const X = '<\x1b[2J\x1b]0;t\x07\r\b\x7f\x9b2J\x85\u202e\u2066\u200f\u2028>';` +
		"const named = (f) => Object.defineProperty(f, 'name', { value: X });\n"
	// hostileComment stays on one line of source.
	hostileComment = "/* <\x1b[2J\u009b\u202e> */"
)

var hostileSnippets = map[string]string{
	"output, labels and a race": `console.log('a'); setTimeout(named(() => console.log('b' + X)), 9); setImmediate(named(() => console.error('c' + X)));
		const { [X]: f } = { async [X]() { await 0; console.log('d'); await new Promise(() => {}) } }; f();
		process.nextTick(named(() => process.emitWarning(X, X))); setTimeout(named(() => {}), 1e6).unref(); ` + hostileComment,
	"a crash":   `console.log('a'); console.log('d'); setTimeout(() => { ` + hostileComment + ` throw Object.assign(new Error(X), { name: X }) })`,
	"a refusal": `console.log('a'); console.log('d'); require('fs').readFileSync('/dev/' + X)`,
	"a limit":   `console.log('a'); console.log('d'); setInterval(named(() => {})); queueMicrotask(named(function f() { queueMicrotask(f) }))`,
	"a page": `console.log('a'); const p = document.body.appendChild(document.createElement('p')); p.id = p.className = p.textContent = X;
		p.addEventListener(X, named(() => alert(X))); setTimeout(() => p.dispatchEvent(new Event(X))); fetch(X); fetch('https://example.com/' + X);
		requestAnimationFrame(named(() => console.log('d'))); Promise.reject(X)`,
	"a syntax error": hostileComment + " let \u009b",
	"a comment":      "// evloop: --host=<\x1b[2J\u009b\u202e>",
	"a selector":     "// evloop: --click=[a='<\x1b[2J\u009b\u202e>']\nconsole.log('a'); console.log('d')",
}

func disturbs(r rune) bool {
	return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func TestControlCharactersReachNoReport(t *testing.T) {
	file := "a.js"
	if runtime.GOOS != "windows" {
		file = hostile + ".js"
	}
	for name, text := range hostileSnippets {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			writeFiles(t, folder, map[string]string{file: hostileJS + text + "\n// Output:\n// d\n// a\n// <\x1b[2J\u009b\u202e>\n"})
			for _, args := range [][]string{
				{"run"}, {"run", "--queues", "--no-fold"}, {"explore"}, {"compare"}, {"why", "@1", "@2"}, {"why", "@2", "@3"}, {"why", "<", hostile},
				{"guess", "d", "a", hostile}, {"guess"}, {"check", "-v"}, {"check", "--format=github"}, {"check", "--format=junit"},
				{"run", "--format=html"}, {"run", "--format=perfetto"},
				{"run", "--format=json", "--queues"}, {"explore", "--format=json"}, {"compare", "--format=json"},
				{"why", "@1", "@2", "--format=json"}, {"guess", hostile, "--format=json"}, {"check", "--format=json"},
			} {
				output, _ := evloopIn(t, folder, append([]string{args[0], file, "--max-steps=100", "--max-schedules=8"}, args[1:]...)...)
				for line := range strings.Lines(output) {
					if strings.ContainsFunc(line, disturbs) || !utf8.ValidString(line) {
						t.Errorf("%q writes %q", args, line)
					}
				}
				if output == "" || strings.Contains(output, "Internal error") {
					t.Errorf("%q writes %q", args, output)
				}
			}
		})
	}
}
