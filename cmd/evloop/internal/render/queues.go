package render

import (
	"cmp"
	"container/heap"
	"slices"

	"evloop/engine"
)

// queues follows what waits in each queue.
type queues struct {
	all  []*queue
	byID map[int]*task
}

// queueState is the front of a queue at one moment.
type queueState struct {
	agent, name string
	size        int
	front       []*engine.Waiting
}

type task struct {
	*engine.Waiting
	turn  Turn
	queue *queue
	index int
}

// queue is a heap, so that a step costs little even when a million tasks wait.
type queue struct {
	agent, name string
	tasks       []*task
}

func (q *queues) apply(event engine.Event, turn *Turn) {
	switch {
	case event.Queued != nil:
		q.add(event.Queued, *turn)
	case event.Step != nil:
		q.remove(event.Step.Task)
	default:
		q.remove(event.Dropped)
	}
}

func (q *queues) add(waiting *engine.Waiting, turn Turn) {
	q.remove(waiting.ID)
	if q.byID == nil {
		q.byID = map[int]*task{}
	}
	t := &task{Waiting: waiting, turn: turn, queue: q.named(waiting.Agent, waiting.Queue)}
	q.byID[waiting.ID] = t
	heap.Push(t.queue, t)
}

func (q *queues) remove(id int) {
	if t, ok := q.byID[id]; ok {
		heap.Remove(t.queue, t.index)
		delete(q.byID, id)
	}
}

// drainedFirst lists, in order, the queues that run before any task.
var drainedFirst = []string{"nextTick", "microtask"}

func (q *queues) named(agent, name string) *queue {
	for _, known := range q.all {
		if known.agent == agent && known.name == name {
			return known
		}
	}
	added := &queue{agent: agent, name: name}
	q.all = append(q.all, added)
	rank := func(q *queue) uint { return uint(slices.Index(drainedFirst, q.name)) } // Absent ranks last.
	slices.SortStableFunc(q.all, func(a, b *queue) int { return cmp.Compare(rank(a), rank(b)) })
	return added
}

// snapshot returns the first tasks, at most limit, of each queue that has any.
func (q *queues) snapshot(limit int) []queueState {
	var states []queueState
	for _, each := range q.all {
		if size := len(each.tasks); size > 0 {
			states = append(states, queueState{each.agent, each.name, size, each.front(limit)})
		}
	}
	return states
}

// front walks the top of the heap in order, without changing it.
func (q *queue) front(limit int) []*engine.Waiting {
	front := make([]*engine.Waiting, 0, min(limit, len(q.tasks)))
	candidates := []*task{q.tasks[0]}
	for len(front) < cap(front) {
		next := candidates[0]
		candidates = candidates[1:]
		front = append(front, next.Waiting)
		for child := 2*next.index + 1; child < min(2*next.index+3, len(q.tasks)); child++ {
			at, _ := slices.BinarySearchFunc(candidates, q.tasks[child], compareTasks)
			candidates = slices.Insert(candidates, at, q.tasks[child])
		}
	}
	return front
}

func compareTasks(a, b *task) int { return a.turn.Compare(&b.turn) }

func (q *queue) Len() int { return len(q.tasks) }

func (q *queue) Less(i, j int) bool { return compareTasks(q.tasks[i], q.tasks[j]) < 0 }

func (q *queue) Swap(i, j int) {
	q.tasks[i], q.tasks[j] = q.tasks[j], q.tasks[i]
	q.tasks[i].index, q.tasks[j].index = i, j
}

func (q *queue) Push(item any) {
	t := item.(*task)
	t.index = len(q.tasks)
	q.tasks = append(q.tasks, t)
}

func (q *queue) Pop() any {
	last := len(q.tasks) - 1
	t := q.tasks[last]
	q.tasks = slices.Delete(q.tasks, last, last+1)
	return t
}
