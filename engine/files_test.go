package engine

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
)

// filesFixture makes a folder that holds secret.txt and root/, and returns the files of a run under root/.
func filesFixture(t *testing.T) (files Files, outer, root string) {
	t.Helper()
	outer, err := filepath.EvalSymlinks(t.TempDir())
	mustSucceed(t, err)
	outer = filepath.ToSlash(outer)
	root = outer + "/root"
	for path, text := range map[string]string{
		outer + "/secret.txt": "secret", outer + "/root-twin/secret.txt": "secret",
		root + "/data.txt": "data", root + "/sub/deep/inner.txt": "inner", root + "/sub/beside.txt": "beside",
	} {
		mustSucceed(t, os.MkdirAll(filepath.Dir(path), 0o755))
		mustSucceed(t, os.WriteFile(path, []byte(text), 0o644))
	}
	for name, target := range map[string]string{
		"relative": "sub/deep", "absolute": root + "/data.txt", "round-trip": "../root/data.txt", "loop": "loop",
		"out": "../secret.txt", "out-absolute": outer + "/secret.txt", "up": "..", "chain": "out",
	} {
		if err := os.Symlink(target, root+"/"+name); err != nil {
			t.Skip("cannot make links:", err)
		}
	}
	tree := newFiles(Config{
		Root: root, Dir: root, Entry: Source{Path: root + "/[eval].js", Text: "entry"},
		Preludes: []Source{{Path: outer + "/root-twin/prelude.js", Text: "prelude"}},
	}.withDefaults(), nil)
	t.Cleanup(tree.Close)
	return tree, outer, root
}

func mustSucceed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, files Files, path, want string) {
	t.Helper()
	if got, err := files.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("ReadFile(%s) = %q, %v; want %q", path, got, err, want)
	}
}

func writeInto(files Files, path string, flag int, text string) error {
	file, err := files.Open(path, os.O_WRONLY|flag, 0o666)
	if err == nil {
		_, err = file.WriteAt([]byte(text), 0)
	}
	return err
}

func TestFilesReadUnderTheRoot(t *testing.T) {
	files, _, root := filesFixture(t)
	for path, want := range map[string]string{
		"data.txt": "data", "sub/../data.txt": "data", "../root/./data.txt": "data", "absolute": "data",
		"round-trip": "data", "relative/inner.txt": "inner", "relative/../beside.txt": "beside",
		"[eval].js": "entry", "../root-twin/prelude.js": "prelude",
	} {
		wantContent(t, files, root+"/"+path, want)
	}
	if got, err := files.Realpath(root + "/up/root/relative/inner.txt"); got != root+"/sub/deep/inner.txt" {
		t.Errorf("Realpath = %q, %v", got, err)
	}
}

func TestFilesKeepToTheRoot(t *testing.T) {
	files, outer, root := filesFixture(t)
	mustSucceed(t, files.Symlink("../secret.txt", root+"/made-in-memory"))
	for _, path := range []string{
		outer + "/secret.txt", outer + "/root-twin/secret.txt", outer + "/root-twin/missing.txt",
		root + "/../secret.txt", root + "/sub/../../secret.txt", root + "/out", root + "/out-absolute",
		root + "/chain", root + "/up/secret.txt", root + "/made-in-memory",
	} {
		_, read := files.ReadFile(path)
		_, stat := files.Stat(path)
		_, resolve := files.Realpath(path)
		_, list := files.ReadDir(path)
		_, open := files.Open(path, os.O_RDWR, 0)
		for i, err := range []error{read, stat, resolve, list, open} {
			if !errors.Is(err, ErrOutsideRoot) {
				t.Errorf("use %d of %s: got %v", i, path, err)
			}
		}
	}
	_, list := files.ReadDir(outer)
	for name, err := range map[string]error{
		"listing the parent": list,
		"moving a file in":   files.Rename(outer+"/secret.txt", root+"/mine.txt"),
		"moving a folder in": files.Rename(outer+"/root-twin", root+"/mine"),
		"appending":          writeInto(files, outer+"/secret.txt", os.O_CREATE|os.O_APPEND, "x"),
	} {
		if !errors.Is(err, ErrOutsideRoot) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestFilesFailAsLinuxDoes(t *testing.T) {
	files, outer, root := filesFixture(t)
	for path, want := range map[string]error{
		"/path/to/file": syscall.ENOENT, outer + "/placeholder/file": syscall.ENOENT, root + "/missing": syscall.ENOENT,
		root + "/missing/../data.txt": syscall.ENOENT, root + "/data.txt/": syscall.ENOTDIR,
		root + "/data.txt/..": syscall.ENOTDIR, root + "/sub": syscall.EISDIR, root + "/loop": syscall.ELOOP,
	} {
		if _, err := files.ReadFile(path); !errors.Is(err, want) {
			t.Errorf("ReadFile(%s): got %v, want %v", path, err, want)
		}
	}
}

func TestFilesWithoutARootHaveNoDisk(t *testing.T) {
	_, _, root := filesFixture(t)
	files := newFiles(Config{Entry: Source{Path: root + "/quiz.js", Text: "entry"}}.withDefaults(), nil)
	wantContent(t, files, root+"/quiz.js", "entry")
	if _, err := files.Stat(root + "/data.txt"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a file on the disk", err)
	}
}

func snapshotDisk(t *testing.T, folder string) map[string]string {
	t.Helper()
	found := map[string]string{}
	mustSucceed(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && entry.Type().IsRegular() {
			data, err = os.ReadFile(path)
		}
		found[path] = string(data)
		return err
	}))
	return found
}

func TestFilesChangeOnlyInMemory(t *testing.T) {
	files, outer, root := filesFixture(t)
	before := snapshotDisk(t, outer)
	const replace = os.O_CREATE | os.O_TRUNC

	mustSucceed(t, writeInto(files, root+"/data.txt", 0, "D"))
	mustSucceed(t, writeInto(files, root+"/out", replace, "shadow"))
	mustSucceed(t, writeInto(files, "/dev/null", replace, "gone"))
	mustSucceed(t, files.Mkdir(outer+"/made", 0o777))
	mustSucceed(t, files.Rename(root+"/sub", outer+"/made/moved"))
	mustSucceed(t, files.Remove(outer+"/made/moved/beside.txt"))
	mustSucceed(t, writeInto(files, outer+"/made/moved/added.txt", replace, "added"))

	wantContent(t, files, root+"/data.txt", "Data")
	wantContent(t, files, outer+"/secret.txt", "shadow")
	wantContent(t, files, "/dev/null", "")
	wantContent(t, files, outer+"/made/moved/deep/inner.txt", "inner")
	if _, err := files.Stat(root + "/sub"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a folder that was moved", err)
	}
	entries, err := files.ReadDir(outer + "/made/moved")
	mustSucceed(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if want := []string{"added.txt", "deep"}; !slices.Equal(names, want) {
		t.Errorf("listed %v, want %v", names, want)
	}
	if after := snapshotDisk(t, outer); !maps.Equal(before, after) {
		t.Errorf("the disk changed from %v to %v", before, after)
	}
}

func TestFilesHaveATemporaryFolderOutsideAnyRoot(t *testing.T) {
	files := newFiles(Config{Root: "/project", Dir: "/project", Entry: Source{Path: "/project/quiz.js"}}.withDefaults(), nil)
	mustSucceed(t, files.Mkdir("/tmp/made", 0o777))
	mustSucceed(t, writeInto(files, "/tmp/made/a.txt", os.O_CREATE|os.O_EXCL, "a"))
	wantContent(t, files, "/tmp/made/a.txt", "a")
}
