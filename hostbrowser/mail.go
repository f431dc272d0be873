package hostbrowser

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

const messageSource = "message"

// family is what a page and all its workers share.
type family struct {
	page *loop
	// workers holds every worker that was made, oldest first.
	workers []*worker
	// ends counts the ends of ports.
	ends       int
	channels   []*broadcastChannel
	objectURLs map[string]*engine.SerializedValue
	// unnamedScripts holds the blob: and data: URLs that scripts have come from.
	unnamedScripts []string
}

// payload is a message's data, which belongs to no runtime: a parcel, or else a primitive.
type payload struct {
	parcel    *engine.SerializedValue
	primitive goja.Value
}

func payloadOf(message goja.Value) payload {
	if object, ok := message.(*goja.Object); ok {
		return payload{parcel: object.Export().(*engine.SerializedValue)}
	}
	return payload{primitive: message}
}

func (p payload) in(l *loop) goja.Value {
	if p.parcel != nil {
		return l.value(p.parcel)
	}
	return p.primitive
}

// A sender puts a message into the receiver's queue itself, so its place there is the instant at which it was sent.
// The sender may be ahead of the receiver or behind it, which is why a lane that is empty may yet bring the next task.

// expectsNews reports whether another agent may still send the first task of a lane.
func (l *loop) expectsNews() bool {
	if l.Alone() {
		return false
	}
	return l.worker != nil && !l.tasks.has(parentLane) ||
		slices.ContainsFunc(l.workers, (*worker).expectsNews) ||
		slices.ContainsFunc(l.ports, (*portEnd).expectsNews) ||
		!l.tasks.has(broadcastLane) && slices.ContainsFunc(l.family.channels, func(c *broadcastChannel) bool { return c.owner == l })
}

// expectsNews lets a page run ahead of events that nothing listens for, so that it does not race a worker
// with which it speaks only through a port.
func (w *worker) expectsNews() bool {
	mayCome := w.agent != nil && !w.hasEnded && !w.parent.tasks.has(w.name)
	if mayCome && !w.isHeard && len(w.parent.ports) > 0 {
		w.wasIgnored = true
		return false
	}
	return mayCome
}

// hearWorkers is told of each new listener. It discards what the page would have taken before the running task.
func (l *loop) hearWorkers(eventType string, target goja.Value) {
	for _, w := range l.workers {
		if w.isHeard || target != w.object && eventType != "error" {
			continue
		}
		if w.isHeard = true; w.wasIgnored {
			l.Sync()
			l.takeBackReports(w, l.cameUnheard)
		}
	}
}

func (l *loop) cameUnheard(r report) bool {
	question := engine.Question{A: r.task.trace, Yes: "{a} came before it had a listener", No: "{a} came once it had a listener"}
	return l.NotAfter(r.sent, l.turnStart, question)
}

// catchUpWithSenders returns false if one of them has sent something, which may come before all the oldest tasks.
func (l *loop) catchUpWithSenders(oldest []*task) bool {
	if !l.expectsNews() && (l.Reduces() || l.Alone()) {
		return true
	}
	if slices.ContainsFunc(oldest, (*task).isPosted) {
		return l.CatchUp(l.Now())
	}
	first := oldest[0].ready
	for _, t := range oldest[1:] {
		first = l.Earlier(first, t.ready)
	}
	return l.CatchUp(l.Later(l.Now(), first))
}

// awaitNews is for a loop that has no task. It returns false once no agent has one.
func (l *loop) awaitNews() bool { return !l.Alone() && l.Wait("a message") }

// receive is called by the sender.
func (l *loop) receive(t *task, laneName string, at engine.Instant) {
	body := t.body
	t.body = func() {
		l.Sleep(l.After(t.ready, messageWakeCost))
		body()
	}
	l.expect(t, laneName, at)
	l.Wake()
}

// messageTask waits in the sender's name while its receiver is nil.
func (l *loop) messageTask(receiver *loop, label string, body func()) *task {
	if receiver == nil {
		receiver = l
	}
	return &task{source: messageSource, trace: receiver.Queue(messageSource, label, l.Here(), 0), body: body}
}

// awaitPage holds up a worker until the page is between two tasks, in a browser whose page does a worker's loading.
func (l *loop) awaitPage() {
	if l.worker == nil || !l.profile.workers.loadThroughPage {
		return
	}
	page := l.family.page
	for l.Sync(); page.isInTask; l.Wait("the page's thread") {
		page.waiters = append(page.waiters, l)
	}
	l.Sleep(page.turnEnd)
}

func (l *loop) endTurn() {
	if l.isInTask = false; len(l.family.workers) == 0 {
		return
	}
	l.turnEnd = l.Now()
	for _, waiter := range l.waiters {
		waiter.Wake()
	}
	l.waiters = nil
}
