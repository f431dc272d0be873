package fsnative

import (
	"bytes"
	"container/list"
	"fmt"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/uv"
)

// An operation does all its work ahead, at the call, which tells the pool how many requests it takes. That cannot be
// seen until something at odds with it is done. Then the operations in the pool are taken back and unfolded, so that
// each system call is made at its own moment, and a search varies their order. So are new ones, while any such call is to come.

// operation is one asynchronous call of the snippet's to fs.
type operation struct {
	name  string
	draft engine.Draft
	// rewind and step are the methods of its Call in JavaScript.
	rewind, step goja.Value
	submitted    uv.Submitted
	// place is in operations.ahead, or nil.
	place            *list.Element
	isAtOdds, prints bool
	// isCoarse says that it makes one call where Node or the kernel takes several steps, between which others could come.
	isCoarse bool
	loans    []loan
	// closed holds the descriptors whose numbers become free as it ends.
	closed []int
}

// loan is memory of the snippet's that an operation writes to a file.
type loan struct {
	view          goja.Value
	memory, taken []byte
}

// operations are those of one agent.
type operations struct {
	agent *engine.Agent
	pool  *uv.Pool
	// current is the one whose system calls are being made. It is nil for those that are synchronous.
	current *operation
	// ahead lists those in the pool whose work is done ahead, oldest first, and unfolded counts those with a call to come.
	ahead    list.List
	unfolded int
	// isSyncCoarse is isCoarse for the last synchronous operation.
	isSyncCoarse bool
}

func milliseconds(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

func (s *system) start(name string, rewind, step goja.Value) *operation {
	if s.agent.Footprint.Accounted(); !s.agent.Loose.IsLoose() {
		s.agent.Sync() // All agents see the same files.
	}
	return &operation{name: name, draft: s.files.NewDraft(), rewind: rewind, step: step}
}

// perform calls a function that makes system calls for an operation.
func (o *operations) perform(op *operation, work goja.Value, args ...goja.Value) (result goja.Value) {
	outer := o.current
	defer func() { o.current = outer }()
	o.current = op
	op.draft.Do(func() { result = o.agent.Call(work, nil, args...) })
	return result
}

// submit gives some of an operation's requests to the pool. It is told whether their work is still to do.
func (o *operations) submit(op *operation, label string, requests int, ms float64, isUndone bool, done goja.Value) {
	o.agent.Footprint.Accounted()
	op.submitted = o.pool.Submit(label, requests, milliseconds(ms), func() {
		o.agent.Sync() // Another agent may yet do something at odds with it.
		o.leaveAhead(op)
		o.agent.Call(done, nil)
	})
	if op.prints || o.agent.Loose.IsLoose() {
		return
	}
	if op.place = o.ahead.PushBack(op); op.isAtOdds || isUndone || o.unfolded > 0 {
		o.unfoldAll()
	}
}

func (o *operations) leaveAhead(op *operation) {
	if op.place != nil {
		o.ahead.Remove(op.place)
		op.place = nil
	}
}

// unfoldAll begins with the newest, which alone can be at odds with the others.
func (o *operations) unfoldAll() {
	for o.ahead.Len() > 0 {
		op := o.ahead.Back().Value.(*operation)
		if o.leaveAhead(op); op.isCoarse {
			o.doubtCoarse()
		}
		if !o.perform(op, op.rewind, o.agent.Runtime().ToValue(op.submitted.Progress())).ToBoolean() {
			o.settle(op)
			continue
		}
		o.unfolded++
		op.submitted.Unfold(func() uv.Sequel {
			sequel := uv.Sequel(o.perform(op, op.step).ToInteger())
			if sequel >= 0 {
				o.unfolded--
				o.settle(op)
			}
			return sequel
		})
	}
}

// settle is for an operation whose calls are in the past. For another agent they may not be.
func (o *operations) settle(op *operation) {
	if op.isAtOdds = false; o.agent.Alone() {
		op.draft.End()
	}
}

func (o *operations) meet(overlap engine.Overlap) {
	switch o.giveUpAt(overlap); {
	case overlap.IsForeign:
		o.agent.Doubt(fmt.Sprintf("two threads use '%s' at once, one of them through the thread pool, and evloop does not vary which is first", overlap.Name))
	case o.current != nil:
		o.current.isAtOdds = true
	default:
		if o.unfoldAll(); o.isSyncCoarse {
			o.doubtCoarse()
		}
		o.pool.TakeEffects(o.agent.Now())
	}
}

// beforeSyncCall lets the pool make the calls that are due before one of a synchronous operation's.
func (o *operations) beforeSyncCall(isFirst bool) {
	if o.agent.Footprint.Accounted(); isFirst {
		o.isSyncCoarse = false
		o.agent.Sync()
	} else if o.unfolded > 0 {
		o.agent.Spend(cost.SystemCall)
	}
	if o.unfolded > 0 {
		o.pool.TakeEffects(o.agent.Now())
	}
}

// lend notes memory that an operation is going to write to a file.
func (o *operations) lend(op *operation, view goja.Value) {
	memory := o.bytesOf(view)
	op.loans = append(op.loans, loan{view, memory, bytes.Clone(memory)})
}

// bytesOf returns the memory of a Uint8Array, and accounts for the running call.
func (o *operations) bytesOf(view goja.Value) []byte {
	o.agent.Footprint.Accounted()
	o.agent.Touches.Read(view)
	return view.Export().([]byte)
}

// isDataChanged reports whether the snippet has changed what an operation writes since that was done.
func (o *operations) isDataChanged(op *operation) bool {
	o.agent.Footprint.Accounted()
	for _, each := range op.loans {
		if o.agent.Touches.Read(each.view); !bytes.Equal(each.memory, each.taken) {
			o.agent.Doubt(fmt.Sprintf("a buffer changes while %s is writing it", op.name))
			return true
		}
	}
	return false
}

// coarsen comes before a call that stands for several steps.
func (o *operations) coarsen() {
	if o.agent.Footprint.Accounted(); o.current != nil {
		o.current.isCoarse = true
		o.current.draft.Coarsen()
	} else {
		o.isSyncCoarse = true
	}
	if o.unfolded > 0 {
		o.doubtCoarse()
	}
}

func (o *operations) doubtCoarse() {
	o.agent.Doubt("file operations overlap, and evloop does not vary the order within a recursive rm or readdir, or a write of more than 4 KiB")
}

func (op *operation) takeBack() {
	op.draft.TakeBack()
	op.closed = nil
}

func (s *system) end(op *operation) {
	s.agent.Footprint.Accounted()
	op.draft.End()
	for _, fd := range op.closed {
		s.free(fd)
	}
}
