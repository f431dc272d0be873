package render

import (
	"evloop/cmd/evloop/internal/oracle"
	"evloop/engine"
)

type jsonGuess struct {
	Schema   int              `json:"schema"`
	Host     string           `json:"host"`
	Grade    oracle.Grade     `json:"grade"`
	Reason   string           `json:"reason"`
	Verdict  engine.Certainty `json:"verdict"`
	Complete bool             `json:"complete"`
	Output   []string         `json:"output"`
	Other    *jsonOutcome     `json:"other,omitempty"`
	Mistake  *jsonMistake     `json:"mistake,omitempty"`
	RightOn  []string         `json:"right_on"`
}

type jsonMistake struct {
	Right   int              `json:"right"`
	Guessed *string          `json:"guessed"`
	Printed *string          `json:"printed"`
	Text    string           `json:"text"`
	Why     *jsonExplanation `json:"why"`
	Instead *jsonInstead     `json:"instead"`
}

type jsonInstead struct {
	jsonChain
	Rules []jsonRule `json:"rules"`
}

// GuessJSON writes the answer of GuessText as one JSON object.
func GuessJSON(o Options, g oracle.Guess) error {
	o.host = g.Found.Host.Spec
	typical := &g.Found.Outcomes[0]
	whole := jsonGuess{
		Schema: Schema, Host: g.Found.Host.Spec.String(), Grade: g.Grade, Reason: g.Reason, Verdict: g.Found.Verdict.Certainty,
		Complete: g.Found.Complete, Output: neverNull(typical.Output), Other: o.jsonOutcome(g.Denied, typical), RightOn: []string{},
	}
	for _, spec := range g.RightOn {
		whole.RightOn = append(whole.RightOn, spec.String())
	}
	if m := g.Mistake; g.Grade == oracle.Wrong {
		whole.Mistake = &jsonMistake{Right: m.Right, Text: describeMistake(g)}
		if m.Guessed != "" {
			whole.Mistake.Guessed = &m.Guessed
		}
		if m.Index >= 0 {
			whole.Mistake.Printed = &g.Denied.Output[m.Index]
		}
		if g.Explanation != nil {
			whole.Mistake.Why = new(jsonExplanationOf(*g.Explanation))
		}
		if g.Instead != nil {
			described := jsonExplanationOf(*g.Instead)
			whole.Mistake.Instead = &jsonInstead{described.First, described.Rules}
		}
	}
	return o.writeJSON(whole)
}
