package uv

import (
	"slices"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
)

// The pool usually knows only how many requests an operation takes. Where it matters when each does its work, the
// operation is unfolded: the pool then calls its Effect for each system call, in the order of time.

// Effect makes an operation's next system call.
type Effect func() Sequel

// Sequel says what follows a system call. One that is not negative says that no other has an effect, and counts the
// requests that are left.
type Sequel int

// Another system call may follow in a request of its own, or in the same.
const (
	NextRequest Sequel = -1
	SameRequest Sequel = -2
)

// Submitted is an operation whose callback has not been made yet.
type Submitted struct {
	pool *Pool
	op   *operation
}

// Progress decides how far the operation has got. It returns how many of its requests may not have taken effect.
func (s Submitted) Progress() (left int) {
	if s.pool.settleForecast(s.op); s.op.isAnswered {
		return s.op.more
	}
	return s.op.more + 1
}

// Unfold leaves the requests that Progress has just counted to an effect.
func (s Submitted) Unfold(effect Effect) {
	if s.op.more = 0; s.op.isAnswered {
		s.op.resume = effect
	} else {
		s.op.effect = effect
	}
}

// TakeEffects makes the system calls that are due by an instant, which must not be after the present.
func (p *Pool) TakeEffects(by engine.Instant) {
	var due []*operation
	include := func(op *operation) {
		if op.effect == nil || !p.agent.NotAfter(op.ready, by, engine.Question{
			A: op.task, Yes: "the pool had already made a system call for {a}", No: "the pool had yet to make a system call for {a}",
		}) {
			return
		}
		at := len(due)
		for at > 0 && !p.agent.NotAfter(due[at-1].ready, op.ready, due[at-1].against(op)) {
			at--
		}
		due = slices.Insert(due, at, op)
	}
	for _, op := range p.operations {
		include(op)
	}
	for len(due) > 0 {
		op := due[0]
		due = due[1:]
		p.takeEffect(op)
		include(op)
	}
}

// takeEffect puts no pause before the next request, since that one's own time can stand for it.
func (p *Pool) takeEffect(op *operation) {
	effect := op.effect
	op.effect = nil
	switch sequel := effect(); sequel {
	case NextRequest:
		op.resume = effect
	case SameRequest:
		op.effect, op.ready = effect, p.agent.After(op.ready, cost.PoolThreadPause)
	case 0:
		op.ready = p.agent.After(op.ready, cost.PoolThreadPause)
	default:
		op.more = int(sequel)
	}
}
