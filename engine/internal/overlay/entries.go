package overlay

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"syscall"
)

const umask = 0o022

// Stat describes what a path leads to.
func (t *Tree) Stat(path string) (fs.FileInfo, error) { return t.stat(path, followLink) }

// Lstat is Stat, except that it describes a link itself.
func (t *Tree) Lstat(path string) (fs.FileInfo, error) { return t.stat(path, keepLink) }

func (t *Tree) stat(path string, last lastLink) (fs.FileInfo, error) {
	at, err := t.walk(path, last)
	if err != nil {
		return nil, err
	}
	return t.describe(at.node, at.name()), nil
}

func (t *Tree) describe(n *node, name string) fs.FileInfo {
	if n.mode.IsRegular() {
		t.Use(&n.content, Reads, name)
	}
	return n.describe(name)
}

// Realpath resolves the links in a path.
func (t *Tree) Realpath(path string) (string, error) {
	at, err := t.walk(path, followLink)
	if err != nil {
		return "", err
	}
	return join(at.names), nil
}

// Readlink returns a link's target.
func (t *Tree) Readlink(path string) (string, error) {
	at, err := t.walk(path, keepLink)
	if err != nil {
		return "", err
	}
	if !at.node.isLink() {
		return "", syscall.EINVAL
	}
	return string(at.node.data), nil
}

// ReadDir describes a folder's entries, sorted by name. It counts as no use of their sizes and dates.
func (t *Tree) ReadDir(path string) ([]fs.FileInfo, error) {
	at, err := t.walk(path, followLink)
	if err != nil {
		return nil, err
	}
	return t.list(at)
}

func (t *Tree) list(at place) (entries []fs.FileInfo, err error) {
	folder := at.node
	if !folder.mode.IsDir() {
		return nil, syscall.ENOTDIR
	}
	t.Use(&folder.content, Reads, at.name())
	if err := t.loadChildren(folder); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(folder.children)) {
		if child := folder.children[name]; child != nil {
			entries = append(entries, child.describe(name))
		}
	}
	return entries, nil
}

// Mkdir makes a folder.
func (t *Tree) Mkdir(path string, permissions fs.FileMode) error {
	return t.add(path, t.newNode(fs.ModeDir|permissions.Perm()&^umask))
}

// Symlink makes a link.
func (t *Tree) Symlink(target, path string) error {
	if target == "" {
		return syscall.ENOENT
	}
	link := t.newNode(fs.ModeSymlink | fs.ModePerm)
	link.data = []byte(target)
	return t.add(path, link)
}

func (t *Tree) add(path string, n *node) error {
	at, err := t.walk(path, keepLink)
	if err == nil {
		return syscall.EEXIST
	}
	if !at.isFree(err) {
		return err
	}
	t.setEntry(at, n)
	return nil
}

// Remove removes a file, a link or an empty folder.
func (t *Tree) Remove(path string) error {
	at, err := t.walk(path, keepLink)
	if err == nil {
		err = t.checkRemovable(at)
	}
	if err != nil {
		return err
	}
	t.setEntry(at, nil)
	t.release(at.node)
	return nil
}

func (t *Tree) checkRemovable(at place) error {
	if len(at.folders) == 0 {
		return syscall.EBUSY
	}
	if !at.node.mode.IsDir() {
		return nil
	}
	entries, err := t.list(at)
	if len(entries) > 0 {
		return syscall.ENOTEMPTY
	}
	return err
}

// Rename moves an entry, and replaces one of the same kind.
func (t *Tree) Rename(oldPath, newPath string) error {
	from, err := t.walk(oldPath, keepLink)
	if err != nil {
		return err
	}
	to, err := t.walk(newPath, keepLink)
	switch {
	case err != nil && !to.isFree(err):
		return err
	case from.node == to.node:
		return nil
	case from.node.others != known:
		return ErrOutsideRoot
	case len(from.folders) == 0:
		return syscall.EBUSY
	case slices.Contains(to.folders, from.node):
		return syscall.EINVAL
	case to.node != nil:
		if err := t.checkReplaceable(to, from.node); err != nil {
			return err
		}
	}
	t.setEntry(from, nil)
	t.setEntry(to, from.node)
	t.release(to.node)
	return nil
}

func (t *Tree) checkReplaceable(at place, by *node) error {
	switch {
	case at.node.mode.IsDir() && !by.mode.IsDir():
		return syscall.EISDIR
	case !at.node.mode.IsDir() && by.mode.IsDir():
		return syscall.ENOTDIR
	}
	return t.checkRemovable(at)
}

// isShadowable reports whether a file outside the root can be hidden by one in memory.
func (p place) isShadowable(err error) bool {
	return len(p.folders) > 0 && errors.Is(err, ErrOutsideRoot) && p.folder().others == aboveRoot
}
