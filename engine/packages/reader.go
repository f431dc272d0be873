package packages

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"evloop/engine"
)

// Reader is how a host looks at the files that an agent may load. Where there is no telling what one holds, it refuses the run.
type Reader struct {
	Agent  *engine.Agent
	Refuse func(what string)
	// NameOf words a file for a refusal.
	NameOf func(file string) string
}

// Stat returns nil where there is nothing to load.
func (r Reader) Stat(name string) fs.FileInfo {
	info, err := r.Agent.Modules().Stat(name)
	if errors.As(err, new(syscall.Errno)) {
		return nil
	}
	r.refuseIfUnreadable(name, err)
	return info
}

// IsFile is false for a folder.
func (r Reader) IsFile(name string) bool {
	info := r.Stat(name)
	return info != nil && !info.IsDir()
}

// Realpath resolves the links in the path of a file that has been found.
func (r Reader) Realpath(name string) string {
	resolved, err := r.Agent.Modules().Realpath(name)
	r.refuseIfUnreadable(name, err)
	return resolved
}

// Read returns the text of a file that has been found.
func (r Reader) Read(name string) string {
	data, err := r.Agent.Modules().ReadFile(name)
	r.refuseIfUnreadable(name, err)
	return strings.ToValidUTF8(strings.TrimPrefix(string(data), "\ufeff"), "\ufffd")
}

func (r Reader) refuseIfUnreadable(name string, err error) {
	switch {
	case errors.Is(err, engine.ErrOutsideRoot):
		r.Refuse(fmt.Sprintf("loading %s, which is outside the folder that the snippet may read; widen that with --root", r.NameOf(name)))
	case err != nil:
		r.Refuse(fmt.Sprintf("loading %s, which cannot be read (%v)", r.NameOf(name), err))
	}
}
