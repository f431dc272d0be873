package main

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

const (
	waiting  = "Watching for changes"
	spinning = "console.log('spinning'); for (;;) Math.random()"
)

// session is evloop under --watch in a folder of its own.
type session struct {
	*testing.T
	folder string
	cmd    *exec.Cmd
	output *bufio.Reader
}

// newSession takes the names and the texts of files.
func newSession(t *testing.T, files ...string) *session {
	s := &session{T: t, folder: filepath.Join(t.TempDir(), "work")}
	for i := 0; i < len(files); i += 2 {
		s.write(files[i], files[i+1])
	}
	return s
}

func (s *session) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *session) path(name string) string { return filepath.Join(s.folder, name) }

func (s *session) write(name, text string) *session {
	s.Helper()
	s.must(errors.Join(os.MkdirAll(filepath.Dir(s.path(name)), 0o700), os.WriteFile(s.path(name), []byte(text), 0o600)))
	return s
}

func (s *session) rename(from, to string) *session {
	s.Helper()
	s.must(os.Rename(s.path(from), s.path(to)))
	return s
}

func (s *session) remove(name string) *session {
	s.Helper()
	err := os.RemoveAll(s.path(name))
	// Under Wine and older Windows, a folder within stays until the watcher has heard of its removal and let go of it.
	for tries := 0; err != nil && runtime.GOOS == "windows" && tries < 100; tries++ {
		time.Sleep(100 * time.Millisecond)
		err = os.RemoveAll(s.path(name))
	}
	s.must(err)
	return s
}

func (s *session) link(target, name string) *session {
	s.Helper()
	s.must(os.Symlink(target, s.path("new-link")))
	return s.rename("new-link", name)
}

func (s *session) start(args ...string) *session {
	// The deadline only turns a hang into a failure that shows the output.
	ctx, cancel := context.WithTimeout(s.Context(), time.Minute)
	s.cmd = exec.CommandContext(ctx, "evloop", append(args, "--watch")...)
	pipe, err := s.cmd.StdoutPipe()
	s.cmd.Dir, s.cmd.Stderr, s.output = s.folder, s.cmd.Stdout, bufio.NewReader(pipe)
	s.must(errors.Join(err, s.cmd.Start()))
	s.Cleanup(func() {
		cancel()
		_ = s.cmd.Wait()
	})
	return s
}

// await reads up to the line that has some text, and returns all that it has read.
func (s *session) await(text string) (read string) {
	s.Helper()
	for !strings.Contains(read, text) {
		line, err := s.output.ReadString('\n')
		if read += line; err != nil {
			s.Fatalf("%q did not come: %v, after:\n%s", text, err, read)
		}
	}
	return read
}

// answers reads up to the end of an answer that has some text.
func (s *session) answers(text string) {
	s.Helper()
	s.await(text)
	s.await(waiting)
}

// noticesOnly requires that the next thing to start an answer is a certain file.
func (s *session) noticesOnly(name string) *session {
	s.Helper()
	if read := s.await("has changed"); !strings.HasSuffix(read, name+" has changed.\n") {
		s.Fatalf("want only a change of %s, got:\n%s", name, read)
	}
	return s
}

func prints(text string) string { return "console.log('" + text + "')" }

func TestWatchOutlivesWhatHappensToTheEntry(t *testing.T) {
	t.Parallel()
	s := newSession(t, "src/deep/a.js", prints("first"))
	s.start("run", "src/deep/a.js", "--format=plain", "--max-iterations=1e15", "--max-steps=50", "--max-memory=64MiB").answers("first")
	s.write("src/deep/a.js", prints("in place")).answers("in place")
	for _, text := range []string{"renamed once", "renamed twice"} {
		s.write("src/deep/a.js~", prints(text)).rename("src/deep/a.js~", "src/deep/a.js").answers(text)
	}
	s.write("src/deep/a.js", "let let").answers("syntax error")
	s.write("src/deep/a.js", "setInterval(Math.random, 1)").answers("--max-steps")
	s.write("src/deep/a.js", "// evloop: --host=browser\nconsole.log(typeof window)").answers("object")
	s.write("src/deep/a.js", "console.log(typeof window)").answers("undefined")
	s.remove("src/deep/a.js").answers("does not exist")
	s.write("src/deep/a.js", prints("back")).answers("back")
	s.remove("src").answers("does not exist")
	s.write("src/deep/a.js", prints("with its folders")).answers("with its folders")

	s.write("src/deep/b.js", "for (const kept = []; ; ) kept.push(new ArrayBuffer(1e7))").write("src/deep/a.js", "require('./b')").answers("--max-memory")
	s.write("src/deep/b.js", spinning).await("spinning")
	s.write("src/deep/b.js", prints("calm")).answers("calm")
}

