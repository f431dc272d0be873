package engine

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/language"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/realm"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/search"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/timeline"
	"evloop/engine/internal/trace"
)

// These types are declared beside the code that fills them in, where each field is described.
// To read one, follow its link or run, say, go doc evloop/engine/internal/trace.Step.

// What a run is given.
type (
	Source      = snippet.Source      // the text of one file
	Stub        = snippet.Stub        // the response to a URL
	SyntaxError = snippet.SyntaxError // why a file cannot be run
	Detail      = trace.Detail        // which events a run records
	Dialect     = language.Dialect    // the JavaScript of one runtime
)

// What a run reports.
type (
	Event      = trace.Event      // one entry of the trace
	Step       = trace.Step       // a callback starts
	Waiting    = trace.Waiting    // a task joins a queue
	Output     = trace.Output     // text is written
	Stream     = trace.Stream     // stdout or stderr
	Effect     = trace.Effect     // something visible that is no output
	EffectKind = trace.EffectKind // a change or a paint
	Listing    = trace.Listing    // the text of a compiled file
	Stack      = trace.Stack      // the calls that caused an event
	Frame      = trace.Frame      // one of those calls
	Place      = trace.Place      // a line of the snippet
	Result     = trace.Result     // the end of the trace
	Status     = trace.Status     // how a run ended
	Diagnosis  = trace.Diagnosis  // what held a loop up
)

// What a search takes and gives.
type (
	Bounds      = search.Bounds      // how far to search
	Exploration = search.Exploration // all that a search found
	Outcome     = search.Outcome     // one order, with a token that replays it
	Verdict     = search.Verdict     // whether another order is possible
	Certainty   = search.Certainty   // the verdict in one word
)

// What a host works with.
type (
	Instant         = timeline.Instant      // a point in virtual time; compare two only with NotAfter
	Cost            = sched.Cost            // how long something takes
	Rate            = sched.Rate            // how long a unit of work takes
	Question        = sched.Question        // a decision, in words
	Task            = sched.Task            // a callback that waits
	Origin          = snippet.Origin        // where a callback was registered
	Context         = *snippet.Context      // the asynchronous context there
	Hooks           = realm.Hooks           // what the engine asks of a host
	Module          = realm.Module          // an ES module
	Request         = realm.Request         // a module that another imports
	SerializedValue = realm.SerializedValue // a value on its way to another agent
	Invention       = madeup.Kind           // a kind of made-up value
	MadeUpRange     = madeup.Range          // what such a number can be, and the one to show
)

// The levels of Detail, each of which adds to the one before.
const OutputOnly, WithSteps, WithQueues, WithStacks = trace.OutputOnly, trace.WithSteps, trace.WithQueues, trace.WithStacks

// The values of Dialect.
const (
	Node10, Node18, Node20 = language.Node10, language.Node18, language.Node20
	Node22, Node24, Node26 = language.Node22, language.Node24, language.Node26
	Chromium, Firefox      = language.Chromium, language.Firefox
)

// The values of Status, Stream and EffectKind, and the queue of a Waiting whose promise is pending.
const (
	Finished, Crashed, Stopped = trace.Finished, trace.Crashed, trace.Stopped
	Refused, Limit             = trace.Refused, trace.Limit
	Stdout, Stderr             = trace.Stdout, trace.Stderr
	Change, Paint              = trace.Change, trace.Paint
	PendingPromise             = trace.PendingPromise
)

// The values of Certainty.
const Fixed, TimingDependent, Race, Unknown = search.Fixed, search.TimingDependent, search.Race, search.Unknown

// The inventions that hosts ask for from Go. Libraries have "engine/made-up".
const TimerID, FreePort, Descriptor, PipeRoom = madeup.TimerID, madeup.Port, madeup.Descriptor, madeup.PipeRoom

// StartOf returns the origin of a file's own top-level code.
func StartOf(source Source) Origin {
	return Origin{Position: snippet.Position{File: source.Path, Line: 1}}
}

// Callback labels the call of a function, as in "nextTick callback" or "nextTick callback flush()".
func Callback(kind string, function goja.Value) string { return promise.Callback(kind, function) }
