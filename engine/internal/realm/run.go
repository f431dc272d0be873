package realm

import (
	"io/fs"

	"github.com/dop251/goja"

	"evloop/engine/internal/invent"
	"evloop/engine/internal/language"
	"evloop/engine/internal/looks"
	"evloop/engine/internal/meter"
	"evloop/engine/internal/readings"
	"evloop/engine/internal/rivals"
	"evloop/engine/internal/sharedmem"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/trace"
)

// Run is what the realms of one run share.
type Run struct {
	// Accesses is nil unless a race is being explained.
	Accesses *rivals.Log

	Profile language.Profile
	// Entry and Page are listed whole in a trace, whichever of their scripts is compiled. Page may be nil.
	Entry          snippet.Source
	Page           *snippet.Source
	Stubs          []snippet.Stub
	Vary           float64
	MaxSourceBytes int
	ReadFile       func(path string) ([]byte, error)
	// WebLibraries holds the rest of those whose names start with "engine/", under web/js.
	WebLibraries fs.FS
	Metering     meter.Settings

	MadeUp   *invent.Ledger
	Looks    looks.Record
	Readings readings.Shared
	Totals   meter.Totals
	// Libraries counts the built-in files that have been run.
	Libraries int
}

// Hooks are what the engine asks of a host while JavaScript runs. Any of them may be nil.
type Hooks struct {
	// Scripts holds the host's built-in libraries: Require("a/b") runs a/b.js as CommonJS.
	Scripts fs.FS
	// Native returns the exports of a built-in library that is written in Go, or nil.
	Native func(name string) goja.Value

	// Import returns the promise of an import() in the file at referrer.
	Import func(referrer string, specifier, options goja.Value) goja.Value
	// ImportMeta makes the import.meta object of a module, once.
	ImportMeta func(path string) goja.Value
	// Rejection is told when a promise is rejected with no handler, and when it gets its first one later.
	Rejection func(promise *goja.Object, reason goja.Value, handled bool)

	// WaitAsync is told of each call of Atomics.waitAsync that has to wait. Without it, such a call is refused.
	WaitAsync func(wait *sharedmem.AsyncWait)

	// Holders names what keeps the loop alive, each with a noun such as "the interval". Without it, every waiting task does.
	Holders func(hold func(noun string, origin snippet.Origin))

	// Drain runs the microtasks and all that follows them, as an event of a loose run. A host may set it if its events
	// do nothing after their microtasks but run more steps or make offers. It spares a search the orders of a Promise.all.
	Drain func()

	// Print takes the console's text on its way to Agent.Write.
	Print func(stream trace.Stream, text string)
	// Warn takes the console's complaints, such as of a timer label that is unknown.
	Warn func(message string)
	// PageText gives Result.Page. It is asked of the first agent once the run is over, so it must run no JavaScript.
	PageText func() []string
	// GlobalIsPrintable says that the global object has the enumerable properties of the real one, in their order.
	// Without it, printing that object is refused.
	GlobalIsPrintable bool
}
