package watch

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"evloop/cmd/evloop/internal/looks"
)

// A child process reads a file, and only then does its parent hear of that.
func TestAChangeBeforeTheWatchBeginsIsNoticed(t *testing.T) {
	for name, kind := range map[string]looks.Kind{"a.js": looks.Entry, ".": looks.Listing} {
		folder := t.TempDir()
		w, ctx, err := New(t.Context(), Options{IsOwn: func(string) bool { return false }})
		if err != nil {
			t.Fatal(err)
		}
		look := looks.Take(filepath.Join(folder, name), kind)
		if err := os.WriteFile(filepath.Join(folder, "a.js"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if w.Add(look); ctx.Err() == nil {
			t.Errorf("%s: nothing was noticed", name)
		}
		w.Close()
	}
}

func TestABurstIsOneChangeUnlessItNeverEnds(t *testing.T) {
	const gap = 10 * time.Millisecond
	for count, want := range map[int]time.Duration{20: 20*gap + quiet, 500: longestBurst} {
		synctest.Test(t, func(t *testing.T) {
			_, end := context.WithCancelCause(t.Context())
			w, start, settled := &Watcher{end: end, changes: make(chan struct{}, 1)}, time.Now(), make(chan time.Duration, 1)
			go func() {
				w.Settle(t.Context())
				settled <- time.Since(start)
			}()
			for range count {
				time.Sleep(gap)
				w.changed("a.js")
			}
			if got := <-settled; got != want {
				t.Errorf("%d changes settled after %v, want %v", count, got, want)
			}
		})
	}
}
