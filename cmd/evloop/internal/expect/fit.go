package expect

import (
	"slices"

	"evloop/engine"
)

// Fit is how an answer stands to the outcomes of a search.
type Fit struct {
	// Allowed is an outcome that the answer allows and Denied one that it does not, the most typical of each, or nil.
	Allowed, Denied *engine.Outcome
	// Typical and Textbook say whether it allows those two outcomes.
	Typical, Textbook bool
}

// FitTo sets an answer against the outcomes of a search.
func (a *Answer) FitTo(found engine.Exploration, rules Rules) (fit Fit) {
	for i := range found.Outcomes {
		switch outcome := &found.Outcomes[i]; {
		case fit.Allowed != nil && fit.Denied != nil:
		case a.Allows(outcome, rules):
			if fit.Typical = fit.Typical || i == 0; fit.Allowed == nil {
				fit.Allowed = outcome
			}
		case fit.Denied == nil:
			fit.Denied = outcome
		}
	}
	if textbook := found.Verdict.Textbook; textbook != nil && a.Allows(textbook, rules) {
		if fit.Textbook = true; fit.Allowed == nil {
			fit.Allowed = textbook
		}
	}
	return fit
}

// ImpossibleOrder returns the index of an order that no outcome has, or -1.
func (a *Answer) ImpossibleOrder(found engine.Exploration, rules Rules) int {
	if len(a.Orders) == 1 {
		return -1
	}
	occurs := make([]bool, len(a.Orders))
	for i := range found.Outcomes {
		for _, order := range a.Matching(&found.Outcomes[i], rules) {
			occurs[order] = true
		}
	}
	return slices.Index(occurs, false)
}
