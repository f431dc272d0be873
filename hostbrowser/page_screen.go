package hostbrowser

import (
	"cmp"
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

// mostReadElements bounds the work of reading a large page at every paint. Past it only a paint that nothing follows reads it.
const mostReadElements = 500_000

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
	// read counts the elements that all paints have read.
	read int
	// fields are those whose value has changed since, which is no text of the document's.
	fields []fieldValue
}

type fieldValue struct {
	field    *html.Node
	sentence string
}

// showChange is told of each change that a script makes to the document.
func (l *loop) showChange(sentence string, node *html.Node) {
	if l.stack.inScript { // The user's own doing belongs to no step.
		l.Show(engine.Effect{Kind: engine.Change, Text: sentence})
	}
	l.noteLayoutChange()
	l.markStale()
	s := &l.page.screen
	if s.isStale && node != nil && strings.HasPrefix(sentence, dom.Describe(node)+" shows ") {
		s.fields = append(slices.DeleteFunc(s.fields, func(each fieldValue) bool { return each.field == node }), fieldValue{node, sentence})
	}
	if s.isChanged = true; s.wasPassed && l.stack.inScript {
		l.Note("frames are shown at their typical times. One may also fall between any two tasks, and paint what the first has changed.")
	}
}

func (l *loop) markStale() {
	s := &l.page.screen
	if s.isStale || l.config.Detail < engine.WithSteps {
		return
	}
	s.isStale, s.due = true, l.turnStart.Elapsed().Truncate(framePeriod)+framePeriod
	if l.frames.urgent {
		s.due = 0
	} else if s.hasPainted {
		s.due = s.paintedAt + max(l.turnStart.Elapsed()-s.paintedAt, 0).Truncate(framePeriod) + framePeriod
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
	if s.read > mostReadElements && (l.hasRivals() || len(l.frames.callbacks) > 0) {
		l.Show(engine.Effect{Kind: engine.Paint, Time: at, Text: "the page is too large to read at every frame"})
		*s = screen{hasPainted: true, paintedAt: at, lines: s.lines, read: s.read}
		return
	}
	lines := l.layout().VisibleText()
	var news []string
	if !slices.Equal(s.lines, lines) {
		news = append(news, describeText(s.lines, lines))
	}
	for _, each := range s.fields[:min(len(s.fields), shownLines)] {
		if l.layout().IsRendered(each.field) {
			news = append(news, each.sentence)
		}
	}
	if len(news) > 0 || s.isChanged {
		l.Show(engine.Effect{Kind: engine.Paint, Time: at, Text: cmp.Or(strings.Join(news, "; "), "no text has changed")})
	}
	*s = screen{hasPainted: true, paintedAt: at, lines: lines, read: s.read + l.layout().Elements}
}

func describeText(before, after []string) string {
	fresh, gone := without(after, before), without(before, after)
	switch {
	case len(fresh) > 0:
		return "the user sees " + quoteLines(fresh)
	case len(gone) > 0:
		return "the user no longer sees " + quoteLines(gone)
	}
	return "the user sees " + quoteLines(after)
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
