// Package transpile is the engine's one door to esbuild. What passes through it is plain data, because the playground
// keeps esbuild in a WebAssembly module of its own, which most snippets never need.
package transpile

// Language is a file's extension without the dot.
type Language string

// The languages.
const (
	JS  Language = "js"
	TS  Language = "ts"
	JSX Language = "jsx"
	TSX Language = "tsx"
)

// Job is a source, and what is to become of it.
type Job struct {
	// Code is in bytes, since JSON would mend a string that is not UTF-8.
	Code     []byte
	Language Language
	// Mapped asks for a source map, and for code that keeps its characters.
	Mapped bool
	// AsNode keeps the names of functions and classes, and runs an import's module even if nothing from it is used.
	AsNode bool
	// JSXRuntime names the package whose automatic runtime JSX imports. Without one, JSX calls the global React.
	JSXRuntime string
}

// Result has either code or a fault.
type Result struct {
	Code, SourceMap []byte
	Fault           *Fault
}

// Fault is the first error in a source. Line counts from 1, and Column is a byte offset.
type Fault struct {
	Line, Column int
	Message      string
}
