package skim

import (
	"slices"
	"strings"
	"testing"
)

func TestKeywordsAreToldFromText(t *testing.T) {
	code := "import a from 'import'; b.import = { export: /[/]import/ }; if (c) /import'/.test(`import ${import(d)}`)\n" +
		"e = f / g; export class H { import() {} } // import"
	want := []int{0, strings.Index(code, "import(d)"), strings.Index(code, "export class")}
	if got := JavaScript(code).Keywords; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWhatNeedsATransform(t *testing.T) {
	for code, want := range map[string]string{
		"const enum A {}": "an enum", "namespace A.B { f() }": "a namespace with code", "import a = require('a')": "import =",
		"export = 1": "export =", "<T>a": "an assertion in angle brackets", "class A { constructor(readonly a) {} }": "a parameter property",
		"declare enum A {}": "", "namespace A { type B = 1 }": "", "import type a = require('a')": "", "<T>(a) => a": "", "f(readonly as T)": "",
	} {
		if got, _, ok := TypeScript(code); !ok || got.Transform != want {
			t.Errorf("%s: got %q, want %q", code, got.Transform, want)
		}
	}
}

// FuzzTypeScript holds that stripping keeps every offset.
func FuzzTypeScript(f *testing.F) {
	f.Add("import { type A, b } from 'c'; class D<T> extends E<T> implements F { private g?: `é${T}` = (h): T => h as T }")
	f.Fuzz(func(t *testing.T, code string) {
		if stripped, _, ok := TypeScript(code); ok && len(stripped.Code) != len(code) {
			t.Errorf("%q became %q", code, stripped.Code)
		}
	})
}
