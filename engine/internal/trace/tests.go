package trace

// Test is the result of a test or a suite.
type Test struct {
	// Name begins with those of the suites that it is in, each followed by " > ". It is empty for the file as a whole.
	Name   string     `json:"name"`
	Place  Place      `json:"place"`
	Status TestStatus `json:"status"`
	// IsUnit says that it can be chosen to run alone.
	IsUnit bool `json:"is_unit,omitempty"`
	// Message says why it has failed, and ThrownAt where, if that is known.
	Message  string `json:"message,omitempty"`
	ThrownAt Place  `json:"thrown_at"`
}

// TestStatus is how a test came out.
type TestStatus string

// The statuses. A test is left out if another has been chosen.
const (
	TestPassed  TestStatus = "passed"
	TestFailed  TestStatus = "failed"
	TestSkipped TestStatus = "skipped"
	TestToDo    TestStatus = "todo"
	TestLeftOut TestStatus = "left out"
)
