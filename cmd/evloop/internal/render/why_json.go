package render

import (
	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

type jsonWhy struct {
	Schema   int           `json:"schema"`
	Host     string        `json:"host"`
	Status   engine.Status `json:"status"`
	Schedule string        `json:"schedule"`
	AsAsked  bool          `json:"as_asked"`
	jsonExplanation
	Reversible explain.Possibility `json:"reversible"`
	Jitter     float64             `json:"jitter_ms"`
	Reason     string              `json:"reason"`
	Other      *jsonOutcome        `json:"other,omitempty"`
	Breach     *jsonOutcome        `json:"breach,omitempty"`
}

type jsonExplanation struct {
	First  jsonChain  `json:"first"`
	Second jsonChain  `json:"second"`
	Shared *jsonStep  `json:"shared"`
	Rules  []jsonRule `json:"rules"`
	Notes  []string   `json:"notes"`
}

type jsonChain struct {
	Number int        `json:"number"`
	Text   string     `json:"text"`
	Step   int        `json:"step"`
	Chain  []jsonStep `json:"chain"`
}

type jsonRule struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// WhyJSON writes the answer of WhyText as one JSON object.
func WhyJSON(o Options, w oracle.Why) error {
	o.host = w.Found.Host.Spec
	if w.Apart != nil {
		return o.writeApartJSON(w, &w.Found.Outcomes[0])
	}
	whole := jsonWhy{
		Schema: Schema, Host: w.Found.Host.Spec.String(), Status: w.Found.Result.Status, Schedule: w.Found.Result.Schedule, AsAsked: w.AsAsked,
		jsonExplanation: jsonExplanationOf(w.Explanation), Reversible: w.Reversal.Possible, Reason: w.Reversal.Reason,
	}
	if w.Found.Timing != engine.Ideal {
		whole.Jitter = units.Milliseconds(w.Found.Jitter)
	}
	if witness := o.jsonOutcome(w.Reversal.Witness, w.Shown); w.Reversal.Possible == explain.Yes {
		whole.Other = witness
	} else {
		whole.Breach = witness
	}
	return o.writeJSON(whole)
}

func jsonExplanationOf(e explain.Explanation) jsonExplanation {
	described := jsonExplanation{First: jsonChainOf(e.First, e.ToFirst), Second: jsonChainOf(e.Second, e.ToSecond), Notes: neverNull(e.Notes)}
	if e.Shared != nil {
		described.Shared = new(jsonStepOf(*e.Shared))
	}
	for _, reason := range e.Reasons {
		described.Rules = append(described.Rules, jsonRule(reason))
	}
	return described
}

func jsonChainOf(line explain.Line, steps []engine.Step) jsonChain {
	chain := jsonChain{line.Number, line.Text, line.Step, make([]jsonStep, len(steps))}
	for i, step := range steps {
		chain.Chain[i] = jsonStepOf(step)
	}
	return chain
}
