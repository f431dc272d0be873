package report

import (
	"io"
	"path/filepath"

	"evloop/cmd/evloop/internal/check"
	"evloop/cmd/evloop/internal/render"
	"evloop/engine"
)

type jsonReport struct {
	out    io.Writer
	checks []jsonCheck
}

type jsonCheck struct {
	File    string           `json:"file"`
	Line    int              `json:"line"`
	Fence   int              `json:"fence,omitempty"`
	Test    string           `json:"test,omitempty"`
	Status  check.Status     `json:"status"`
	Kind    check.Kind       `json:"kind,omitempty"`
	Message string           `json:"message,omitempty"`
	Host    string           `json:"host,omitempty"`
	Verdict engine.Certainty `json:"verdict,omitempty"`
	RightOn []string         `json:"right_on,omitempty"`
	*jsonCounterexample
}

type jsonCounterexample struct {
	Expected []string `json:"expected"`
	Output   []string `json:"output"`
	Exit     int      `json:"exit"`
	Schedule string   `json:"schedule"`
	Replay   string   `json:"replay"`
	Fault    string   `json:"fault,omitempty"`
}

func (j *jsonReport) Add(r check.Result) error {
	entry := jsonCheck{filepath.ToSlash(r.File), r.Line, r.Fence, r.Test, r.Status, r.Kind, r.Message, r.Host, r.Verdict, r.RightOn, nil}
	if c := r.Counter; c != nil {
		entry.jsonCounterexample = &jsonCounterexample{
			append([]string{}, c.Expected...), append([]string{}, c.Outcome.Output...), c.Outcome.Exit, c.Outcome.Schedule, c.Replay, c.Fault,
		}
	}
	j.checks = append(j.checks, entry)
	return nil
}

func (j *jsonReport) End(s check.Summary) error {
	return render.WriteJSON(j.out, struct {
		Schema  int           `json:"schema"`
		Summary check.Summary `json:"summary"`
		Checks  []jsonCheck   `json:"checks"`
	}{render.Schema, s, append([]jsonCheck{}, j.checks...)})
}
