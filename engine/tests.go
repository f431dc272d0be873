package engine

import "evloop/engine/internal/trace"

// TestChoice picks one test of a file that is written for a test runner. An outcome is then only an exit code, so
// a search spends nothing on the order of what is printed.
type TestChoice struct {
	// Name is that of a Test that IsUnit. If it is empty, they all run.
	Name string `json:"name,omitempty"`
	// WithEarlier runs the tests before it too.
	WithEarlier bool `json:"with_earlier,omitempty"`
}

// NoTest leaves every test out, which lists them.
var NoTest = TestChoice{Name: "\x00"}

type (
	// Test is the result of a test or a suite.
	Test = trace.Test
	// TestStatus is how one came out.
	TestStatus = trace.TestStatus
)

// The statuses of a test. It is left out if another has been chosen.
const (
	TestPassed  = trace.TestPassed
	TestFailed  = trace.TestFailed
	TestSkipped = trace.TestSkipped
	TestToDo    = trace.TestToDo
	TestLeftOut = trace.TestLeftOut
)
