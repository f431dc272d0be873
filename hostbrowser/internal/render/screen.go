package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"

	"evloop/engine"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
)

// shownLines is the most lines of text that one paint quotes.
const shownLines = 4

// mostReadElements bounds the work of reading a large page at every paint. Past it only a paint that nothing follows reads it.
const mostReadElements = 500_000

// Screen is what the user sees. It only feeds the trace: a frame that merely paints is no task, takes no time and
// decides nothing, so it is placed by the clock's plain reading.
type Screen struct {
	// OnChange, if set, is told of each change, to ask for a frame on behalf of the observers.
	OnChange func()

	reporter engine.Reporter
	loop     *loop.Loop
	reflow   *Reflow
	// isShown is false for a trace without steps, and until is when the run stops, or 0.
	isShown bool
	until   time.Duration
	// isUrgent is set while user input is handled.
	isUrgent bool

	unpainted
	hasPainted bool
	paintedAt  time.Duration
	lines      []string
	// read counts the elements that all paints have read.
	read int
}

// unpainted is what has happened since the last paint.
type unpainted struct {
	// isStale is set if the document has changed, and due is when the next paint can come.
	isStale bool
	due     time.Duration
	// isChanged is set if a script has changed it, and wasPassed once a task has begun after that.
	isChanged, wasPassed bool
	// fields are those whose value has changed, which is no text of the document's.
	fields []fieldValue
}

type fieldValue struct {
	field    *html.Node
	sentence string
}

// showChange is told of each change that a script makes to the document.
func (s *Screen) showChange(sentence string, node *html.Node) {
	if s.loop.InScript { // The user's own doing belongs to no step.
		s.reporter.Show(engine.Effect{Kind: engine.Change, Text: sentence})
	}
	s.MarkStale()
	if s.isStale && node != nil && strings.HasPrefix(sentence, dom.Describe(node)+" shows ") {
		s.fields = append(slices.DeleteFunc(s.fields, func(each fieldValue) bool { return each.field == node }), fieldValue{node, sentence})
	}
	if s.isChanged = true; s.wasPassed && s.loop.InScript {
		s.reporter.Note("frames are shown at their typical times. One may also fall between any two tasks, and paint what the first has changed.")
	}
}

// MarkStale is told of each change to the document, whoever makes it.
func (s *Screen) MarkStale() {
	if s.OnChange != nil {
		s.OnChange()
	}
	if s.isStale || !s.isShown {
		return
	}
	s.isStale, s.due = true, s.loop.Turn.Start.Elapsed().Truncate(profile.FramePeriod)+profile.FramePeriod
	if s.isUrgent {
		s.due = 0
	} else if s.hasPainted {
		s.due = s.paintedAt + max(s.loop.Turn.Start.Elapsed()-s.paintedAt, 0).Truncate(profile.FramePeriod) + profile.FramePeriod
	}
}

// paint does nothing unless the screen is stale. It skips reading a large page if another paint may follow.
func (s *Screen) paint(at time.Duration, hasFrameCallbacks bool) {
	if !s.isStale || s.until > 0 && at > s.until {
		return
	}
	if s.read > mostReadElements && (hasFrameCallbacks || s.loop.HasTasks()) {
		s.reporter.Show(engine.Effect{Kind: engine.Paint, Time: at, Text: "the page is too large to read at every frame"})
		s.unpainted, s.hasPainted, s.paintedAt = unpainted{}, true, at
		return
	}
	lines := s.reflow.Styles().VisibleText()
	var news []string
	if !slices.Equal(s.lines, lines) {
		news = append(news, describeText(s.lines, lines))
	}
	for _, each := range s.fields[:min(len(s.fields), shownLines)] {
		if s.reflow.Styles().IsRendered(each.field) {
			news = append(news, each.sentence)
		}
	}
	if len(news) > 0 || s.isChanged {
		s.reporter.Show(engine.Effect{Kind: engine.Paint, Time: at, Text: cmp.Or(strings.Join(news, "; "), "no text has changed")})
	}
	s.unpainted, s.hasPainted, s.paintedAt = unpainted{}, true, at
	s.lines, s.read = lines, s.read+s.reflow.Styles().Elements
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
