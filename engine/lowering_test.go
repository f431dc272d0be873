package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"evloop/engine"
)

func TestStepsHaveLabelsLinesAndCauses(t *testing.T) {
	for name, c := range map[string]struct {
		file, text string
		want       []string
	}{
		"a chain": {"a.js", "Promise.resolve()\n.catch(() => {})\n.then(function save() { throw 1 })\n.finally(() => {})\n.catch(() => {})", []string{
			"pass the value through catch, line 2, by 1", "then callback save(), line 3, by 2", "finally callback, line 4, by 3",
			"finally passes the outcome on, line 4, by 4", "wait for the inner promise, line 4, by 4",
			"pass on the inner promise's error, line 4, by 6", "catch callback, line 5, by 7",
		}},
		"an async function that returns a promise": {"a.js", "async function load() {\n  await 0\n  return Promise.resolve()\n}\nload().then(() => {})", []string{
			"load() resumes after await, line 2, by 1", "wait for the inner promise, line 2, by 2",
			"pass on the inner promise's value, line 2, by 3", "then callback, line 5, by 4",
		}},
		"a timer causes what it resolves": {"a.js", "const wait = async () => {\n  await new Promise((resolve) =>\n    setTimeout(resolve))\n}\nwait()", []string{
			"timer, line 3, by 1", "wait() resumes after await, line 2, by 2",
		}},
		"an async generator": {"a.mjs", "async function* items() {\n  yield 1\n}\nfor await (const item of items());", []string{
			"items() yields, line 2, by 1", "a.mjs resumes in for await, line 4, by 2", "a.mjs resumes in for await, line 4, by 3",
			"a.mjs ends, and its importers run, line 1, by 4", "the entry ends, line 1, by 5",
		}},
		"TypeScript": {"a.ts", "interface A {\n  a: 1\n}\n\nclass B {\n  async run(a?: A) {\n\n    await a\n  }\n}\nnew B().run()", []string{
			"run() resumes after await, line 8, by 1",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, step := range (toyHost{dialect: engine.Node24}).run(t, c.file, c.text).steps[1:] {
				got = append(got, fmt.Sprintf("%s, line %d, by %d", step.Label, step.Place.Line, step.QueuedBy))
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestLoweringIsInvisible(t *testing.T) {
	for text, want := range map[string]string{
		`console.log(Reflect.ownKeys(globalThis).filter((key) => String(key).includes('%')).length)`:                              "0",
		`function F() { (async () => { await 0; console.log(this.a, arguments[0], new.target.name) })(); this.a = 1 } new F(2)`:   "1 2 F",
		`(async function f(a = missing) {})().catch((e) => console.log(e.message))`:                                               "missing is not defined",
		`console.log(f.name); async function f() {} { async function g() {} } console.log(typeof g)`:                              "f|undefined",
		`(async () => { a: for await (const x of [1, 2]) for (;;) { console.log(x); continue a } })()`:                            "1|2",
		`let reads = 0; const o = { get p() { reads++; return {} } }; o.p.a = o.p.b; console.log(reads)`:                          "2",
		`'use strict'; const o = {}; o.f = function () {}; (o.g = class {}).h = 1; console.log(o.f.name === '', o.g.name === '')`: "true true",
		`const o = null; console.log(o?.a.b.c, o?.[0].f(), delete o?.a.b)`:                                                        "undefined undefined true",
		`const o = { async ['a' + 1]() {}, b: async () => {} }; console.log(o.a1.name, o.b.name)`:                                 "a1 b",
		`(async function f() { f = 1; console.log(typeof f) })()`:                                                                 "function",
	} {
		run := toyHost{dialect: engine.Node24}.run(t, "a.js", text)
		if got := strings.Join(run.stdout, "|"); got != want {
			t.Errorf("%s\nprinted %q (%s), want %q", text, got, run.Cause, want)
		}
	}
}

func TestWhatIsNotModelledRefusesThroughATry(t *testing.T) {
	for text, name := range map[string]string{
		`new Intl.NumberFormat()`:                                                      "Intl.NumberFormat",
		`(function f() { f.caller })()`:                                                "caller",
		`Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0)`:            "Atomics.waitAsync",
		`new Date().toLocaleTimeString('zh-CN')`:                                       "toLocaleTimeString in the locale zh-CN",
		`new Date().toLocaleString('en', { timeZone: 'Etc/GMT' })`:                     "timeZone: Etc/GMT",
		`(1).toLocaleString(undefined, { notation: 'compact' })`:                       "notation: compact",
		`(function () { eval('new.target') })()`:                                       "this syntax",
		`({ m() { eval('super.m') } }).m()`:                                            "this syntax",
		`new class { #a; b = eval('this.#a') }`:                                        "this syntax",
		`(async () => eval('arguments'))()`:                                            "this syntax",
		`Error.prepareStackTrace = (_, sites) => sites.map(String); new Error().stack`: "call sites of the runtime's own",
		`/[\p{L}--a]/v`:        "this syntax",
		`new RegExp('a', 'd')`: "flag d",
		`'a'.localeCompare('b', undefined, { numeric: true })`: "localeCompare",
	} {
		run := toyHost{dialect: engine.Node24}.run(t, "a.js", "try { "+text+" } catch {}")
		if run.Status != engine.Refused || !strings.Contains(run.Cause, name) {
			t.Errorf("%s: %s, %q; want a refusal of %q", text, run.Status, run.Cause, name)
		}
	}
}

func TestNode10RejectsLaterSyntax(t *testing.T) {
	for _, text := range []string{"a?.b", "a ?? b", "a ||= b", "class A { a = 1 }", "class A { #a() {} }", "1_000"} {
		_, err := engine.Run(toyHost{dialect: engine.Node10}, engine.Config{Entry: engine.Source{Path: "/a.js", Text: "\n" + text}}, func(engine.Event) {})
		var fault *engine.SyntaxError
		if !errors.As(err, &fault) || fault.Place.Line != 2 || !strings.Contains(fault.Hint, "too old") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestInvalidCodeDoesNotRun(t *testing.T) {
	for _, text := range []string{
		"while (0) function f() {}", "for (;;) a: function f() {}", "{ async function f() {} function f() {} }", "import()",
		"import(...a)", "({ ...a, } = {})", "({ async m(a, a) {} })", `/\q/u`, `/(a)\2/u`, `/{/u`, `/(?ii:a)/`, "a && f() = 1", "f() ||= 1",
	} {
		_, err := engine.Run(toyHost{dialect: engine.Node24}, engine.Config{Entry: engine.Source{Path: "/a.js", Text: "\n" + text}}, func(engine.Event) {})
		if fault, ok := errors.AsType[*engine.SyntaxError](err); !ok || fault.Place.Line != 2 {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestStrictCodeInFirefoxCannotAssignToACall(t *testing.T) {
	for text, isValid := range map[string]bool{
		"if (0) f() = 1": true, "'use strict'; if (0) f() = 1": false, "class A { m() { f()++ } }": false,
	} {
		_, err := engine.Run(toyHost{dialect: engine.Firefox}, engine.Config{Entry: engine.Source{Path: "/a.js", Text: text}}, func(engine.Event) {})
		if _, isRejected := errors.AsType[*engine.SyntaxError](err); isRejected == isValid {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestUnknownWordingIsRefusedOnlyWhenRead(t *testing.T) {
	const revoked = "const { proxy, revoke } = Proxy.revocable({}, {}); revoke(); proxy.a"
	for dialect, faults := range map[engine.Dialect][]string{
		engine.Node24:  {revoked, "Map.prototype.get.call(1)", "eval('a b')", "(({ a }, ...rest) => a)(null)"},
		engine.Firefox: {revoked, "JSON.parse('{')", "const [a] = 1", "new Proxy(1, 2)", "(() => {})().a"},
	} {
		for _, fault := range faults {
			for use, want := range map[string]engine.Status{
				"console.log(e.name, e instanceof Error)": engine.Finished, "e.message = 'own'; console.log(e.message)": engine.Finished,
				"e.message": engine.Refused, "e.stack": engine.Refused, "console.log(e)": engine.Refused, "throw e": engine.Crashed,
			} {
				run := toyHost{dialect: dialect}.run(t, "a.js", "try { "+fault+" } catch (e) { "+use+" }")
				if run.Status != want || want == engine.Crashed && !strings.Contains(run.Cause, "in evloop's words") {
					t.Errorf("%s, then %s: %s, %q", fault, use, run.Status, run.Cause)
				}
			}
		}
	}
}

func TestWhatFirefoxDoesItsOwnWayIsRefused(t *testing.T) {
	for _, text := range []string{"new Error('a').stack", "Reflect.ownKeys(function () {})"} {
		if run := (toyHost{dialect: engine.Firefox}).run(t, "a.js", text); run.Status != engine.Refused {
			t.Errorf("%s: %s", text, run.Status)
		}
	}
}
