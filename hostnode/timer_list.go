package hostnode

import "evloop/engine"

// timerList holds the timers of one delay, oldest first. They are its links, which saves a million allocations at worst.
type timerList struct {
	key         listKey
	first, last *timer
	// expiry is when the first timer was due at the last look. Clearing that timer does not change it.
	expiry engine.Instant
	id     int
	// position is the list's index in the order, or -1.
	position int
	// about names the list in a question.
	about *engine.Task
}

func (l *timerList) add(t *timer) {
	if t.previous = l.last; l.last == nil {
		l.first = t
	} else {
		l.last.next = t
	}
	l.last, t.listed = t, true
}

func (l *timerList) remove(t *timer) {
	if t.previous == nil {
		l.first = t.next
	} else {
		t.previous.next = t.next
	}
	if t.next == nil {
		l.last = t.previous
	} else {
		t.next.previous = t.previous
	}
	t.previous, t.next, t.listed = nil, nil, false
}
