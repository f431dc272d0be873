package check

import (
	"slices"

	"evloop/cmd/evloop/internal/expect"
	"evloop/engine"
)

// Grade is how an answer stands to the outcomes of a search.
type Grade struct {
	// Allowed is an outcome that the answer allows and Denied one that it does not, the most typical of each, or nil.
	Allowed, Denied *engine.Outcome
	// Typical and Textbook say whether it allows those two outcomes.
	Typical, Textbook bool
}

// GradeOf grades an answer.
func GradeOf(answer *expect.Answer, found engine.Exploration, rules expect.Rules) (g Grade) {
	for i := range found.Outcomes {
		switch outcome := &found.Outcomes[i]; {
		case g.Allowed != nil && g.Denied != nil:
		case answer.Allows(outcome, rules):
			if g.Typical = g.Typical || i == 0; g.Allowed == nil {
				g.Allowed = outcome
			}
		case g.Denied == nil:
			g.Denied = outcome
		}
	}
	if textbook := found.Verdict.Textbook; textbook != nil && answer.Allows(textbook, rules) {
		if g.Textbook = true; g.Allowed == nil {
			g.Allowed = textbook
		}
	}
	return g
}

// impossibleOrder returns the index of an order that no outcome has, or -1.
func impossibleOrder(answer *expect.Answer, found engine.Exploration, rules expect.Rules) int {
	if len(answer.Orders) == 1 {
		return -1
	}
	occurs := make([]bool, len(answer.Orders))
	for i := range found.Outcomes {
		for _, order := range answer.Matching(&found.Outcomes[i], rules) {
			occurs[order] = true
		}
	}
	return slices.Index(occurs, false)
}
