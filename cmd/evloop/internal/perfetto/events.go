package perfetto

import (
	"time"

	"evloop/engine"
)

// The types of event, by the format's letters.
const (
	metadata  = "M"
	spanBegin = "B"
	spanEnd   = "E"
	instant   = "i"
	flowStart = "s"
	flowEnd   = "f"
)

type event struct {
	Type     string  `json:"ph"`
	Name     string  `json:"name,omitempty"`
	Category string  `json:"cat,omitempty"`
	Time     float64 `json:"ts"`
	Process  int     `json:"pid"`
	Thread   int     `json:"tid"`
	// ID joins the two ends of a flow, and a Binding of "e" ends it on the span that encloses its time.
	ID      int    `json:"id,omitzero"`
	Binding string `json:"bp,omitempty"`
	Args    args   `json:"args,omitzero"`
}

type args struct {
	Name     string   `json:"name,omitempty"`
	Step     int      `json:"step,omitzero"`
	Queue    string   `json:"queue,omitempty"`
	File     string   `json:"file,omitempty"`
	Line     int      `json:"line,omitzero"`
	QueuedBy int      `json:"queued_by,omitzero"`
	Text     string   `json:"text,omitempty"`
	Stack    []string `json:"stack,omitempty"`
}

type summary struct {
	Host     string           `json:"host"`
	Status   engine.Status    `json:"status"`
	Exit     int              `json:"exit"`
	Cause    string           `json:"cause,omitempty"`
	Verdict  engine.Certainty `json:"verdict"`
	Schedule string           `json:"schedule,omitempty"`
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
