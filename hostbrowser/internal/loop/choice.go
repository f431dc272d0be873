package loop

import (
	"cmp"
	"slices"

	"evloop/engine"
)

// catchUpWithSenders returns false if another agent has sent something, which may come before all the oldest tasks.
// A sender puts its message into this loop's queue itself, and may be behind in time, so an empty queue may yet bring the next task.
func (l *Loop) catchUpWithSenders(oldest []*Task) bool {
	mayReceive := false
	// Every hook is asked, since one may note that the loop runs ahead of its sender.
	for _, hook := range l.Hooks.MayReceive {
		mayReceive = !l.agent.Alone() && hook() || mayReceive
	}
	if !mayReceive && (l.agent.Reduces() || l.agent.Alone()) {
		return true
	}
	if slices.ContainsFunc(oldest, (*Task).IsPosted) {
		return l.agent.CatchUp(l.agent.Now())
	}
	first := oldest[0].Ready
	for _, t := range oldest[1:] {
		first = l.agent.Earlier(first, t.Ready)
	}
	return l.agent.CatchUp(l.agent.Later(l.agent.Now(), first))
}

// preferred is the task that a real browser runs next: of those that are ready, the oldest of the highest priority.
func (l *Loop) preferred(oldest []*Task) (best *Task) {
	slices.SortStableFunc(oldest, func(a, b *Task) int { return cmp.Compare(a.Priority, b.Priority) })
	for i := 0; i < len(oldest); {
		first := oldest[i]
		for i++; i < len(oldest) && oldest[i].Priority == first.Priority; i++ {
			if !l.QueuedFirst(first, oldest[i]) {
				first = oldest[i]
			}
		}
		if best == nil || l.readyFor(first, best) {
			best = first
		}
	}
	return best
}

// QueuedFirst decides whether a joined its queue before b joined its own.
func (l *Loop) QueuedFirst(a, b *Task) bool {
	question := engine.Question{A: a.Trace, B: b.Trace, Yes: "{a} was ready before {b}", No: "{b} was ready before {a}"}
	switch {
	case a.IsPosted() && b.IsPosted():
		return a.serial < b.serial
	case b.IsPosted():
		return !l.QueuedFirst(b, a)
	case a.IsPosted() && b.Due != nil:
		question.Yes, question.No = "{b} was not due yet when the task that queued {a} began", "{b} was due before the task that queued {a} began"
		return l.agent.NotAfter(a.postedInTurn, *b.Due, question)
	}
	return l.agent.NotAfter(l.joins(a), l.joins(b), question)
}

// joins is when a task takes its place in the order of all queues.
func (l *Loop) joins(t *Task) engine.Instant {
	if t.Due == nil {
		return t.Ready
	}
	return l.agent.Select(*t.Due, l.Turn.Start, t.Ready, l.agent.Later(t.Ready, l.agent.Now()))
}

// readyFor decides whether t is ready by the time that the loop could run the other.
func (l *Loop) readyFor(t, other *Task) bool {
	if t.IsPosted() {
		return true
	}
	moment := l.agent.Now()
	if !other.IsPosted() {
		moment = l.agent.Later(moment, other.Ready)
	}
	ready := t.Ready
	if t.Due != nil {
		ready = *t.Due // A loop that is awake need not be woken.
	}
	return l.agent.NotAfter(ready, moment, engine.Question{
		A: t.Trace, B: other.Trace, Yes: "{a} was ready when the turn of {b} came", No: "{a} was not ready yet when the turn of {b} came",
	})
}

// anyReady is the standard's freedom: any source with a task ready may go next. An idle period is no such source,
// and where a task goes that nothing notices makes no difference.
func (l *Loop) anyReady(preferred *Task, oldest []*Task) *Task {
	if l.agent.Reduces() && preferred.GoesUnnoticed() {
		return preferred
	}
	options := []*Task{preferred}
	for _, t := range oldest {
		if t == preferred || t.Priority == IdlePriority || preferred.Priority == IdlePriority {
			continue
		}
		if l.agent.Reduces() && t.queue.goesUnnoticed() {
			continue
		}
		if t.Source == preferred.Source && slices.Contains(l.OrderedSources, t.Source) {
			continue
		}
		if l.readyFor(t, preferred) {
			options = append(options, t)
		}
	}
	return options[l.agent.Choose(len(options), func(option int) engine.Question {
		return engine.Question{A: options[option].Trace, B: preferred.Trace, Yes: "the browser took {a} before {b}, which is on another task source"}
	})]
}
