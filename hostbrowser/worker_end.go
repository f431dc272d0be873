package hostbrowser

import (
	"maps"
	"regexp"
	"slices"
	"time"

	"evloop/engine"
)

// quietGrace stands for the browser's grace where nothing could show that a worker goes on.
// It spares a run the rest of an endless loop.
const quietGrace = 10 * ms

// reaching finds the ways in which a script can come to speak to others than its parent, such as the console.
var reaching = regexp.MustCompile(`ports\b|Channel|Worker|throw`)

// terminate is https://html.spec.whatwg.org/multipage/workers.html#terminate-a-worker
func (l *loop) terminate(w *worker) {
	if w.isTerminated {
		return
	}
	l.Spend(sendCost)
	l.Sync()
	w.isTerminated = true
	l.dropEarlyMessages(w)
	if w.agent == nil {
		l.cancel(w.launch)
		w.hasEnded = true
		return
	}
	if l.profile.workers.grace == 0 {
		l.stop(w)
		l.takeBackReports(w, func(report) bool { return true })
		return
	}
	question := engine.Question{Yes: w.name + " had begun to take messages when it was terminated", No: w.name + " was terminated before it took messages"}
	switch {
	case !w.isOpen:
		w.isClosing = true
	case !l.NotAfter(w.opensAt, l.Now(), question):
		l.stop(w)
		return
	case w.hasEnded || !w.loop.isInTask && !w.loop.hasRivals():
		// It has nothing left to do, although it may have run ahead to get there.
		if l.endsBy(w, l.Now().Add(w.grace())) {
			w.isClosing = true
			w.agent.Wake()
			return
		}
	default:
		last := l.messageTask(w.loop, "the end of "+w.name, func() { w.isClosing = true })
		w.loop.receive(last, parentLane, l.Now())
	}
	l.setDeadline(w)
}

func (w *worker) grace() time.Duration {
	hearsErrors := w.parent.worker != nil || w.parent.isListenedFor("error")
	if hearsErrors || w.mayPrint() || reaching.MatchString(w.script.Text) || w.loop != nil && w.loop.hasHadPorts {
		return w.parent.profile.workers.grace
	}
	return quietGrace
}

func (l *loop) endsBy(w *worker, deadline engine.Instant) bool {
	return l.NotAfter(w.loop.turnEnd, deadline, engine.Question{Yes: w.name + " ended by itself", No: w.name + " was stopped by force"})
}

func (l *loop) setDeadline(w *worker) {
	w.deadline = l.newTask(messageSource, "the forced end of "+w.name, l.Here(), func() { l.stop(w) })
	w.deadline.isSilent = func() bool { return true }
	l.expect(w.deadline, "the end of "+w.name, l.Now().Add(w.grace()))
}

// spareForce is for a worker that has ended, perhaps by running ahead of its deadline.
func (l *loop) spareForce(w *worker) {
	if w.deadline != nil && l.endsBy(w, w.deadline.ready) {
		w.parent.tasks.remove(w.deadline)
		l.Drop(w.deadline.trace)
		w.parent.Wake()
	}
}

// stop ends a worker now, and discards what it sent while it ran ahead.
func (l *loop) stop(w *worker) {
	if w.agent == nil {
		w.hasEnded = true
		return
	}
	now := l.Stop(w.agent)
	isLate := func(trace *engine.Task, sent engine.Instant) bool {
		return !l.NotAfter(sent, now, engine.Question{
			A: trace, Yes: w.name + " got as far as {a} before it was terminated", No: w.name + " was terminated before {a}",
		})
	}
	for _, m := range slices.Backward(w.sentAhead) {
		if !isLate(m.trace, m.sent) {
			break
		}
		l.takeBack(m)
	}
	if l.profile.workers.grace > 0 {
		l.takeBackReports(w, func(r report) bool { return r.task.goesUnnoticed() || isLate(r.task.trace, r.sent) })
	}
	if w.sentAhead = nil; w.loop != nil {
		w.loop.turnEnd = now
	}
	l.clearUp(w)
}

func (l *loop) takeBackReports(w *worker, isDiscarded func(report) bool) {
	w.reports = slices.DeleteFunc(w.reports, func(r report) bool {
		discards := isDiscarded(r)
		if discards {
			w.parent.tasks.remove(r.task)
			l.Drop(r.task.trace)
		}
		return discards
	})
}

func (l *loop) dropEarlyMessages(w *worker) {
	for _, t := range w.early {
		l.Drop(t.trace)
	}
	w.early = nil
}

// clearUp discards what waits in a worker that has ended, and ends the workers under it.
func (l *loop) clearUp(w *worker) {
	l.dropEarlyMessages(w)
	l.Drop(w.first)
	ended := w.loop
	if w.hasEnded = true; ended == nil {
		return
	}
	for _, child := range ended.workers {
		if !child.hasEnded {
			l.stop(child)
		}
	}
	for _, end := range ended.ports {
		if l.discardMessages(end); end.other != nil {
			end.other.other, end.other = nil, nil
		}
	}
	l.family.channels = slices.DeleteFunc(l.family.channels, func(c *broadcastChannel) bool { return c.owner == ended })
	for _, each := range ended.tasks.lanes {
		for _, t := range each.tasks {
			l.Drop(t.trace)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(ended.timers.byID)) {
		l.Drop(ended.timers.byID[id].trace)
	}
}
