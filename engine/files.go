package engine

import (
	"io"
	"io/fs"
	"slices"

	"evloop/engine/internal/madeup"
	"evloop/engine/internal/overlay"
)

// ErrOutsideRoot says that the answer depends on the disk outside Config.Root. A placeholder such as
// /path/to/file, whose first name beside the root's ancestors does not exist, is simply not found.
var ErrOutsideRoot = overlay.ErrOutsideRoot

// Files is a run's file system: the disk under Config.Root, the entry and the preludes, /tmp and
// /dev/null. Every change stays in memory. Paths are absolute, with forward slashes.
//
// An error is the syscall.Errno that Linux would give. Any other, such as ErrOutsideRoot, means that
// there is no telling what would happen.
type Files struct {
	config Config
	built  *overlay.Tree
	// full ends the run when the files outgrow Limits.FileBytes.
	full func()
}

// File is an open file or folder. It has no position, and need not be closed.
type File interface {
	io.ReaderAt
	io.WriterAt
	Stat() fs.FileInfo
	Truncate(size int64) error
}

func newFiles(config Config) *Files { return &Files{config: config} }

// tree is built on first use, as most snippets touch no file.
func (f *Files) tree() *overlay.Tree {
	if f.built == nil {
		f.built = overlay.New(f.config.Root, epochs[madeup.Shown], overlay.Capacity{Bytes: f.config.Limits.withDefaults().FileBytes, Full: f.full})
		f.built.PlantFolder(f.config.Dir)
		for _, prelude := range f.config.Preludes {
			f.built.PlantFile(prelude.Path, prelude.Text)
		}
		f.built.PlantFile(f.config.Entry.Path, f.config.Entry.Text)
	}
	return f.built
}

func (f *Files) close() {
	if f.built != nil {
		f.built.Close()
	}
}

// ReadFile returns a file's content.
func (f *Files) ReadFile(path string) ([]byte, error) { return f.tree().ReadFile(path) }

// Stat describes what a path leads to.
func (f *Files) Stat(path string) (fs.FileInfo, error) { return f.tree().Stat(path) }

// Lstat is Stat, except that it describes a link itself.
func (f *Files) Lstat(path string) (fs.FileInfo, error) { return f.tree().Lstat(path) }

// Realpath resolves the links in a path.
func (f *Files) Realpath(path string) (string, error) { return f.tree().Realpath(path) }

// Readlink returns a link's target.
func (f *Files) Readlink(path string) (string, error) { return f.tree().Readlink(path) }

// ReadDir describes a folder's entries, sorted by name.
func (f *Files) ReadDir(path string) ([]fs.FileInfo, error) { return f.tree().ReadDir(path) }

// Open takes the flags of os.OpenFile. Keeping to the access mode and to O_APPEND is up to the caller.
func (f *Files) Open(path string, flag int, permissions fs.FileMode) (File, error) {
	file, err := f.tree().Open(path, flag, permissions)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Mkdir makes a folder.
func (f *Files) Mkdir(path string, permissions fs.FileMode) error {
	return f.tree().Mkdir(path, permissions)
}

// Symlink makes a link.
func (f *Files) Symlink(target, path string) error { return f.tree().Symlink(target, path) }

// Remove removes a file, a link or an empty folder.
func (f *Files) Remove(path string) error { return f.tree().Remove(path) }

// Rename moves an entry, and replaces one of the same kind.
func (f *Files) Rename(oldPath, newPath string) error { return f.tree().Rename(oldPath, newPath) }

// withoutVolumes gives the snippet the paths that it would have on Linux. Root stays the disk's.
func (c Config) withoutVolumes() Config {
	c.Entry.Path, c.Dir = overlay.WithoutVolume(c.Entry.Path), overlay.WithoutVolume(c.Dir)
	if c.Page != nil {
		c.Page = &Source{overlay.WithoutVolume(c.Page.Path), c.Page.Text, c.Page.Charset}
	}
	c.Preludes = slices.Clone(c.Preludes)
	for i, prelude := range c.Preludes {
		c.Preludes[i].Path = overlay.WithoutVolume(prelude.Path)
	}
	return c
}
