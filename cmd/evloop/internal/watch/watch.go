// Package watch notices when something changes that an answer has looked at.
//
// It watches folders and never files, since an editor may save a file by renaming another over it. Each answer gets a
// new Watcher, so none is left with a folder that has since been replaced.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"evloop/cmd/evloop/internal/looks"
)

// Options say which files matter.
type Options struct {
	// Folder is the real path of the working folder.
	Folder string
	// IsOwn is true of a file that the command itself writes.
	IsOwn func(path string) bool
	// IsSought is true of what a search of its folder would take, or go into.
	IsSought func(path string) bool
}

// Change is the cause with which a Watcher's context ends.
type Change struct{ Path string }

func (c Change) Error() string { return c.Path + " has changed" }

// Watcher holds the looks of one answer.
type Watcher struct {
	options Options
	place   place
	system  *fsnotify.Watcher
	end     context.CancelCauseFunc
	reader  sync.WaitGroup
	// changes has a value if there has been one since it was last read.
	changes chan struct{}

	// adding guards watched. The reader of events must not wait for it, since the system may wait for that reader.
	adding  sync.Mutex
	watched map[string]bool

	// mu guards the maps below, whose keys come from keyOf.
	mu sync.Mutex
	// entries has each name through which a look has led, and what it stood for.
	entries map[string]looks.State
	// folders has the widest kind of look into each.
	folders map[string]looks.Kind
}

// New returns a context that ends with a Change, or with the reason why something cannot be watched.
func New(parent context.Context, options Options) (*Watcher, context.Context, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, nil, fmt.Errorf("cannot watch files: %w", err)
	}
	ctx, end := context.WithCancelCause(parent)
	w := &Watcher{
		options: options, place: placeOf(options.Folder), system: system, end: end, changes: make(chan struct{}, 1),
		watched: map[string]bool{}, entries: map[string]looks.State{}, folders: map[string]looks.Kind{},
	}
	w.reader.Go(w.read)
	return w, ctx, nil
}

// Close releases the folders.
func (w *Watcher) Close() {
	_ = w.system.Close() // Nothing is lost if that fails.
	w.reader.Wait()
	w.end(nil)
}

// Add watches a look's path, and each folder and link on the way to it.
func (w *Watcher) Add(look looks.Look) {
	w.adding.Lock()
	defer w.adding.Unlock()
	end := w.place.follow(look.Path, func(entry string) {
		if w.remember(entry) && !w.place.isRemote(entry) {
			w.watch(filepath.Dir(entry))
		}
	})
	if look.Kind != looks.Entry && look.State.Mode.IsDir() {
		w.mu.Lock()
		if key := keyOf(end); w.folders[key] != looks.Listing {
			w.folders[key] = look.Kind
		}
		w.mu.Unlock()
		w.watch(end)
	}
	// No event tells of what happened between the look and now.
	now := looks.Take(look.Path, look.Kind)
	if now.State != look.State && !w.options.IsOwn(end) || !slices.Equal(w.namesIn(now), w.namesIn(look)) {
		w.changed(end)
	}
}

func (w *Watcher) remember(entry string) (isNew bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, isKnown := w.entries[keyOf(entry)]
	if !isKnown {
		w.entries[keyOf(entry)] = looks.StateOf(entry)
	}
	return !isKnown
}

func (w *Watcher) watch(folder string) {
	if w.watched[folder] {
		return
	}
	w.watched[folder] = true
	switch err := w.system.Add(folder); {
	case errors.Is(err, fs.ErrNotExist):
		w.changed(folder)
	case err != nil && !errors.Is(err, fs.ErrPermission): // A path may lead through a folder that cannot be listed.
		w.end(fmt.Errorf("cannot watch %s: %w; name fewer files, or raise the system's limit on watched folders", folder, err))
	}
}

func (w *Watcher) namesIn(look looks.Look) []string {
	return slices.DeleteFunc(slices.Clone(look.Names), func(name string) bool {
		path := filepath.Join(look.Path, name)
		return w.options.IsOwn(path) || look.Kind == looks.Search && !w.options.IsSought(path)
	})
}

func (w *Watcher) read() {
	for {
		select {
		case event, isOpen := <-w.system.Events:
			if !isOpen {
				return
			}
			if event.Name = filepath.Clean(event.Name); w.matters(event) && !w.options.IsOwn(event.Name) {
				w.changed(event.Name)
			}
		case _, isOpen := <-w.system.Errors:
			if !isOpen {
				return
			}
			w.changed(w.place.folder) // Events have been lost.
		}
	}
}

func (w *Watcher) matters(event fsnotify.Event) bool {
	w.mu.Lock()
	before, isEntry := w.entries[keyOf(event.Name)]
	kind, isListed := w.folders[keyOf(filepath.Dir(event.Name))]
	w.mu.Unlock()
	if event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) {
		return isEntry || isListed && (kind == looks.Listing || w.options.IsSought(event.Name))
	}
	// Windows reports a write to a folder for any change within it, and indexers touch attributes that change nothing.
	return isEntry && (event.Has(fsnotify.Write) && !before.Mode.IsDir() || looks.StateOf(event.Name) != before)
}

func (w *Watcher) changed(path string) {
	w.end(Change{path})
	select {
	case w.changes <- struct{}{}:
	default:
	}
}

const quiet, longestBurst = 75 * time.Millisecond, time.Second

// Settle waits for a burst of changes to end, such as the steps of one save, but not for a file that never rests.
func (w *Watcher) Settle(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, longestBurst)
	defer cancel()
	for {
		select {
		case <-w.changes:
		case <-time.After(quiet):
			return
		case <-ctx.Done():
			return
		}
	}
}
