package overlay

import (
	"io/fs"
	"time"
)

// surroundings says what is known of a folder's entries besides those in memory.
type surroundings int

const (
	// known: there are none, or they are under the root.
	known surroundings = iota
	// aboveRoot: the disk may be asked whether a name exists, and nothing more.
	aboveRoot
	// scratch: nothing is known, and a new name is taken to be free.
	scratch
	// sealed: nothing is known, and nothing can be added.
	sealed
)

// node is a file, folder or link. It comes from the disk when first looked up and lives in memory after that.
type node struct {
	mode     fs.FileMode
	modified time.Time
	// source is where the content is, relative to the root; it is empty once all of that is in memory.
	source   string
	diskSize int64
	// data is a file's content or a link's target.
	data []byte
	// children has a nil entry for a name that was removed.
	children map[string]*node
	others   surroundings
	// content stands for a file's data or the list of a folder's entries, and entries for what each name leads to.
	content Subject
	entries map[string]*Subject
}

const folderSize = 4096

func (n *node) isLink() bool   { return n.mode&fs.ModeSymlink != 0 }
func (n *node) isDevice() bool { return n.mode&fs.ModeDevice != 0 && n.source == "" }

func (n *node) put(name string, child *node) {
	if n.children == nil {
		n.children = map[string]*node{}
	}
	n.children[name] = child
}

func (n *node) size() int64 {
	switch {
	case n.mode.IsDir():
		return folderSize
	case n.source != "":
		return n.diskSize
	}
	return int64(len(n.data))
}

func (n *node) describe(name string) fs.FileInfo { return info{name, n.size(), n.mode, n.modified} }

type info struct {
	name     string
	size     int64
	mode     fs.FileMode
	modified time.Time
}

func (i info) Name() string       { return i.name }
func (i info) Size() int64        { return i.size }
func (i info) Mode() fs.FileMode  { return i.mode }
func (i info) ModTime() time.Time { return i.modified }
func (i info) IsDir() bool        { return i.mode.IsDir() }
func (i info) Sys() any           { return nil }
