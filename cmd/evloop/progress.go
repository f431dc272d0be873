package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fatih/color"
	"golang.org/x/term"

	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/units"
)

const (
	progressDelay    = time.Second
	progressInterval = 200 * time.Millisecond
)

// showProgress keeps one line of stderr up to date, if that is a terminal. Stop erases it.
func showProgress() (update func(job.Progress), stop func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) || os.Getenv("TERM") == "dumb" {
		return nil, func() {}
	}
	return progressOn(color.Error)
}

func progressOn(out io.Writer) (update func(job.Progress), stop func()) {
	const eraseLine = "\r\x1b[K"
	var latest atomic.Pointer[job.Progress]
	stopped := make(chan struct{})
	var painter sync.WaitGroup
	painter.Go(func() {
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-stopped:
				if wait != progressDelay {
					_, _ = fmt.Fprint(out, eraseLine)
				}
				return
			case <-time.After(wait):
			}
			text := "Searching"
			if p := latest.Load(); p != nil && p.Loop != nil {
				text = describeLoop(*p.Loop)
			} else if p != nil {
				text += ": " + units.Plural(p.Outcomes, "order") + " in " + units.Plural(p.Schedules, "schedule")
			}
			_, _ = fmt.Fprint(out, eraseLine+text+" (Ctrl-C stops)")
		}
	})
	return func(p job.Progress) { latest.Store(&p) }, func() {
		close(stopped)
		painter.Wait()
	}
}
