// Package check holds answers to the orders that a search finds.
package check

import (
	"evloop/cmd/evloop/internal/document"
	"evloop/engine"
)

// Status is how a check came out.
type Status string

// The statuses.
const (
	Passed Status = "passed"
	Failed Status = "failed"
	// Incomplete is a refusal, a limit, or a search that was cut short.
	Incomplete Status = "incomplete"
	// Invalid is a file, a flag or a script that cannot be used.
	Invalid Status = "error"
	Updated Status = "updated"
	Skipped Status = "skipped"
)

// Kind says more of a failure, or of a pass with a warning.
type Kind string

// The kinds.
const (
	Wrong     Kind = "wrong"
	Sometimes Kind = "sometimes"
	OtherHost Kind = "other-host"
	// Timing is an answer that holds unless code is slower, or faster, than it assumes.
	Timing   Kind = "timing"
	Spelling Kind = "spelling"
	Exit     Kind = "exit"
	Fragment Kind = "fragment"
	// Partial is an answer without a heading that leaves out the first lines.
	Partial Kind = "partial"
	// Impossible is an allowed order that never occurs.
	Impossible Kind = "impossible-order"
)

// The kinds of skip, besides Fragment and OtherHost.
const (
	NoAnswer Kind = "no-answer"
	Excluded Kind = "excluded"
	// Unclear is an answer that is prose or abridged, or that says more than is printed.
	Unclear Kind = "unclear"
	// Silent is an answer for code that prints nothing, or does not run.
	Silent Kind = "silent"
	// Varies is an answer for a value that differs between runs or machines.
	Varies Kind = "varies"
)

// Result is the check of one answer, or the reason why a snippet has none.
type Result struct {
	File string
	// Line is that of the answer, or else of the snippet.
	Line int
	// Fence is the line at which the snippet opens in Markdown, or 0.
	Fence int
	// Test is the name of one that is checked in place of an answer.
	Test    string
	Host    string
	Status  Status
	Kind    Kind
	Message string
	Verdict engine.Certainty
	// RightOn lists the other hosts on which a wrong answer holds.
	RightOn []string
	// Counter is set where an outcome is not allowed.
	Counter *Counterexample

	// correction is what --update would write, if the search was complete.
	correction *document.Correction
}

// Counterexample sets an outcome against the nearest order of the answer.
type Counterexample struct {
	Expected, Actual []string
	// Fault, in place of those, says why a test has failed.
	Fault   string
	Outcome *engine.Outcome
	// Replay is a command that shows the outcome step by step.
	Replay string
}

// Warns reports whether the answer passed with a warning.
func (r Result) Warns() bool { return r.Status == Passed && r.Kind != "" }

func (r Result) with(status Status, kind Kind, message string) Result {
	r.Status, r.Kind, r.Message = status, kind, message
	return r
}

// Summary counts results. Warnings are among those that passed.
type Summary struct {
	Passed     int      `json:"passed"`
	Warnings   int      `json:"warnings"`
	Failed     int      `json:"failed"`
	Incomplete int      `json:"incomplete"`
	Errors     int      `json:"errors"`
	Updated    int      `json:"updated"`
	Skipped    int      `json:"skipped"`
	Fences     Coverage `json:"fences,omitzero"`
}

// Add counts a result.
func (s *Summary) Add(r Result) {
	*map[Status]*int{
		Passed: &s.Passed, Failed: &s.Failed, Incomplete: &s.Incomplete, Invalid: &s.Errors, Updated: &s.Updated, Skipped: &s.Skipped,
	}[r.Status]++
	if s.Fences.add(r); r.Warns() {
		s.Warnings++
	}
}
