package syntax

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func mustFail(t *testing.T, path, text string, goal Goal) *Error {
	t.Helper()
	_, err := Parse(path, text, goal, "")
	var fault *Error
	if !errors.As(err, &fault) {
		t.Fatalf("%q: got %v, want a syntax error", text, err)
	}
	return fault
}

func TestHints(t *testing.T) {
	for _, c := range []struct{ text, caretAt, hint string }{
		{"log(‘a’)", "‘", "smart quote"},
		{"log('名', “a”)", "“", "smart quote"},
		{"log('a’)", "’", "smart quote"},
		{"log('a')；", "；", "write ; instead"},
		{"log（1）", "（", "write ( instead"},
		{"log(1，2)", "，", "write , instead"},
		{"a。b", "。", "write . instead"},
		{"a\u200b = 1", "\u200b", "U+200B"},
		{"function f() { ... }", "...", "placeholder"},
		{"f(...)", ")", "placeholder"},
		{"const o = { ... }", "}", "placeholder"},
		{"...", "...", "placeholder"},
		{"f(…)", "…", "placeholder"},
		{"<div>a</div>", "<", "HTML"},
	} {
		fault := mustFail(t, "/a.js", "first()\n"+c.text+"\nlast()", Function)
		if fault.Line != 2 || fault.Text != c.text || !strings.HasPrefix(fault.Text[fault.Column:], c.caretAt) || !strings.Contains(fault.Hint, c.hint) {
			t.Errorf("%q: got %+v, want a caret at %q and a hint with %q", c.text, *fault, c.caretAt, c.hint)
		}
	}
}

func TestMistakesAreNotGapsInTheGrammar(t *testing.T) {
	for text, unsupported := range map[string]bool{
		"let = = 1": false, "f(": false, "}": false, "})(function () {": false, "break": false, "for (const a) {}": false,
		"@decorated class A {}": true,
	} {
		if fault := mustFail(t, "/a.js", text, Function); fault.Unsupported != unsupported || fault.Line != 1 {
			t.Errorf("%q: got %+v", text, *fault)
		}
	}
}

func TestHTMLCommentsInAModule(t *testing.T) {
	for text, isValid := range map[string]bool{
		"<!-- a": false, "a <!-- b": false, "--> a": false, "a\n--> b": false, "a /*\n*/ --> b": false,
		"while (a --> 0);": true, "a <<!--b": true, "'<!--'; /<!--/; `${a}<!--\n-->` // <!--": true,
	} {
		if _, err := Parse("/a.mjs", text, Module, ""); (err == nil) != isValid {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestModuleSyntaxOutsideAModule(t *testing.T) {
	for text, want := range map[string]bool{
		"import a from 'a'": true, "export const a = 1": true, "import.meta.url": true, "await f()": true,
		"const a = await f()": true, "for await (const a of b);": true, "log(await f())": true,
		"function f() { await g() }": false, "f(() => { await g() })": false,
	} {
		if fault := mustFail(t, "/a.js", text, Function); fault.ModuleSyntax != want {
			t.Errorf("%q: got %+v", text, *fault)
		}
	}
}

func TestLinesSurviveEncodingsAndTypes(t *testing.T) {
	for _, c := range []struct {
		path, text string
		line       int
	}{
		{"/a.js", "\ufeffa\nlast()", 2},
		{"/a.js", "a\r\n\r\nb\rlast()", 4},
		{"/a.js", "#!/usr/bin/env node\nlast()", 2},
		{"/a.js", "a\nlast() // no line break", 2},
		{"/a.ts", "interface A {\n  a: number\n}\n\ntype B = A\nconst b: B = { a: 1 }\n\nlast<B>(b as A)", 8},
		{"/a.ts", "\ufeffenum E { A, B }\r\n\r\nlast(E.A)", 3},
	} {
		tree, err := Parse(c.path, c.text, Function, "")
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		body := tree.Wrapper.Body.List
		if line := tree.File.Line(int(body[len(body)-1].Idx0()) - 1); line != c.line {
			t.Errorf("%q: the last statement is on line %d, want %d", c.text, line, c.line)
		}
	}
}

func TestTypeScriptErrorHasItsOwnLine(t *testing.T) {
	if fault := mustFail(t, "/a.ts", "type A = 1\n\nlet a: = 1", Function); fault.Line != 3 || fault.Text != "let a: = 1" {
		t.Errorf("got %+v", *fault)
	}
}

func TestClauses(t *testing.T) {
	tree, err := Parse("/a.mjs", `
		import 'bare'
		import first, { a, b as c, "x y" as d, } from "named" // import z from 'comment'
		import /* why */ * as all from 'json' with { type: 'json' };
		const text = "export default 1", { e, f: [g] } = import.meta
		export { e, g as h, a }
		export * from 'star'; export * as inner from 'inner'
		export async function run() { await import('later') }
		export default class {}`, Module, "")
	if err != nil {
		t.Fatal(err)
	}
	want := Clauses{
		Requests: []Request{{"bare", ""}, {"named", ""}, {"json", "json"}, {"star", ""}, {"inner", ""}},
		Imports: []Import{
			{Request: 1, Name: "default", As: "first"}, {Request: 1, Name: "a", As: "a"}, {Request: 1, Name: "b", As: "c"},
			{Request: 1, Name: "x y", As: "d"}, {Request: 2, Namespace: true, As: "all"},
		},
		Exports:   []Export{{Local: "e", As: "e"}, {Local: "g", As: "h"}, {Local: "run", As: "run"}, {Local: "default", As: "default"}},
		Reexports: []Import{{Request: 4, Namespace: true, As: "inner"}, {Request: 1, Name: "a", As: "a"}},
		Stars:     []int{3},
	}
	if diff := cmp.Diff(want, tree.Clauses, cmpopts.IgnoreUnexported(Import{}, Export{})); diff != "" {
		t.Error(diff)
	}
}

func TestClausesKeepLines(t *testing.T) {
	tree, err := Parse("/a.mjs", "import {\n  a,\n  b\n} from 'a'\nexport\ndefault\nlast()", Module, "")
	if err != nil {
		t.Fatal(err)
	}
	body := tree.Wrapper.Body.List
	if line := tree.File.Line(int(body[len(body)-1].Idx1()) - 2); line != 7 {
		t.Errorf("the last statement ends on line %d, want 7", line)
	}
}

func TestEarlyErrorsOfModules(t *testing.T) {
	for text, message := range map[string]string{
		"export { a }":                       "Export 'a' is not defined in module",
		"export let a; export { a }":         "Duplicate export of 'a'",
		"import a from 'a'; let a":           "Identifier 'a' has already been declared",
		"if (1) { import 'a'; }":             "only at the top level",
		"function f() { export let a }":      "only at the top level",
		"export default 1; export default 2": "default",
	} {
		if fault := mustFail(t, "/a.mjs", text, Module); !strings.Contains(fault.Message, message) {
			t.Errorf("%q: got %q, want %q", text, fault.Message, message)
		}
	}
}
