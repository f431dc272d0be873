// Package looks tells an observer which parts of the disk an answer depends on. Whatever is about to read a file, or to
// find that there is none, says so here first. Like the disk, the observer is one for the whole process.
package looks

import (
	"os"
	"sync"
	"sync/atomic"
)

// Kind says what of a path matters.
type Kind int

const (
	// Entry is a file's content, or whether there is anything at the path.
	Entry Kind = iota
	// Listing is the names in a folder.
	Listing
	// Search is those names in a folder that may be something to check or to test.
	Search
)

// Look is a path and what was there. It is plain data, so that it may come from another process.
type Look struct {
	Path  string
	Kind  Kind
	State State
	// Names are those in the folder, unless the kind is Entry.
	Names []string
}

// State is zero where there is nothing. A folder has only a mode.
type State struct {
	Mode           os.FileMode
	Size, Modified int64
}

// StateOf follows links.
func StateOf(path string) State {
	switch info, err := os.Stat(path); {
	case err != nil:
		return State{}
	case info.IsDir():
		return State{Mode: info.Mode()}
	default:
		return State{info.Mode(), info.Size(), info.ModTime().UnixNano()}
	}
}

// Take looks at a path, and tells nobody.
func Take(path string, kind Kind) Look {
	look := Look{Path: path, Kind: kind, State: StateOf(path)}
	if kind != Entry {
		entries, _ := os.ReadDir(path) // A folder that cannot be read has no names.
		for _, entry := range entries {
			look.Names = append(look.Names, entry.Name())
		}
	}
	return look
}

type observer struct {
	tell func(Look)
	// told has a *sync.Once for each target, since every run of a search looks again.
	told sync.Map
}

type target struct {
	path string
	kind Kind
}

var current atomic.Pointer[observer]

// Observe has tell called, from any goroutine, until stop is.
func Observe(tell func(Look)) (stop func()) {
	current.Store(&observer{tell: tell})
	return func() { current.Store(nil) }
}

// AreObserved reports whether there is an observer.
func AreObserved() bool { return current.Load() != nil }

// At is called before a path is read.
func At(path string, kind Kind) {
	if o := current.Load(); o != nil {
		once, _ := o.told.LoadOrStore(target{path, kind}, &sync.Once{})
		once.(*sync.Once).Do(func() { o.tell(Take(path, kind)) })
	}
}

// Relay passes on a look that another process has taken.
func Relay(look Look) {
	if o := current.Load(); o != nil {
		o.tell(look)
	}
}
