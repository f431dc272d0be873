package lower

import (
	"errors"
	"testing"

	"github.com/dop251/goja"

	"evloop/engine/internal/syntax"
)

// FuzzLower holds that code which goja compiles still compiles once it is lowered, unless Lower says why not.
func FuzzLower(f *testing.F) {
	for _, text := range []string{
		"async function f(a = 1, {b, ...c}, ...d) { try { return await a } catch ({e}) { await e } finally { arguments } }",
		"class A extends B { static async #m() { super.x = await super.y(); super[1]++ } a = async () => this; static { x } get b() {} }",
		"async function* g() { a: b: for await (const [x = 1] of yield* y) { if (x) continue a; else break b } }",
		"for (let i = 0, j; i < 1e9; i++) { s += i ** 2; j **= 2 } while (Date.now() < t); do x--; while (x > 0)",
		"{ function f() {} } switch (a) { case 1: function g() {} default: let h } if (a) function i() {}",
		"a?.b?.[c]?.(...d); new A(...b); delete a.b; delete a?.b; typeof x; a.b ||= c ?? d; tag`a${b}`; a in b; a instanceof B",
		"[a.b, {c: d = 1, [e]: f, ...g}, ...h] = i; ({a, b = 1} = c); for ([a, b.c] of d); for (var k in o); for (a.b in c);",
		"with (a) { f(); eval('x') } o = { async m() {}, async *[k]() {}, get x() {}, __proto__: async function () {} }",
		"const f = async (x) => async y => (await x) + new.target; function* g() { yield; yield* [] } 'use strict'",
		"import a, * as b from 'c'; export default async function () { await import(a); import.meta } export let d = await b",
	} {
		for goal := range uint8(4) {
			f.Add(text, goal, goal == 1)
		}
	}
	f.Fuzz(func(t *testing.T, text string, goal uint8, old bool) {
		parse := func() (*syntax.Tree, error) { return syntax.Parse("/a.js", text, syntax.Goal(goal%4), "") }
		original, err := parse()
		if err != nil {
			return
		}
		_, originalErr := goja.CompileAST(original.Program, false)
		tree, _ := parse()
		if _, err := Lower(tree, Options{ES2018: old}); err != nil {
			if fault, ok := errors.AsType[*syntax.Error](err); !ok || fault.Line < 1 {
				t.Fatalf("the error %#v has no place", err)
			}
			return
		}
		if _, err := goja.CompileAST(tree.Program, false); err != nil && originalErr == nil {
			t.Fatalf("only the lowered code fails to compile: %v", err)
		}
	})
}
