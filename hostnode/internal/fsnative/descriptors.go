package fsnative

import (
	"bytes"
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

// aDescriptor names one in an overlap.
const aDescriptor = "a descriptor"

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

// pageSize is how much of a write the kernel shows to a reader at once.
const pageSize = 4096

type descriptor struct {
	engine.File
	flag     int
	position int64
	// isClosed is set while the operation that closes it is in the pool. The table had opened so many files before that.
	isClosed    bool
	opensBefore int
	// openness and place stand for isClosed and position.
	openness, place engine.FileSubject
}

// table holds an agent's descriptors. One that the snippet does not get to see has a negative number.
type table struct {
	descriptors       map[int]*descriptor
	lowestFree, opens int
}

func (t *table) free(fd int) {
	if d := t.descriptors[fd]; d != nil && d.isClosed {
		if delete(t.descriptors, fd); fd > 0 {
			t.lowestFree = min(t.lowestFree, fd)
		}
	}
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
	opened := &descriptor{}
	for linux, flag := range linuxFlags {
		if flags&linux != 0 {
			opened.flag |= flag
		}
	}
	var err error
	opened.File, err = s.files.Open(path, opened.flag, mode)
	c.check(err)

	s.opens++
	fd := -s.opens
	if isShown && s.agent.Loose.IsLoose() {
		s.descriptors[firstDescriptor+s.opens] = opened
		return s.show(firstDescriptor + s.opens)
	}
	if isShown {
		fd = int(s.agent.MakeUp(engine.Descriptor, engine.MadeUpRange{Least: leastDescriptor, Shown: firstDescriptor, Most: 1000}).ToInteger())
		for fd = max(fd, s.lowestFree); s.descriptors[fd] != nil; {
			fd++
		}
		s.lowestFree = fd + 1
	}
	s.descriptors[fd] = opened
	s.files.OnTakeBack(func() {
		opened.isClosed = true
		s.free(fd)
	})
	if !isShown {
		return s.agent.Runtime().ToValue(fd)
	}
	return s.agent.Inventions.Tag(engine.Descriptor, fd, leastDescriptor, math.MaxInt32)
}

func (c call) descriptor(fd int) *descriptor {
	if fd == 0 {
		c.agent.Refuse("standard input")
	}
	if _, ok := standardOutputs[fd]; ok {
		c.agent.Refuse(fmt.Sprintf("%s on descriptor %d", c.name, fd))
	}
	d := c.descriptors[fd]
	if d == nil || d.isClosed {
		c.agent.Loose.GiveUpProof("a descriptor that is not open is used, and its number may be another file's")
	}
	if d == nil {
		c.check(syscall.EBADF)
	}
	if c.files.Use(&d.openness, engine.Reads, aDescriptor); d.isClosed {
		if c.opens > d.opensBefore {
			c.agent.Doubt("a descriptor is used while it is being closed, and its number may be another file's by then")
		}
		c.check(syscall.EBADF)
	}
	return d
}

// close keeps the number from being given out again for as long as the call may be taken back.
func (s *system) close(fd int) {
	c := s.begin("close")
	s.files.Use(&c.descriptor(fd).openness, engine.Changes, aDescriptor)
	d := c.descriptor(fd) // The pool may have closed it just now.
	d.isClosed, d.opensBefore = true, s.opens
	s.files.OnTakeBack(func() { d.isClosed = false })
	if s.current == nil || fd < 0 {
		s.free(fd)
	} else {
		s.current.closed = append(s.current.closed, fd)
	}
}

func (s *system) fstat(fd int) goja.Value { return s.describe(s.begin("fstat").descriptor(fd).Stat()) }

func (s *system) fsync(fd int, name string) { s.begin(name).descriptor(fd) }

func (s *system) ftruncate(fd int, size int64) {
	c := s.begin("ftruncate")
	file := c.descriptor(fd)
	if !file.writable() {
		c.check(syscall.EINVAL)
	}
	c.check(file.Truncate(size))
}

// atOwnPosition calls transfer with a descriptor's position, and takes the new one from it.
func (s *system) atOwnPosition(d *descriptor, transfer func(offset int64) (end int64)) {
	s.files.Use(&d.place, engine.Changes, aDescriptor)
	old := d.position
	d.position = transfer(old)
	s.files.OnTakeBack(func() { d.position = old })
}

// read uses the descriptor's own position when given a negative one, and so does write.
func (s *system) read(fd int, view goja.Value, position int64) int {
	s.agent.Touches.Write(view)
	return s.readInto(fd, s.bytesOf(view), position)
}

func (s *system) readInto(fd int, into []byte, position int64) (count int) {
	c := s.begin("read")
	file := c.descriptor(fd)
	if !file.readable() {
		c.check(syscall.EBADF)
	}
	if position >= 0 {
		return c.readAt(file.File, into, position)
	}
	s.atOwnPosition(file, func(offset int64) int64 {
		count = c.readAt(file.File, into, offset)
		return offset + int64(count)
	})
	return count
}

func (c call) readAt(file engine.File, into []byte, offset int64) int {
	count, err := file.ReadAt(into, offset)
	if !errors.Is(err, io.EOF) {
		c.check(err)
	}
	return count
}

// sizeOf refuses a file that is too large, before room is made for it.
func (c call) sizeOf(file engine.File) int64 {
	c.readAt(file, nil, 0)
	return file.Stat().Size()
}

func (s *system) readUpTo(fd int, most int64) goja.ArrayBuffer {
	c := s.begin("read")
	data := make([]byte, min(most, c.sizeOf(c.descriptor(fd).File)))
	return s.agent.Runtime().NewArrayBuffer(data[:s.readInto(fd, data, -1)])
}

// join is for results of readUpTo, which nothing else has seen.
func (s *system) join(parts [][]byte) goja.ArrayBuffer {
	s.agent.Footprint.Accounted()
	return s.agent.Runtime().NewArrayBuffer(bytes.Join(parts, nil))
}

func (s *system) write(fd int, view goja.Value, position int64) (count int) {
	data := s.bytesOf(view)
	if stream, ok := standardOutputs[fd]; ok {
		if s.current != nil {
			s.current.prints = true
			s.agent.Doubt(fmt.Sprintf("an asynchronous %s prints from the thread pool, at a moment that evloop does not vary", s.current.name))
		}
		s.agent.Write(stream, string(data))
		return len(data)
	}
	c := s.begin("write")
	file := c.descriptor(fd)
	if !file.writable() {
		c.check(syscall.EBADF)
	}
	transfer := func(offset int64) int64 {
		if file.flag&os.O_APPEND != 0 {
			offset = file.End()
		}
		count = c.writeAt(file.File, data, offset)
		return offset + int64(count)
	}
	if position >= 0 {
		transfer(position)
	} else {
		s.atOwnPosition(file, transfer)
	}
	return count
}

func (c call) writeAt(file engine.File, data []byte, offset int64) int {
	if len(data) > pageSize {
		c.coarsen()
	}
	count, err := file.WriteAt(data, offset)
	c.check(err)
	return count
}
