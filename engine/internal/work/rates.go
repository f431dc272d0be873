// Package work says how long V8 takes for what a snippet does besides looping and calling.
package work

// Rate is how many nanoseconds one unit of work takes, such as parsing a byte or making a node.
type Rate struct{ Min, Typical, Max float64 }

// The ranges reach from a third of the least that scripts/measure-work shows to about twice the most.
// Where V8 can do without the work, as by not making an object that nobody keeps, they start at 0.
var (
	// Allocation is an object or an array, and Concatenation a string that is made of two, or used as a key.
	Allocation    = Rate{0, 30, 500}
	Concatenation = Rate{0, 100, 600}
	// Call is a built-in whose time does not grow, and Format one that makes or reads a text by rules, or takes a stack.
	Call   = Rate{0, 10, 300}
	Format = Rate{0, 800, 6000}
	// Throw is an exception that is caught, or the start of compiling a text.
	Throw = Rate{0, 6000, 40_000}
	// LocaleData is loaded once, for the first text that depends on a locale.
	LocaleData = Rate{0, 8e6, 60e6}
	// Byte is a character or a byte that is copied or scanned, and Move an element that slides along its array.
	Byte = Rate{0, 0.7, 6}
	Move = Rate{0, 0.3, 1}
	// Compared is a character of a long string, which is mostly told from another at once.
	Compared = Rate{0, 0.02, 1}
	// Element is one that is copied, filled in or looked at, and Piece one that is turned into a string or made from one.
	Element = Rate{0, 10, 200}
	Piece   = Rate{15, 150, 750}
	// Property and Entry are those of a large object and of a large Map or Set.
	Property   = Rate{50, 600, 2800}
	Entry      = Rate{1, 150, 900}
	Comparison = Rate{0, 18, 50}
	// JSON is a character that is parsed or written.
	JSON = Rate{0.9, 13, 120}
	// Step is one of a regular expression's backtracking.
	Step = Rate{0.01, 2, 30}
	// Word is 64 bits of a BigInt that is computed.
	Word = Rate{0.5, 3, 700}
	// LongWord is that for a very long one, whose products and quotients take longer for each.
	LongWord = Rate{0.5, 3, 10_000}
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
