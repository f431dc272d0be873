// Package work says how long V8 takes for what a snippet does besides looping and calling.
package work

import "evloop/engine/internal/sched"

// The ranges reach from a third of the least that scripts/measure-work shows to about twice the most.
// Where V8 can do without the work, as by not making an object that nobody keeps, they start at 0.
var (
	// Allocation is an object or an array, and Concatenation a string that is made of two, or used as a key.
	Allocation    = sched.Rate{Min: 0, Typical: 30, Max: 500}
	Concatenation = sched.Rate{Min: 0, Typical: 100, Max: 600}
	// Call is a built-in whose time does not grow, and Format one that makes or reads a text by rules, or takes a stack.
	Call   = sched.Rate{Min: 0, Typical: 10, Max: 300}
	Format = sched.Rate{Min: 0, Typical: 800, Max: 6000}
	// Throw is an exception that is caught, or the start of compiling a text.
	Throw = sched.Rate{Min: 0, Typical: 6000, Max: 40_000}
	// StreamCall is a web stream's start, pull or write, with the promises around it.
	StreamCall = sched.Rate{Min: 0, Typical: 2000, Max: 20_000}
	// LocaleData is loaded once, for the first text that depends on a locale.
	LocaleData = sched.Rate{Min: 0, Typical: 8e6, Max: 60e6}
	// Byte is a character or a byte that is copied or scanned, and Move an element that slides along its array.
	Byte = sched.Rate{Min: 0, Typical: 0.7, Max: 6}
	Move = sched.Rate{Min: 0, Typical: 0.3, Max: 1}
	// Compared is a character of a long string, which is mostly told from another at once.
	Compared = sched.Rate{Min: 0, Typical: 0.02, Max: 1}
	// Element is one that is copied, filled in or looked at, and Piece one that is turned into a string or made from one.
	Element = sched.Rate{Min: 0, Typical: 10, Max: 200}
	Piece   = sched.Rate{Min: 15, Typical: 150, Max: 750}
	// Property and Entry are those of a large object and of a large Map or Set.
	Property   = sched.Rate{Min: 50, Typical: 600, Max: 2800}
	Entry      = sched.Rate{Min: 1, Typical: 150, Max: 900}
	Comparison = sched.Rate{Min: 0, Typical: 18, Max: 50}
	// JSON is a character that is parsed or written.
	JSON = sched.Rate{Min: 0.9, Typical: 13, Max: 120}
	// Step is one of a regular expression's backtracking.
	Step = sched.Rate{Min: 0.01, Typical: 2, Max: 30}
	// Word is 64 bits of a BigInt that is computed.
	Word = sched.Rate{Min: 0.5, Typical: 3, Max: 700}
	// LongWord is that for a very long one, whose products and quotients take longer for each.
	LongWord = sched.Rate{Min: 0.5, Typical: 3, Max: 10_000}
)

// LongString is the length above which reading a whole string counts.
const LongString = 1000

// The most that an operator or a property access, a function such as Math.sin, and making a closure or a class add to an iteration
// or a call, in nanoseconds.
const (
	Operation      = 2
	Transcendental = 150
	Closure        = 100
	Class          = 15_000
)
