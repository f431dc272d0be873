package overlay

import (
	"io"
	"io/fs"
	"math"
	"os"
	"strings"
	"syscall"
)

// File is an open file or folder. It has no position, and outlives its name.
type File struct {
	tree *Tree
	node *node
	name string
}

// Open takes the flags of os.OpenFile. Keeping to the access mode and to O_APPEND is up to the caller.
func (t *Tree) Open(path string, flag int, permissions fs.FileMode) (*File, error) {
	creates, exclusive, truncates := flag&os.O_CREATE != 0, flag&os.O_EXCL != 0, flag&os.O_TRUNC != 0
	reads, writes := flag&os.O_WRONLY == 0, flag&(os.O_WRONLY|os.O_RDWR) != 0
	at, err := t.walk(path, lastLink(!creates || !exclusive))
	switch {
	case creates && (at.isFree(err) || truncates && !exclusive && at.isShadowable(err)):
		if strings.HasSuffix(path, "/") {
			return nil, syscall.EISDIR
		}
		at.node = t.newNode(permissions.Perm() &^ umask)
		t.setEntry(at, at.node)
	case err != nil:
		return nil, err
	case creates && exclusive:
		return nil, syscall.EEXIST
	case at.node.mode.IsDir() && (writes || creates):
		return nil, syscall.EISDIR
	case reads && at.node.mode&0o400 == 0, writes && at.node.mode&0o200 == 0:
		return nil, syscall.EACCES
	case truncates && at.node.mode.IsRegular():
		t.changeContent(at.node, at.name(), 0, 0)
		t.release(at.node)
		at.node.source, at.node.data, at.node.modified = "", nil, t.now
	}
	return &File{t, at.node, at.name()}, nil
}

// ReadFile returns a copy of a file's content.
func (t *Tree) ReadFile(path string) ([]byte, error) {
	file, err := t.Open(path, os.O_RDONLY, 0)
	if err == nil {
		err = file.load()
	}
	if err != nil {
		return nil, err
	}
	return append([]byte{}, file.node.data...), nil
}

func (f *File) load() error {
	if f.node.mode.IsDir() {
		return syscall.EISDIR
	}
	f.tree.Use(&f.node.content, Reads, f.name)
	return f.tree.loadData(f.node)
}

// Stat describes the file.
func (f *File) Stat() fs.FileInfo { return f.tree.describe(f.node, f.name) }

// End is the size, for a caller that is about to append.
func (f *File) End() int64 {
	if f.node.mode.IsRegular() {
		f.tree.Use(&f.node.content, Changes, f.name)
	}
	return f.node.size()
}

// IsSame reports whether two names have led to one file.
func (f *File) IsSame(other *File) bool { return f.node == other.node }

// ReadAt implements io.ReaderAt.
func (f *File) ReadAt(into []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, syscall.EINVAL
	}
	if err := f.load(); err != nil {
		return 0, err
	}
	count := copy(into, f.node.data[min(offset, f.node.size()):])
	if count < len(into) {
		return count, io.EOF
	}
	return count, nil
}

// WriteAt implements io.WriterAt.
func (f *File) WriteAt(data []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, syscall.EINVAL
	}
	if f.node.isDevice() || len(data) == 0 {
		return len(data), nil
	}
	end := min(offset, math.MaxInt64/2) + int64(len(data))
	if err := f.Truncate(max(f.End(), end)); err != nil {
		return 0, err
	}
	f.tree.changeContent(f.node, f.name, offset, end)
	return copy(f.node.data[offset:], data), nil
}

// Truncate cuts the file, or pads it with zeros.
func (f *File) Truncate(size int64) error {
	if size < 0 || f.node.isDevice() {
		return syscall.EINVAL
	}
	if err := f.load(); err != nil {
		return err
	}
	growth := size - f.node.size()
	f.tree.changeContent(f.node, f.name, size, math.MaxInt64)
	f.tree.resize(growth)
	f.node.data, f.node.modified = append(f.node.data, make([]byte, max(growth, 0))...)[:size], f.tree.now
	return nil
}
