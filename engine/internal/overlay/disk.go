package overlay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// Every use of the files under the root is in this file.

// under returns those files. The disk is opened on first use, so that no link can lead out of the root.
func (t *Tree) under() (fs.FS, error) {
	if t.files == nil {
		root, err := os.OpenRoot(t.rootPath)
		if err != nil {
			return nil, fromDisk(err)
		}
		t.root, t.files = root, disk{root}
	}
	return t.files, nil
}

// disk is os.Root.FS without its refusal of names that are not UTF-8, which a real folder may hold.
type disk struct{ *os.Root }

func (d disk) Open(name string) (fs.File, error)    { return d.Root.Open(name) }
func (d disk) ReadLink(name string) (string, error) { return d.Readlink(name) }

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

// isImpossible is true of a name that no file on this system has. Windows would take it for a device, a drive, a stream or
// another file's name, or fail in a way of its own.
func isImpossible(name string) bool {
	isForbidden := func(r rune) bool { return r < ' ' || strings.ContainsRune(`<>:"|?*`, r) }
	return runtime.GOOS == "windows" &&
		(!filepath.IsLocal(name) || strings.ContainsFunc(name, isForbidden) || strings.TrimRight(name, ". ") != name)
}

// mayExist tells a placeholder such as /path/to/file from something real beside the root.
func (t *Tree) mayExist(path string) bool {
	if !t.isOnDisk || slices.ContainsFunc(split(path), isImpossible) {
		return false
	}
	onDisk := filepath.VolumeName(t.rootPath) + filepath.FromSlash(path)
	if t.Consults != nil {
		t.Consults(onDisk, false)
	}
	_, err := os.Lstat(onDisk)
	return !errors.Is(err, fs.ErrNotExist)
}

// consult takes a node's source, and the name of an entry in it or else "".
func (t *Tree) consult(source, name string, isListing bool) {
	if t.Consults != nil && t.isOnDisk && source != "" {
		t.Consults(filepath.Join(t.rootPath, source, name), isListing)
	}
}

func (t *Tree) loadChild(folder *node, name string) (*node, error) {
	if t.isOnDisk && isImpossible(name) {
		return nil, syscall.ENOENT
	}
	files, err := t.under()
	if err != nil {
		return nil, err
	}
	source := path.Join(folder.source, name)
	found, err := fs.Lstat(files, source)
	if err != nil {
		return nil, fromDisk(err)
	}
	child := &node{mode: found.Mode(), modified: found.ModTime(), source: source, diskSize: found.Size()}
	if !t.isOnDisk {
		// Such files are often given no permissions and no date.
		if child.mode |= 0o644; found.IsDir() {
			child.mode |= 0o111
		}
		child.modified = cmp.Or(child.modified, t.now)
	}
	if child.isLink() {
		target, err := fs.ReadLink(files, source)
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
	files, err := t.under()
	if err != nil {
		return err
	}
	t.consult(folder.source, "", true)
	entries, err := fs.ReadDir(files, folder.source)
	if err != nil {
		return fromDisk(err)
	}
	for _, entry := range entries {
		if _, seen := folder.children[entry.Name()]; !seen {
			if _, err := t.loadChild(folder, entry.Name()); err != nil && !errors.Is(err, syscall.ENOENT) {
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
	file, err := t.files.Open(n.source)
	if err != nil {
		return fromDisk(err)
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
