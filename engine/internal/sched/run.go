// Package sched is the scheduler: it gives each agent of a run a virtual clock, a record of its tasks and its turns, and
// writes the trace. It knows nothing of JavaScript, of any host's loop or of the search: a step is a plain function.
package sched

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/loose"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/timeline"
	"evloop/engine/internal/trace"
)

// Settings is what the scheduler needs of a run's configuration.
type Settings struct {
	snippet.Namer
	Timeline *timeline.Timeline
	// Loose and Footprint are nil unless the run is loose.
	Loose     *LooseRun
	Footprint *footprint.Recorder
	// Cancelled ends the run once it is closed.
	Cancelled <-chan struct{}
	// IsIdeal makes code free, and IsUnreduced asks hosts to merge no branches.
	IsIdeal, IsUnreduced bool
	// Until stops the run at this virtual time, unless it is 0.
	Until time.Duration

	MaxSteps, MaxOutputBytes, MaxOutputLines, MaxAgents int

	// Record may be nil if Detail is OutputOnly.
	Record func(trace.Event)
	// RecordsAsRun gives Record the events of several threads as they run, and not in order of time.
	RecordsAsRun bool
	Detail       trace.Detail
	// KeepsOutput has the Transcript store its lines.
	KeepsOutput bool
	// IgnoresOutput keeps what is printed out of the Transcript, and so out of the outcome.
	IgnoresOutput bool
	// Attributes has the Transcript tell writes apart by the lines that made them.
	Attributes bool
	// StepProgress, if set, is called now and then during a run of many steps.
	StepProgress func(steps int, now time.Duration)
	// OnEnd, if set, sees the threads as they stand when the run ends.
	OnEnd func(Ending)
}

// Tally is what a run has gathered besides its trace.
type Tally struct {
	Console Transcript
	// StepsHash identifies the sequence of steps.
	StepsHash      uint64
	Steps, Threads int
	// BuiltInCalls counts those of Clock.Work.
	BuiltInCalls int64
	// Worked is the typical time of all JavaScript outside busy-waits.
	Worked time.Duration
	// Doubt is the first reason given to Reporter.Doubt.
	Doubt   string
	Assumed []string
	// Supposed is set if the run has taken a way that may not be real. It is the doubt for an outcome that no other run has.
	Supposed string
	// SharesMemory is set once there is a SharedArrayBuffer.
	SharesMemory bool
	// LooseTally is empty unless the run is loose.
	LooseTally
}

// Run is what the threads of one run share. Only the thread whose turn it is touches it.
type Run struct {
	Settings
	Tally
	Choices Choices

	// live holds the threads that have not ended, oldest first. It is current's turn.
	live    []*Thread
	current *Thread
	// merger is nil until a run that records has a second thread.
	merger *merger
	// director is nil unless the run is loose. mostWork sums the most that the work of all threads can take.
	director *director
	mostWork time.Duration
	// over is closed when the last thread has ended.
	over chan struct{}

	// The tasks that wait for a promise are counted apart, since a task's ID is part of a schedule's token.
	tasks, pendingTasks        int
	printedBytes, printedLines int

	hasEnded bool
	result   trace.Result
	// panicked is a fault of the engine's or the host's on a thread's goroutine.
	panicked string
}

// Thread is one agent, as the scheduler sees it.
type Thread struct {
	Run  *Run
	Name string
	// Index counts the run's threads from 0.
	Index int

	Clock    Clock
	Tasks    Tasks
	Turns    Turns
	Reporter Reporter
	Offers   Offers
	// Order says what happened before the thread's present, once memory is shared.
	Order HappensBefore

	// Code is nil until the thread has begun, and Observer unless something follows it.
	Code     Code
	Observer Observer

	isSilent bool
	// backlog is nil unless the trace is merged from several threads.
	backlog *backlog
}

// Code is what the scheduler asks of whatever a thread runs, to say where things happen.
type Code interface {
	// Position is the innermost line of the snippet that is running or, with none, that of the running step.
	Position() snippet.Position
	// Caller is the line of the user's own that has led to that, or nil if none is known.
	Caller() *snippet.Position
	// Frames lists the snippet's calls, innermost first, and says whether outer ones are left out.
	Frames() (frames []trace.Frame, cut bool)
	// Awaits words each await of the snippet's that has not resumed.
	Awaits() []string
}

