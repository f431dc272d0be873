// Package fsnative gives Node's fs library its system calls.
package fsnative

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"

	"github.com/dop251/goja"

	"evloop/engine"
)

// system is one agent's working folder and descriptors.
type system struct {
	agent       *engine.Agent
	files       engine.Files
	dir         string
	descriptors map[int]*descriptor
	lowestFree  int
	timesOpened map[int]int
	overlaps
	// failurePrototype marks what a failed call throws. The library words the error, as versions differ in that.
	failurePrototype *goja.Object
}

// Exports returns the module native/fs. Relative paths start at dir; flags and modes have Linux's numbers.
func Exports(a *engine.Agent, dir string) goja.Value {
	rt := a.Runtime()
	s := &system{agent: a, files: a.Files(), dir: dir, descriptors: map[int]*descriptor{}, failurePrototype: rt.NewObject()}
	s.timesOpened, s.overlaps = map[int]int{}, overlaps{current: &operation{}, users: map[use]*users{}}
	return rt.ToValue(map[string]any{
		"failurePrototype": s.failurePrototype,
		"dir":              dir,
		"queueMicrotask": func(label string, job goja.Value) {
			a.QueueMicrotask(label, a.Here(), func() { a.Call(job, nil) })
		},

		"startOperation": s.startOperation, "enterPool": s.enterPool, "leavePool": s.leavePool, "endOperation": s.endOperation,

		"access": s.access, "stat": s.stat, "lstat": s.lstat, "readdir": s.readdir, "readlink": s.readlink,
		"realpath": s.realpath, "mkdir": s.mkdir, "mkdtemp": s.mkdtemp, "rmdir": s.rmdir,
		"unlink": s.unlink, "rename": s.rename, "symlink": s.symlink, "copyFile": s.copyFile,

		"open": s.open, "close": s.close, "fstat": s.fstat, "fsync": s.fsync, "ftruncate": s.ftruncate,
		"read": s.read, "readRest": s.readRest, "write": s.write,
	})
}

// resolve leaves ".." in place, since after a link it leads to the parent of the link's target.
func (s *system) resolve(path string) string {
	if strings.HasPrefix(path, "/") {
		return path
	}
	return s.dir + "/" + path
}

// systemError is an error as libuv reports it on Linux.
type systemError struct {
	errno             int
	code, description string
}

var systemErrors = map[syscall.Errno]systemError{
	syscall.ENOENT:       {-2, "ENOENT", "no such file or directory"},
	syscall.EBADF:        {-9, "EBADF", "bad file descriptor"},
	syscall.EACCES:       {-13, "EACCES", "permission denied"},
	syscall.EBUSY:        {-16, "EBUSY", "resource busy or locked"},
	syscall.EEXIST:       {-17, "EEXIST", "file already exists"},
	syscall.ENOTDIR:      {-20, "ENOTDIR", "not a directory"},
	syscall.EISDIR:       {-21, "EISDIR", "illegal operation on a directory"},
	syscall.EINVAL:       {-22, "EINVAL", "invalid argument"},
	syscall.ENAMETOOLONG: {-36, "ENAMETOOLONG", "name too long"},
	syscall.ENOTEMPTY:    {-39, "ENOTEMPTY", "directory not empty"},
	syscall.ELOOP:        {-40, "ELOOP", "too many symbolic links encountered"},
}

// call is a system call, with its paths as the snippet wrote them.
type call struct {
	*system
	name  string
	paths []string
}

// begin fails on an empty path, which resolve would take for the working folder.
func (s *system) begin(name string, paths ...string) call {
	c := call{s, name, paths}
	for i, path := range paths {
		if path == "" {
			c.check(syscall.ENOENT)
		}
		how := reads
		if uses := pathUses[name]; uses != nil {
			how = uses[i]
		}
		s.notePath(path, how)
	}
	return c
}

// check throws an error that Node would give too, and refuses the run on any other.
func (c call) check(err error) {
	if err == nil {
		return
	}
	errno, _ := errors.AsType[syscall.Errno](err)
	known, ok := systemErrors[errno]
	if !ok {
		c.agent.Refuse(c.describeUnknown(err))
	}
	failure := c.agent.Runtime().CreateObject(c.failurePrototype)
	// Setting a property of a fresh object cannot fail.
	_ = failure.Set("errno", known.errno)
	_ = failure.Set("code", known.code)
	_ = failure.Set("description", known.description)
	_ = failure.Set("syscall", c.name)
	for i, path := range c.paths {
		_ = failure.Set([]string{"path", "dest"}[i], path)
	}
	panic(failure)
}

func (c call) describeUnknown(err error) string {
	subject := c.name
	if len(c.paths) > 0 {
		subject += " '" + strings.Join(c.paths, "' -> '") + "'"
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	switch {
	case !errors.Is(err, engine.ErrOutsideRoot):
		return subject + " (" + strings.TrimSuffix(err.Error(), ": "+errors.ErrUnsupported.Error()) + ")"
	case strings.HasPrefix(c.paths[0], "/dev/"):
		return "the device " + c.paths[0]
	}
	return "the disk outside the folder that the snippet may read (" + subject + "); widen that with --root"
}
