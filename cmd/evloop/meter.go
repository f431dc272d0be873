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

	"evloop/cmd/evloop/internal/units"
)

// meter counts finished checks on one line of a terminal, and keeps that line out of the way of the report.
type meter struct {
	terminal io.Writer
	done     atomic.Int64
	stop     func()

	mu    sync.Mutex
	shown bool
}

func startMeter(total int) *meter {
	if !term.IsTerminal(int(os.Stderr.Fd())) || os.Getenv("TERM") == "dumb" {
		return &meter{stop: func() {}}
	}
	return meterOn(color.Error, total)
}

func meterOn(terminal io.Writer, total int) *meter {
	m := &meter{terminal: terminal}
	stopped := make(chan struct{})
	var painter sync.WaitGroup
	painter.Go(func() {
		for {
			select {
			case <-stopped:
				m.show("")
				return
			case <-time.After(progressInterval):
				m.show("Checked " + units.Grouped(m.done.Load()) + " of " + units.Plural(total, "snippet") + " (Ctrl-C stops)")
			}
		}
	})
	m.stop = func() {
		close(stopped)
		painter.Wait()
	}
	return m
}

func (m *meter) advance() { m.done.Add(1) }

func (m *meter) show(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.paint(text)
}

func (m *meter) paint(text string) {
	if m.shown || text != "" {
		fmt.Fprint(m.terminal, "\r\x1b[K"+text)
	}
	m.shown = text != ""
}

// around returns a writer that erases the meter before each write.
func (m *meter) around(out io.Writer) io.Writer { return belowMeter{m, out} }

type belowMeter struct {
	*meter
	out io.Writer
}

func (b belowMeter) Write(text []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.paint("")
	return b.out.Write(text)
}
