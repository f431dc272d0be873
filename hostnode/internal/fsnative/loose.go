package fsnative

import (
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/hostnode/internal/uv"
)

// In a loose run nothing is done ahead. Each system call of an operation is an event, and the files note what it touches.

// offer is submit for such a run. workMs returns how long the operation's work has taken so far.
func (s *system) offer(op *operation, label string, workMs, done goja.Value) {
	s.agent.Footprint.Accounted()
	// The draft of a request is opened as it is made, and ends in the first event after its last call.
	next := s.files.NewDraft()
	effect := func() uv.Sequel {
		if next != nil {
			op.draft.End()
			op.draft, next = next, nil
		}
		sequel := uv.Sequel(s.perform(op, op.step).ToInteger())
		if sequel == uv.NextRequest {
			next = s.files.NewDraft()
		}
		return sequel
	}
	var charged time.Duration
	work := func() time.Duration {
		before := charged
		charged = milliseconds(s.agent.Call(workMs, nil).ToFloat())
		return charged - before
	}
	s.pool.OfferUnfolded(label, effect, work, func() { s.agent.Call(done, nil) })
}

// show returns the number of a descriptor, which depends on the order of events, as something opaque.
func (s *system) show(fd int) goja.Value {
	return s.agent.Touches.ID("the number of a file descriptor", fd)
}

// numberBehind returns undefined for anything but a result of show.
func (s *system) numberBehind(value goja.Value) goja.Value {
	s.agent.Footprint.Accounted()
	if fd, isID := s.agent.Touches.NumberOf(value); isID && value == s.show(fd) {
		return s.agent.Runtime().ToValue(fd)
	}
	return goja.Undefined()
}

func (o *operations) giveUpAt(overlap engine.Overlap) {
	o.agent.Loose.GiveUpProof("the thread pool may use '" + overlap.Name + "' between two calls that belong together")
}
