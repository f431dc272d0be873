// Package overlay is a file system that reads one folder and keeps every change in memory.
// It behaves as Linux does, and its errors are syscall.Errno values unless stated otherwise.
package overlay

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"evloop/engine/internal/footprint"
)

// ErrOutsideRoot says that the answer depends on a part of the disk that may not be read.
var ErrOutsideRoot = errors.New("outside the folder that the snippet may read")

// Capacity bounds the bytes of file content in memory.
type Capacity struct {
	Bytes int64
	// Full is called in place of going beyond them, and must not return.
	Full func()
}

// Tree is one thread's view of the file system. Paths are absolute, with forward slashes.
type Tree struct {
	*store
	footprint *footprint.Recorder
	// draft is the one that calls are now part of, or nil.
	draft *Draft
	tell  func(Overlap)
}

// store is what all views share.
type store struct {
	// Consults, if set, is told of each path on the disk that is about to be looked at, or listed.
	Consults func(path string, isListing bool)

	top      *node
	rootPath string
	files    fs.FS
	// isOnDisk says that files comes from root.
	isOnDisk bool
	root     *os.Root
	now      time.Time
	capacity Capacity
	used     int64
	// held counts the uses by open drafts, and directUses those of a loose run that are no part of one.
	held, directUses int
}

// New returns a tree that has /tmp, /dev/null and, unless it is empty, the folder root, which holds files or else is on the disk.
// Whatever is made in memory has the date now.
func New(root string, files fs.FS, now time.Time, capacity Capacity) *Tree {
	t := &Tree{store: &store{rootPath: root, files: files, isOnDisk: files == nil, now: now, capacity: capacity}}
	t.top = t.newNode(fs.ModeDir | 0o755)
	if root != "" {
		folder := t.top
		for _, name := range split(WithoutVolume(filepath.Clean(root))) {
			child := t.newNode(fs.ModeDir | 0o755)
			folder.others = aboveRoot
			folder.put(name, child)
			folder = child
		}
		folder.source = "."
	}
	t.plantFolder([]string{"tmp"}, scratch)
	t.plantFolder([]string{"dev"}, sealed).put("null", t.newNode(fs.ModeDevice|fs.ModeCharDevice|0o666))
	return t
}

// View returns another view of the same files, whose calls leave their footprints with a recorder.
func (t *Tree) View(recorder *footprint.Recorder) *Tree {
	return &Tree{store: t.store, footprint: recorder}
}

func (t *Tree) newNode(mode fs.FileMode) *node { return &node{mode: mode, modified: t.now} }

// PlantFolder makes sure that a folder exists, wherever it is.
func (t *Tree) PlantFolder(path string) { t.plantFolder(split(path), scratch) }

// PlantFile puts a file in memory, wherever it is.
func (t *Tree) PlantFile(path, text string) {
	if names := split(path); len(names) > 0 {
		file := t.newNode(0o644)
		file.data = []byte(text)
		t.plantFolder(names[:len(names)-1], scratch).put(names[len(names)-1], file)
	}
}

// plantFolder gives the surroundings outside to the folders that it has to make outside the root.
func (t *Tree) plantFolder(names []string, outside surroundings) *node {
	folder := t.top
	for i, name := range names {
		at, err := t.walk(join(names[:i+1]), followLink)
		if err != nil || !at.node.mode.IsDir() {
			at.node = t.newNode(fs.ModeDir | 0o755)
			if errors.Is(err, ErrOutsideRoot) {
				at.node.others = outside
			}
			folder.put(name, at.node)
		}
		folder = at.node
	}
	return folder
}

func (t *Tree) reserve(bytes int64) {
	if bytes > t.capacity.Bytes-t.used {
		t.capacity.Full()
	}
	t.used += bytes
}

// release gives back the room of a file that is emptied, or loses its name.
func (t *Tree) release(n *node) {
	if n != nil && n.mode.IsRegular() {
		t.resize(-min(int64(len(n.data)), t.used))
	}
}

// resize is reserve for a change, which a draft may take back.
func (t *Tree) resize(growth int64) {
	t.reserve(growth)
	t.OnTakeBack(func() { t.used -= growth })
}
