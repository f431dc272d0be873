package main

import (
	"regexp"
	"testing"
	"testing/fstest"
)

func TestTheRunnerTellsPassesFromFailures(t *testing.T) {
	const done = "print('Test262:AsyncTestComplete')"
	const negative = "negative: {phase: parse, type: SyntaxError}"
	for _, c := range []struct {
		name, frontMatter, code string
		passes                  bool
	}{
		{"include", "includes: [extra.js]", "extra()", true},
		{"throw", "", "throw 1", false},
		{"strict mode too", "", "undeclared = 1", false},
		{"sloppy mode alone", "flags: [noStrict]", "undeclared = 1", true},
		{"async", "flags: [async]", "Promise.resolve().then(() => " + done + ")", true},
		{"async without an end", "flags: [async]", "new Promise(() => {}).then(() => " + done + ")", false},
		{"negative", negative, "let let", true},
		{"negative in a later phase", negative, "throw new SyntaxError()", false},
		{"negative without an error", negative, "", false},
		{"fixture", "flags: [module]", "import x from './x_FIXTURE.js'; if (x !== 1) throw x", true},
		{"rejected module", "flags: [module]", "await 0; throw 1", false},
		{"pending module", "flags: [module]", "await new Promise(() => {})", false},
	} {
		checkout := fstest.MapFS{
			"harness/assert.js": {}, "harness/sta.js": {}, "harness/doneprintHandle.js": {},
			"harness/extra.js":    {Data: []byte("function extra() {}")},
			"test/a/x_FIXTURE.js": {Data: []byte("export default await 1")},
			"test/a/case.js":      {Data: []byte("/*---\n" + c.frontMatter + "\n---*/\n" + c.code)},
		}
		// Listing the test is a surprise exactly when it passes.
		want := tally{total: 1}
		if c.passes {
			want.passed, want.surprises = 1, 1
		}
		if got, err := runFolder(checkout, "a", regexp.MustCompile(""), parseFailures("a/case.js")); err != nil || got != want {
			t.Errorf("%s: got %#v and %v, want %#v", c.name, got, err, want)
		}
	}
}