func TestWatchCancelsASearch(t *testing.T) {
	t.Parallel()
	s := newSession(t, "a.js", prints("first")+"; let isDue; setTimeout(() => { isDue = true }); setImmediate(() => { while (isDue) Math.random() })")
	s.start("run", "a.js", "--max-iterations=1e15", "--timeout=1h").await("Finished")
	s.write("a.js", prints("second")).answers("second")
}

func TestWatchSeesWhatASnippetReads(t *testing.T) {
	t.Parallel()
	s := newSession(t, "package.json", "{}", "pre.js", "const tag = 'A'", "lib/up.js", "exports.n = 1", "src/data.txt", "x", "src/list/a", "", "src/a.js", `
		const fs = require('fs');
		const attempt = (name) => { try { return require(name) } catch { return 'none' } };
		console.log(tag, require('../lib/up').n, fs.readFileSync('data.txt', 'utf8'), attempt('./later'), attempt('pkg'), fs.readdirSync('list').join());`)
	s.start("explore", "src/a.js", "--prelude=pre.js").answers("A 1 x none none a")
	s.write("src/unread.txt", "").write("src/list/a", "only its name was read").write("pre.js", "const tag = 'B'").noticesOnly("pre.js").answers("B 1")
	s.write("lib/up.js", "exports.n = 2").answers("B 2")
	s.write("src/data.txt", "y").answers("2 y")
	s.write("src/later.js", "module.exports = 'here'").answers("y here")
	s.write("node_modules/pkg/index.js", "module.exports = 'installed'").answers("here installed")
	s.write("src/list/b", "").answers("installed a,b")
	s.write("package.json", `{"type": "module"}`).answers("node-esm")
}

func TestWatchSeesAPagesFiles(t *testing.T) {
	t.Parallel()
	s := newSession(t, "page.html", "<p>one</p>", "reply.txt", "yes", "a.js",
		"// evloop: --stub=/api=reply.txt\nfetch('/api').then((r) => r.text()).then((text) => console.log(document.body.textContent, text))")
	s.start("run", "a.js", "--html=page.html", "--format=plain").answers("one yes")
	s.write("page.html", "<p>two</p>").answers("two yes")
	s.write("reply.txt", "no").answers("two no")
}

func TestWatchFollowsLinksAndMovedFolders(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a folder that is in use cannot be moved or removed there")
	}
	t.Parallel()
	s := newSession(t, "v1/deep/a.js", prints("one"), "v2/deep/a.js", prints("two"), "b.js", prints("other"))
	s.link("v1", "current").link("current/deep/a.js", "a.js").start("run", "a.js", "--format=plain").answers("one")
	s.write("v1/deep/a.js", prints("edited")).answers("edited")
	s.link("v2", "current").answers("two")
	s.rename("v2", "old").rename("v1", "v2").answers("edited")
	s.link("a.js", "a.js").answers("cannot read")
	s.link("b.js", "a.js").answers("other")
	s.remove(".").answers("does not exist")
	s.write("a.js", prints("a new working folder")).answers("a new working folder")
}

func TestWatchIgnoresItsOwnOutput(t *testing.T) {
	t.Parallel()
	const lists = "const fs = require('fs'); for (const name of fs.readdirSync('.')) fs.statSync(name);"
	s := newSession(t, "a.js", lists)
	s.start("run", "a.js", "-o", "out.txt").await(waiting)
	for _, text := range []string{"second", "third"} {
		s.write("a.js", lists+prints(text)).noticesOnly("a.js")
		for written := []byte{}; !strings.Contains(string(written), text); written, _ = os.ReadFile(s.path("out.txt")) {
			if read := s.await(waiting); strings.Contains(read, "out.txt") {
				t.Fatal(read)
			}
		}
	}
}

func TestWatchFindsNewFiles(t *testing.T) {
	t.Parallel()
	s := newSession(t, "docs/a.js", prints("a"))
	s.start("check", "docs").answers("nothing was checked")
	s.write("docs/.a.js.swp", "").write("docs/a.js~", "").write("docs/a.out", "a").noticesOnly("a.out").answers("1 passed.")
	s.write("docs/new/b.md", "```js\nconsole.log(1) // 2\n```").answers("1 passed, 1 failed.")
	s.remove("docs/new").answers("1 passed.")

	const test = "require('node:test')('it', () => require('assert').ok(require('./value')))"
	s = newSession(t, "value.js", "module.exports = true", "a.test.js", test)
	s.start("test").answers("1 passed.")
	s.write("b.test.js", test).answers("2 passed.")
	s.write("value.js", "module.exports = false").answers("2 failed.")
}
