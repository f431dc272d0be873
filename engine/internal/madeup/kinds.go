// Package madeup keeps what evloop invents, such as the date or a process id, from passing for a fact.
//
// Every such value is asked for by its Kind. A run that has asked for one is audited: it is made again in other Worlds,
// where the values differ, while a Log compares everything that its code looks at. A look that differs has been steered
// by a made-up value, and a printed line that differs shows one. A Quantity spares a comparison that doubt, where
// its answer follows from what is known of the value, or is a decision that a search can take both ways.
package madeup

import (
	"iter"
	"strings"
)

// Kind is one sort of made-up value.
type Kind uint8

// The kinds.
const (
	Clock Kind = iota
	Chance
	ProcessID
	TimerID
	Port
	Memory
	Machine
	FileDetails
	Descriptor
	Collection
	StackDepth
	StackFrames
	PipeRoom
	Response
	Headers
	LastDigit
	Wording
	Compressed
	Pointer
	kindCount
)

var kinds = [kindCount]struct {
	// key is what libraries call it.
	key, noun string
	// identifies means that a value stays the same, and differs from the others of its kind.
	identifies bool
	// isEitherOr means that one other world shows all that can differ.
	isEitherOr bool
}{
	Clock:       {key: "clock", noun: "the date or a clock reading"},
	Chance:      {key: "chance", noun: "a random value"},
	ProcessID:   {key: "process id", noun: "a process id", identifies: true},
	TimerID:     {key: "timer id", noun: "a timer's id", identifies: true},
	Port:        {key: "port", noun: "the number of a free port", identifies: true},
	Memory:      {key: "memory", noun: "the state of memory or load"},
	Machine:     {key: "machine", noun: "a detail of the machine or its user", identifies: true},
	FileDetails: {key: "file details", noun: "a file's times, owner or place on the disk"},
	Descriptor:  {key: "descriptor", noun: "the number of a file descriptor"},
	Collection:  {key: "collection", noun: "whether an object has been collected", isEitherOr: true},
	StackDepth:  {key: "stack depth", noun: "the depth at which the stack overflows"},
	StackFrames: {key: "stack frames", noun: "a stack trace without the runtime's own frames", isEitherOr: true},
	PipeRoom:    {key: "pipe room", noun: "how much of the output its pipe takes at once", isEitherOr: true},
	Response:    {key: "response", noun: "the content of a response that has no --stub"},
	Headers:     {key: "headers", noun: "which headers a server sends", isEitherOr: true},
	LastDigit:   {key: "last digit", noun: "the last digit of a result of Math or **"},
	Wording:     {key: "wording", noun: "the wording of an error", isEitherOr: true},
	Compressed:  {key: "compressed", noun: "the bytes or the length of compressed data"},
	Pointer:     {key: "pointer", noun: "where on the page a click lands"},
}

// KindNamed panics on an unknown key.
func KindNamed(key string) Kind {
	for kind, each := range kinds {
		if each.key == key {
			return Kind(kind)
		}
	}
	panic("no made-up value is called " + key)
}

func (k Kind) String() string { return kinds[k].noun }

// Identifies reports whether a value of the kind stays the same, and differs from the others.
func (k Kind) Identifies() bool { return kinds[k].identifies }

// Set is a set of kinds.
type Set uint32

// Only is the set of one kind.
func Only(k Kind) Set { return 1 << k }

// Has reports whether a kind is in the set.
func (s Set) Has(k Kind) bool { return s&Only(k) != 0 }

// All yields the kinds in order.
func (s Set) All() iter.Seq[Kind] {
	return func(yield func(Kind) bool) {
		for k := range kindCount {
			if s.Has(k) && !yield(k) {
				return
			}
		}
	}
}

// CanCoincide reports whether the worlds are only samples of what some kind in the set can be.
func (s Set) CanCoincide() bool {
	for k := range s.All() {
		if !kinds[k].isEitherOr && k != LastDigit && k != StackDepth {
			return true
		}
	}
	return false
}

// World says which values to make up.
type World uint8

// The worlds. A test against a threshold is crossed in Low or High if anywhere, and Other differs in parity and digits.
const (
	Shown World = iota
	Other
	Low
	High
)

// Worlds lists those in which a set of kinds is audited.
func (s Set) Worlds() []World {
	switch {
	case s == 0:
		return nil
	case s == Only(Clock):
		return []World{Other, High} // The date that is shown is low in every field.
	}
	for k := range s.All() {
		if !kinds[k].isEitherOr {
			return []World{Other, Low, High}
		}
	}
	return []World{Other}
}

// Range is the whole numbers that something can be, and the one that is shown.
type Range struct{ Least, Shown, Most int64 }

// In picks the number for a world. Numbers that identify stay apart; any other varies with how many were made before.
func (r Range) In(world World, k Kind, earlier int) int64 {
	span, apart := r.Most-r.Least+1, int64(0)
	if kinds[k].identifies {
		apart, earlier = (r.Shown-r.Least)%span, 0
	}
	switch world {
	case Other:
		return r.Least + (3*(r.Shown-r.Least)+1+7918*int64(earlier))%span
	case Low:
		return r.Least + apart
	case High:
		return r.Most - apart
	default:
		return r.Shown
	}
}

// Steer says that something, such as "line 3", depends on a value of these kinds.
func (s Set) Steer(subject string) string {
	var nouns []string
	for kind := range s.All() {
		nouns = append(nouns, kind.String())
	}
	return subject + " depends on " + strings.Join(nouns, " or ") + ", which evloop makes up"
}
