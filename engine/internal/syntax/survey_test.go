package syntax

import (
	"io/fs"
	"os"
	"path"
	"reflect"
	"slices"
	"testing"
)

// checkSurveyChangesNothing holds what Parse returns after a survey to what it returns without one.
func checkSurveyChangesNothing(t *testing.T, name, text string) {
	t.Helper()
	for _, parameters := range []string{commonJS, "event"} {
		for _, goal := range []Goal{Script, Function, Module, Eval} {
			clear(surveys.of)
			want, wantErr := Parse(name, text, goal, parameters)
			VariablesOf(name, text)
			got, gotErr := Parse(name, text, goal, parameters)
			if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(gotErr, wantErr) {
				t.Errorf("%s, goal %d: a survey changes the tree, or the error from %v to %v:\n%.200s", name, goal, wantErr, gotErr, text)
			}
			if again, _ := Parse(name, text, goal, parameters); got != nil && again.Program == got.Program {
				t.Errorf("%s, goal %d: two callers share a tree", name, goal)
			}
		}
	}
}

func TestASurveyChangesNoTree(t *testing.T) {
	for _, text := range []string{
		"", "return", "a: for (;;) try {} finally { switch (0) { default: return } }", "function f() { return } () => { return }",
		"class A { static { return } }", "new.target", "'use strict'; var a; { var b }", "#!/bin/sh\nf() = import('a')", "--> a", "a // b",
		"}); (function () {", "await 0", "await (0)", "export default 1", "import 'a'; (", "enum A {}",
	} {
		checkSurveyChangesNothing(t, "/a.js", text)
		checkSurveyChangesNothing(t, "/a.ts", text)
	}
	cases, checked := os.DirFS("../../../testdata/browser"), 0
	err := fs.WalkDir(cases, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".js", ".mjs"}, path.Ext(name)) {
			return err
		}
		text, err := fs.ReadFile(cases, name)
		checkSurveyChangesNothing(t, name, string(text))
		checked++
		return err
	})
	if err != nil || checked == 0 {
		t.Errorf("checked %d cases: %v", checked, err)
	}
}
