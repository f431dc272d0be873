package hostnode

import (
	"cmp"
	"slices"

	"evloop/engine"
)

// holders is the engine's Hooks.Holders. It names what alive counts, apart from what is gone within a turn.
func (t *thread) holders(hold func(noun string, origin engine.Origin)) {
	for _, timer := range t.referencedTimers() {
		if timer.repeats {
			hold("the interval", timer.origin)
		} else {
			hold("the timer", timer.origin)
		}
	}
	for _, i := range t.immediates.queue {
		if i.active && i.referenced {
			hold("the immediate", i.origin)
		}
	}
	for _, op := range t.pool.operations {
		if op.remote {
			hold("the network request", op.origin)
		} else {
			hold("the thread pool request", op.origin)
		}
	}
	for _, w := range t.workers {
		if w.isProcess && !w.exited {
			hold("the process", w.origin)
		} else if w.referenced && !w.exited {
			hold("the worker", w.origin)
		}
	}
	for _, in := range t.mail.inboxes() {
		isOfChild := slices.ContainsFunc(t.workers, func(w *worker) bool { return in == w.public || in == w.reports })
		switch {
		case !in.referenced || isOfChild:
		case in.socket != nil && in.socket.listens:
			hold("the server", in.socket.origin)
		case in.socket != nil:
			hold("the socket", in.socket.origin)
		case in.holder != "":
			hold(in.holder, in.origin)
		}
	}
}

// referencedTimers returns the timers that keep the loop alive, oldest first.
func (t *thread) referencedTimers() (all []*timer) {
	if t.timers.firing != nil {
		all = append(all, t.timers.firing)
	}
	for _, l := range t.timers.lists {
		for timer := l.first; timer != nil; timer = timer.next {
			all = append(all, timer)
		}
	}
	all = slices.DeleteFunc(all, func(timer *timer) bool { return !timer.active || !timer.referenced })
	slices.SortFunc(all, func(a, b *timer) int { return cmp.Compare(a.id, b.id) })
	return all
}
