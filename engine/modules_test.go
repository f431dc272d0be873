package engine_test

import (
	"strings"
	"testing"

	"evloop/engine"
)

func TestModules(t *testing.T) {
	for name, c := range map[string]struct {
		entry   string
		modules map[string]string
		want    string
		cause   string
	}{
		"bindings are live and constant": {
			entry:   `import { n, up } from 'a'; up(); console.log(n); try { n = 1 } catch (e) { console.log(e.message) }`,
			modules: map[string]string{"a": `export let n = 1; export function up() { console.log(this); n++ }`},
			want:    "undefined|2|Assignment to constant variable.",
		},
		"functions are hoisted across a cycle, and constants are not": {
			entry: `import 'a'; export function f() { return 1 }; export async function g() {}; export const c = 1`,
			modules: map[string]string{"a": `import { f, g, c } from 'main'; console.log(f(), g());
				try { c } catch (e) { console.log(e.message) }`},
			want: "1 Promise { undefined }|Cannot access 'c' before initialization",
		},
		"a sibling runs while another awaits": {
			entry:   `import 'a'; import 'b'; console.log('main')`,
			modules: map[string]string{"a": `console.log('a1'); await 0; console.log('a2')`, "b": `console.log('b')`},
			want:    "a1|b|a2|main",
		},
		"default exports are named": {
			entry: `import a from 'a'; import b from 'b'; import c from 'c'; import d from 'd'; console.log(a.name, b.name, c.name, d.name)`,
			modules: map[string]string{
				"a": `export default function () {}`, "b": `export default class {}`,
				"c": `export default async () => {}`, "d": `export default async function* named() {}`,
			},
			want: "default default default named",
		},
		"stars and patterns": {
			entry: `import * as all from 'a'; console.log(Object.keys(all).join(), all.inner.default)`,
			modules: map[string]string{
				"a": `export * from 'b'; export * as inner from 'b'; export { x as "y z" } from 'b'`,
				"b": `export const { x, k: [w] } = { x: 1, k: [2] }; export default 7`,
			},
			want: "inner,w,x,y z 7",
		},
		"a missing export fails before anything runs": {
			entry: `import { x } from 'a'`, modules: map[string]string{"a": `console.log('a')`},
			cause: "The requested module 'a' does not provide an export named 'x'",
		},
		"a rejection skips the importers": {
			entry: `import 'a'; console.log('main')`, modules: map[string]string{"a": `await 0; throw new Error('no')`},
			cause: "Error: no",
		},
		"for await at the top level": {entry: `for await (const x of [1, 2]) console.log(x, this)`, want: "1 undefined|2 undefined"},
	} {
		t.Run(name, func(t *testing.T) {
			run := toyHost{dialect: engine.Node24, modules: c.modules}.run(t, "main.mjs", c.entry)
			if got := strings.Join(run.stdout, "|"); got != c.want || !strings.Contains(run.Cause, c.cause) || (c.cause == "") != (run.Cause == "") {
				t.Errorf("printed %q with cause %q, want %q with cause %q", got, run.Cause, c.want, c.cause)
			}
		})
	}
}
