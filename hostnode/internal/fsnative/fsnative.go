// Package fsnative gives Node's fs library its system calls.
package fsnative

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/uv"
)

// system is one agent's working folder and descriptors.
type system struct {
	operations
	files engine.Files
	dir   string
	table
	// failurePrototype marks what a failed call throws. The library words the error, as versions differ in that.
	failurePrototype *goja.Object
}

// Exports returns the module native/fs. Relative paths start at dir; flags and modes have Linux's numbers.
func Exports(a *engine.Agent, pool *uv.Pool, dir string) web.Native {
	s := &system{
		operations: operations{agent: a, pool: pool}, files: a.Files(), dir: dir,
		table: table{descriptors: map[int]*descriptor{}}, failurePrototype: a.Runtime().NewObject(),
	}
	s.files.OnOverlap(s.meet)
	return web.Native{
		"failurePrototype": s.failurePrototype,
		"dir":              dir,
		"queueMicrotask": func(label string, job goja.Value) {
			a.Footprint.Accounted()
			a.QueueMicrotask(label, a.Here(), func() { a.Call(job, nil) })
		},

		"start": s.start, "perform": s.perform, "submit": s.submit, "isDataChanged": s.isDataChanged, "end": s.end,
		"takeBack": (*operation).takeBack, "beforeSyncCall": s.beforeSyncCall, "coarsen": s.coarsen, "lend": s.lend,
		"isLoose": a.Loose.IsLoose(), "offer": s.offer, "numberBehind": s.numberBehind,

		"access": s.access, "stat": s.stat, "lstat": s.lstat, "readdir": s.readdir, "readlink": s.readlink,
		"realpath": s.realpath, "mkdir": s.mkdir, "mkdtemp": s.mkdtemp, "rmdir": s.rmdir,
		"unlink": s.unlink, "rename": s.rename, "symlink": s.symlink, "beginCopy": s.beginCopy,

		"open": s.open, "close": s.close, "fstat": s.fstat, "fsync": s.fsync, "ftruncate": s.ftruncate,
		"read": s.read, "readUpTo": s.readUpTo, "join": s.join, "write": s.write,
	}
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
	s.agent.Footprint.Accounted()
	c := call{s, name, paths}
	if slices.Contains(paths, "") {
		c.check(syscall.ENOENT)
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
	fields := web.Native{"errno": known.errno, "code": known.code, "description": known.description, "syscall": c.name}
	for i, path := range c.paths {
		fields[[]string{"path", "dest"}[i]] = path
	}
	failure := fields.In(c.agent)
	web.Must(failure.SetPrototype(c.failurePrototype))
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

// linuxTypes are the S_IF constants.
var linuxTypes = map[fs.FileMode]int{
	fs.ModeNamedPipe:                  0o010000,
	fs.ModeDevice | fs.ModeCharDevice: 0o020000,
	fs.ModeDir:                        0o040000,
	fs.ModeDevice:                     0o060000,
	0:                                 0o100000,
	fs.ModeSymlink:                    0o120000,
	fs.ModeSocket:                     0o140000,
}

func (s *system) describe(info fs.FileInfo) goja.Value {
	return web.Native{
		"name": info.Name(), "mode": linuxTypes[info.Mode().Type()] | int(info.Mode().Perm()),
		"size": info.Size(), "modifiedMs": float64(info.ModTime().UnixMicro()) / 1000,
	}.In(s.agent)
}

func (s *system) stat(path string) goja.Value {
	info, err := s.files.Stat(s.resolve(path))
	s.begin("stat", path).check(err)
	return s.describe(info)
}

func (s *system) lstat(path string) goja.Value {
	info, err := s.files.Lstat(s.resolve(path))
	s.begin("lstat", path).check(err)
	return s.describe(info)
}

// access takes the snippet's user to own every file.
func (s *system) access(path string, wanted fs.FileMode) {
	c := s.begin("access", path)
	if wanted > 0o7 {
		c.check(syscall.EINVAL)
	}
	info, err := s.files.Stat(s.resolve(path))
	c.check(err)
	if granted := info.Mode().Perm() >> 6; wanted&^granted != 0 {
		c.check(syscall.EACCES)
	}
}

func (s *system) readdir(path string) goja.Value {
	c := s.begin("scandir", path)
	infos, err := s.files.ReadDir(s.resolve(path))
	c.check(err)
	entries := make([]any, len(infos))
	for i, info := range infos {
		entries[i] = s.describe(info)
	}
	return s.agent.Runtime().NewArray(entries...)
}

func (s *system) readlink(path string) string {
	target, err := s.files.Readlink(s.resolve(path))
	s.begin("readlink", path).check(err)
	return target
}

func (s *system) realpath(path string) string {
	resolved, err := s.files.Realpath(s.resolve(path))
	s.begin("realpath", path).check(err)
	return resolved
}

func (s *system) mkdir(path string, mode fs.FileMode) {
	s.begin("mkdir", path).check(s.files.Mkdir(s.resolve(path), mode))
}

func (s *system) mkdtemp(prefix string) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	for {
		suffix := []byte("XXXXXX")
		c := s.begin("mkdtemp", prefix+string(suffix))
		for i := range suffix {
			suffix[i] = letters[int(s.agent.Inventions.RandomByte())*len(letters)/256]
		}
		s.agent.Inventions.NameRandomly(string(suffix))
		path := prefix + string(suffix)
		if err := s.files.Mkdir(s.resolve(path), 0o700); !errors.Is(err, syscall.EEXIST) {
			c.check(err)
			return path
		}
	}
}

func (s *system) rmdir(path string)  { s.remove(s.begin("rmdir", path), true, syscall.ENOTDIR) }
func (s *system) unlink(path string) { s.remove(s.begin("unlink", path), false, syscall.EISDIR) }

func (s *system) remove(c call, folder bool, wrongKind error) {
	path := s.resolve(c.paths[0])
	info, err := s.files.Lstat(path)
	c.check(err)
	if info.IsDir() != folder {
		c.check(wrongKind)
	}
	if strings.HasSuffix(strings.TrimRight(path, "/"), "/.") {
		c.check(syscall.EINVAL)
	}
	c.check(s.files.Remove(path))
}

func (s *system) rename(from, to string) {
	s.begin("rename", from, to).check(s.files.Rename(s.resolve(from), s.resolve(to)))
}

func (s *system) symlink(target, path string) {
	s.begin("symlink", target, path).check(s.files.Symlink(target, s.resolve(path)))
}

// beginCopy opens both files, which empties the second. The function that it returns copies the content, and returns its size.
func (s *system) beginCopy(from, to string, exclusive bool) func() int {
	c := s.begin("copyfile", from, to)
	source, err := s.files.Open(s.resolve(from), os.O_RDONLY, 0)
	c.check(err)
	data := c.contentOf(source)
	flag := os.O_WRONLY | os.O_CREATE
	if exclusive {
		flag |= os.O_EXCL
	}
	target, err := s.files.Open(s.resolve(to), flag, source.Stat().Mode())
	c.check(err)
	if target.IsSame(source) {
		return func() int { return len(data) }
	}
	if target.Stat().Mode().IsRegular() {
		c.check(target.Truncate(0))
	}
	return func() int {
		s.agent.Footprint.Accounted()
		now := c.contentOf(source)
		return c.writeAt(target, now[:min(len(now), len(data))], 0)
	}
}

func (c call) contentOf(file engine.File) []byte {
	data := make([]byte, c.sizeOf(file))
	c.readAt(file, data, 0)
	return data
}
