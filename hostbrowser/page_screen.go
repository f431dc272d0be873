package hostbrowser

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"

	"evloop/engine"
	"evloop/hostbrowser/internal/dom"
)

// shownLines is the most lines of text that one paint quotes.
const shownLines = 4

// screen is what the user sees. It only feeds the trace: a frame that merely paints is no task, takes no time and
// decides nothing, so it is placed by the clock's plain reading.
type screen struct {
	// isStale is set while the document has changed since the last paint, and due is when the next one can come.
	isStale bool
	due     time.Duration
	// wasPassed is set once a task has begun with a script's change unpainted.
	isChanged, wasPassed bool

	hasPainted bool
	paintedAt  time.Duration
	lines      []string
}

// showChange is told of each change that a script makes to the document.
func (l *loop) showChange(sentence string, _ *html.Node) {
	l.Show(engine.Effect{Kind: engine.Change, Text: sentence})
	l.noteLayoutChange()
	l.markStale()
	s := &l.page.screen
	if s.isChanged = true; s.wasPassed {
		l.Note("frames are shown at their typical times. One may also fall between any two tasks, and paint what the first has changed.")
	}
}

func (l *loop) markStale() {
	s := &l.page.screen
	if s.isStale || l.config.Detail < engine.WithSteps {
		return
	}
	s.isStale, s.due = true, (l.turnStart.Elapsed()/framePeriod+1)*framePeriod
	if l.frames.urgent {
		s.due = 0
	} else if s.hasPainted {
		s.due = s.paintedAt + (max(l.turnStart.Elapsed()-s.paintedAt, 0)/framePeriod+1)*framePeriod
	}
}

// paintBefore paints if a frame falls before the next task, which is nil at the end.
func (l *loop) paintBefore(next *task) {
	s := &l.page.screen
	if !s.isStale {
		return
	}
	now := l.Now().Elapsed()
	switch at := max(s.due, now); {
	case next == nil || l.frames.next == nil && at <= max(now, next.ready.Elapsed()):
		l.paint(at)
	case next != l.frames.next:
		s.wasPassed = s.isChanged
	}
}

func (l *loop) paint(at time.Duration) {
	s := &l.page.screen
	if !s.isStale || l.config.Until > 0 && at > l.config.Until {
		return
	}
	lines := l.layout().VisibleText()
	if s.hasPainted || len(lines) > 0 || s.isChanged {
		l.Show(engine.Effect{Kind: engine.Paint, Time: at, Text: describePaint(s.lines, lines)})
	}
	*s = screen{hasPainted: true, paintedAt: at, lines: lines}
}

func describePaint(before, after []string) string {
	fresh, gone := without(after, before), without(before, after)
	switch {
	case len(fresh) > 0:
		return "the user sees " + quoteLines(fresh)
	case len(gone) > 0:
		return "the user no longer sees " + quoteLines(gone)
	case !slices.Equal(before, after):
		return "the user sees " + quoteLines(after)
	}
	return "no text has changed"
}

// without takes each of others out of lines, as often as it occurs.
func without(lines, others []string) (rest []string) {
	counts := map[string]int{}
	for _, line := range others {
		counts[line]++
	}
	for _, line := range lines {
		if counts[line]--; counts[line] < 0 {
			rest = append(rest, line)
		}
	}
	return rest
}

func quoteLines(lines []string) string {
	var quoted []string
	for _, line := range lines[:min(len(lines), shownLines)] {
		quoted = append(quoted, dom.Quote(line))
	}
	if more := len(lines) - shownLines; more > 0 {
		return strings.Join(quoted, ", ") + " and " + strconv.Itoa(more) + " more"
	}
	return strings.Join(quoted, ", ")
}
