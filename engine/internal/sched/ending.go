package sched

import (
	"fmt"
	"runtime"
	"strings"
	"time"

	"evloop/engine/internal/timeline"
	"evloop/engine/internal/trace"
)

// Ending is how a run ends, and who is left.
type Ending struct {
	Status trace.Status
	Live   []*Thread
	// IsHung says that every thread waits, and Waits for what.
	IsHung bool
	Waits  []string
	// Unstarted is the task of the current thread's that was next, if the run ends between two steps.
	Unstarted *Record
}

// Halt ends the run. Goexit unwinds the thread without any of goja's handlers seeing a panic.
func (t *Thread) Halt(result trace.Result) { t.halt(result, Ending{}) }

// HaltAtLimit ends the run with a cause whose subject is the line that is running.
func (t *Thread) HaltAtLimit(predicate string) {
	t.Halt(trace.Result{Status: trace.Limit, Cause: t.Where() + " " + predicate})
}

func (t *Thread) halt(result trace.Result, ending Ending) {
	r := t.Run
	if result.Status != trace.Limit && result.Status != trace.Stopped {
		t.Turns.Sync()
	}
	if r.director != nil {
		if r.director.endRun(); r.hasEnded {
			runtime.Goexit()
		}
	}
	result.Time, result.Steps, result.Notes, result.Tests = t.Clock.now.Elapsed(), r.Steps, r.result.Notes, r.result.Tests
	for _, each := range r.live {
		if each.IsRunning() {
			result.Notes = append(result.Notes, each.unfinishedBusiness(result.Status)...)
		}
	}
	if ending.Status, ending.Live = result.Status, r.live; r.OnEnd != nil {
		r.OnEnd(ending)
	}
	r.result, r.hasEnded = result, true
	runtime.Goexit()
}

// IsRunning reports whether a live thread has begun and has not been stopped.
func (t *Thread) IsRunning() bool { return t.Code != nil && !t.Turns.isStopped }

func (t *Thread) haltIfCancelled() {
	Unwind()
	select {
	case <-t.Run.Cancelled:
		t.Halt(trace.Result{Status: trace.Limit, Cause: "the run was cancelled"})
	default:
	}
}

func (t *Thread) haltAtStepLimit(next *Task) {
	cause := fmt.Sprintf("the snippet did not end within %d steps (--max-steps); next was %s", t.Run.Steps, t.Run.describeTask(&next.record))
	t.haltBefore(next, trace.Result{Status: trace.Limit, Cause: cause})
}

func (t *Thread) haltAtRepetition(next *Task) {
	cause := "this run never ends: nothing can stop it from repeating " + t.Run.describeTask(&next.record)
	t.haltBefore(next, trace.Result{Status: trace.Limit, Cause: cause, IsEndless: true})
}

func (t *Thread) haltBefore(next *Task, result trace.Result) {
	// The hint is for a run that spends most of its time waiting.
	if now := t.Clock.now.Elapsed(); t.Run.Until == 0 && (next.record.Queue == "timer" || now > shortUntil && now > 2*t.Run.Worked) {
		result.Cause += ". To see the first seconds as a full answer, use --until=" + shortUntil.String()
	}
	next.leaveQueue()
	t.halt(result, Ending{Unstarted: &next.record})
}

const shortUntil = 5 * time.Second

// joinLatest moves the clock to that of the thread which has got furthest.
func (t *Thread) joinLatest() {
	for _, each := range t.Run.live {
		if each.Clock.now.Elapsed() > t.Clock.now.Elapsed() {
			t.Clock.now = each.Clock.now
		}
	}
}

func (t *Thread) hang() {
	ending := Ending{IsHung: true}
	for _, each := range t.Run.live {
		ending.Waits = append(ending.Waits, each.Name+" waits for "+each.Turns.waitsFor)
	}
	t.joinLatest()
	if ending.Waits = summarise("", ending.Waits); t.Run.Until > 0 {
		t.Clock.now = timeline.Instant{}.Add(t.Run.Until)
		t.halt(trace.Result{Status: trace.Stopped}, ending)
	}
	t.halt(trace.Result{Status: trace.Limit, IsEndless: true, Cause: "the snippet never ends, and nothing more can happen: " +
		strings.Join(ending.Waits, "; ") + ". To take the output so far as a full answer, use --until=60s"}, ending)
}

func (t *Thread) unfinishedBusiness(status trace.Status) []string {
	var tasks []string
	for task := range t.Tasks.Waiting() {
		if !task.Origin.Builtin || task.Queue != MicrotaskQueue {
			tasks = append(tasks, t.Run.describeTask(task))
		}
	}
	switch status {
	case trace.Finished:
		return append(summarise("never ran: ", tasks), summarise("never resumed: ", t.Code.Awaits())...)
	case trace.Crashed:
		return summarise("never ran: ", tasks)
	default:
		return summarise("still waiting: ", tasks)
	}
}

func (r *Run) describeTask(task *Record) string {
	return task.Label + ", " + r.Describe(task.Origin.Position)
}

// summarise merges equal items and keeps the list short.
func summarise(prefix string, items []string) (notes []string) {
	const most = 10
	var distinct []string
	counts := map[string]int{}
	for _, item := range items {
		if counts[item]++; counts[item] == 1 {
			distinct = append(distinct, item)
		}
	}
	for _, item := range distinct[:min(len(distinct), most)] {
		if counts[item] > 1 {
			item = fmt.Sprintf("%s (%d times)", item, counts[item])
		}
		notes = append(notes, prefix+item)
	}
	if len(distinct) > most {
		notes = append(notes, fmt.Sprintf("%s%d more", prefix, len(distinct)-most))
	}
	return notes
}
