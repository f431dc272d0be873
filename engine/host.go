// Package engine runs JavaScript on a virtual clock, with every callback and every promise job as a
// labelled step. What runs when is up to a Host, which is an event loop.
//
// A run is a pure function of its Config and its Host.
package engine

import (
	"io/fs"

	"github.com/dop251/goja"
)

// Host is an event loop. A Host value holds no state of a run, and may serve several at once.
type Host interface {
	// Name is how users call the host, such as "node-cjs@24".
	Name() string
	// Dialect is the JavaScript that the host speaks.
	Dialect() Dialect
	// Main sets the agent's Hooks and globals, runs the preludes and the entry, and then turns the
	// loop until nothing is left. It returns an error only if a file of the Config does not compile.
	Main(main *Agent, config Config) error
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

	// Holders names what keeps the loop alive, each with a noun such as "the interval". Without it, every waiting task does.
	Holders func(hold func(noun string, origin Origin))

	// Print takes the console's text on its way to Agent.Write.
	Print func(stream Stream, text string)
	// Warn takes the console's complaints, such as of a timer label that is unknown.
	Warn func(message string)
	// GlobalIsPrintable says that the global object has the enumerable properties of the real one, in their order.
	// Without it, printing that object is refused.
	GlobalIsPrintable bool
}
