package hostbrowser

import (
	"cmp"
	"slices"

	"evloop/engine"
)

// preferred is the task that a real browser runs next: of those that are ready, the oldest of the highest priority.
func (l *loop) preferred(oldest []*task) (best *task) {
	slices.SortStableFunc(oldest, func(a, b *task) int { return cmp.Compare(a.priority, b.priority) })
	for i := 0; i < len(oldest); {
		first := oldest[i]
		for i++; i < len(oldest) && oldest[i].priority == first.priority; i++ {
			if !l.queuedFirst(first, oldest[i]) {
				first = oldest[i]
			}
		}
		if best == nil || l.readyFor(first, best) {
			best = first
		}
	}
	return best
}

// queuedFirst decides whether a joined its queue before b joined its own.
func (l *loop) queuedFirst(a, b *task) bool {
	question := engine.Question{A: a.trace, B: b.trace, Yes: "{a} was ready before {b}", No: "{b} was ready before {a}"}
	switch {
	case a.isPosted() && b.isPosted():
		return a.serial < b.serial
	case b.isPosted():
		return !l.queuedFirst(b, a)
	case a.isPosted() && b.timer != nil:
		question.Yes, question.No = "{b} was not due yet when the task that queued {a} began", "{b} was due before the task that queued {a} began"
		return l.NotAfter(a.postedInTurn, b.timer.due, question)
	}
	return l.NotAfter(l.joins(a), l.joins(b), question)
}

// joins is when a task takes its place in the order of all queues.
func (l *loop) joins(t *task) engine.Instant {
	if t.timer == nil {
		return t.ready
	}
	return l.Select(t.timer.due, l.turnStart, t.ready, l.Later(t.ready, l.Now()))
}

// readyFor decides whether t is ready by the time that the loop could run the other.
func (l *loop) readyFor(t, other *task) bool {
	if t.isPosted() {
		return true
	}
	moment := l.Now()
	if !other.isPosted() {
		moment = l.Later(moment, other.ready)
	}
	ready := t.ready
	if t.timer != nil {
		ready = t.timer.due // A loop that is awake need not be woken.
	}
	return l.NotAfter(ready, moment, engine.Question{
		A: t.trace, B: other.trace, Yes: "{a} was ready when the turn of {b} came", No: "{a} was not ready yet when the turn of {b} came",
	})
}

// anyReady is the standard's freedom: any source with a task ready may go next. An idle period is no such source,
// and where a task goes that nothing notices makes no difference.
func (l *loop) anyReady(preferred *task, oldest []*task) *task {
	if l.Reduces() && preferred.goesUnnoticed() {
		return preferred
	}
	options := []*task{preferred}
	for _, t := range oldest {
		if t == preferred || t.priority == idlePriority || preferred.priority == idlePriority {
			continue
		}
		if l.Reduces() && t.lane.goesUnnoticed() {
			continue
		}
		// Responses share one task source, so they run in the order in which they arrive.
		if t.source == networkSource && preferred.source == networkSource {
			continue
		}
		if l.readyFor(t, preferred) {
			options = append(options, t)
		}
	}
	return options[l.Choose(len(options), func(option int) engine.Question {
		return engine.Question{A: options[option].trace, B: preferred.trace, Yes: "the browser took {a} before {b}, which is on another task source"}
	})]
}

// doubtDeferredTimer is for a browser that may put a timer behind later tasks while the page waits for a file.
func (l *loop) doubtDeferredTimer(next *task, oldest []*task) {
	p := &l.page
	if !l.profile.loading.defersTimers || p.loaded || p.lifecycle.holds == 0 && p.parser.blocking == nil || next.source != timerSource {
		return
	}
	if slices.ContainsFunc(oldest, func(t *task) bool {
		return t.isPosted() && t.source != timerSource && t.source != scriptSource && !t.goesUnnoticed()
	}) {
		l.Doubt("while a page waits for its files, Firefox may put a timer behind tasks that were queued later")
	}
}
