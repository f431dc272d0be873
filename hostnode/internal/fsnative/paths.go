package fsnative

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/dop251/goja"
)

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

// describe returns { name, mode, size, modifiedMs }.
func (s *system) describe(info fs.FileInfo) goja.Value {
	entry := s.agent.Runtime().NewObject()
	_ = entry.Set("name", info.Name())
	_ = entry.Set("mode", linuxTypes[info.Mode().Type()]|int(info.Mode().Perm()))
	_ = entry.Set("size", info.Size())
	_ = entry.Set("modifiedMs", float64(info.ModTime().UnixMicro())/1000)
	return entry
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
			s.notePath(path, addsTo)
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

func (s *system) copyFile(from, to string, exclusive bool) (size int) {
	c := s.begin("copyfile", from, to)
	info, err := s.files.Stat(s.resolve(from))
	c.check(err)
	data, err := s.files.ReadFile(s.resolve(from))
	c.check(err)
	flag := os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	if exclusive {
		flag |= os.O_EXCL
	}
	file, err := s.files.Open(s.resolve(to), flag, info.Mode())
	c.check(err)
	size, err = file.WriteAt(data, 0)
	c.check(err)
	return size
}