// Observer follows one thread, and changes nothing about the run. It is told before the clock moves.
type Observer interface {
	StepBegins(task *Record)
	StepEnds()
	Computes(until time.Duration)
	Spends(cost string, until time.Duration)
	Sleeps(until time.Duration)
	LoopsForGood()
}

// NewRun returns a run with no thread yet.
func NewRun(settings Settings) *Run {
	r := &Run{Settings: settings, over: make(chan struct{})}
	r.Choices.Timeline, r.Choices.settings, r.Console.keeps = settings.Timeline, &r.Settings, settings.KeepsOutput
	if settings.Loose != nil {
		r.director = newDirector(r)
	}
	return r
}

// Spawn makes a thread whose whole life is main. It gets its first turn when the running thread gives way, or from Complete.
// A silent thread lets the others print without waiting for it, and may not print itself.
func (r *Run) Spawn(name string, start timeline.Instant, isSilent bool, main func()) *Thread {
	t := &Thread{Run: r, Name: name, Index: r.Threads, isSilent: isSilent}
	t.Clock, t.Tasks, t.Reporter = Clock{thread: t, now: start}, Tasks{thread: t}, Reporter{thread: t}
	t.Turns, t.Order = Turns{thread: t, resume: make(chan struct{}, 1), timeSlice: firstTimeSlice}, HappensBefore{index: t.Index}
	t.Offers = Offers{thread: t}
	if parent := r.current; parent != nil {
		parent.Turns.LimitAgents(r.Threads)
		if t.Tasks.cause = parent.Tasks.cause; r.Record != nil && r.merger == nil && !r.RecordsAsRun {
			r.merger = newMerger(r)
			r.Record = r.merger.add
		}
	}
	if r.Threads, r.live = r.Threads+1, append(r.live, t); r.director != nil {
		r.director.noteSpawn(t, start)
	}
	go func() {
		defer func() {
			t.Turns.state = finished
			r.live = slices.DeleteFunc(r.live, func(other *Thread) bool { return other == t })
			r.handOver(r.nextThread())
		}()
		defer r.notePanic()
		growStack(t.Index)
		t.Turns.awaitTurn()
		if r.director == nil {
			t.Clock.MoveTo(start)
		}
		main()
	}()
	return t
}

// growStack has Go enlarge a new goroutine's stack while that is empty. Setting up a runtime would otherwise have it
// copied twice, frame by frame, which takes a thirtieth of a puzzle's time. The result keeps the array from being dropped.
//
//go:noinline
func growStack(index int) byte {
	var frame [24 << 10]byte
	return frame[index%len(frame)]
}

func (r *Run) notePanic() {
	if fault := recover(); fault != nil && !r.hasEnded {
		r.hasEnded, r.panicked = true, fmt.Sprintf("%v\n%s", fault, debug.Stack())
	}
}

// Complete gives the first thread its turn, and returns when all have ended.
func (r *Run) Complete() trace.Result {
	r.handOver(r.live[0])
	if <-r.over; r.panicked != "" {
		panic(r.panicked)
	}
	if r.merger != nil {
		if r.merger.finish(r.result.Time); r.Detail >= trace.WithSteps {
			r.result.Steps = r.merger.steps
		}
	}
	if r.Console.end(); r.director != nil {
		r.LooseTally = r.director.tally()
	}
	return r.result
}

// Current returns the thread whose turn it is.
func (r *Run) Current() *Thread { return r.current }

// Tasks counts those that have been queued, which makes it the ID of the newest.
func (r *Run) Tasks() int { return r.tasks }

// ShownStep returns a step's number in the finished trace, or 0 if a thread ran it ahead of its own end.
func (r *Run) ShownStep(id int) int {
	if r.merger == nil || id <= r.merger.base {
		return id
	}
	return r.merger.shownID(id)
}

// recordWithStack says, at WithStacks, from where the running thread caused an event.
func (r *Run) recordWithStack(event trace.Event) {
	if t := r.current; r.Detail >= trace.WithStacks {
		frames, cut := t.Code.Frames()
		event.Stack = &trace.Stack{Agent: t.Name, Time: t.Clock.now.Elapsed(), Frames: frames, Cut: cut}
	}
	r.Record(event)
}

// Where words the line that the thread is running.
func (t *Thread) Where() string { return t.Run.Describe(t.Code.Position()) }

func (r *Run) noteWork(most time.Duration) { r.mostWork = min(r.mostWork+most, loose.Endless) }

// AddTest adds to the result.
func (r *Run) AddTest(test trace.Test) { r.result.Tests = append(r.result.Tests, test) }
