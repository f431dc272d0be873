package overlay

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// Every use of the real disk is in this file.

func (t *Tree) openRoot() (*os.Root, error) {
	if t.root != nil {
		return t.root, nil
	}
	root, err := os.OpenRoot(t.rootPath)
	t.root = root
	return root, fromDisk(err)
}

// Close releases the disk.
func (t *Tree) Close() {
	if t.root != nil {
		_ = t.root.Close()
	}
}

// fromDisk makes an error the same on every system.
func fromDisk(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return syscall.ENOENT
	case errors.Is(err, fs.ErrPermission):
		return syscall.EACCES
	}
	return err
}

// mayExist tells a placeholder such as /path/to/file from something real beside the root.
func (t *Tree) mayExist(path string) bool {
	_, err := os.Lstat(filepath.VolumeName(t.rootPath) + filepath.FromSlash(path))
	return !errors.Is(err, fs.ErrNotExist)
}

func (t *Tree) loadChild(folder *node, name string) (*node, error) {
	root, err := t.openRoot()
	if err != nil {
		return nil, err
	}
	source := path.Join(folder.source, name)
	found, err := root.Lstat(source)
	if err != nil {
		return nil, fromDisk(err)
	}
	child := &node{mode: found.Mode(), modified: found.ModTime(), source: source, diskSize: found.Size()}
	if child.isLink() {
		target, err := root.Readlink(source)
		if err != nil {
			return nil, fromDisk(err)
		}
		child.source, child.data = "", []byte(t.linkTarget(target))
	}
	folder.put(name, child)
	return child, nil
}

// WithoutVolume writes a path of the disk as the tree does: C:\dir on Windows is /dir.
func WithoutVolume(path string) string {
	return filepath.ToSlash(path[len(filepath.VolumeName(path)):])
}

// linkTarget keeps the name of another volume, so that it cannot be taken for the root's.
func (t *Tree) linkTarget(target string) string {
	if volume := filepath.VolumeName(target); volume != "" && !strings.EqualFold(volume, filepath.VolumeName(t.rootPath)) {
		return "/" + filepath.ToSlash(target)
	}
	return WithoutVolume(target)
}

// loadChildren brings all of a folder's entries into memory.
func (t *Tree) loadChildren(folder *node) error {
	if folder.others != known {
		return ErrOutsideRoot
	}
	if folder.source == "" {
		return nil
	}
	file, err := t.openSource(folder)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	names, err := file.Readdirnames(0)
	if err != nil {
		return fromDisk(err)
	}
	for _, name := range names {
		if _, seen := folder.children[name]; !seen {
			if _, err := t.loadChild(folder, name); err != nil && !errors.Is(err, syscall.ENOENT) {
				return err
			}
		}
	}
	folder.source = ""
	return nil
}

// loadData brings a file's content into memory.
func (t *Tree) loadData(n *node) error {
	if n.source == "" {
		return nil
	}
	if !n.mode.IsRegular() {
		return fmt.Errorf("a pipe, socket or device: %w", errors.ErrUnsupported)
	}
	t.reserve(n.diskSize)
	file, err := t.openSource(n)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	data := make([]byte, n.diskSize)
	count, err := io.ReadFull(file, data)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return fromDisk(err)
	}
	n.source, n.data = "", data[:count]
	return nil
}

func (t *Tree) openSource(n *node) (*os.File, error) {
	root, err := t.openRoot()
	if err != nil {
		return nil, err
	}
	file, err := root.Open(n.source)
	return file, fromDisk(err)
}
