package fsnative

import (
	"fmt"
	"path"
	"strings"
)

// The model does an operation's work as it starts or ends, but the pool does it at any time in between.
// So the search cannot cover two operations that overlap and of which one changes what the other uses.

type manner int

const (
	reads manner = iota
	changes
	// lists and addsTo are uses of a folder's entries. Neither is at odds with itself.
	lists
	addsTo
)

var atOddsWith = [...][]manner{reads: {changes}, changes: {reads, changes}, lists: {addsTo}, addsTo: {lists}}

// use is of a path or a descriptor.
type use struct {
	subject string
	manner  manner
}

// users sums up the operations that have made one use.
type users struct {
	inPool int
	// last is on the count of overlaps.events.
	last int
}

// operation is one call of the snippet's to fs.
type operation struct {
	name   string
	began  int
	uses   map[use]*users
	prints bool
}

type overlaps struct {
	// current is never nil.
	current *operation
	// events counts the starts and ends of operations.
	events int
	users  map[use]*users
	// pooled is how many operations are in the pool.
	pooled int
}

// startOperation makes the calls that follow an operation's own. One that is synchronous matters only beside the pool's.
func (s *system) startOperation(name string, isSync bool) *operation {
	s.agent.Sync() // All agents see the same files.
	s.events++
	if s.current = (&operation{name: name, began: s.events}); !isSync || s.pooled > 0 {
		s.current.uses = map[use]*users{}
	}
	return s.current
}

func (s *system) enterPool(op *operation) {
	if op.prints {
		s.agent.Doubt(fmt.Sprintf("an asynchronous %s prints from the thread pool, at a moment that evloop does not vary", op.name))
	}
	s.pooled++
	for _, u := range op.uses {
		u.inPool++
	}
}

func (s *system) leavePool(op *operation) {
	s.current = op
	s.pooled--
	for _, u := range op.uses {
		u.inPool--
	}
}

func (s *system) endOperation(op *operation) {
	s.events++
	for _, u := range op.uses {
		u.last = s.events
	}
}

func (s *system) isWatching() bool { return s.current.uses != nil }

// note words the subject as shown.
func (s *system) note(made use, shown string) {
	if !s.isWatching() {
		return
	}
	op := s.current
	for _, other := range atOddsWith[made.manner] {
		if u := s.users[use{made.subject, other}]; u != nil && (u.inPool > 0 || u.last > op.began) {
			s.agent.Doubt(fmt.Sprintf("%s overlaps another operation on %s, so their results depend on which the thread pool does first", op.name, shown))
		}
	}
	if s.users[made] == nil {
		s.users[made] = &users{}
	}
	op.uses[made] = s.users[made]
	op.uses[made].last = max(op.uses[made].last, op.began)
}

// notePath notes a use of a path and of what it leads to, and that the folders above them are read.
func (s *system) notePath(given string, how manner) {
	written := path.Clean(s.resolve(given))
	if !s.isWatching() || written == "/dev/null" {
		return
	}
	for _, subject := range []string{written, s.withoutLinks(written)} {
		shown := "'" + strings.TrimPrefix(given, s.dir+"/") + "'"
		if how == addsTo {
			s.note(use{subject, changes}, shown)
			subject = path.Dir(subject)
		}
		s.note(use{subject, how}, shown)
		for ; ; subject = path.Dir(subject) {
			if s.note(use{subject, reads}, shown); subject == path.Dir(subject) {
				break
			}
		}
	}
}

// withoutLinks also takes a path that does not exist yet.
func (s *system) withoutLinks(name string) string {
	if resolved, err := s.files.Realpath(name); err == nil {
		return resolved
	}
	if folder, err := s.files.Realpath(path.Dir(name)); err == nil {
		return path.Join(folder, path.Base(name))
	}
	return name
}

// noteDescriptor notes a use of a descriptor's position or of its being open. A number that is given out again is another subject.
func (s *system) noteDescriptor(fd int, how manner) {
	if s.isWatching() {
		s.note(use{fmt.Sprint(fd, "#", s.timesOpened[fd]), how}, "the same file descriptor")
	}
}

// pathUses is what each system call does to its paths, where that is more than to read them. addsTo covers removing too.
var pathUses = map[string][]manner{
	"scandir": {lists}, "mkdir": {addsTo}, "rmdir": {addsTo}, "unlink": {addsTo},
	"rename": {addsTo, addsTo}, "symlink": {reads, addsTo}, "copyfile": {reads, addsTo},
}
