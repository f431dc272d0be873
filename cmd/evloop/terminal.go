package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/fatih/color"
	"golang.org/x/term"

	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/units"
)

const defaultWidth = 80

// screenOf says how text for a stream may look. The stream is nil for a file.
func screenOf(stream *os.File) render.Screen {
	screen := render.Screen{Width: defaultWidth}
	if isTerminal(stream) {
		screen.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if width, _, err := term.GetSize(int(stream.Fd())); err == nil && width > 0 {
			screen.Width = width
		}
	}
	if width, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && width > 0 {
		screen.Width = width
	}
	return screen
}

func isTerminal(stream *os.File) bool { return term.IsTerminal(int(stream.Fd())) }

const statusInterval = 200 * time.Millisecond

// statusLine is the last line of a terminal, which says how far a long piece of work has come.
type statusLine struct {
	// terminal is nil if there is none.
	terminal io.Writer

	mu    sync.Mutex
	shown bool
	// midLine is set while the answer ends in part of a line, which the status would overwrite.
	midLine bool
}

func newStatusLine() *statusLine {
	if !isTerminal(os.Stderr) || os.Getenv("TERM") == "dumb" {
		return &statusLine{}
	}
	return &statusLine{terminal: color.Error}
}

// show erases the line if text is empty.
func (s *statusLine) show(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.paint(text)
}

func (s *statusLine) paint(text string) {
	if s.terminal == nil || s.midLine || !s.shown && text == "" {
		return
	}
	if s.shown = text != ""; s.shown {
		text += " (Ctrl-C stops)"
	}
	fmt.Fprint(s.terminal, "\r\x1b[K"+text)
}

// follow keeps the line up to date after a delay. Stop erases it.
func (s *statusLine) follow(delay time.Duration, text func() string) (stop func()) {
	stopped := make(chan struct{})
	var painter sync.WaitGroup
	painter.Go(func() {
		for ; ; delay = statusInterval {
			select {
			case <-stopped:
				s.show("")
				return
			case <-time.After(delay):
				s.show(text())
			}
		}
	})
	return func() {
		close(stopped)
		painter.Wait()
	}
}

// around returns a writer that erases the line before each write.
func (s *statusLine) around(out io.Writer) io.Writer { return aboveStatus{s, out} }

type aboveStatus struct {
	status *statusLine
	out    io.Writer
}

func (a aboveStatus) Write(text []byte) (int, error) {
	a.status.mu.Lock()
	defer a.status.mu.Unlock()
	if a.status.paint(""); len(text) > 0 {
		a.status.midLine = !bytes.HasSuffix(text, []byte("\n"))
	}
	return a.out.Write(text)
}

// describeProgress takes nil for a search that has not reported yet.
func describeProgress(p *runner.Progress) string {
	switch {
	case p == nil:
		return "Searching"
	case p.Steps > 0:
		return fmt.Sprintf("Step %s, at %s s; try --until=5s", units.Grouped(int64(p.Steps)), units.Grouped(int64(p.Time.Seconds())))
	case p.Schedules == 0:
		return fmt.Sprintf("Computing at line %d: %s million iterations and calls", p.Place.Line, units.Grouped(p.Iterations/1e6))
	}
	return "Searching: " + units.Plural(p.Outcomes, "order") + " in " + units.Plural(p.Schedules, "schedule")
}
