package hostnode

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

type immediates struct {
	queue               []*immediate
	waiting, referenced int
}

// immediate is an Immediate.
type immediate struct {
	handle
	body func()
}

func (t *thread) queueImmediate(label string, origin engine.Origin, body func()) *immediate {
	i := &immediate{handle{thread: t, referenced: true, task: t.Queue("immediate", label, origin, 0)}, body}
	i.setActive(true, &t.immediates.referenced)
	t.immediates.waiting++
	t.immediates.queue = append(t.immediates.queue, i)
	return i
}

func (t *thread) clearImmediate(i *immediate) {
	if i.active {
		t.retire(i)
		t.Drop(i.task)
		i.function = goja.Null()
	}
}

func (t *thread) retire(i *immediate) {
	i.setActive(false, &t.immediates.referenced)
	i.referenced = false
	t.immediates.waiting--
}

// checkPhase runs the immediates that were queued before it began.
func (t *thread) checkPhase() {
	t.EnterPhase("check")
	if t.mail.exits != nil && t.immediates.waiting > 0 {
		t.serve(t.mail.exits, func(*inbox) bool { return true }) // A worker's exit is one of Node's native immediates.
	}
	if !t.profile.checkStartsWithoutDrain {
		t.drain() // Only a handled exception leaves anything for it.
	}
	if len(t.ticks) > 0 && !t.profile.handlePerTimerList {
		t.Doubt(backgroundDrainDoubt)
	}
	// When the last of a batch throws, Node takes the next batch for the rest of it.
	for t.immediates.waiting > 0 && !t.runImmediates() && !t.profile.handlePerTimerList {
		continue
	}
}

// runImmediates runs one batch, and returns false if its last callback threw.
func (t *thread) runImmediates() (ok bool) {
	batch := t.immediates.queue
	t.immediates.queue = nil
	for n, next := range batch {
		if batch[n] = nil; !next.active {
			continue
		}
		t.retire(next)
		if ok = t.run(callback{next.task, next.body}); ok && !t.profile.handlePerTimerList {
			t.drain()
		}
	}
	if ok && t.profile.handlePerTimerList {
		t.drain()
	}
	return ok
}
