package render

import (
	"cmp"
	"time"

	"evloop/engine"
)

// Turn is a task's place in its queue. Tasks that run are in the order in which they do, which need not be that of
// their due times: Node goes through one delay's timers at a time. The others stand where they are due, or have joined.
type Turn struct {
	due           time.Duration
	arrival, step int
	hasLeft       bool
}

// Compare is negative if t comes first.
func (t *Turn) Compare(other *Turn) int {
	return cmp.Or(cmp.Compare(t.due, other.due), cmp.Compare(t.arrival, other.arrival), cmp.Compare(t.step, other.step))
}

// Turns works out the turns of a run's tasks. The zero value is ready.
type Turns struct {
	waiting  map[int]*Turn
	latest   map[queueName]Turn
	arrivals int
}

type queueName struct{ agent, name string }

// Follow takes each event of a run. For a task that is queued it returns the turn, which is final once the task has left.
func (ts *Turns) Follow(event engine.Event) *Turn {
	switch {
	case event.Queued != nil:
		if ts.arrivals++; ts.waiting == nil {
			ts.waiting, ts.latest = map[int]*Turn{}, map[queueName]Turn{}
		}
		turn := &Turn{due: event.Queued.Due, arrival: ts.arrivals}
		ts.waiting[event.Queued.ID] = turn
		return turn
	case event.Step != nil:
		if turn := ts.leave(event.Step.Task); turn != nil {
			queue := queueName{event.Step.Agent, event.Step.Queue}
			if latest := ts.latest[queue]; turn.Compare(&latest) < 0 {
				*turn = latest
			}
			turn.step = event.Step.ID
			ts.latest[queue] = *turn
		}
	default:
		ts.leave(event.Dropped)
	}
	return nil
}

func (ts *Turns) leave(task int) *Turn {
	turn := ts.waiting[task]
	if turn != nil {
		turn.hasLeft = true
		delete(ts.waiting, task)
	}
	return turn
}

// mostHeld bounds the events that a lookahead holds. A task that waits for longer is listed by its due time.
const mostHeld = 100_000

// lookahead keeps a renderer's events back until it is known in what order the tasks that wait will run.
type lookahead struct {
	Renderer
	queues *queues
	turns  Turns
	held   []heldEvent
}

type heldEvent struct {
	engine.Event
	turn *Turn
}

// listingQueues makes a renderer's queues follow the run, if they are to be shown.
func listingQueues(o Options, r Renderer, q *queues) Renderer {
	if !o.Queues {
		return r
	}
	return &lookahead{Renderer: r, queues: q}
}

func (l *lookahead) Event(event engine.Event) {
	l.held = append(l.held, heldEvent{event, l.turns.Follow(event)})
	for len(l.held) > mostHeld || len(l.held) > 0 && (l.held[0].turn == nil || l.held[0].turn.hasLeft) {
		l.release()
	}
}

func (l *lookahead) release() {
	next := l.held[0]
	l.held[0], l.held = heldEvent{}, l.held[1:]
	l.Renderer.Event(next.Event)
	l.queues.apply(next.Event, next.turn)
}

func (l *lookahead) End(result engine.Result) {
	for len(l.held) > 0 {
		l.release()
	}
	l.Renderer.End(result)
}
