package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A file of either kind shows its mark whether it is run or printed.
const (
	insideMark  = "mark-of-the-inside"
	outsideMark = "mark-of-the-outside"
)

// evloopIn runs the command in a folder, and returns both of its streams together.
func evloopIn(t *testing.T, folder string, args ...string) (output string, exit int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "evloop", args...)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "EVLOOP_TEST_SECRET="+outsideMark)
	combined, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(combined), cmd.ProcessState.ExitCode()
}

func writeFiles(t *testing.T, folder string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func link(t *testing.T, target, path string) {
	t.Helper()
	if !canLink(t) {
		t.Skip("links cannot be made here")
	}
	if err := os.Symlink(target, path); err != nil {
		t.Fatal(err)
	}
}

// fencedRoot makes a root with inside.js, beside outside.js, and where it can, with links that lead out.
func fencedRoot(t *testing.T) (outer, root string) {
	t.Helper()
	outer, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	root = filepath.Join(outer, "root")
	outside := "console.log('" + outsideMark + "');"
	writeFiles(t, outer, map[string]string{
		"outside.js": outside, "root-twin/outside.js": outside, "root/inside.js": "console.log('" + insideMark + "');",
	})
	if canLink(t) {
		link(t, "../outside.js", filepath.Join(root, "link.js"))
		link(t, filepath.Join(outer, "outside.js"), filepath.Join(root, "absolute-link.js"))
		link(t, "../root-twin", filepath.Join(root, "twin"))
	}
	return outer, root
}

// routes are the ways in which a snippet names a file, which is PATH.
var routes = map[string]struct{ file, text string }{
	"readFileSync": {"a.js", "console.log(require('fs').readFileSync('PATH', 'utf8'))"},
	"readFile":     {"a.js", "require('fs/promises').readFile('PATH', 'utf8').then(console.log)"},
	"a file URL":   {"a.mjs", "import fs from 'fs'; console.log(fs.readFileSync(new URL('PATH', import.meta.url), 'utf8'))"},
	"a stream":     {"a.js", "require('fs').createReadStream('PATH', 'utf8').on('data', console.log)"},
	"a copy":       {"a.js", "const fs = require('fs'); fs.copyFileSync('PATH', 'b.js'); require('./b.js')"},
	"its own link": {"a.js", "require('fs').symlinkSync('PATH', 'b.js'); require('./b.js')"},
	"require":      {"a.js", "require('PATH')"},
	"import":       {"a.mjs", "import 'PATH'"},
	"import()":     {"a.js", "import('PATH')"},
	"a thread":     {"a.js", "new (require('worker_threads').Worker)('PATH')"},
	"cluster":      {"a.js", "const c = require('cluster'); c.setupPrimary({ exec: 'PATH' }); c.fork().on('online', () => c.disconnect())"},

	"fetch":            {"a.html", "<script>fetch('PATH').then((r) => r.text()).then(console.log)</script>"},
	"XMLHttpRequest":   {"a.html", "<script>const x = new XMLHttpRequest(); x.open('GET', 'PATH'); x.onload = () => console.log(x.responseText); x.send()</script>"},
	"script src":       {"a.html", "<script src='PATH'></script>"},
	"a page's import":  {"a.html", "<script type=module>import 'PATH'</script>"},
	"a page's worker":  {"a.html", "<script>new Worker('PATH')</script>"},
	"importScripts":    {"a.html", `<script>new Worker('worker.js')</script>`},
	"--prelude":        {"a.js", "// evloop: --prelude=PATH"},
	"--html":           {"a.js", "// evloop: --html=PATH\nconsole.log(document.body.textContent)"},
	"--stub":           {"a.js", "// evloop: --stub=/a=PATH\nfetch('http://localhost/a').then((r) => r.text()).then(console.log)"},
	"a fence's --stub": {"a.md", "<!-- evloop: --stub=/a=PATH -->\n```js\nfetch('http://localhost/a').then((r) => r.text()).then(console.log)\n```"},
}

func TestNoRouteLeavesTheRoot(t *testing.T) {
	for name, route := range routes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outer, root := fencedRoot(t)
			try := func(path string) string {
				writeFiles(t, root, map[string]string{
					route.file: strings.ReplaceAll(route.text, "PATH", path), "worker.js": "importScripts('" + path + "')",
				})
				output, _ := evloopIn(t, root, "run", route.file, "--format=plain", "--until=40s")
				return output
			}
			if output := try("./inside.js"); !strings.Contains(output, insideMark) {
				t.Fatalf("the route does not work within the root:\n%s", output)
			}
			absolute := filepath.ToSlash(filepath.Join(outer, "outside.js"))
			for _, path := range []string{
				"../outside.js", "../root-twin/outside.js", absolute, "file://" + absolute, "/../outside.js",
				"./%2e%2e/outside.js", "./..%2foutside.js", "/%2E%2E%2Foutside.js", "./..%5coutside.js", `..\\outside.js`,
				"./link.js", "./absolute-link.js", "./twin/outside.js", "./twin/../outside.js",
			} {
				if output := try(path); strings.Contains(output, outsideMark) || strings.Contains(output, "Internal error") {
					t.Errorf("%s gives:\n%s", path, output)
				}
			}
		})
	}
}

