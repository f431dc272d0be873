package syntax_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"evloop/engine"
	"evloop/engine/internal/syntax"
	"evloop/hostbrowser"
	"evloop/hostnode"
)

// The first attempt on a module is as CommonJS, as in Node, and that counts.
func TestAFileIsParsedOnceFromTheChoiceOfAHostToTheEndOfASearch(t *testing.T) {
	commonJS, commonJSErr := hostnode.New(hostnode.CommonJS, hostnode.DefaultVersion)
	module, moduleErr := hostnode.New(hostnode.ESModule, hostnode.DefaultVersion)
	browser, browserErr := hostbrowser.New(hostbrowser.Classic, "")
	root, rootErr := filepath.EvalSymlinks(t.TempDir())
	if err := errors.Join(commonJSErr, moduleErr, browserErr, rootErr); err != nil {
		t.Fatal(err)
	}
	const race = ";\n(async () => { await 0; setTimeout(console.log, 21, 1); setTimeout(() => setTimeout(console.log, 10, 2), 10) })()"
	for _, c := range []struct {
		host       engine.Host
		name, text string
		// required means that the file is not the entry.
		required bool
		parses   int32
	}{
		{commonJS, "script.js", "", false, 1},
		{commonJS, "typed.ts", "let n: number", false, 1},
		{commonJS, "required.js", "exports.n = 1", true, 1},
		{browser, "classic.js", "var n = window.n", false, 1},
		{module, "imports.js", "import 'fs'", false, 2},
		{module, "awaits.js", "await 0", false, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			folder := filepath.ToSlash(root[len(filepath.VolumeName(root)):])
			entry := engine.Source{Path: folder + "/" + c.name, Text: c.text + race}
			if err := os.WriteFile(filepath.Join(root, c.name), []byte(entry.Text), 0o600); err != nil {
				t.Fatal(err)
			}
			parses := syntax.CountParses(t, entry.Path)
			if c.required {
				entry = engine.Source{Path: entry.Path + ".main.js", Text: "require('./" + c.name + "')"}
			}
			engine.NeedsOf(entry)
			engine.HasModuleSyntax(entry)
			engine.TypeScriptTransform(entry)
			explorer, err := engine.NewExplorer(c.host, engine.Config{Entry: entry, Root: root}, nil)
			if err != nil {
				t.Fatal(err)
			}
			if found := explorer.Explore(engine.DefaultBounds()); len(found.Outcomes) < 2 || parses.Load() != c.parses {
				t.Errorf("%d parses for %d outcomes, want %d for several", parses.Load(), len(found.Outcomes), c.parses)
			}
		})
	}
}
