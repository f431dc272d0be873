package render

import (
	"cmp"

	"evloop/cmd/evloop/internal/explain"
	"evloop/engine"
)

type jsonComparison struct {
	Schema     int                 `json:"schema"`
	Agree      bool                `json:"agree"`
	Columns    []jsonColumn        `json:"columns"`
	Difference *jsonHostDifference `json:"first_difference"`
}

type jsonColumn struct {
	Hosts    []string                    `json:"hosts"`
	Status   engine.Status               `json:"status"`
	Cause    string                      `json:"cause"`
	Lacks    string                      `json:"lacks"`
	Exit     int                         `json:"exit"`
	Output   []string                    `json:"output"`
	Verdicts map[string]engine.Certainty `json:"verdicts"`
}

// rejected is the status of a host that does not start the snippet.
const rejected engine.Status = "rejected"

type jsonHostDifference struct {
	Index int        `json:"index"`
	Sides []jsonSide `json:"sides"`
}

type jsonSide struct {
	Host        string           `json:"host"`
	Line        *string          `json:"line"`
	Explanation *jsonExplanation `json:"explanation"`
	Either      bool             `json:"either"`
}

// ComparisonJSON writes a comparison as one JSON object.
func ComparisonJSON(o Options, c explain.Comparison) error {
	whole := jsonComparison{Schema: Schema, Agree: len(c.Columns) == 1 && c.Columns[0].Whole()}
	for _, column := range c.Columns {
		typical := column.Typical()
		described := jsonColumn{
			Hosts: column.Hosts(), Status: cmp.Or(typical.Status, rejected), Cause: column.Rejection + typical.Cause, Lacks: column.Lacks,
			Exit: typical.Exit, Output: neverNull(typical.Output), Verdicts: map[string]engine.Certainty{},
		}
		for _, trial := range column.Trials {
			described.Verdicts[trial.Host] = cmp.Or(trial.Found.Verdict.Certainty, engine.Unknown)
		}
		whole.Columns = append(whole.Columns, described)
	}
	if d := c.Difference; d != nil {
		whole.Difference = &jsonHostDifference{Index: d.Index}
		for _, side := range d.Sides {
			described := jsonSide{Host: side.Host, Line: side.Line, Either: side.Either != nil}
			if side.Explanation != nil {
				described.Explanation = new(jsonExplanationOf(*side.Explanation))
			}
			whole.Difference.Sides = append(whole.Difference.Sides, described)
		}
	}
	return o.writeJSON(whole)
}
