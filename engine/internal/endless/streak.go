package endless

import (
	"iter"

	"evloop/engine/internal/sched"
)

// leastStreak is long enough for the diagnoses to see recursion, and to name what it starves.
const leastStreak = 1024

// mostWaiting bounds the cost of looking at every task before each step.
const mostWaiting = 100

// Streak follows the steps in a row that have run nothing but steady code, and have each left as many tasks as before.
// That tells an interval from a timeout, and a function that recurs from a long chain of promises.
type Streak struct {
	*Steady
	// newest is the ID of the last task from before the streak.
	newest, length, waiting int
	// queue is the running step's, and isSteady says that its callback is.
	queue    string
	isSteady bool
	// isMixed is set if the steps have come from several queues.
	isMixed bool
}

// Function is told of the function with which a step begins.
func (s *Streak) Function(text string) { s.isSteady = s.functions[text] == s.queue }

// Iteration is told of the loop whose next iteration is the first thing that a step does.
func (s *Streak) Iteration(offset int) {
	s.isSteady = s.loops[offset] && s.queue == sched.MicrotaskQueue
}

// Blocks reports whether a loop that has begun an iteration will never end or await.
func (s *Steady) Blocks(offset int) bool {
	awaits, isSteady := s.loops[offset]
	return isSteady && !awaits
}

// Next comes before each step, and reports whether the run never ends. Newest is the ID of the last task so far.
func (s *Streak) Next(next *sched.Record, waiting iter.Seq[*sched.Record], newest int) (isEndless bool) {
	// The ticks, like the microtasks, all run before any other queue has its turn.
	starvesRest := !s.isMixed && next.Queue == s.queue && (s.queue == sched.MicrotaskQueue || s.queue == "nextTick")
	count, mayChange := 1, next.ID <= s.newest || s.usesFiles && !starvesRest
	for task := range waiting {
		if task.ID != next.ID {
			count++
		}
		if count > mostWaiting {
			s.isSteady = false
			break
		}
		mayChange = mayChange || task.ID <= s.newest && (!starvesRest || task.Queue == s.queue)
	}
	if !s.isSteady || count != s.waiting {
		*s = Streak{Steady: s.Steady, newest: newest, waiting: count, queue: next.Queue}
		return false
	}
	s.length, s.isMixed, s.queue, s.isSteady = s.length+1, s.isMixed || next.Queue != s.queue, next.Queue, false
	return s.length >= leastStreak && !mayChange
}