func TestSourceMapsAreNotRead(t *testing.T) {
	outer, root := fencedRoot(t)
	writeFiles(t, outer, map[string]string{
		"a.map": `{"version": 3, "sources": ["` + outsideMark + `"], "names": [], "mappings": "AAAA;AAAA;AAAA;AAAA"}`,
	})
	path := filepath.ToSlash(filepath.Join(outer, "a.map"))
	for _, url := range []string{"../a.map", path, "file://" + path, "../missing.map"} {
		code := "console.log(new Error('ran').stack)\n//# sourceMappingURL=" + url + "\n"
		writeFiles(t, root, map[string]string{
			"a.js": code, "a.mjs": code, "a.ts": code, "a.html": "<script>" + code + "</script>",
			"eval.js": "const code = `" + code + "`; eval(code); (0, eval)(code); Function(code)()",
		})
		for file, runs := range map[string]int{"a.js": 1, "a.mjs": 1, "a.ts": 1, "a.html": 1, "eval.js": 3} {
			if output, _ := evloopIn(t, root, "run", file, "--format=plain"); strings.Count(output, "Error: ran") != runs || strings.Contains(output, outsideMark) {
				t.Errorf("%s with %s gives:\n%s", file, url, output)
			}
		}
	}
}

func TestAnErrorDoesNotTellWhatExistsBehindALink(t *testing.T) {
	_, root := fencedRoot(t)
	link(t, "../missing.js", filepath.Join(root, "dangling.js"))
	for _, path := range []string{"twin/outside.js", "twin/missing.js", "link.js", "dangling.js"} {
		if output, exit := evloopIn(t, root, "run", "-e", "// evloop: --prelude="+path); exit != exitBadInput || !strings.Contains(output, "is outside the folder") {
			t.Errorf("%s gives %d: %s", path, exit, output)
		}
	}
}

func snapshot(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries := map[string]string{}
	if err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, _ error) error {
		info, err := entry.Info()
		if err == nil {
			content, _ := os.ReadFile(path) // A folder has none.
			entries[path] = info.Mode().String() + info.ModTime().String() + string(content)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return entries
}

func TestNothingReachesTheDisk(t *testing.T) {
	outer, root := fencedRoot(t)
	before := snapshot(t, outer)
	changes := []string{
		"writeFileSync(p, 'x')", "appendFileSync(p, 'x')", "createWriteStream(p).end('x')", "promises.writeFile(p, 'x')",
		"truncateSync(p)", "unlinkSync(p)", "renameSync(p, 'moved')", "copyFileSync(__filename, p)", "chmodSync(p, 0)",
		"mkdirSync(p + '.d')", "mkdtempSync(p)", "symlinkSync(p, p + '.link')", "rmSync(p, { recursive: true })",
	}
	for _, change := range changes {
		for _, path := range []string{"inside.js", "../outside.js", "link.js"} {
			output, exit := evloopIn(t, root, "run", "--format=plain", "-e", "const p = '"+path+"'; console.log('ran'); require('fs')."+change)
			if !strings.HasPrefix(output, "ran\n") {
				t.Errorf("%s on %s gives %d: %s", change, path, exit, output)
			}
		}
	}
	if diff := cmp.Diff(before, snapshot(t, outer)); diff != "" {
		t.Errorf("the disk has changed:\n%s", diff)
	}
}

func TestTheEnvironmentStaysHidden(t *testing.T) {
	_, root := fencedRoot(t)
	writeFiles(t, root, map[string]string{"a.js": `
		const threads = require('worker_threads'), cluster = require('cluster');
		console.log('env', JSON.stringify([process.env, process.env.EVLOOP_TEST_SECRET]));
		if (threads.isMainThread && cluster.isPrimary) new threads.Worker(__filename), cluster.fork();
		if (cluster.isWorker) process.disconnect();`})
	if output, _ := evloopIn(t, root, "run", "a.js", "--format=plain"); strings.Count(output, "env [") != 3 || strings.Contains(output, outsideMark) {
		t.Errorf("got:\n%s", output)
	}
}

func TestCheckKeepsToTheFoldersThatItIsGiven(t *testing.T) {
	outer, root := fencedRoot(t)
	writeFiles(t, outer, map[string]string{
		"secret": outsideMark, "quiz.js": "console.log('" + outsideMark + "');\n// Output:\n// wrong\n",
	})
	link(t, "../secret", filepath.Join(root, "inside.out"))
	link(t, "../quiz.js", filepath.Join(root, "quiz.js"))
	before := snapshot(t, outer)
	for _, args := range [][]string{{"check", "-v", "."}, {"check", "-v", ".", "--update"}, {"check", "inside.js", "--update"}} {
		if output, _ := evloopIn(t, root, args...); strings.Contains(output, outsideMark) || !strings.Contains(output, "is a link that leads out of") {
			t.Errorf("%s gives:\n%s", args, output)
		}
	}
	after := snapshot(t, outer)
	for _, name := range []string{"secret", "quiz.js"} {
		if path := filepath.Join(outer, name); after[path] != before[path] {
			t.Errorf("%s has changed", name)
		}
	}
}
