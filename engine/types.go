package engine

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/delays"
	"evloop/engine/internal/language"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/realm"
	"evloop/engine/internal/rivals"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/search"
	"evloop/engine/internal/sharedmem"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/timeline"
	"evloop/engine/internal/trace"
)

// These types are declared beside the code that fills them in, where each field is described.
// To read one, follow its link or run, say, go doc evloop/engine/internal/trace.Step.

type (
	// Source is the text of one file.
	Source = snippet.Source
	// Stub is the response to a URL.
	Stub = snippet.Stub
	// Latency is a time that the user has stated, or a range of them.
	Latency = snippet.Latency
	// SyntaxError says why a file cannot be run.
	SyntaxError = snippet.SyntaxError
	// Detail says which events a run records.
	Detail = trace.Detail
	// Dialect is the JavaScript of one runtime.
	Dialect = language.Dialect

	// Event is one entry of a trace.
	Event = trace.Event
	// Step is the start of a callback.
	Step = trace.Step
	// Waiting is a task that joins a queue.
	Waiting = trace.Waiting
	// Output is text that was written.
	Output = trace.Output
	// Print is a write, and the lines of the entry that made it.
	Print = trace.Print
	// Stream is stdout or stderr.
	Stream = trace.Stream
	// Effect is something visible that is no output.
	Effect = trace.Effect
	// EffectKind is a change or a paint.
	EffectKind = trace.EffectKind
	// Listing is the text of a compiled file.
	Listing = trace.Listing
	// Stack is the calls that caused an event.
	Stack = trace.Stack
	// Frame is one of those calls.
	Frame = trace.Frame
	// Place is a line of the snippet.
	Place = trace.Place
	// Result is the end of a trace.
	Result = trace.Result
	// Status says how a run ended.
	Status = trace.Status
	// Diagnosis says what held a loop up.
	Diagnosis = trace.Diagnosis

	// Bounds limit a search.
	Bounds = search.Bounds
	// Exploration is all that a search found.
	Exploration = search.Exploration
	// Outcome is one order, with a token that replays it.
	Outcome = search.Outcome
	// RacingPair is the two callbacks whose order decides an outcome.
	RacingPair = rivals.Race
	// Rival is one callback of a RacingPair.
	Rival = rivals.Rival
	// Verdict says whether another order is possible.
	Verdict = search.Verdict
	// Certainty is a verdict in one word.
	Certainty = search.Certainty

	// Instant is a point in virtual time. Compare two only with NotAfter, which is how a search learns of a decision.
	Instant = timeline.Instant
	// Cost is how long something takes.
	Cost = sched.Cost
	// Timer is one that a host is setting.
	Timer = delays.Timer
	// Delay is the range that it stands for.
	Delay = delays.Delay
	// Rate is how long a unit of work takes.
	Rate = sched.Rate
	// Question is a decision, in words.
	Question = sched.Question
	// Task is a callback that waits.
	Task = sched.Task
	// Origin is where a callback was registered.
	Origin = snippet.Origin
	// Context is the asynchronous context there. Nil is the empty one.
	Context = *snippet.Context
	// Hooks are what the engine asks of a host.
	Hooks = realm.Hooks
	// AsyncWait is a call of Atomics.waitAsync, whose promise the host has to settle.
	AsyncWait = sharedmem.AsyncWait
	// Module is an ES module.
	Module = realm.Module
	// Request is a module that another imports.
	Request = realm.Request
	// SerializedValue is a value on its way to another agent.
	SerializedValue = realm.SerializedValue
	// Invention is a kind of made-up value.
	Invention = madeup.Kind
	// MadeUpRange is what such a number can be, and the one to show.
	MadeUpRange = madeup.Range
)

// The levels of Detail, each of which adds to the one before.
const (
	OutputOnly = trace.OutputOnly
	WithSteps  = trace.WithSteps
	WithQueues = trace.WithQueues
	WithStacks = trace.WithStacks
)

// The values of Dialect.
const (
	Node10   = language.Node10
	Node18   = language.Node18
	Node20   = language.Node20
	Node22   = language.Node22
	Node24   = language.Node24
	Node26   = language.Node26
	Chromium = language.Chromium
	Firefox  = language.Firefox
)

// The values of Status, Stream and EffectKind, and the queue of a Waiting whose promise is pending.
const (
	Finished       = trace.Finished
	Crashed        = trace.Crashed
	Stopped        = trace.Stopped
	Listening      = trace.Listening
	Refused        = trace.Refused
	Limit          = trace.Limit
	Stdout         = trace.Stdout
	Stderr         = trace.Stderr
	Change         = trace.Change
	Paint          = trace.Paint
	PendingPromise = trace.PendingPromise
)

// The values of Certainty.
const (
	Fixed           = search.Fixed
	TimingDependent = search.TimingDependent
	Race            = search.Race
	Unknown         = search.Unknown
)

// The inventions that hosts ask for from Go. Libraries have "engine/made-up".
const (
	TimerID    = madeup.TimerID
	FreePort   = madeup.Port
	Descriptor = madeup.Descriptor
	PipeRoom   = madeup.PipeRoom
)

// StartOf returns the origin of a file's own top-level code.
func StartOf(source Source) Origin {
	return Origin{Position: snippet.Position{File: source.Path, Line: 1}}
}

// ParseLatency reads TIME or TIME..TIME. Its error states the fix.
func ParseLatency(text string) (Latency, error) { return snippet.ParseLatency(text) }

// Callback labels the call of a function, as in "nextTick callback" or "nextTick callback flush()".
func Callback(kind string, function goja.Value) string { return promise.Callback(kind, function) }
