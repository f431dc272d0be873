package syntax

import (
	"errors"
	"slices"
	"testing"
)

// FuzzModuleClauses holds that a module gives either a fault with a place, or clauses that the linker can trust.
func FuzzModuleClauses(f *testing.F) {
	for _, text := range []string{
		"import a, { b as c, 'd e' as f, default as g } from './h.js' with { type: 'json' };\nimport 'i'\nimport j, * as k from \"l\"",
		"export * from 'a'; export * as b from 'c'; export { d as default, e } from 'f'; export {}",
		"let a, b; export { a, b as 'c' }; export const { d, e: [f = 1], ...g } = {}; export async function* h() {}",
		"export default class extends A {}\nimport.meta.url; await import(/* a */ 'b')",
		"export default async function () {}\r\nexport class A {}\u2028export var b",
		"import { a } from 'b'; export { a }; export default (1, 2); // import c from 'd'",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, goal := range []Goal{Function, Module} {
			tree, err := Parse("/a.js", text, goal, "")
			if err == nil {
				checkClauses(t, tree)
			} else if fault, ok := errors.AsType[*Error](err); !ok || fault.Line < 1 || fault.Column < 0 || fault.Message == "" {
				t.Errorf("the error %#v has no place or message", err)
			}
		}
	})
}

func checkClauses(t *testing.T, tree *Tree) {
	t.Helper()
	requests := slices.Clone(tree.Stars)
	for _, entry := range slices.Concat(tree.Imports, tree.Reexports) {
		requests = append(requests, entry.Request)
	}
	if slices.ContainsFunc(requests, func(request int) bool { return request < 0 || request >= len(tree.Requests) }) {
		t.Errorf("a clause names no request: %+v", tree.Clauses)
	}
	for _, entry := range tree.Imports {
		if entry.As == "" || identifier().FindString(entry.As) != entry.As {
			t.Errorf("an import binds %q, which is no identifier", entry.As)
		}
	}
	var exported []string
	for _, entry := range tree.Reexports {
		exported = append(exported, entry.As)
	}
	for _, export := range tree.Exports {
		if exported = append(exported, export.As); !slices.Contains(tree.TopLevelNames(), export.Local) {
			t.Errorf("%q is exported and not declared", export.Local)
		}
	}
	if slices.Sort(exported); len(slices.Compact(slices.Clone(exported))) != len(exported) {
		t.Errorf("a name is exported twice: %q", exported)
	}
}
