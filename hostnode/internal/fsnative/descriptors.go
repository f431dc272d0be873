package fsnative

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"syscall"

	"github.com/dop251/goja"

	"evloop/engine"
)

const (
	// leastDescriptor follows the standard streams, which Node opens if they are closed.
	leastDescriptor = 3
	// firstDescriptor leaves room for those that Node itself holds.
	firstDescriptor = 17
)

var standardOutputs = map[int]engine.Stream{1: engine.Stdout, 2: engine.Stderr}

// linuxFlags maps the flags of open that have an effect here.
var linuxFlags = map[int]int{
	0o1: os.O_WRONLY, 0o2: os.O_RDWR, 0o100: os.O_CREATE, 0o200: os.O_EXCL, 0o1000: os.O_TRUNC, 0o2000: os.O_APPEND,
}

// Linux's flags that limit what open accepts.
const (
	onlyFolder = 0o200000
	noLink     = 0o400000
)

type descriptor struct {
	engine.File
	path     string
	flag     int
	position int64
}

func (d *descriptor) readable() bool { return d.flag&os.O_WRONLY == 0 }
func (d *descriptor) writable() bool { return d.flag&(os.O_WRONLY|os.O_RDWR) != 0 }

// open is told whether the snippet gets to see the descriptor, whose number is then made up.
func (s *system) open(path string, flags int, mode fs.FileMode, isShown bool) goja.Value {
	c := s.begin("open", path)
	path = s.resolve(path)
	if flags&noLink != 0 {
		if _, err := s.files.Readlink(path); err == nil {
			c.check(syscall.ELOOP)
		}
	}
	if flags&onlyFolder != 0 {
		path += "/"
	}
	opened := &descriptor{path: c.paths[0]}
	for linux, flag := range linuxFlags {
		if flags&linux != 0 {
			opened.flag |= flag
		}
	}
	if opened.flag&os.O_CREATE != 0 {
		s.notePath(opened.path, addsTo)
	} else if opened.flag&os.O_TRUNC != 0 {
		s.notePath(opened.path, changes)
	}
	var err error
	opened.File, err = s.files.Open(path, opened.flag, mode)
	c.check(err)

	fd := firstDescriptor
	if isShown {
		fd = int(s.agent.MakeUp(engine.Descriptor, engine.MadeUpRange{Least: leastDescriptor, Shown: firstDescriptor, Most: 1000}).ToInteger())
	}
	fd = max(fd, s.lowestFree)
	for s.descriptors[fd] != nil {
		fd++
	}
	s.descriptors[fd], s.lowestFree = opened, fd+1
	s.timesOpened[fd]++
	return s.agent.Inventions.Tag(engine.Descriptor, fd, leastDescriptor, math.MaxInt32)
}

func (c call) descriptor(fd int) *descriptor {
	if fd == 0 {
		c.agent.Refuse("standard input")
	}
	if _, ok := standardOutputs[fd]; ok {
		c.agent.Refuse(fmt.Sprintf("%s on descriptor %d", c.name, fd))
	}
	c.noteDescriptor(fd, reads)
	if c.descriptors[fd] == nil {
		c.check(syscall.EBADF)
	}
	return c.descriptors[fd]
}

func (s *system) close(fd int) {
	s.begin("close").descriptor(fd)
	s.noteDescriptor(fd, changes)
	delete(s.descriptors, fd)
	s.lowestFree = min(s.lowestFree, fd)
}

func (s *system) fstat(fd int) goja.Value {
	file := s.begin("fstat").descriptor(fd)
	s.notePath(file.path, reads)
	return s.describe(file.Stat())
}

func (s *system) fsync(fd int, name string) { s.begin(name).descriptor(fd) }

func (s *system) ftruncate(fd int, size int64) {
	c := s.begin("ftruncate")
	file := c.descriptor(fd)
	if !file.writable() {
		c.check(syscall.EINVAL)
	}
	s.notePath(file.path, changes)
	c.check(file.Truncate(size))
}

// read uses the descriptor's own position when given a negative one, and so does write.
func (s *system) read(fd int, into []byte, position int64) int {
	c := s.begin("read")
	file := c.descriptor(fd)
	if !file.readable() {
		c.check(syscall.EBADF)
	}
	s.notePath(file.path, reads)
	offset := position
	if position < 0 {
		s.noteDescriptor(fd, changes)
		offset = file.position
	}
	count, err := file.ReadAt(into, offset)
	if !errors.Is(err, io.EOF) {
		c.check(err)
	}
	if position < 0 {
		file.position += int64(count)
	}
	return count
}

func (s *system) readRest(fd int) goja.ArrayBuffer {
	s.read(fd, nil, -1) // A file that is too large is refused before room is made for it.
	file := s.descriptors[fd]
	data := make([]byte, max(file.Stat().Size()-file.position, 0))
	return s.agent.Runtime().NewArrayBuffer(data[:s.read(fd, data, -1)])
}

func (s *system) write(fd int, data []byte, position int64) int {
	if stream, ok := standardOutputs[fd]; ok {
		s.current.prints = true
		s.agent.Write(stream, string(data))
		return len(data)
	}
	c := s.begin("write")
	file := c.descriptor(fd)
	if !file.writable() {
		c.check(syscall.EBADF)
	}
	s.notePath(file.path, changes)
	offset := position
	if file.flag&os.O_APPEND != 0 {
		offset = file.Stat().Size()
	} else if position < 0 {
		offset = file.position
	}
	count, err := file.WriteAt(data, offset)
	c.check(err)
	if position < 0 {
		file.position = offset + int64(count)
	}
	return count
}
