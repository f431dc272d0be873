package render

import (
	"evloop/cmd/evloop/internal/oracle"
	"evloop/engine"
)

func (p *printer) writeApart(w oracle.Why) {
	lines, outcomes := w.Apart.Lines, w.Apart.Outcomes
	fact := "No order prints both "
	if !w.Found.Complete {
		fact = "No order that was found prints both "
	}
	p.println(p.options.Screen.Paragraph("", fact+quoted(lines[0])+" and "+quoted(lines[1])+"."))
	for i, outcome := range outcomes {
		p.println("")
		if outcome.Schedule == w.Found.Outcomes[0].Schedule {
			p.println(p.options.Screen.Paragraph("", quoted(lines[i])+" is printed in the typical order."))
		} else {
			p.println(p.options.Screen.Paragraph("", quoted(lines[i])+" is printed in another order:"))
		}
		p.writeWayTo(gutter, outcome)
	}
}

type jsonApart struct {
	Schema   int             `json:"schema"`
	Host     string          `json:"host"`
	Complete bool            `json:"complete"`
	Reason   string          `json:"reason"`
	Apart    []jsonApartLine `json:"apart"`
}

type jsonApartLine struct {
	Text    string       `json:"text"`
	Outcome *jsonOutcome `json:"outcome"`
}

func (o Options) writeApartJSON(w oracle.Why, typical *engine.Outcome) error {
	whole := jsonApart{Schema: Schema, Host: w.Found.Host.Spec.String(), Complete: w.Found.Complete, Reason: w.Found.Reason}
	for i, outcome := range w.Apart.Outcomes {
		whole.Apart = append(whole.Apart, jsonApartLine{w.Apart.Lines[i], o.jsonOutcome(outcome, typical)})
	}
	return o.writeJSON(whole)
}
