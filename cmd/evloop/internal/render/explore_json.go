package render

import (
	"cmp"
	"strings"

	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

type jsonExploration struct {
	Schema      int              `json:"schema"`
	Host        string           `json:"host"`
	Complete    bool             `json:"complete"`
	Schedules   int              `json:"schedules"`
	Jitter      float64          `json:"jitter_ms"`
	Verdict     engine.Certainty `json:"verdict"`
	Reason      string           `json:"reason"`
	Assumptions []string         `json:"assumptions"`
	Outcomes    []*jsonOutcome   `json:"outcomes"`
	Breach      *jsonOutcome     `json:"breach,omitempty"`
}

type jsonOutcome struct {
	Output           []string        `json:"output"`
	Stdout           []string        `json:"stdout"`
	Page             string          `json:"page"`
	ApproximatePage  bool            `json:"approximate_page"`
	Exit             int             `json:"exit"`
	Status           engine.Status   `json:"status"`
	Cause            string          `json:"cause"`
	Schedule         string          `json:"schedule"`
	Replay           string          `json:"replay"`
	Choices          []string        `json:"choices"`
	Race             []jsonRival     `json:"race,omitzero"`
	Shared           string          `json:"shared,omitzero"`
	Stall            float64         `json:"stall_ms"`
	Approximate      bool            `json:"approximate"`
	ApproximateLines []int           `json:"approximate_lines"`
	ClockLines       []int           `json:"clock_lines"`
	FirstDifference  *jsonDifference `json:"first_difference"`
}

// jsonDifference has nil for a line beyond the end of its output.
type jsonDifference struct {
	Index     int     `json:"index"`
	Line      *string `json:"line"`
	InPlaceOf *string `json:"in_place_of"`
}

// ExplorationJSON writes a search as one JSON object.
func ExplorationJSON(o Options, e oracle.Findings) error {
	o.host = e.Host.Spec
	typical := &e.Outcomes[0]
	whole := jsonExploration{
		Schema: Schema, Host: e.Host.Spec.String(), Complete: e.Complete, Schedules: e.Schedules,
		Verdict: e.Verdict.Certainty, Reason: cmp.Or(e.Reason, e.Verdict.Reason), Breach: o.jsonOutcome(e.Verdict.Breach, typical),
		Assumptions: neverNull(e.Verdict.Assumptions),
	}
	if e.Timing != engine.Ideal {
		whole.Jitter = units.Milliseconds(e.Jitter)
	}
	for i := range e.Outcomes {
		whole.Outcomes = append(whole.Outcomes, o.jsonOutcome(&e.Outcomes[i], typical))
	}
	return o.writeJSON(whole)
}

func (o Options) writeJSON(whole any) error { return WriteJSON(o.Stdout, whole) }

// jsonOutcome describes an outcome, if there is one, against a base.
func (o Options) jsonOutcome(outcome, base *engine.Outcome) *jsonOutcome {
	if outcome == nil {
		return nil
	}
	described := &jsonOutcome{
		Output: neverNull(outcome.Output), Stdout: neverNull(outcome.Stdout),
		Page: strings.Join(outcome.Page, "\n"), ApproximatePage: outcome.PageIsApproximate,
		Exit: outcome.Exit, Status: outcome.Status, Cause: outcome.Cause,
		Schedule: outcome.Schedule, Replay: o.replay(outcome), Choices: neverNull(outcome.Choices),
		Stall: units.Milliseconds(outcome.Stall), Approximate: len(outcome.Approximate) > 0,
		ApproximateLines: neverNull(outcome.Approximate), ClockLines: neverNull(outcome.ClockLines),
	}
	if outcome.Race != nil {
		described.Race, described.Shared = jsonRace(outcome.Race), outcome.Race.Shared
	}
	if first, _, differs := departure(base, outcome); differs {
		lineOf := func(of *engine.Outcome) *string {
			if first < len(of.Output) {
				return &of.Output[first]
			}
			return nil
		}
		described.FirstDifference = &jsonDifference{first, lineOf(outcome), lineOf(base)}
	}
	return described
}

func neverNull[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
