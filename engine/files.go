package engine

import (
	"io/fs"

	"evloop/engine/internal/overlay"
	"evloop/engine/internal/project"
	"evloop/engine/internal/readings"
)

// ErrOutsideRoot says that the answer depends on the disk outside Config.Root. A placeholder such as
// /path/to/file, whose first name beside the root's ancestors does not exist, is simply not found.
var ErrOutsideRoot = overlay.ErrOutsideRoot

// Files is a run's file system: the disk under Config.Root, the entry and the preludes, /tmp and
// /dev/null. Every change stays in memory. Paths are absolute, with forward slashes.
//
// An error is the syscall.Errno that Linux would give. Any other, such as ErrOutsideRoot, means that
// there is no telling what would happen.
type Files interface {
	ReadFile(path string) ([]byte, error)
	// Stat describes what a path leads to, and Lstat describes a link itself.
	Stat(path string) (fs.FileInfo, error)
	Lstat(path string) (fs.FileInfo, error)
	// Realpath resolves the links in a path, and Readlink returns one link's target.
	Realpath(path string) (string, error)
	Readlink(path string) (string, error)
	// ReadDir describes a folder's entries, sorted by name.
	ReadDir(path string) ([]fs.FileInfo, error)
	// Open takes the flags of os.OpenFile. Keeping to the access mode and to O_APPEND is up to the caller.
	Open(path string, flag int, permissions fs.FileMode) (File, error)
	Mkdir(path string, permissions fs.FileMode) error
	Symlink(target, path string) error
	// Remove removes a file, a link or an empty folder.
	Remove(path string) error
	// Rename moves an entry, and replaces one of the same kind.
	Rename(oldPath, newPath string) error

	// NewDraft is for a host that does work ahead of its time. Until the draft ends, the function given to OnOverlap is
	// called before anything at odds with that work is done.
	NewDraft() Draft
	OnOverlap(tell func(Overlap))
	// Use and OnTakeBack let state of the host's own, such as a descriptor's position, take part in drafts.
	Use(subject *FileSubject, manner FileManner, name string)
	OnTakeBack(undo func())
}

// Draft is work that is done ahead of its time, and can be taken back.
type Draft = *overlay.Draft

// Overlap says that a call is about to do something at odds with a Draft.
type Overlap = overlay.Overlap

// FileSubject is something that a call can depend on. The zero value is ready to use.
type FileSubject = overlay.Subject

// FileManner is a way to use a FileSubject.
type FileManner = overlay.Manner

// The ways to use a FileSubject.
const (
	Reads   = overlay.Reads
	Changes = overlay.Changes
)

// ModuleFiles has the Stat, Realpath and ReadFile of Files.
type ModuleFiles = project.Files

// File is an open file or folder, with ReadAt, WriteAt, Stat and Truncate. It has no position, and need not be closed.
type File = *overlay.File

// newFiles calls full in place of going beyond Limits.FileBytes.
func newFiles(config Config, full func()) *overlay.Tree {
	tree := overlay.New(config.Root, config.FS, readings.Epoch(), overlay.Capacity{Bytes: config.Limits.FileBytes, Full: full})
	tree.Consults = config.Consults
	tree.PlantFolder(config.Dir)
	for _, prelude := range config.Preludes {
		tree.PlantFile(prelude.Path, prelude.Text)
	}
	tree.PlantFile(config.Entry.Path, config.Entry.Text)
	return tree
}
